"""Bullets and numbering. "3. Oktober" and "- 4" are markers only in the company of others."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from games.importing._stages.pictures import EMOJI
from games.importing._values import Row, Table
from games.language import ngettext

# The private-use characters are what Word's bullets become when they are pasted.
BULLETS = "•◦‣⁃∙●○■□▪▫◆◇❖►▶▸➢➣➤☐☑☒✓✔✅・･※\uf0b7\uf0a7\uf0d8\uf0fc\uf076\uf0a8"
_BULLET = re.compile(rf"[{BULLETS}]\ufe0f?\s*|[o§Øü]\t\s*|[-*+]\s+\[[ xX]?\]\s+|\[[ xX]\]\s+")
_SIGN = re.compile(r"([-*+>–—·→★☆⭐👉🔹🔸])\ufe0f?\s++(?=.)")
_EMOJI_FIRST = re.compile(rf"({EMOJI.pattern})\s++(?=.)")
_TIGHT_SIGN = re.compile(r"[-*–](?=[^\W\d_])(?!.*\*)")
_FORMS = {
    "number": re.compile(
        r"[(\[（#]?(\d{1,4})(?:(?:\\?\.\)?|[)\]])(?:\s+|(?=[^\W\d_]{2}|[\"“*]))|[．、）]\s*(?!\d))"
    ),
    "symbol": re.compile(r"([①-⒛❶-➓㉑-㉟]|\d(?=\ufe0f?\u20e3)|🔟)\ufe0f?\u20e3?\s*"),
    "han": re.compile(r"[（(]?([一二三四五六七八九十]{1,3})[、．.）)]\s*"),
    "loose": re.compile(r"(?:#|(?=\d{1,4} ?[-–—:] ))(\d{1,4})(?: ?[-–—:])? +(?=[^\W\d]{2}|[\"“*])"),
    "nested": re.compile(r"\d{1,2}\.(\d{1,2})\.\s+(?=\D)"),
    "roman": re.compile(r"\(?([ivxl]{1,7}|[IVXL]{1,7})[.)]\s+"),
    "letter": re.compile(r"\(?([^\W\d_])[.)]\s+(?![A-Z]\.)"),
}
# Forms that need a longer run, because names, dates and sums also start like that.
_RUN_NEEDED = {"loose": 3, "nested": 2, "roman": 3, "letter": 3}
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}
_FIRST_LETTERS = "aаαאأ가"
_ENDINGS = {"-ing", "-ed", "-ly", "-er", "-tion", "-ness", "-ful", "-less", "-able", "-ment"}
_ENDINGS |= {"-at", "-an", "-ig", "-op", "-ung", "-heit", "-ar", "-ir"}
MARKER_ALONE = re.compile(rf"[-*+–·o§{BULLETS}]|\(?(\d{{1,4}}|[a-zA-Z]|[ivx]{{2,5}})[.)]")


class _Marker(NamedTuple):
    row: int
    end: int
    kind: str = "bullet"
    value: int = 0


def drop_markers(table: Table) -> Table:
    """Each row then records which kind it had. In a table they are in the first column of words."""
    rows, lead = list(table.rows), _lead_column(table.rows)
    wide = [row for row in rows if row.is_wide]
    if len(wide) > 1 and all(_FORMS["number"].match(cell) for row in wide for cell in row.filled):
        # A numbered list that is set in columns.
        rows = [replace(row, cells=(cell,), is_header=False) for row in rows for cell in row.filled]
    at = [lead if row.cell(lead) else row.cells.index(row.filled[0]) for row in rows]
    texts = [row.cells[column] for row, column in zip(rows, at, strict=True)]
    found = {each.row: each for each in _bullets(texts, rows) if each.end < len(texts[each.row])}
    for kind, form in _FORMS.items():
        candidates = [
            _Marker(index, match.end(), kind, _value(kind, match[1]))
            for index, text in enumerate(texts)
            if index not in found and (match := form.match(text)) and match.end() < len(text)
        ]
        found |= {each.row: each for each in _numbering(kind, candidates, texts, len(found))}
    for index, end, kind, value in found.values():
        cells = list(rows[index].cells)
        cells[at[index]] = texts[index][end:]
        rows[index] = replace(rows[index], cells=tuple(cells), marker=kind, number=value)
    note = ngettext(
        "Bullets or numbering were dropped from %(count)s line.",
        "Bullets or numbering were dropped from %(count)s lines.",
        len(found),
    )
    return table.noting(note if found else "", rows=rows)


def _lead_column(rows: Sequence[Row]) -> int:
    words = ({r.cell(i) for r in rows[:50] if any(map(str.isalpha, r.cell(i)))} for i in range(3))
    return next((i for i, found in enumerate(words) if len(found) * 2 > len(rows[:50])), 0)


def _bullets(texts: list[str], rows: list[Row]) -> Iterator[_Marker]:
    signs = defaultdict(list)
    starts = {i: match for i, text in enumerate(texts) if (match := _EMOJI_FIRST.match(text))}
    emoji = Counter(match[1] for match in starts.values())
    # One emoji on most lines is a bullet. Among many that differ, even a tick is a picture.
    is_bullet = len(emoji) == 1 and len(starts) > max(1, len(texts) / 2)
    for index, text in enumerate(texts):
        if index in starts and is_bullet:
            yield _Marker(index, starts[index].end())
        elif index in starts and len(emoji) > 2 and emoji[starts[index][1]] == 1:
            continue
        elif match := _BULLET.match(text):
            yield _Marker(index, match.end())
        elif match := _SIGN.match(text):
            signs[match[1]].append(_Marker(index, match.end()))
    for sign, found in signs.items():
        on_most = len(found) * 2 > len(texts)
        is_habit = on_most or (len(found) > 1 and len(signs) == 1 and sign in "-*")
        for each in found:
            is_value = rows[each.row].is_wide or texts[each.row][each.end].isdigit()
            if is_habit or (sign in "-*+–—·" and not is_value):
                yield each
    # "-apple" on most lines is a bullet, but "-ing" and "-tion" are a list of endings.
    tight = [index for index, text in enumerate(texts) if _TIGHT_SIGN.match(text)]
    if len(tight) > max(2, len(texts) * 0.6) and _ENDINGS.isdisjoint(texts):
        yield from (_Marker(index, 1) for index in tight)


def _value(kind: str, label: str) -> int:
    if kind == "letter":
        return ord(label.casefold()[0])
    if kind == "roman":
        digits = [_ROMAN[letter] for letter in label.lower()]
        return sum(-a if a < b else a for a, b in pairwise([*digits, 0]))
    if kind == "han":
        tens, ten, units = label.rpartition("十")
        return int(10 * bool(ten) * _numeral(tens, 1) + _numeral(units, 0))
    return int(label) if label.isdecimal() else int(_numeral(label, 10))


def _numeral(label: str, default: int) -> float:
    return unicodedata.numeric(label[0], default) if label else default


def _numbering(kind: str, found: list[_Marker], texts: list[str], others: int) -> list[_Marker]:
    """Those of the candidates that do number a list."""
    runs = _runs(found)
    if kind == "letter":
        runs = [run for run in runs if chr(run[0].value) in _FIRST_LETTERS]
    if kind == "loose":
        runs = [run for run in runs if run[0].value <= 1]
    counting = [each for run in runs if len(run) >= _RUN_NEEDED.get(kind, 2) for each in run]
    if kind in _RUN_NEEDED:
        # No name or sum starts with "a)", so that needs no run.
        return counting or [m for m in found if ")" in texts[m.row][: m.end] and len(found) > 1]
    if not found or len(counting) * 2 > len(found):
        return found
    # Numbering that was shuffled, thinned out or is all ones still keeps to a narrow range.
    marked = len(found) + others
    narrow = max(each.value for each in found) <= 2 * max(marked, len(found) + 1)
    rising = len(found) > 4 and all(a.value < b.value for a, b in pairwise(found))
    return found if marked * 2 >= len(texts) and (narrow or rising) else counting


def _runs(found: list[_Marker]) -> list[list[_Marker]]:
    """While markers count up by one, each is the same distance from its position."""
    groups = groupby(enumerate(found), lambda each: each[1].value - each[0])
    return [[marker for _position, marker in group] for _distance, group in groups]
