"""Bullets and numbering. "3. Oktober" and "- 4" are markers only in the company of others."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from games.importing.collector import Collector
from games.importing.rows import Line
from games.importing.wording import counted

# The private-use characters are what Word's bullets become when they are pasted.
BULLETS = "•◦‣⁃∙●○■□▪▫◆◇❖►▶▸➢➣➤☐☑☒✓✔✅・･※\uf0b7\uf0a7\uf0d8\uf0fc\uf076\uf0a8"
_BULLET = re.compile(rf"[{BULLETS}]\ufe0f?\s*|[o§Øü]\t\s*|[-*+]\s+\[[ xX]?\]\s+|\[[ xX]\]\s+")
_SIGN = re.compile(r"([-*+>–—·→★☆⭐👉🔹🔸])\ufe0f?\s++(?=.)")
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
MARKER_ALONE = re.compile(rf"[-*+–·o§{BULLETS}]|\(?(\d{{1,4}}|[a-zA-Z]|[ivx]{{2,5}})[.)]")


@dataclass(frozen=True, slots=True)
class _Candidate:
    line: Line
    value: int
    end: int


def drop_markers(lines: Sequence[Line], collector: Collector) -> None:
    """Take the markers off in place, and record on each line which kind it had."""
    _drop_bullets(lines)
    for kind, form in _FORMS.items():
        candidates = [
            _Candidate(line, _value(kind, match[1]), match.end())
            for line in lines
            if not line.marker and (match := form.match(line.text))
            if match.end() < len(line.text)
        ]
        for candidate in _numbering(kind, candidates, lines):
            _cut(candidate.line, candidate.end, kind)
            candidate.line.is_number_one = candidate.value == 1
    if count := sum(bool(line.marker) for line in lines):
        collector.remark(f"Bullets or numbering were dropped from {counted(count, 'line')}")


def _cut(line: Line, end: int, kind: str) -> None:
    if end < len(line.text):
        line.text, line.marker = line.text[end:], kind


def _drop_bullets(lines: Sequence[Line]) -> None:
    signs = defaultdict(list)
    for line in lines:
        if match := _BULLET.match(line.text):
            _cut(line, match.end(), "bullet")
        elif match := _SIGN.match(line.text):
            signs[match[1]].append((line, match.end()))
    for sign, starts in signs.items():
        is_habit = len(starts) * 2 > len(lines) or (len(starts) > 1 and len(signs) == 1)
        for line, end in starts:
            before_words = sign in "-*+–—·" and not (line.in_table or line.text[end].isdigit())
            if before_words or (is_habit and (sign in "-*" or len(starts) * 2 > len(lines))):
                _cut(line, end, "bullet")
    # "-apple" on most lines is a bullet, but "-ing" and "-tion" are a list of endings.
    tight = [line for line in lines if not line.marker and _TIGHT_SIGN.match(line.text)]
    if len(tight) > max(2, len(lines) * 0.6) and not _are_endings(tight):
        for line in tight:
            _cut(line, 1, "bullet")


def _are_endings(lines: Sequence[Line]) -> bool:
    endings = {"-ing", "-ed", "-ly", "-er", "-tion", "-ness", "-ful", "-less", "-able", "-ment"}
    families = {"-at", "-an", "-ig", "-op", "-ung", "-heit", "-ar", "-ir"}
    return any(line.text in endings | families for line in lines)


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


def _numbering(kind: str, found: list[_Candidate], lines: Sequence[Line]) -> list[_Candidate]:
    """Those of the candidates that do number a list."""
    runs = list(_runs(found))
    if kind == "letter":
        runs = [run for run in runs if chr(run[0].value) in _FIRST_LETTERS]
    if kind == "loose":
        runs = [run for run in runs if run[0].value <= 1]
    counting = [each for run in runs if len(run) >= _RUN_NEEDED.get(kind, 2) for each in run]
    if kind in _RUN_NEEDED:
        return counting or _bracketed(found)
    if not found or len(counting) * 2 > len(found):
        return found
    # Numbering that was shuffled, thinned out or is all ones still keeps to a narrow range.
    marked = len(found) + sum(bool(line.marker) for line in lines)
    narrow = max(each.value for each in found) <= 2 * max(marked, len(found) + 1)
    rising = len(found) > 4 and all(a.value < b.value for a, b in pairwise(found))
    return found if marked * 2 >= len(lines) and (narrow or rising) else counting


def _bracketed(found: list[_Candidate]) -> list[_Candidate]:
    """No name or sum starts with "a)", so that needs no run."""
    return [each for each in found if ")" in each.line.text[: each.end] and len(found) > 1]


def _runs(found: list[_Candidate]) -> Iterator[list[_Candidate]]:
    run: list[_Candidate] = []
    for candidate in found:
        if run and candidate.value != run[-1].value + 1:
            yield run
            run = []
        run.append(candidate)
    if run:
        yield run
