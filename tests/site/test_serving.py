import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import ifaddr
import pytest
import uvicorn
from django.core.management import CommandError, call_command
from django.db import connection

from bingosite.server._windows import accept_next
from bingosite.server.bodies import MAX_BODY_BYTES, read_whole_body
from games.management.commands import serve
from tests.support.server import free_port


def test_lan_offers_the_halls_network_first(db, monkeypatch, settings, capsys):
    adapters = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "bridge100": "192.168.64.1",
        "wlan0": "10.1.2.3",
        "eth0": "169.254.0.9",
    }
    found = [
        SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=ip)]) for n, ip in adapters.items()
    ]
    started = {}
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(serve, "check_can_listen", lambda *_: None)
    monkeypatch.setattr(uvicorn, "run", lambda _, **options: started.update(options))
    monkeypatch.setenv("BINGOSITE_LAN_HOSTS", "")
    settings.LAN_HOSTS, settings.ALLOWED_HOSTS = [], []
    call_command("serve", "--lan")
    assert started["host"] == "0.0.0.0"
    assert (
        settings.LAN_HOSTS == settings.ALLOWED_HOSTS == ["10.1.2.3", "192.168.64.1", "172.17.0.1"]
    )
    assert "http://10.1.2.3:8000/" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--port", "0"], "from 1 to 65535"),
        (["--port", "70000"], "from 1 to 65535"),
        (["--workers", "0"], "from 1 to 64"),
        (["--host", "a\0b"], "not an address of this machine"),
    ],
)
def test_serve_explains_a_wrong_option(db, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("serve", "--port", str(free_port()), *arguments)


def test_on_windows_a_client_that_gives_up_does_not_close_the_listener():
    def windows_error(number):
        error = OSError()
        error.winerror = number
        return error

    outcomes = [windows_error(64), windows_error(10054), "a phone", windows_error(10038)]

    async def accept(listener):
        if isinstance(outcome := outcomes.pop(0), OSError):
            raise outcome
        return outcome

    async def accept_twice(listener):
        return [
            await accept_next(accept, listener),
            *await asyncio.gather(accept_next(accept, listener), return_exceptions=True),
        ]

    with socket.socket() as listener:
        first, second = in_own_loop(accept_twice(listener))
    assert (first, second.winerror) == ("a phone", 10038)


def test_the_servers_own_refusal_is_in_each_requests_language(settings):
    settings.LANGUAGES = [*settings.LANGUAGES, ("fr", "Français")]

    async def page_for(language):
        sent = []

        async def receive():
            return {}

        async def send(message):
            sent.append(message.get("body", b""))

        headers = [
            (b"content-length", b"%d" % (MAX_BODY_BYTES + 1)),
            (b"accept-language", language),
        ]
        async with read_whole_body({"headers": headers, "path": "/"}, receive, send):
            return b"".join(sent).decode()

    assert '<html lang="fr"' in in_own_loop(page_for(b"fr"))
    assert '<html lang="en-gb"' in in_own_loop(page_for(b"en"))


@pytest.mark.sqlite_only
def test_a_write_is_flushed_past_a_macs_drive_cache(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


def in_own_loop(coroutine):
    """Playwright may have one running in this thread."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()
