"""A full disk and a locked database, under a real server."""

import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest

from tests.support.client import PASSWORD, HttpClient
from tests.support.rooms import Host, stored_set
from tests.support.server import POSTGRES_URL, command_after, wait_until

if sys.platform != "linux":
    pytest.skip("only Linux can limit a process that is running", allow_module_level=True)

import resource

PAGE = {"Accept": "text/html"}
# Makes due every write that a page does only now and then.
A_WEEK_PASSES = """
from datetime import timedelta
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.utils import timezone
from games.models import *
for table in CardSet, Room:
    table.objects.update(last_used_at=timezone.now() - timedelta(days=7))
KnownAddress.objects.all().delete()
for row in Session.objects.all():
    session = SessionStore(row.pk)
    session["visitor_last_seen"] = "2000-01-01"
    session.save()
"""


@contextmanager
def files_limited(server, size):
    """To a process, a limit on the size of its files is much like a full disk."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, usual[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)


@contextmanager
def on_postgres(site):
    import psycopg

    with psycopg.connect(site.env["DATABASE_URL"]) as other:
        tables = other.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        yield other, [name for (name,) in tables]


@contextmanager
def full(server):
    if not POSTGRES_URL:
        with files_limited(server, 1):
            yield
        return
    with on_postgres(server.site) as (other, tables):
        other.execute(
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql "
            "AS 'BEGIN RAISE disk_full; END'"
        )
        for table in tables:
            writes = f"INSERT OR UPDATE OR DELETE ON {table}"
            other.execute(f"CREATE TRIGGER no_room BEFORE {writes} EXECUTE FUNCTION no_room()")
        other.commit()
        yield
        other.execute("DROP FUNCTION no_room CASCADE")


@contextmanager
def locked(server):
    if POSTGRES_URL:
        with on_postgres(server.site) as (other, tables):
            other.execute(f"LOCK {', '.join(tables)} IN EXCLUSIVE MODE")
            yield
        return
    with closing(sqlite3.connect(server.site.folder / "bingosite.sqlite3", timeout=60)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def serve(site, *, lock_seconds):
    site.command = command_after(
        f"from bingosite import environment; environment.LOCK_SECONDS = {lock_seconds}"
    )
    return site.serve()


def open_room(server):
    """A visitor's set, the host of its room, and a player there."""
    client, player = HttpClient(server.url), HttpClient(server.url)
    set_url = client.post("/cards/new/", {"source": "75", "count": 2}).url
    host = Host(client, set_url)
    assert "Bingo!" in player.post(f"/play/{host.code}/", {"name": "Sam"}).text
    return set_url, host, player


@pytest.mark.parametrize("trouble", [full, locked])
def test_reading_goes_on_and_guessing_is_still_stopped(site, trouble):
    # Longer than a client waits, so a page that queues for the lock fails the test.
    server = serve(site, lock_seconds=600)
    set_url, host, player = open_room(server)
    site.python(A_WEEK_PASSES)
    pages = [set_url + part for part in ("", "print/", "cards.pdf", "caller.pdf")]
    pages += ["/", "/sets/", "/lists/", "/planner/", "/leaderboards/"]
    pages += [f"/rooms/{host.code}/", f"/rooms/{host.code}/board/"]
    with trouble(server):
        assert {page: host.client.get(page).status for page in pages} == dict.fromkeys(pages, 200)
        assert "Bingo!" in player.get(f"/play/{host.code}/").text
        guesser = HttpClient(server.url)
        guesses = [guesser.get("/rooms/222222/board/").status for _ in range(101)]
        assert (guesses[0], guesses[-1]) == (404, 429)
        assert guesser.get(f"/rooms/{host.code}/board/").status == 429


@pytest.mark.parametrize(("trouble", "cause"), [(full, "disk is full"), (locked, "is locked")])
def test_a_refused_write_says_why_and_works_again_afterwards(site, trouble, cause):
    server = serve(site, lock_seconds=1)
    _, host, _ = open_room(server)
    ada = HttpClient(server.url).sign_up("ada")
    with trouble(server):
        call = host.move("call")
        page = host.client.post("/cards/new/", {"source": "75", "count": 2}, PAGE)
        health = ada.get("/healthz")
        # A guess that cannot be counted must not be answered.
        logins = [
            ada.post("/accounts/login/", {"username": "ada", "password": password})
            for password in (PASSWORD, "wrong")
        ]
    for reply in (call, page, health, *logins):
        assert (reply.status, cause in reply.text) == (503, True)
    assert [r.headers.get_content_type() for r in (call, page)] == ["text/plain", "text/html"]
    assert ada.get("/healthz").status == 200
    assert host.move("call").status == 204
    assert "Call 1 of 75" in host.page()


def test_an_upload_that_the_disk_cannot_hold_says_so(site):
    server = site.serve()
    client = HttpClient(server.url)
    client.get("/accounts/login/")
    with files_limited(server, 1):
        reply = client.post("/cards/new/", {"text": "word " * 40_000})
    assert (reply.status, "disk is full" in reply.text) == (503, True)


def test_a_large_pdf_on_a_full_disk_names_the_cause_and_leaves_nothing(site):
    address = f"{stored_set(site, count=1_001)}cards.pdf"
    server = site.serve()
    with files_limited(server, 1):
        reply = HttpClient(server.url).get(address)
    assert (reply.status, "disk is full" in reply.text) == (503, True)
    assert not list(site.folder.glob("cache/pdfs/*"))
    assert HttpClient(server.url).get(address).body.startswith(b"%PDF")


def test_cards_onto_a_full_disk_keeps_neither_a_file_nor_the_set(site, tmp_path):
    (folder := tmp_path / "out").mkdir()
    usual = site.command
    site.command = command_after(
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))"
    )
    refusal = site.refusal("cards", "--game", 75, "--count", 2_000, "--output", folder / "a.pdf")
    assert "File too large" in refusal
    assert not list(folder.iterdir())
    site.command = usual
    assert site.python("from games.models import CardSet; print(CardSet.objects.count())") == "0"


def test_a_large_pdf_is_made_after_its_server_was_killed(site):
    address = f"{stored_set(site, count=1_001)}cards.pdf"
    usual = site.command
    # The job's process never gets going, as if it died with the server.
    site.command = command_after(
        "import subprocess, time; subprocess.run = lambda *a, **k: time.sleep(600)"
    )
    first = site.serve()
    assert "0% done" in HttpClient(first.url).get(address, PAGE).text
    first.kill()
    site.command = usual
    client = HttpClient(site.serve().url)
    wait_until(lambda: client.get(address, PAGE).body.startswith(b"%PDF"))
    # The progress goes just after the PDF comes.
    wait_until(lambda: [path.suffix for path in site.folder.glob("cache/pdfs/*")] == [".pdf"])
