from types import SimpleNamespace

import ifaddr
import pytest
import uvicorn
from django.core.management import CommandError, call_command
from django.urls import resolve

from bingosite.server.lanes import _THREADS, Lanes
from games.management.commands import serve
from games.views import printing
from tests.support.server import free_port


@pytest.mark.parametrize(
    ("request_line", "lane"),
    [
        ("POST /rooms/ABCDEF/moves/call/", "calls"),
        ("POST /play/ABCDEF/claim/", "claims"),
        ("GET /rooms/ABCDEF/board/", "screens"),
        ("POST /play/ABCDEF/marks/", "marks"),
        ("POST /play/ABCDEF/", "players"),
        ("POST /accounts/login/", "passwords"),
        ("POST /accounts/signup/", "passwords"),
        ("POST /admin/login/", "passwords"),
        ("GET /sets/token/cards.pdf", "slow"),
        ("GET /sets/token/print/preview/", "slow"),
        ("POST /lists/reading/", "slow"),
        ("GET /planner/", "slow"),
        ("POST /cards/new/preview/", "slow"),
        ("GET /sets/token/", "pages"),
        ("POST /sets/token/rooms/", "pages"),
        ("GET /accounts/login/", "pages"),
        ("GET /hilow/", "pages"),
        ("GET /healthz", "pages"),
    ],
)
def test_each_kind_of_request_has_its_lane(request_line, lane):
    method, path = request_line.split()
    assert resolve(path)
    assert Lanes().choose(method, path).name == lane


def test_scripts_that_wait_for_pdfs_leave_a_thread_for_other_slow_work():
    assert _THREADS["slow"] > printing._MOST_WAITING


def test_lan_offers_the_halls_network_first(db, monkeypatch, settings, capsys):
    adapters = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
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
    assert settings.LAN_HOSTS == settings.ALLOWED_HOSTS == ["10.1.2.3", "172.17.0.1"]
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
