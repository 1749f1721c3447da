import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.client import PASSWORD, HttpClient
from tests.support.server import MANAGE, POSTGRES_URL, wait_until

STARTER_LISTS = list(MANAGE.parent.glob("games/data/*.json"))


def test_the_first_start_serves_and_prints_a_link_that_makes_an_admin(empty_site):
    server = empty_site.serve()
    link = re.search(r"http://\S+/first-admin/\w+/", server.output())[0]
    client = HttpClient(server.url)
    fields = {"username": "head", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post(link, fields).url == f"{server.url}/admin/"
    assert client.get("/static/css/site.css").status == 200
    assert "URLconf" not in client.get("/no-such-page").text


def test_first_starts_that_race_all_succeed(empty_site):
    def create_admin(name):
        empty_site.run("createsuperuser", "--noinput", "--username", name, "--email", "")

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(create_admin, ["one", "two", "three"]))
    code = "from games.models import *; print(User.objects.count(), WordList.objects.count())"
    assert empty_site.python(code) == f"3 {len(STARTER_LISTS)}"


def test_check_deploy_is_clean_with_an_https_address(empty_site):
    result = empty_site.run("check", "--deploy", BINGOSITE_URL="https://bingo.example.org")
    assert result.stdout.strip() == "System check identified no issues (0 silenced)."


def test_a_wrong_setting_stops_the_start(empty_site):
    assert "BINGOSITE_SIGNUPS is 'shut'" in empty_site.refusal(BINGOSITE_SIGNUPS="shut")


def test_a_proxy_that_is_no_address_is_named(site):
    server = site.serve(FORWARDED_ALLOW_IPS="10.0.0.5, proxy.example.org,10.0.0.0/24,::1,")
    assert re.findall("FORWARDED_ALLOW_IPS has (.*), which", server.output()) == [
        "'proxy.example.org'"
    ]


def test_an_unreachable_database_is_explained(empty_site, tmp_path):
    if POSTGRES_URL:
        url, advice = f"{empty_site.env['DATABASE_URL']}_missing", "Check DATABASE_URL"
    else:
        url, advice = f"sqlite:///{tmp_path}/missing/site.sqlite3", "its folder exists"
    assert advice in empty_site.refusal("serve", DATABASE_URL=url)


@pytest.mark.sqlite_only
def test_a_damaged_database_is_explained(site):
    (site.folder / "bingosite.sqlite3").write_bytes(b"not a database " * 1000)
    assert "bingosite restore" in site.refusal("serve")


def test_a_database_of_a_newer_release_is_left_alone(site):
    site.python(
        "from django.db.migrations.recorder import MigrationRecorder as Recorder\n"
        "Recorder.Migration.objects.create(app='games', name='9999_future')"
    )
    assert "newer release" in site.refusal("serve")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows runs one worker")
def test_workers_give_up_the_port_when_their_parent_is_killed(site):
    server = site.serve("--workers", "2")
    server.kill()

    def is_free():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", server.port)) != 0

    wait_until(is_free)
    server.start()


def test_redirected_output_is_whole_in_any_code_page(site):
    arguments = ["odds", "--words", 30, "--cards", 5]
    assert "5×5" in site.run(*arguments, PYTHONIOENCODING="cp1251").stdout
