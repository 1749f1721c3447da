"""What Anki puts in an export: settings at the top, HTML, sounds and cloze deletions."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from games.importing._values import Row, Table, check_size, rows_of
from games.language import gettext as _

CLOZE = re.compile(r"\{\{c(\d{1,3})::([^{}]{1,300}?)(?:::[^{}]{0,300})?\}\}")
_SETTING = re.compile(r"#(separator|html|columns|tags|deck|notetype|if matches|\w+ column):(.*)")
_NAMED = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_MEDIA = re.compile(r"\[sound:[^\[\]]*\]|<img\s(?=[^<>]*?src=)[^<>]*+>")
_FORMATTING = re.compile(
    r"&([a-zA-Z]{3,6}|lt|gt|#x?\w{2,6});|<br ?/?>|</([abipu]|div|span|font|strong|em|su[bp]|li)>"
)


def settings_of(lines: list[Row]) -> dict[str, str]:
    """Those of the first lines, a line each, or none if this is no such export."""
    found = takewhile(bool, (_SETTING.match(line.text) for line in lines))
    settings = {match[1]: re.sub(r"(?<=\w)[,;\t]+$", "", match[2]) for match in found if match}
    return settings if settings.keys() & {"separator", "html", "columns"} else {}


def delimiter_of(settings: dict[str, str]) -> str:
    named = settings.get("separator", "").strip().lower()
    return _NAMED.get(named, named[:1] or "\t")


def names_of(settings: dict[str, str], delimiter: str) -> tuple[str, ...]:
    if "columns" in settings:
        return tuple(settings["columns"].split(delimiter))
    special = {
        int(value) - 1: key.removesuffix(" column").capitalize()
        for key, value in settings.items()
        if key.endswith(" column") and re.fullmatch(r"\s*[1-9]\d?\s*", value)
    }
    fields = iter(("Front", "Back"))
    width = max(len(special) + 2, max(special, default=0) + 1)
    return tuple(special.get(index) or next(fields, "") for index in range(width))


def without_markup(table: Table, declared: str = "") -> Table:
    """`declared` is the file's own word on whether it holds HTML."""
    cells = [cell for row in table.rows for cell in row.filled]
    gaps = sum(len(CLOZE.findall(cell)) for cell in cells)
    is_html = declared == "true" if declared else _is_html(table.rows, is_anki=gaps > 0)
    if is_html or any(map(_MEDIA.search, cells)):
        rows = rows_of((row.place, map(_without_html, row.cells)) for row in table.rows)
        table = table.noting(_("HTML formatting was removed."), rows=rows)
    if gaps:
        check_size(rows=gaps)
        note = _("The hidden words are the entries, and a sentence round them is their clue.")
        table = table.noting(note, rows=[each for row in table.rows for each in _uncovered(row)])
    return table


def _is_html(rows: Sequence[Row], *, is_anki: bool) -> bool:
    """In a list of HTML's own tags they stand alone, and in one row they may be meant as typed."""
    marked = [(r.place, cell) for r in rows for cell in r.cells if _FORMATTING.search(cell)]
    formatted = {place: cell for place, cell in marked if _without_html(cell).strip("&<>\"'")}
    is_anki |= len(formatted) > 1 or bool(re.search("&|<br|<div", "".join(formatted.values())))
    return is_anki and len(formatted) * 2 > len(dict(marked))


def _without_html(cell: str) -> str:
    spaced = re.sub(r"<(br|/?div|/?p|/?li)\b[^<>]*>", " ", cell)
    bare = re.sub(r"</?[a-zA-Z][^<>]*>", "", _MEDIA.sub("", spaced))
    # Python refuses to convert a character reference with thousands of digits.
    return " ".join(html.unescape(re.sub(r"&#\d{9,}", "", bare)).split())


def _uncovered(row: Row) -> Iterator[Row]:
    """A row for each card that Anki would make of a note."""
    at = next((i for i, cell in enumerate(row.cells) if CLOZE.search(cell[:2_000])), None)
    if at is None:
        yield row
        return
    found = CLOZE.findall(text := row.cells[at][:2_000])
    for card in dict(found):
        hidden = ", ".join(dict.fromkeys(words for number, words in found if number == card))
        gapped = CLOZE.sub(lambda m, card=card: "____" if m[1] == card else m[2], text)  # type: ignore[misc]
        clue = gapped if any(map(str.isalnum, gapped)) else row.cell(at + 1)
        yield replace(row, cells=(*row.cells[:at], hidden, clue, *row.cells[at + 2 :]))
