"""Shell commands of the manual's hosting page, taken from the page itself."""

import os
import re
import secrets
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from tests.support.server import MANAGE, POSTGRES_URL

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these steps are for Linux")

COUNTS = """
from django.db import connection
from games.models import WordList
print(WordList.objects.count(), sorted(connection.introspection.table_names()))
"""


def steps(holding):
    manual = (MANAGE.parent / "docs" / "hosting.md").read_text(encoding="utf-8")
    (block,) = [code for code in re.findall(r"```sh\n(.*?)```", manual, re.S) if holding in code]
    return block


def shell(code, folder, **env):
    command = ["sh", "-c", code]
    return subprocess.run(command, cwd=folder, env=os.environ | env, capture_output=True, text=True)


def test_the_wrapper_passes_each_setting_on_as_systemd_does(tmp_path):
    settings = [
        "BINGOSITE_EMAIL_FROM=Bingo night <bingo@example.org>",
        "BINGOSITE_SECRET_KEY=a$b`c`;d(e",
        "DATABASE_URL=postgres://bingosite@db/bingo?sslmode=require&connect_timeout=5",
    ]
    (tmp_path / "settings").write_text("\n".join(["# Ours", "", *settings]))
    wrapper = steps("#!/bin/sh").replace("/etc/bingosite.env", "settings")
    wrapper = wrapper.replace("runuser -u bingosite -- /opt/bingosite/bin/bingosite", "env")
    assert set(settings) <= set(shell(wrapper, tmp_path).stdout.splitlines())


@pytest.fixture
def owned_site(empty_site):
    """A site whose role owns its database and has no other power, as on the page."""
    role, url = f"owner_{secrets.token_hex(4)}", urlsplit(empty_site.env["DATABASE_URL"])
    make = f"CREATE ROLE {role} LOGIN PASSWORD 'x'; ALTER DATABASE {url.path[1:]} OWNER TO {role}"
    subprocess.run(["psql", "--command", make, POSTGRES_URL], check=True)
    owner_at = f"{role}:x@{url.hostname}:{url.port}"
    empty_site.env["DATABASE_URL"] = url._replace(netloc=owner_at).geturl()
    empty_site.run("dumpdata", "sessions")
    return empty_site


@pytest.mark.postgres_only
def test_going_back_works_after_a_later_release_added_a_table(owned_site, tmp_path):
    def run(code):
        return shell(code, tmp_path, DATABASE_URL=owned_site.env["DATABASE_URL"])

    before = owned_site.python(COUNTS)
    assert run(steps("pg_dump")).returncode == 0
    upgrade = (
        "CREATE TABLE games_later (owner_id bigint REFERENCES games_user);"
        "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999_later', now())"
    )
    assert run(f'psql --command "{upgrade}" "$DATABASE_URL"').returncode == 0
    upgraded = owned_site.python(COUNTS)

    dump = tmp_path / "bingosite.dump"
    whole = dump.read_bytes()
    dump.write_bytes(whole[:-200])
    assert run(steps("pg_restore")).returncode
    assert owned_site.python(COUNTS) == upgraded

    dump.write_bytes(whole)
    restored = run(steps("pg_restore"))
    assert restored.returncode == 0, restored.stderr
    assert owned_site.python(COUNTS) == before != upgraded
    owned_site.serve()
