"""What can be told about a text before it is typeset."""

import unicodedata
from functools import lru_cache


def printable(text: str) -> str:
    """One line, with no control characters or lone surrogates."""
    line = " ".join(text.split())
    if line.isprintable():
        return line
    return "".join(c for c in line if unicodedata.category(c) not in ("Cc", "Cs"))


def is_right_to_left(text: str) -> bool:
    """Whether the first character that has a direction runs from the right."""
    directions = map(unicodedata.bidirectional, text)
    return next((way != "L" for way in directions if way in ("L", "R", "AL")), False)


def is_picture(text: str) -> bool:
    """Whether a text is only emoji or other symbols."""
    kinds = set(map(unicodedata.category, text))
    return "So" in kinds and kinds <= {"So", "Sk", "Mn", "Cf"}


def rough_width(text: str) -> float:
    """About how many ems a text takes on one line. It guides a design, and never decides a fit."""
    if text.isascii():
        return 0.58 * len(text)
    return sum(map(_rough_character_width, text))


@lru_cache(maxsize=32_768)
def _rough_character_width(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 1.05 if unicodedata.east_asian_width(character) in ("W", "F") else 0.62
