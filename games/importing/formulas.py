"""Keeping a cell of a CSV file as text in a spreadsheet, by a leading apostrophe."""

import re

# What a spreadsheet would run as a formula, or rewrite: 007, 1/2, 3-4, 1e5 and long numbers.
_CHANGED_BY_SPREADSHEETS = r"[-=+@＝＋－＠]|(0\d+|\d+[-/]\d+([-/]\d+)?|\d+[eE]\d+|\d{12,})\Z"
# What our own reader would take for a code fence, or for one of Anki's settings.
_MARKUP = r"```|~~~|#[\w ]+:"
_NEEDS_GUARD = re.compile(rf"'*({_CHANGED_BY_SPREADSHEETS}|{_MARKUP})")


def guard(text: str) -> str:
    return f"'{text}" if _NEEDS_GUARD.match(text) else text


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NEEDS_GUARD.match(cell) else cell
