import pytest
from django.db import OperationalError
from django.test import Client

from games.models import SiteValue

pytestmark = pytest.mark.django_db


def fail_with(error):
    def fail():
        raise error

    return fail


def test_an_unknown_host_is_told_of_the_setting(client):
    response = client.get("/", headers={"host": "bingo.example.org"})
    assert response.status_code == 400
    assert "BINGOSITE_URL" in response.text


def test_a_stale_form_is_told_to_reload():
    response = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assert response.status_code == 403
    assert "reload the page" in response.text


def test_a_missing_set_is_told_of_expiry(client):
    response = client.get("/sets/gone/")
    assert response.status_code == 404
    assert "90 days" in response.text


def test_a_crash_shows_a_page_and_no_details(monkeypatch):
    monkeypatch.setattr(SiteValue.objects, "exists", fail_with(RuntimeError("inner workings")))
    response = Client(raise_request_exception=False).get("/healthz")
    assert response.status_code == 500
    assert "Something went wrong at our end" in response.text
    assert "inner workings" not in response.text


def test_the_health_check_follows_the_database(client, monkeypatch):
    assert client.get("/healthz").text == "ok\n"
    monkeypatch.setattr(SiteValue.objects, "exists", fail_with(OperationalError()))
    assert client.get("/healthz").status_code == 503


def test_crawlers_may_fetch_a_set_and_so_see_that_it_is_not_to_be_listed(client):
    assert "/sets/" not in client.get("/robots.txt").text
    assert "noindex" in client.get("/sets/any/")["X-Robots-Tag"]
    assert "X-Robots-Tag" not in client.get("/")
