"""A queue of one kind of request delays no other kind."""

import http.client
import os
import select
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing, contextmanager
from itertools import islice

import pytest

from tests.support.client import HttpClient
from tests.support.rooms import Host, stored_set
from tests.support.server import Site, command_after

pytestmark = pytest.mark.sqlite_only

# More than any lane has threads.
CROWD = 8
REQUESTS = {
    "a call": "POST /rooms/{code}/moves/call/",
    "a claim": "POST /play/{code}/claim/",
    "a mark": "POST /play/{code}/marks/",
    "a join": "POST /play/{code}/",
    "a page": "GET /lists/",
    "a board": "GET /rooms/{code}/board/",
    "a login": "POST /accounts/login/",
    "an admin's login": "POST /admin/login/",
    "a PDF": "GET /sets/token/cards.pdf",
    "a preview": "POST /cards/new/preview/",
    "a list's reading": "POST /lists/reading/",
    "the planner": "GET /planner/",
}


@pytest.fixture(scope="module")
def hall(tmp_path_factory, prepared_site):
    with closing(Site(tmp_path_factory.mktemp("lanes") / "data", copy_of=prepared_site)) as site:
        server = site.serve(DJANGO_SETTINGS_MODULE="tests.support.holding")
        host, player = Host(HttpClient(server.url), stored_set(site)), HttpClient(server.url)
        player.post(f"/play/{host.code}/", {"name": "Sam"})
        yield server, host, player


@contextmanager
def crowd(server, line):
    """Requests that keep their threads, with one behind them that shows that none is left."""
    release = os.urandom(8).hex()
    with ExitStack() as stack:
        for headers in [{"X-Hold-Until": release}] * CROWD + [{}]:
            last = stack.enter_context(
                closing(http.client.HTTPConnection("127.0.0.1", server.port))
            )
            last.request(*line.split(), headers=headers)
        stack.callback((server.site.folder / release).touch)
        yield
        assert select.select([last.sock], [], [], 0)[0] == []


@pytest.mark.parametrize("held", REQUESTS)
def test_the_game_goes_on_while_one_kind_of_request_holds_its_threads(hall, held):
    server, host, player = hall
    play, step = f"/play/{host.code}/", host.step()
    others = {
        "a call": lambda: host.move("call", step=step).status == 204,
        "a claim": lambda: player.post(f"{play}claim/").status in (200, 409),
        "a mark": lambda: "cannot be read" in player.post(f"{play}marks/").text,
        "a join": lambda: "Bingo!" in newcomer.post(play, {"name": "Pat"}).text,
        "a page": lambda: player.get("/lists/").status == 200,
    }
    others.pop(held, None)
    newcomer = HttpClient(server.url)
    newcomer.get(play)
    with crowd(server, REQUESTS[held].format(code=host.code)):
        assert [name for name, is_answered in others.items() if not is_answered()] == []


def test_scripts_that_wait_for_pdfs_leave_a_thread_for_other_slow_work(site):
    address = f"{stored_set(site, count=1_001)}cards.pdf"
    site.command = command_after(
        "import subprocess, time; subprocess.run = lambda *a, **k: time.sleep(600)"
    )
    server = site.serve()
    with ThreadPoolExecutor(CROWD) as pool:
        scripts = [pool.submit(HttpClient(server.url).get, address) for _ in range(CROWD)]
        try:
            for turned_away in islice(as_completed(scripts), CROWD // 2):
                assert "Ask again" in turned_away.result().text
            assert HttpClient(server.url).get("/planner/").status == 200
            assert not all(script.done() for script in scripts)
        finally:
            server.kill()
