"""Walks every route, and holds it to the rule that tests/support/routes.py states for it."""

import re
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import ThrottleCount
from tests.support.every_row import INJECTED_TAG, undone
from tests.support.roles import client_for, insider
from tests.support.routes import ANYONE, route_names, routes

every_route = pytest.mark.parametrize("name", sorted(route_names()))

# Counting and remembering who asked is not a change to anyone's data.
BOOKKEEPING = {"django_session", "games_knownaddress", "games_throttlecount"}
COSTLY = [
    *("new-set", "new-set-preview", "list-reading", "start-room", "host"),
    *("set-by-link", "pot-luck"),
    *("cards-pdf", "print-preview", "sheet"),
    *("planner", "planner-fit", "watch", "practice"),
]
WRITE = re.compile(r'(INSERT.*? INTO|UPDATE|DELETE FROM) "(\w+)')
INLINE_SCRIPT = re.compile(r"<script(?![^>]*(src=|application/json))|<[^<>]+\son[a-z]+=|<style")
OTHER_ORIGIN = re.compile(r"<(script|link|img|iframe|use)\b[^>]*(src|href)=\"(\w+:)?//")


@pytest.fixture(scope="module")
def stated(_module_rows, django_db_blocker):
    with django_db_blocker.unblock():
        return routes(_module_rows)


@pytest.fixture
def route(name, stated, db):
    assert name in stated, f"State who may use {name} in tests/support/routes.py."
    return stated[name]


def request(client, method, name, route):
    """The response, and the tables that it wrote to."""
    data = None if method == "get" else route.fields
    with undone(), CaptureQueriesContext(connection) as queries:
        response = getattr(client, method)(route.path(name), data, query_params=route.query)
        writes = (WRITE.match(query["sql"]) for query in queries)
        return response, {write[2] for write in writes if write} - BOOKKEEPING


def verdict(name, response):
    sent_to = urlsplit(response.get("Location", "")).path
    turned_away = sent_to == "/admin/" if name == "admin:logout" else sent_to.endswith("/login/")
    if response.status_code in (403, 404) or turned_away:
        return "refused"
    return "allowed" if response.status_code < 400 else response.status_code


def test_no_rule_is_stated_for_a_route_that_is_gone(rows):
    assert set(routes(rows)) <= set(route_names())


@every_route
@pytest.mark.sqlite_only
@pytest.mark.parametrize("method", ["get", "post"])
def test_a_route_admits_just_those_whom_its_rule_names(name, route, method, rows):
    admitted = getattr(route, method)
    for role in sorted(ANYONE):
        with undone():
            response, written = request(client_for(role, rows), method, name, route)
        if admitted is None:
            assert verdict(name, response) in (405, "refused"), role
        else:
            assert verdict(name, response) == ("allowed" if role in admitted else "refused"), role
        if method == "get" or role not in (admitted or ()):
            assert not written, role
        assert response["Referrer-Policy"] == "same-origin"
        assert "default-src 'self'" in response["Content-Security-Policy"]
        assert "script-src" not in response["Content-Security-Policy"]
        assert not route.unlisted or "noindex" in response["X-Robots-Tag"]


@every_route
@pytest.mark.sqlite_only
def test_a_post_without_its_csrf_token_is_refused(name, route, rows):
    client = client_for(insider(name), rows, enforce_csrf_checks=True)
    response, written = request(client, "post", name, route)
    assert response.status_code == 403
    assert "That form was out of date" in response.text
    assert not written


@every_route
def test_a_page_keeps_hostile_text_as_text(name, route, rows):
    client = client_for(insider(name), rows)
    # The POST is followed to its next page, where a message may repeat what was sent.
    for send, data in ((client.get, route.query), (client.post, route.fields)):
        response = send(route.path(name), data, follow=True)
        assert INJECTED_TAG not in str(response.headers)
        if response.get("Content-Type", "").startswith(("text/html", "image/svg")):
            assert INJECTED_TAG not in response.text
            assert not INLINE_SCRIPT.search(response.text)
            assert not OTHER_ORIGIN.search(response.text)


@pytest.mark.parametrize("name", COSTLY)
def test_a_visitors_costly_work_is_throttled(name, route, rows):
    def send():
        client = client_for("visitor", rows)
        if route.post:
            return client.post(route.path(name), route.fields)
        return client.get(route.path(name), route.query)

    assert send().status_code < 400
    ThrottleCount.objects.update(spent=1_000_000)
    response = send()
    assert response.status_code == 429
    assert "Too many" in response.text
    assert int(response["Retry-After"]) > 0
