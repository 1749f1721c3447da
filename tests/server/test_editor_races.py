"""Saves of one list that arrive at the same moment."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.client import HttpClient
from tests.support.tabs import Tab


class _Browser(HttpClient):
    """With the signatures of Django's test client, for `Tab`."""

    def get(self, path, follow=True):
        return super().get(path)

    def post(self, path, data, follow=True):
        return super().post(path, data)


def at_once(*sendings):
    with ThreadPoolExecutor(len(sendings)) as pool:
        return list(pool.map(lambda sending: sending[0].send(sending[1]), sendings))


def test_clicks_make_one_list_and_tabs_lose_nothing(server):
    browser = _Browser(server.url).sign_up("racing-editor")
    new = Tab(browser, "/lists/new/")
    (address,) = {reply.url for reply in at_once(*[(new, {"text": "ant\nbee\ncat"})] * 4)}

    changes = [{"form-0-text": "asp"}, {"form-0-clue": "small"}, {"form-2-DELETE": "on"}]
    changes += [{"form-1-clue": "buzzes"}, {"form-1-clue": "stings"}]
    replies = at_once(*[(Tab(browser, f"{address}entries/"), change) for change in changes])
    refused = ["Someone else changed this to" in reply.text for reply in replies]
    assert refused[:3] == [False] * 3
    assert refused[3] != refused[4]
    entries = browser.get(f"{address}export.json").json()["entries"]
    assert [(entry["text"], entry["clue"]) for entry in entries] == [
        ("asp", "small"),
        ("bee", "stings" if refused[3] else "buzzes"),
    ]
