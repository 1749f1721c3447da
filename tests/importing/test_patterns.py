"""Python 3.11.0 to 3.11.4 match a possessive group wrongly (CPython 100061 and 106052)."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# A repeat of one character or class, such as \s*+, takes another path and is sound.
POSSESSIVE_GROUP = re.compile(r"(?<!\\)(\\\\)*\)([*+?]|\{[\d,]*\})\+")


def possessive_groups(source):
    """Read from the text of strings, so that a pattern built from parts is covered too."""
    strings = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant))
    return [node.lineno for node in strings if POSSESSIVE_GROUP.search(str(node.value))]


@pytest.mark.parametrize(
    ("source", "is_found"),
    [
        (r'r"(?:a|b)++"', True),
        (r'rf"(?:{between}|\s)*+"', True),
        (r'rf"({x}){{0,9}}+"', True),
        (r'r"(?>(?:a|b)+)\s*+\)++"', False),
    ],
)
def test_the_search_tells_a_possessive_group(source, is_found):
    assert bool(possessive_groups(source)) is is_found


def test_no_pattern_has_a_possessive_group():
    files = [*(ROOT / "games").rglob("*.py"), *(ROOT / "bingosite").rglob("*.py")]
    found = {path.name: possessive_groups(path.read_text("utf-8")) for path in files}
    assert len(found) > 50
    assert not {name: lines for name, lines in found.items() if lines}, "write (?>(…)*) instead"
