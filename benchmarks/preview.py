"""What the live preview of a very long list costs, beside that of one page of the same list.

    python benchmarks/preview.py [--against CHECKOUT]

A preview shows one page, so its cost should follow the page and not the list. Each case is a fresh
process that posts one paste to Django, without the network, and reports its CPU time and its peak
memory. The entries are Chinese, drawn from 20,000 characters, and as long as an entry can be.

`--against` runs the same cases in another checkout, with this Python. For Linux.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ONE_PAGE, LONGEST_LIST = 48, 5_000
CASE = """
import json, random, resource, time
from django.test import Client
from games.services.setup import prepare_site

prepare_site()
rng = random.Random(1)
lines = ("".join(chr(0x4E00 + rng.randrange(20_000)) for _ in range(120)) for _ in range({entries}))
form = dict(source="paste", text="\\n".join(lines), count=30, free_centre="on")
client = Client(headers=dict(host="localhost"))
client.get("/")
start = time.process_time()
page = client.post("/cards/new/preview/", form)
assert "print-preview" in page.text
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(json.dumps([time.process_time() - start, peak / 1000]))
"""


def measure(checkout: Path, entries: int) -> tuple[float, float]:
    command = [sys.executable, "manage.py", "shell", "--no-imports", "-c"]
    with tempfile.TemporaryDirectory() as folder:
        printed = subprocess.check_output(
            [*command, CASE.format(entries=entries)],
            cwd=checkout,
            env={**os.environ, "BINGOSITE_DATA_DIR": folder},
        )
    seconds, megabytes = json.loads(printed)
    return seconds, megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the preview of a very long list.")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT")
    for checkout in filter(None, (ROOT, parser.parse_args().against)):
        page, whole = measure(checkout, ONE_PAGE), measure(checkout, LONGEST_LIST)
        print(checkout)
        for entries, (seconds, megabytes) in ((ONE_PAGE, page), (LONGEST_LIST, whole)):
            print(f"  {entries:>5,} entries: {seconds:.2f} s, {megabytes:.0f} MB")
        print(
            f"  {whole[0] / page[0]:.1f} times the time, {whole[1] / page[1]:.1f} times the memory"
        )


if __name__ == "__main__":
    main()
