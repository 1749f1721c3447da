"""A list as a file that the reader turns back into the same list."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from games.importing.formulas import guard
from games.importing.reader import read_file
from games.rules.errors import RefusalError
from games.rules.wordlists import Pool, Quota


@dataclass(frozen=True)
class ExportFormat:
    label: str
    content_type: str
    write: Callable[[Pool], bytes]


def _as_json(pool: Pool) -> bytes:
    return (
        json.dumps({**pool.to_json(), "notes": []}, ensure_ascii=False, indent=1) + "\n"
    ).encode()


def _as_csv(pool: Pool) -> bytes:
    # Excel takes a CSV file for UTF-8 only when it has a byte-order mark.
    return _delimited(_table(pool), csv.excel).encode("utf-8-sig")


def _as_text(pool: Pool) -> bytes:
    """One entry a line under its heading, or where that would lose something, Anki's format."""
    lines = []
    for category, entries in groupby(pool.entries, lambda entry: entry.category):
        lines += ["", f"{category}:"] if category else []
        lines += [entry.text for entry in entries]
    plain = ("\n".join(lines).lstrip("\n") + "\n").encode()
    if not pool.entries or _reads_back(plain, pool):
        return plain
    header, *rows = _table(pool)
    settings = "#separator:tab\n#html:false\n#columns:" + "\t".join(header) + "\n"
    return (settings + _delimited(rows, csv.excel_tab).replace("\r\n", "\n")).encode()


def _reads_back(data: bytes, pool: Pool) -> bool:
    try:
        back = read_file(data).pool
    except RefusalError:
        return False
    return (back.entries, back.quotas) == (pool.entries, pool.quotas)


def _table(pool: Pool) -> list[list[str]]:
    """Quotas get columns only where there are any, and a category with no entries its own row."""
    used = {entry.category for entry in pool.entries}
    unused = [quota.name for quota in pool.quotas if quota.name not in used]
    rows = [[entry.text, entry.clue, entry.category] for entry in pool.entries]
    if not unused and all(quota == Quota(quota.name) for quota in pool.quotas):
        return [["Entry", "Clue", "Category"], *rows]
    quotas = {
        quota.name: [
            str(quota.least),
            "" if quota.most is None else str(quota.most),
            quota.fallback or "",
        ]
        for quota in pool.quotas
    }
    rows += [["", "", name] for name in unused]
    header = ["Entry", "Clue", "Category", "Least", "Most", "Fallback"]
    return [header, *(row + quotas.get(row[2], ["", "", ""]) for row in rows)]


def _delimited(rows: Iterable[Sequence[str]], dialect: type[csv.Dialect]) -> str:
    text = io.StringIO()
    csv.writer(text, dialect).writerows([guard(cell) for cell in row] for row in rows)
    return text.getvalue()


EXPORT_FORMATS = {
    "csv": ExportFormat("CSV", "text/csv; charset=utf-8", _as_csv),
    "txt": ExportFormat("Text", "text/plain; charset=utf-8", _as_text),
    "json": ExportFormat("JSON", "application/json", _as_json),
}
