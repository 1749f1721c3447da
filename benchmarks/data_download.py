"""What a user's data download costs with 2,000 sets, against one with 20.

    python benchmarks/data_download.py [--json] [--sets 2000]

Each user has a list and a room for every ten sets, and each set has 30 cards from 40 phrases. The
download is fetched from a real server, whose peak memory is read from /proc, so this needs Linux.
The client waits a moment before it reads, as a slow one would. `memory_ratio` is the server's peak
for the large account over its peak for the small one. The run fails if that misses its target, or
the two take different numbers of queries.
"""

import argparse
import io
import json
import re
import sys
import tempfile
import time
from contextlib import closing, redirect_stdout
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.support.client import HttpClient
from tests.support.server import Site

SMALL = 20
MEMORY_TARGET = 1.25

FILL = """
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from games.models import User
from games.models.keepers import Keeper
from games.rules.cards import Game
from games.services.cards import create_set, draft_set
from games.services.rooms import open_room
from games.services.wordlists import create_list
from tests.support.lists import plain_pool

user = User.objects.get()
pool = plain_pool([f"A phrase of ordinary length {n}" for n in range(40)])
with transaction.atomic():
    for number in range(SETS):
        draft = draft_set(game=Game.WORDS, pool=pool)
        draft.owner = user
        card_set = create_set(draft, count=30)
        if number % 10 == 0:
            create_list(pool, owner=user)
            open_room(card_set, host=Keeper(user=user))
client = Client(HTTP_HOST="localhost")
client.force_login(user)
with CaptureQueriesContext(connection) as queries:
    assert client.get("/accounts/data.json").status_code == 200
    print(len(queries))
"""


def measure(sets: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder, closing(Site(Path(folder, "data"))) as site:
        server = site.serve()
        client = HttpClient(server.url).sign_up("collector")
        queries = int(site.python(FILL.replace("SETS", str(sets))))
        start = time.perf_counter()
        with client.opener.open(f"{server.url}/accounts/data.json") as response:
            seconds = time.perf_counter() - start
            time.sleep(1)
            body = response.read()
        assert len(json.loads(body)["sets"]) == sets
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        peak = int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) / 1024
    return {
        "sets": sets,
        "queries": queries,
        "download_mb": round(len(body) / 2**20, 1),
        "peak_mb": round(peak),
        "seconds": round(seconds, 2),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument("--sets", type=int, default=2_000, help="in the large account")
    options = parser.parse_args()
    # A site prints its server's output as it closes.
    with redirect_stdout(io.StringIO()):
        small, large = measure(SMALL), measure(options.sets)
    ratio = round(large["peak_mb"] / small["peak_mb"], 2)
    if options.json:
        print(json.dumps({"small": small, "large": large, "memory_ratio": ratio}))
    else:
        for figures in (small, large):
            print(", ".join(f"{name} {value:,}" for name, value in figures.items()))
        print(f"memory_ratio {ratio} (target: at most {MEMORY_TARGET})")
    return int(ratio > MEMORY_TARGET or small["queries"] != large["queries"])


if __name__ == "__main__":
    sys.exit(main())
