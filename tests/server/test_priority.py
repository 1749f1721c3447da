"""A call goes ahead of a rush, and one that is stuck stops nobody for long."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from bingosite.server.lanes import Lanes

CALL, JOIN, PAGE = "/rooms/ABCDEF/moves/call/", "/play/ABCDEF/", "/lists/"


def answered_in_turn(others, *, released_by):
    """The call is held in its view until one of the other requests has been answered."""
    lanes, released, answered = Lanes(), threading.Event(), []

    def django(environ, start_response):
        if environ["PATH_INFO"] == CALL:
            released.wait(20)
        answered.append(environ["PATH_INFO"])
        start_response("200 OK", [])
        return []

    async def ask(path):
        scope = {"method": "POST", "path": path, "query_string": b"", "http_version": "1.1"}
        await lanes.choose("POST", path).run(scope, None, lambda _: asyncio.sleep(0))
        if path == released_by:
            released.set()

    async def ask_all():
        await asyncio.gather(*map(ask, [CALL, *others]))

    lanes._django = django
    # A browser's test may have left a loop running in this thread.
    with ThreadPoolExecutor(1) as apart:
        apart.submit(asyncio.run, ask_all()).result()
    return answered


def test_a_join_waits_for_a_call_and_an_ordinary_page_does_not(monkeypatch):
    monkeypatch.setattr("bingosite.server._priority._LONGEST_SECONDS", 20)
    assert answered_in_turn([JOIN, PAGE], released_by=PAGE) == [PAGE, CALL, JOIN]


def test_a_join_goes_on_past_a_call_that_is_stuck():
    assert answered_in_turn([JOIN], released_by=JOIN) == [JOIN, CALL]
