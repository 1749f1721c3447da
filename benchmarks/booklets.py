"""How the time for an evening's booklets grows with the number of books. For Linux and macOS.

    python benchmarks/booklets.py [--repeats 3]

The `booklets` command deals, stores and writes 30 and 300 books of 10 games, in turn, for each kind
of card and in each order. Each run is a fresh process with an existing database and no cache. Word
cards are made from 60 phrases. Every file's pages are counted.

Times are CPU time. "Whole" is the process. "Work" starts once Django and the command are loaded, so
that starting Python does not flatter the ratio. Each ratio is of two neighbouring runs, and their
least and greatest are shown. The exit status is 1 if the median of either reaches 10.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path
from statistics import median
from typing import NamedTuple

import pikepdf
from print_cards import MB, PHRASES

ROOT = Path(__file__).resolve().parents[1]
FEW, MANY, GAMES, TARGET = 30, 300, 10, 10
CASE = """
import json, resource, sys, time
import django
from django.core.management import call_command

django.setup()
from games.management.commands.booklets import Command

start = time.process_time()
call_command(Command(), *sys.argv[1:])
end = time.process_time()
print(json.dumps([end, end - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss]))
"""


class Run(NamedTuple):
    whole: float
    work: float
    peak_bytes: int
    file_bytes: int


def measure(folder: Path, flags: list[str], books: int) -> Run:
    shutil.rmtree(folder / "data" / "cache", ignore_errors=True)
    output = folder / "books.pdf"
    env = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    env.update(BINGOSITE_DATA_DIR=str(folder / "data"), DJANGO_SETTINGS_MODULE="bingosite.settings")
    flags = [*flags, f"--books={books}", f"--games={GAMES}", f"--output={output}"]
    printed = subprocess.check_output([sys.executable, "-c", CASE, *flags], cwd=ROOT, env=env)
    with pikepdf.open(output) as pdf:
        assert len(pdf.pages) == books * GAMES
    whole, work, peak = json.loads(printed.splitlines()[-1])
    return Run(whole, work, peak * (1 if sys.platform == "darwin" else 1024), output.stat().st_size)


def report(name: str, pairs: list[tuple[Run, Run]]) -> bool:
    whole = [many.whole / few.whole for few, many in pairs]
    work = [many.work / few.work for few, many in pairs]
    few, many = (Run(*map(median, zip(*runs, strict=True))) for runs in zip(*pairs, strict=True))
    holds = max(median(whole), median(work)) < TARGET
    print(
        f"{'met   ' if holds else 'MISSED'}  {name:18}{few.whole:5.1f} s and{many.whole:5.1f} s; "
        f"whole {min(whole):.1f} to {max(whole):.1f} times, "
        f"work {min(work):.1f} to {max(work):.1f}; "
        f"{many.peak_bytes / MB:.0f} MB of memory, {many.file_bytes / MB:.1f} MB file",
        flush=True,
    )
    return holds


def main() -> None:
    parser = argparse.ArgumentParser(description=f"Time {MANY} books beside {FEW}.")
    parser.add_argument("--repeats", type=int, default=3)
    repeats = parser.parse_args().repeats
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        phrases = folder / "phrases.txt"
        phrases.write_text("\n".join(PHRASES))
        sources = {"90-ball": "--game=90", "75-ball": "--game=75", "words": f"--file={phrases}"}
        orders = {"collated": [], "stacks": ["--stacks"]}
        measure(folder, ["--game=75"], 1)  # Makes the database.
        results = []
        for kind, order in product(sources, orders):
            flags = [sources[kind], *orders[order]]
            pairs = [
                (measure(folder, flags, FEW), measure(folder, flags, MANY)) for _ in range(repeats)
            ]
            results.append(report(f"{kind}, {order}", pairs))
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
