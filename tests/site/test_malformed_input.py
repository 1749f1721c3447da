"""Spoils each field, query parameter and path part of every route in turn. None may give a 500."""

import re
from html.parser import HTMLParser
from itertools import product
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import pytest

from games.models import Entry
from tests.support.every_row import INJECTED_TAG, hostile, undone
from tests.support.roles import client_for, insider
from tests.support.routes import route_names, routes

# These go into one field at a time, so that a sound remainder carries them past validation.
ONE_AT_A_TIME = ["9" * 30, "a\0b", "-1"]
ALL_AT_ONCE = ["", "a\0b", "9" * 5_000, "NaN", "²", b"\xed\xa0\x80", hostile("bad")]
# One row of a formset stands for the rest.
LATER_ROW = re.compile(r"-([1-9]\d*|__prefix__)-|ball_(?!1$)|^csrfmiddlewaretoken$")

EDITORS = {"list-entries", "admin:games_wordlist_change", "admin:games_category_change"}


class Inputs(HTMLParser):
    """What a page would send back to its own address, by method."""

    def __init__(self, path, html):
        super().__init__()
        self.path, self.by_method = path, {"get": {}, "post": {}, "dialog": {}}
        self.form, self.select = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        target = urlsplit(attrs.get("action") or attrs.get("href") or "")
        is_own = target.path in ("", self.path)
        if tag == "form":
            self.form = self.by_method[attrs.get("method", "get").lower()] if is_own else {}
        elif tag == "a" and is_own:
            self.by_method["get"] |= dict.fromkeys(dict(parse_qsl(target.query)), None)
        elif tag == "option" and ("selected" in attrs or self.form[self.select] is None):
            self.form[self.select] = attrs.get("value")
        elif tag in ("input", "select", "textarea", "button"):
            self.select = name = attrs.get("name")
            is_off = attrs.get("type") in ("checkbox", "radio", "submit") and "checked" not in attrs
            self.form.setdefault(name, None)
            if tag == "input" and not is_off:
                self.form[name] = attrs.get("value")


def spoiled(fields, in_admin):
    sound = {name: value for name, value in fields.items() if name and value is not None}
    names = [name for name in fields if name and not LATER_ROW.search(name)]
    if in_admin:
        # Django answers a huge count by drawing its maximum of rows, which takes seconds.
        names = [name for name in names if not name.endswith("-TOTAL_FORMS")]
    for name, value in product(names, ONE_AT_A_TIME):
        yield f"{name}={value[:40]!r}", urlencode({**sound, name: value})
    for value in ALL_AT_ONCE if names else ():
        yield f"all={value[:40]!r}", urlencode({**sound, **dict.fromkeys(names, value)})


def requests_to(path, route, client):
    with undone():
        page = client.get(path, route.query)
    is_html = page.get("Content-Type", "").startswith("text/html")
    inputs = Inputs(path, page.text if is_html else "").by_method
    in_admin = path.startswith("/admin/")
    if route.get:
        for label, query in spoiled(inputs["get"] | route.query, in_admin):
            yield label, "GET", f"{path}?{query}", ""
    if route.post:
        for label, body in spoiled(inputs["post"] | route.fields, in_admin):
            yield label, "POST", path, body
    for part in route.args:
        for value in ONE_AT_A_TIME:
            spoilt = path.replace(f"/{part}/", f"/{quote(value, safe='')}/")
            yield spoilt[:80], "GET" if route.get else "POST", spoilt, ""


@pytest.mark.postgres_only
@pytest.mark.parametrize("name", sorted(route_names()))
def test_no_malformed_value_crashes_a_route(name, rows):
    route, faults = routes(rows)[name], []
    if name in EDITORS:
        # Drawing the other rows would take most of the time.
        kept = Entry.objects.order_by("pk")[:2]
        Entry.objects.exclude(pk__in=kept).delete()
    client = client_for(insider(name), rows, raise_request_exception=False)
    cookies = client.cookies.output(attrs=[], header="", sep=";")
    for label, method, url, body in requests_to(route.path(name), route, client):
        with undone():
            response = client.generic(
                method, url, body, "application/x-www-form-urlencoded", HTTP_COOKIE=cookies
            )
        if response.status_code >= 500:
            faults.append(f"{method} {label}: {response.exc_info and response.exc_info[1]!r:.200}")
        elif response.get("Content-Type", "").startswith("text/html"):
            assert INJECTED_TAG not in response.text, label
    assert not faults, "\n".join(faults)
