"""Entries that run along a line, with commas or the like between them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from statistics import fmean

from games.importing.choices import Separator
from games.importing.collector import MAX_ROWS, check_row_count, trim
from games.importing.delimited import NUMBER_WITH_COMMAS
from games.importing.markers import BULLETS
from games.importing.prose import ends_sentence, word_count
from games.importing.rows import Line

_QUOTED = r'"((?>(?:[^"]|""){0,400}))"|“([^“”]{0,400}+)”|\'([^\']{0,400}+)\''
_BRACKETED = r"\([^()]{0,200}+\)|（[^（）]{0,200}+）"


@dataclass(frozen=True)
class Divider:
    name: str
    pattern: str
    separator: Separator

    def split(self, text: str) -> list[str]:
        """The parts that are not empty. Quotes and brackets keep a part together."""
        # Among "1,000, 2,000" or "1,5; 2,5", a comma between digits is part of a number.
        finder = self._around_numbers if ", " in text else self._finder
        found = list(islice(filter(None, map(trim, _parts(text, finder))), MAX_ROWS + 1))
        check_row_count(len(found))
        return found

    def occurs_in(self, text: str) -> bool:
        return re.search(self.pattern, text) is not None

    @cached_property
    def _finder(self) -> re.Pattern[str]:
        return self._compile(_BRACKETED)

    @cached_property
    def _around_numbers(self) -> re.Pattern[str]:
        return self._compile(rf"{_BRACKETED}|(?<=\d),(?=\d)")

    def _compile(self, whole: str) -> re.Pattern[str]:
        between = self.pattern
        cut = rf"(?>(?:(?:{between})\s*+){{1,500}})|^"
        return re.compile(rf"({whole})|(?:{cut})(?:(?:{_QUOTED})(?= {{0,9}}(?:{between}|$)))?")


def _parts(text: str, finder: re.Pattern[str]) -> Iterator[str]:
    start = 0
    for cut in finder.finditer(text):
        if not cut[1]:
            yield text[start : cut.start()]
            yield cut[4] or cut[3] or (cut[2] or "").replace('""', '"')
            start = cut.end()
    yield text[start:]


_TABS = Divider("tabs", r"\t", Separator.TAB)
SEMICOLONS = Divider("semicolons", r"[;；؛]", Separator.SEMICOLON)
COMMAS = Divider("commas", r"[,，、､،፣၊]", Separator.COMMA)
_BARS = Divider("bars", r"[|｜]", Separator.BAR)
SPACES = Divider("spaces", r"\s", Separator.SPACE)
DIVIDERS = {each.separator: each for each in (_TABS, SEMICOLONS, COMMAS, _BARS, SPACES)}

_BULLETS = Divider("bullets", rf"[{BULLETS}]| · ", Separator.LINES)
NUMBERS = Divider("numbers", r"(?:^|[,;]?\s)\d{1,3}[.)]\s", Separator.LINES)
_WIDE_SPACES = Divider("wide spaces", r"\s\s|\u3000", Separator.SPACE)
_LAST_RESORTS = (
    Divider("slashes", r" / |／", Separator.LINES),
    Divider("dashes", r" [-–—] ", Separator.LINES),
    _WIDE_SPACES,
)
_SUM = re.compile(r"\d\s+[-+−×x*÷/=<>]\s+\d")


def are_numbered_across(texts: Sequence[str]) -> bool:
    """Whether a numbered list runs along one line, or is set in columns."""
    if len(texts) == 1:
        return bool(re.match(r"1[.)] .{1,200} 2[.)] ", texts[0]))
    across = r"\d{1,3}[.)]\s[^\t]{1,200}(\t[\t ]*+|  )\d{1,3}[.)]\s"
    return sum(bool(re.match(across, text)) for text in texts) >= max(2, len(texts) * 0.7)


def divider_of_one_line(text: str) -> Divider | None:
    text = text[:10_000]
    for divider in (_TABS, _BULLETS, SEMICOLONS, _BARS):
        if divider.occurs_in(text) and len(divider.split(text)) * 4 > len(COMMAS.split(text)):
            return divider
    if COMMAS.occurs_in(NUMBER_WITH_COMMAS.sub("", text)) or text.count(",") > 1 > text.count(" "):
        return COMMAS
    if _SUM.search(text):
        return None
    for divider in _LAST_RESORTS:
        if len(divider.split(text)) > 2:
            return divider
    return SPACES if SPACES.occurs_in(text) else None


def divider_of_lines(lines: Sequence[Line]) -> Divider | None:
    """What runs of entries are divided by, or None where each line is one phrase."""
    sample = lines[:200]
    if sum(bool(line.marker) for line in sample) * 2 > len(sample):
        return None
    texts = [NUMBER_WITH_COMMAS.sub("0", line.text[:2_000]) for line in sample]
    one_a_heading = len({line.category for line in sample}) == len(sample)
    for divider in (SEMICOLONS, _BARS, _BULLETS, COMMAS, _WIDE_SPACES):
        if _runs_on(texts, divider, one_a_heading):
            return divider
    return None


def _runs_on(texts: list[str], divider: Divider, one_a_heading: bool) -> bool:
    divided = [text for text in texts if divider.occurs_in(text)]
    if len(divided) * 2 < len(texts):
        return False
    if sum(divider.occurs_in(text[-1]) for text in texts) >= max(1, len(texts) * 0.8 - 1):
        return True
    parts = [divider.split(text) for text in divided]
    each = fmean(map(len, parts))
    if each >= 5 or (one_a_heading and each >= 2):
        return True
    if all(re.search(r"[^\d\s][,;|]\S", t) and not re.search(r"[,;|] ", t) for t in divided):
        return True
    nearly_all = len(divided) >= min(len(texts) * 0.9, max(2, len(texts) - 1))
    is_terse = sum(map(word_count, divided)) <= 3 * sum(map(len, parts))
    is_sentences = sum(map(ends_sentence, divided)) > max(1, len(divided) / 2)
    return each >= 2.6 and nearly_all and is_terse and not is_sentences
