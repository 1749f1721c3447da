"""How importing grows with a list's size, and how quickly what is past a limit is refused.

    python benchmarks/import_lists.py

Method. The same list of 500 and of 5,000 entries, with clues and ten categories where the format
has them, is written in each format. Each is read five times, and the least CPU time is kept. The
last row stores the list in a temporary SQLite database. Work in step with size has a ratio near
10, and work that grows with its square a ratio near 100.

Each source past a limit is then refused twice: once for CPU time, and once under tracemalloc for
the most memory that Python held on top of the source itself.
"""

import os
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import django

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from games.importing import read_file, read_text
from games.importing.exporting import EXPORT_FORMATS
from games.rules.errors import RefusalError
from games.rules.wordlists import Pool, PoolEntry, Quota
from tests.support.workbooks import docx, ods, table, worksheet, xlsx

_SIZES = (500, 5_000)
_SHEET = "xl/worksheets/sheet1.xml"


def _pool(size: int) -> Pool:
    entries = (
        PoolEntry(f"phrase {n} of the list", f"what phrase {n} means", f"topic {n * 10 // size}")
        for n in range(size)
    )
    return Pool(tuple(entries), tuple(Quota(f"topic {n}") for n in range(10)), name="Benchmark")


def _sources(pool: Pool) -> dict[str, bytes]:
    texts = [entry.text for entry in pool.entries]
    rows = [["Word", "Clue", "Topic"], *([e.text, e.clue, e.category] for e in pool.entries)]
    numbered = "\n".join(f"{n}. **{e.text}** - {e.clue}" for n, e in enumerate(pool.entries, 1))
    return {
        "lines": "\n".join(texts).encode(),
        "commas": ", ".join(texts).encode(),
        "chatbot answer": f"Sure! Here is your list:\n\n{numbered}\n\nEnjoy!".encode(),
        "CSV": EXPORT_FORMATS["csv"].write(pool),
        "JSON": EXPORT_FORMATS["json"].write(pool),
        "XLSX": xlsx({"Sheet1": rows}),
        "ODS": ods({"Sheet1": rows}),
        "DOCX": docx(table(*rows)),
    }


def _least_cpu(work: Callable[[], object], runs: int = 5) -> float:
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def _read_whole(data: bytes, size: int) -> None:
    if len(read_file(data).pool.entries) != size:
        raise SystemExit("A source was misread, so its time would mean nothing.")


def _growth() -> None:
    from games.services.setup import prepare_site
    from games.services.wordlists import create_list

    prepare_site()
    times: dict[str, list[float]] = {}
    for size in _SIZES:
        pool = _pool(size)
        for name, data in _sources(pool).items():
            times.setdefault(name, []).append(_least_cpu(partial(_read_whole, data, size)))
        times.setdefault("storing", []).append(_least_cpu(partial(create_list, pool, owner=None)))
    print(f"{'CPU ms':<16}{'500':>8}{'5,000':>8}{'ratio':>8}")
    for name, (small, large) in times.items():
        print(f"{name:<16}{small * 1000:>8.1f}{large * 1000:>8.1f}{large / small:>8.1f}")


def _refuse(source: str | bytes) -> None:
    try:
        read_text(source) if isinstance(source, str) else read_file(source)
    except RefusalError:
        return
    raise SystemExit("A source past a limit was not refused.")


def _refusals() -> None:
    cell = '<table:table-cell table:number-columns-repeated="100"><text:p>a</text:p>'
    row = f'<table:table-row table:number-rows-repeated="{10**9}">{cell}</table:table-cell>'
    sources: dict[str, str | bytes] = {
        "a 50 MB paste": "word\n" * (10 * 2**20),
        "a million lines in 2 MB": "a\n" * 2**20,
        "JSON 100,000 deep": "[" * 100_000 + "]" * 100_000,
        "1 MB of JSON arrays": "[" + ",".join(["[" * 19 + "]" * 19] * 27_000) + "]",
        "1 MB of JSON objects": "[" + ",".join(['{"":' * 18 + "{}" + "}" * 18] * 11_000) + "]",
        "1 MB of JSON, a line each": "{}\n" * 350_000,
        "XLSX that unpacks to 200 MB": xlsx({"A": []}, replacing={_SHEET: bytes(200 * 2**20)}),
        "XLSX of 4 million cells": xlsx({"A": []}, replacing={_SHEET: worksheet("<c/>" * 2**22)}),
        "DOCX of 3 million paragraphs": docx("<w:p/>" * 3_000_000),
        "ODS of a billion rows": ods({"A": f"{row}</table:table-row>"}),
    }
    print(f"\n{'Refusing':<30}{'CPU ms':>8}{'peak MB':>9}")
    for name, source in sources.items():
        seconds = _least_cpu(partial(_refuse, source), runs=1)
        tracemalloc.start()
        _refuse(source)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        print(f"{name:<30}{seconds * 1000:>8.1f}{peak / 2**20:>9.1f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(BINGOSITE_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="bingosite.settings")
        django.setup()
        _growth()
    _refusals()


if __name__ == "__main__":
    main()
