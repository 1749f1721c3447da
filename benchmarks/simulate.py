"""The simulator's speed and memory, and how long the planner's pages take.

    python benchmarks/simulate.py

Speed: 75-ball, 100 cards, any line, in games a CPU second. The simulator's time includes dealing
fresh cards and shuffling every game's calls. The plain loop (tests/support/plain_game.py) is given
its cards, and after every ball marks each card and checks its twelve lines. The two take turns for
five rounds, and the median ratio is reported.

Memory: the peak resident size of the whole `simulate` command. Needs Linux or macOS.

Pages: seconds for a real server to answer a question that it has not been asked before.

The exit status is 1 if a target is missed.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path
from random import Random
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from games.rules.cards import Game, Grid, callable_items
from games.rules.dealing import deal
from games.rules.odds import Question
from games.rules.patterns import pattern_for
from games.rules.selections import shuffled
from games.rules.simulation import simulate
from tests.support.client import HttpClient
from tests.support.plain_game import play
from tests.support.server import MANAGE, Site

LEAST_RATIO, MOST_MEGABYTES, MOST_SECONDS = 2_000, 300, 1
PLAIN_GAMES, SIMULATED_GAMES = 50, 500_000

RUNS = [
    "--game 75 --cards 100 --games 1000000",
    "--game 75 --cards 10000",
    "--words 5000 --cards 10000 --games 20000",
]
MAKE_SETS = """
from games.rules.wordlists import Quota
from games.services.cards import create_set, draft_set
from games.services.wordlists import create_list
from tests.support.lists import pool_of

pool = pool_of((Quota("a", 1, 3), 10), (Quota("b", 4, 8), 20), (Quota("c", 10), 40))
print(create_list(pool, owner=None, is_public=True).slug)
for count in (1_000, 10_000):
    print(create_set(draft_set(pool=pool), count=count).token)
"""


def speed() -> bool:
    grid, rng = Grid.of(Game.BALL_75), Random(1)
    pattern, balls = pattern_for(grid, "line"), callable_items(grid.game, None)
    cards, lines = deal(grid, None, 100, rng), [sorted(shape) for shape in pattern.shapes]
    plain, fast = [], []
    for _ in range(5):
        started = time.process_time()
        for _ in range(PLAIN_GAMES):
            play(cards, lines, shuffled(balls, rng))
        plain.append(PLAIN_GAMES / (time.process_time() - started))
        started = time.process_time()
        simulate(Question(grid, pattern, len(cards), len(balls)), SIMULATED_GAMES, rng)
        fast.append(SIMULATED_GAMES / (time.process_time() - started))
    ratio = median(ours / theirs for ours, theirs in zip(fast, plain, strict=True))
    print(f"{median(plain):>10,.0f} games/s  plain loop")
    print(f"{median(fast):>10,.0f} games/s  simulator")
    print(f"{ratio:>10,.0f} times as fast (target: {LEAST_RATIO:,})")
    return ratio >= LEAST_RATIO


def memory(site: Site, arguments: str) -> bool:
    command = [sys.executable, MANAGE, "simulate", *arguments.split()]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, env=site.env, stdout=quiet, stderr=quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"simulate {arguments} failed"
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    print(f"{megabytes:>10.0f} MB       simulate {arguments} (target: {MOST_MEGABYTES})")
    return megabytes < MOST_MEGABYTES


def pages(site: Site) -> bool:
    client = HttpClient(site.serve().url)
    slug, thousand, ten_thousand = site.python(MAKE_SETS).split()
    sources = {
        "75-ball": "game=75",
        "90-ball": "game=90",
        "5,000 words": "words=5000",
        "quotas": f"list={slug}",
        "a set": f"set={thousand}",
    }
    paths = {
        f"{page}, {source}, 1,000 cards": f"{page}?{query}&cards=1000&pattern=two-lines"
        for page in ("/planner/", "/planner/fit/")
        for source, query in sources.items()
    }
    paths["the page of a set of 10,000 cards"] = f"/sets/{ten_thousand}/"
    slowest = 0.0
    for name, path in paths.items():
        started = time.perf_counter()
        reply = client.get(path)
        seconds = time.perf_counter() - started
        assert reply.status == 200, f"{name}: {reply.status}"
        assert "is-invalid" not in reply.text, f"{name}: the question was refused"
        print(f"{seconds:>10.2f} s        {name} (target: {MOST_SECONDS})")
        slowest = max(slowest, seconds)
    return slowest < MOST_SECONDS


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder) / "data")
        try:
            met = [speed(), *(memory(site, arguments) for arguments in RUNS), pages(site)]
        finally:
            # Closing a site prints its server's log, which is no part of the results.
            with redirect_stdout(sys.stderr):
                site.close()
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
