"""Every route that gives a page meets WCAG 2.2 AA, light and dark, and fits a phone."""

import json

import pytest

from tests.support.browser import assert_accessible
from tests.support.client import PASSWORD
from tests.support.every_row import PLAYER_KEY, hostile

_PREPARE = """
import json
from tests.support.every_row import make_every_row
from tests.support.routes import addresses, link_pages, routes
rows = make_every_row()
found = {role: addresses(rows, role) for role in ("visitor", "owner")}
found["owner"] |= {address: address for address in link_pages(rows)}
sample = "admin:games_wordlist_sample"
print(json.dumps(found | {"admin": {sample: routes(rows)[sample].path(sample)}}))
"""
# The pages that a visitor sees differently, or that a user does not see at all.
_FOR_VISITORS = {"home", "signup", "login", "password-new", "my-sets", "lists", "play", "hilow"}
_FOR_VISITORS |= {"daily", "league-join"}


@pytest.mark.parametrize(
    ("role", "username", "least"),
    [("visitor", None, 9), ("owner", hostile("owner"), 30), ("admin", "admin", 1)],
    ids=["visitor", "owner", "admin"],
)
def test_every_page_is_accessible(site, new_page, role, username, least):
    found = json.loads(site.python(_PREPARE))[role]
    if role == "visitor":
        found = {name: found[name] for name in _FOR_VISITORS} | {"404": "/nowhere/"}
    server = site.serve()
    page = new_page(base_url=server.url)
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    if username:
        page.goto("/accounts/login/")
        page.fill("[name=username]", username)
        page.fill("[name=password]", PASSWORD)
        page.get_by_role("button", name="Log in").click()
        page.get_by_role("button", name="Log out").wait_for()
        page.context.add_cookies([{"name": "player", "value": PLAYER_KEY, "url": server.url}])

    # By where each leads, since many routes only send a GET on to another's page.
    answers = [page.request.get(address) for address in dict.fromkeys(found.values())]
    pages = {each.url for each in answers if each.body().lstrip().startswith(b"<!doctype html>")}
    for address in sorted(pages):
        page.goto(address)
        assert_accessible(page)
    assert len(pages) >= least
    assert [url for url in requested if not url.startswith((server.url, "data:"))] == []
