"""A list as a file that the reader turns back into the same list."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from games.importing._stages.names import EXPORT_HEADER
from games.importing.choices import QUOTA_ROLES
from games.importing.reader import read_file
from games.importing.wording import guard
from games.language import gettext_noop
from games.pictures import built_in
from games.rules.errors import RefusalError
from games.rules.wordlists import ENTRY_FIELDS, Pool, PoolEntry, Quota


@dataclass(frozen=True)
class ExportFormat:
    label: str
    content_type: str
    write: Callable[[Pool], bytes]
    holds_photos: bool = False


def _as_json(pool: Pool) -> bytes:
    document = {**pool.to_json(), "notes": []}
    return (json.dumps(document, ensure_ascii=False, indent=1) + "\n").encode()


def _as_csv(pool: Pool) -> bytes:
    # Excel takes a CSV file for UTF-8 only when it has a byte-order mark.
    return _delimited(_table(_without_photos(pool)), csv.excel).encode("utf-8-sig")


def _as_text(pool: Pool) -> bytes:
    """One entry a line under its heading, or where that would lose something, Anki's format."""
    pool, lines = _without_photos(pool), []
    for category, entries in groupby(pool.entries, lambda entry: entry.category):
        lines += ["", f"{category}:"] if category else []
        lines += [e.text if e.picture in ("", e.text) else f"{e.picture} {e.text}" for e in entries]
    plain = ("\n".join(lines).lstrip("\n") + "\n").encode()
    if not pool.entries or _reads_back(plain, pool):
        return plain
    header, *rows = _table(pool)
    settings = "#separator:tab\n#html:false\n#columns:" + "\t".join(header) + "\n"
    return (settings + _delimited(rows, csv.excel_tab).replace("\r\n", "\n")).encode()


def _without_photos(pool: Pool) -> Pool:
    entries = (replace(e, picture=built_in(e.picture)) if e.picture else e for e in pool.entries)
    return replace(pool, entries=tuple(entries))


def _reads_back(data: bytes, pool: Pool) -> bool:
    try:
        back = read_file(data).pool
    except RefusalError:
        return False
    return (back.entries, back.quotas) == (pool.entries, pool.quotas)


def _table(pool: Pool) -> list[list[str]]:
    """Quotas get columns only where there are any, as does a field that is seldom filled."""
    extras = [f for f in ENTRY_FIELDS[3:] if any(getattr(entry, f) for entry in pool.entries)]
    fields, header = [*ENTRY_FIELDS[:3], *extras], [*EXPORT_HEADER, *map(str.capitalize, extras)]
    entries = list(pool.entries)
    # The order of categories decides who borrows first. Where the entries would not give it, each
    # category has a row of its own at the top.
    order = dict.fromkeys(entry.category for entry in entries if entry.category)
    if list(order) != [quota.name for quota in pool.quotas]:
        entries[:0] = [PoolEntry(text="", category=quota.name) for quota in pool.quotas]
    elif all(quota == Quota(quota.name) for quota in pool.quotas):
        return [header, *([getattr(entry, field) for field in fields] for entry in entries)]
    quotas = {
        q.name: [str(q.least), "" if q.most is None else str(q.most), q.fallback or ""]
        for q in pool.quotas
    }
    rows = ([getattr(e, f) for f in fields] + quotas.get(e.category, [""] * 3) for e in entries)
    return [[*header, *map(str.capitalize, QUOTA_ROLES)], *rows]


def _delimited(rows: Iterable[Sequence[str]], dialect: type[csv.Dialect]) -> str:
    text = io.StringIO()
    csv.writer(text, dialect).writerows([guard(cell) for cell in row] for row in rows)
    return text.getvalue()


EXPORT_FORMATS = {
    "csv": ExportFormat("CSV", "text/csv; charset=utf-8", _as_csv),
    "txt": ExportFormat(gettext_noop("Text"), "text/plain; charset=utf-8", _as_text),
    "json": ExportFormat("JSON", "application/json", _as_json, holds_photos=True),
}
