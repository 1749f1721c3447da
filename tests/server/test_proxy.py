"""The manual's own nginx configuration, on loopback, in front of two workers."""

import http.client
import re
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import closing
from http.cookies import SimpleCookie
from urllib.parse import urlencode

import pytest

from tests.support.client import PASSWORD
from tests.support.server import MANAGE, Site, free_port

HOST = "bingo.example.org"
TEMPORARY_PATHS = ("client_body", "fastcgi", "proxy", "scgi", "uwsgi")


class Browser:
    """Talks HTTPS to the proxy from a loopback address of its own."""

    def __init__(self, port, address="127.0.0.1"):
        self.port, self.address, self.cookies = port, address, SimpleCookie()
        self.connections = []

    def send(self, path, fields=None, **headers):
        context = ssl.create_default_context()
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        connection = http.client.HTTPSConnection(
            "127.0.0.1", self.port, timeout=60, source_address=(self.address, 0), context=context
        )
        self.connections.append(connection)
        headers |= {"Host": f"{HOST}:{self.port}", "Origin": f"https://{HOST}:{self.port}"}
        headers["Cookie"] = self.cookies.output(attrs=[], header="", sep=";")
        if fields is None:
            connection.request("GET", path, headers=headers)
        else:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers["X-CSRFToken"] = self.cookies["csrftoken"].value
            connection.request("POST", path, urlencode(fields), headers)
        response = connection.getresponse()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response


def write_config(folder, *, plain_port, secure_port, site_port):
    manual = (MANAGE.parent / "docs" / "hosting.md").read_text(encoding="utf-8")
    servers = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    for theirs, ours in {
        "listen 80": f"listen 127.0.0.1:{plain_port}",
        "listen 443": f"listen 127.0.0.1:{secure_port}",
        "127.0.0.1:8000": f"127.0.0.1:{site_port}",
        f"/etc/letsencrypt/live/{HOST}": str(folder),
    }.items():
        assert theirs in servers
        servers = servers.replace(theirs, ours)
    paths = "".join(f"{name}_temp_path {folder}/{name}; " for name in TEMPORARY_PATHS)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} "
        f"http {{ access_log {folder}/access.log; {paths}{servers} }}"
    )


def wait_for_port(port, process):
    while True:
        assert process.poll() is None, "nginx did not start"
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)


@pytest.fixture(scope="module")
def proxied(tmp_path_factory, prepared_site):
    """The server, and the proxy's HTTPS and plain ports."""
    if sys.platform != "linux" or not (shutil.which("nginx") and shutil.which("openssl")):
        pytest.skip("this needs Linux, with nginx and openssl on PATH")
    folder, port, plain = tmp_path_factory.mktemp("proxy"), free_port(), free_port()
    certificate = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={HOST} -keyout privkey.pem"
    command = ["openssl", *certificate.split(), "-out", "fullchain.pem"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    with closing(Site(folder / "data", copy_of=prepared_site)) as site:
        server = site.serve("--workers", "2", BINGOSITE_URL=f"https://{HOST}:{port}")
        write_config(folder, plain_port=plain, secure_port=port, site_port=server.port)
        with subprocess.Popen(["nginx", "-e", "stderr", "-c", folder / "nginx.conf"]) as nginx:
            try:
                wait_for_port(port, nginx)
                yield server, port, plain
            finally:
                nginx.terminate()


@pytest.fixture
def browser_at(proxied):
    browsers = []

    def open_browser(address):
        browsers.append(Browser(proxied[1], address))
        assert browsers[-1].send("/accounts/login/").status == 200
        return browsers[-1]

    yield open_browser
    for browser in browsers:
        for connection in browser.connections:
            connection.close()


def next_event(stream):
    return next(line for line in stream if line.startswith(b"data: "))


def test_signing_up_works_and_its_cookies_are_for_https_only(browser_at):
    browser = browser_at("127.0.0.2")
    fields = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}
    response = browser.send("/accounts/signup/", fields)
    assert response.status == 302
    assert "max-age=31536000" in response.headers["Strict-Transport-Security"]
    assert browser.cookies["sessionid"]["secure"]
    assert browser.cookies["csrftoken"]["secure"]


def test_guesses_count_against_the_real_address_on_every_worker(browser_at):
    def guess(browser, number):
        forged = {"X-Forwarded-For": f"127.0.1.{number}", "X_Forwarded_For": f"127.0.2.{number}"}
        fields = {"username": "grace", "password": "wrong"}
        return browser.send("/accounts/login/", fields, **forged).status

    guesser, neighbour = browser_at("127.0.0.3"), browser_at("127.0.0.4")
    assert [guess(guesser, number) for number in range(5)] == [200, 200, 200, 200, 429]
    assert guess(neighbour, 5) == 200


def test_a_call_reaches_a_phone_while_its_stream_is_open(proxied, browser_at):
    token = proxied[0].site.python(
        "from games.services.cards import *\n"
        "print(create_set(draft_set(game=Game('75')), count=1).token)"
    )
    host, phone = browser_at("127.0.0.5"), browser_at("127.0.0.6")
    room = host.send(f"/sets/{token}/rooms/", {}).headers["Location"]
    play = room.replace("/rooms/", "/play/")
    assert phone.send(play, {"name": "Pat"}).status == 302
    stream = phone.send(f"{play}events/")
    before = next_event(stream)
    assert host.send(f"{room}moves/call/", {"step": 0}).status == 204
    assert next_event(stream) != before


def test_a_private_link_is_logged_on_neither_port(proxied, browser_at):
    server, _, plain_port = proxied
    with closing(http.client.HTTPConnection("127.0.0.1", plain_port)) as connection:
        connection.request("GET", "/sets/secret/", headers={"Host": HOST})
        assert connection.getresponse().status == 301
    assert browser_at("127.0.0.7").send("/sets/secret/").status == 404
    assert (server.site.folder.parent / "access.log").read_text() == ""
