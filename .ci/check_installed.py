"""Checks that an installed `bingosite` command serves the whole site, away from the checkout."""

import contextlib
import json
import os
import re
import sys
import tempfile
from pathlib import Path

from tests.support.client import HttpClient
from tests.support.server import Site

_CHECKOUT = Path(__file__).resolve().parent.parent
_PAGES = ["/", "/cards/new/", "/lists/", "/planner/", "/leaderboards/", "/play/", "/admin/"]


def _fetch(client: HttpClient, path: str) -> bytes:
    reply = client.get(path)
    assert reply.status == 200, f"{path} gave {reply.status}"
    return reply.body


def _check(site: Site) -> None:
    server = site.serve()
    assert "/first-admin/" in server.output()
    client = HttpClient(server.url)
    for page in _PAGES:
        for asset in re.findall(r'"(/static/[^"]+)"', _fetch(client, page).decode()):
            _fetch(client, asset)
    for path in (_CHECKOUT / "static").rglob("*.*"):
        assert _fetch(client, f"/{path.relative_to(_CHECKOUT).as_posix()}") == path.read_bytes()

    slugs = site.python(
        "from games.models import WordList; print(*WordList.objects.values_list('slug', flat=True))"
    ).split()
    assert len(slugs) == len(list(_CHECKOUT.glob("games/data/*.json")))
    site.run("cards", "--list", slugs[0], "--count", 4, "--output", "cards.json")
    url = json.loads(Path("cards.json").read_bytes())["url"]
    assert _fetch(client, f"{url}cards.pdf").startswith(b"%PDF-")


def main(command: str) -> None:
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        site = Site(Path(folder) / "data", command=[command])
        try:
            _check(site)
        finally:
            site.close()
    print("The installed package serves its pages, static files, starter lists and a PDF.")


if __name__ == "__main__":
    main(sys.argv[1])
