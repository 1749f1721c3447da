"""Lines that hold an entry and its clue, such as "été - summer"."""

import re
from collections.abc import Sequence
from statistics import fmean

from games.importing.choices import Separator
from games.importing.outline import is_bold, without_emphasis
from games.importing.prose import word_count
from games.importing.rows import Line

PAIR_MARKS = {
    Separator.DASH: re.compile(r"\s(?:[-–—]|--|->|→)\s|(?<=[^\W\d]|\*)—(?=\w)"),
    Separator.COLON: re.compile(r":\s|(?<=:\*\*)\s|："),
    Separator.EQUALS: re.compile(r"\s=\s|(?<=\w)=(?=\w)"),
    # Quizlet's comma, which it does not quote the commas of a definition against.
    Separator.COMMA: re.compile(r"(?<=[^\d\s]),(?=\S)"),
}


def split_pair(text: str, separator: Separator) -> tuple[str, ...]:
    parts = PAIR_MARKS[separator].split(text, maxsplit=1)
    if len(parts) == 1 and separator is Separator.DASH:
        parts = re.split(r"(?<=\w)-(?=\w)", text, maxsplit=1) if " " not in text else parts
    cells = [without_emphasis(part.strip()) for part in parts]
    if len(cells) == 2 and separator is Separator.COLON:
        cells[0] = cells[0].removesuffix(":")
    return tuple(cells)


def common_mark(lines: Sequence[Line]) -> Separator | None:
    """The mark that nearly every line has in it."""
    sample = [line.text[:1_000] for line in lines[:200]]
    for separator, mark in PAIR_MARKS.items():
        having = [text for text in sample if mark.search(text)]
        if len(having) >= max(2, len(sample) * 0.8):
            return separator
    return None


def reads_as_glossary(lines: Sequence[Line], separator: Separator) -> bool:
    """Whether the second halves explain the first. "Queen - Flash" and "9 - 4" are one entry."""
    halves = [PAIR_MARKS[separator].split(line.text[:1_000], maxsplit=1) for line in lines[:200]]
    pairs = [(pair[0].strip(), pair[1].strip()) for pair in halves if len(pair) == 2]
    if len({left for left, _ in pairs}) < len(pairs) * 0.8:
        return False
    if separator is Separator.COMMA or sum(is_bold(left) for left, _ in pairs) * 2 > len(pairs):
        return True
    if fmean(word_count(left) for left, _ in pairs) > 3:
        return False
    worded = [(a, b) for a, b in pairs if any(map(str.isalpha, a)) and b[:1].isalpha()]
    explained = [b for _, b in worded if not b[0].isupper() or b.endswith(".") or word_count(b) > 6]
    return len(explained) > len(pairs) * 0.6
