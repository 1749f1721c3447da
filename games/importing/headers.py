"""Finding the header of a table, under whatever title it has."""

import re
from collections.abc import Sequence

from games.importing.choices import Choices
from games.importing.collector import Collector
from games.importing.column_names import Role, is_sure_header, role_of
from games.importing.prose import sounds_like_title
from games.importing.rows import Row, has_gap
from games.importing.wording import quoted
from games.rules.wordlists import text_key

_DEPTH = 12


def take_header(
    rows: list[Row], choices: Choices, collector: Collector
) -> tuple[tuple[str, ...], list[Row]]:
    """The names of the columns, if they have any, and the rows under them."""
    index = find_header(rows, choices)
    if index is None and choices.header:
        index = next((i for i, row in enumerate(rows[:_DEPTH]) if len(row.filled) > 1), 0)
    if index is None:
        if choices.header is None and len(rows) > 1 and is_sure_header(str(rows[0])):
            collector.remark(f"{quoted(str(rows[0]))} was read as an entry, not as a header")
        elif choices.header is None and len(rows) > 1 and len(rows[0].filled) > 1:
            collector.remark("No header was recognised, so the first row is part of the list")
        return (), rows
    header = rows[index]
    for row in rows[:index]:
        collector.skip(row.place, str(row), "it is above the header")
    collector.remark("Read as a header", f"{quoted(str(header))} ({header.place})")
    body = []
    for row in rows[index + 1 :]:
        if row.cells == header.cells and len(row.filled) > 1:
            collector.skip(row.place, str(row), "it repeats the header")
        else:
            body.append(row)
    return header.cells, body


def find_header(rows: Sequence[Row], choices: Choices) -> int | None:
    if choices.header is False:
        return None
    top = rows[: min(_DEPTH, len(rows) - 1)] or rows[:1]
    wanted = {text_key(name) for name in choices.column_names}
    for index, row in enumerate(top):
        if wanted.intersection(text_key(cell) for cell in row.filled):
            return index
    if sum(len(row.filled) > 1 for row in rows[:_DEPTH]) == 0:
        return next((i for i in range(len(top[:4])) if _heads_one_column(rows, i)), None)
    scores = [_score(rows, index) for index in range(len(top))]
    return scores.index(max(scores)) if any(scores) else None


def spells_bingo(cells: Sequence[str]) -> bool:
    return re.sub(r"[\W_]", "", "".join(cell[:12] for cell in cells[:12])).upper() == "BINGO"


def _score(rows: Sequence[Row], index: int) -> int:
    """How many of a row's cells name a column, or 0 where it is not a header."""
    cells = rows[index].filled[:100]
    if len(cells) < 2:
        return 0
    if spells_bingo(cells):
        return len(cells)
    roles = [role for cell in cells if (role := role_of(cell))]
    above = rows[:index]
    under_title = all(len(row.filled) < len(cells) for row in above) or has_gap(
        above[-1], rows[index]
    )
    if Role.ENTRY in roles and Role.CLUE in roles and len(roles) == len(cells):
        return len(roles)
    if not under_title or len(rows) < 2:
        return 0
    if _is_numbered_alike(rows[index]) and not _is_numbered_alike(rows[index + 1]):
        return len(cells)
    telling = sum(role is not Role.OTHER for role in roles)
    if telling and len(roles) > 1 and len(roles) * 2 >= len(cells):
        return len(roles)
    if index == 0 and _is_capitalised_above_small_letters(rows):
        return 1
    named = [c for c in cells if role_of(c) not in (None, Role.OTHER, Role.LANGUAGE)]
    return int(any(is_sure_header(c) or _stands_out(c, rows[index + 1 :]) for c in named))


def _is_capitalised_above_small_letters(rows: Sequence[Row]) -> bool:
    below = [cell[0] for row in rows[1:30] for cell in row.filled]
    capitalised = all(cell[0].isupper() for cell in rows[0].filled)
    return capitalised and len(rows) > 3 and all(first.islower() for first in below)


def _is_numbered_alike(row: Row) -> bool:
    """Such as "Week 1, Week 2, Week 3"."""
    stems = {re.sub(r"\s*\d{1,3}$", "#", cell[:40]) for cell in row.filled}
    return len(stems) == 1 and bool(re.fullmatch(r"[^\W\d]{3,}#", stems.pop()))


def _heads_one_column(rows: Sequence[Row], index: int) -> bool:
    """Many a spelling list has "word" or "name" in it, so a lone header must look like one."""
    name, below = str(rows[index]), rows[index + 1 :]
    if not below or role_of(name) is not Role.ENTRY or name.endswith(":"):
        return False
    if index and not (has_gap(rows[index - 1], rows[index]) or sounds_like_title(str(rows[0]))):
        return False
    if (is_sure_header(name) and name[0].isupper()) or rows[0].place.unit == "row":
        return True
    return _stands_out(name, below)


def _stands_out(name: str, below: Sequence[Row]) -> bool:
    """Whether its letter case differs from that of nearly all the rows below."""
    sample = [row.filled[0] for row in below[:30]]
    alike = sum(_case_of(text) == _case_of(name) for text in sample)
    return alike * 5 <= len(sample) and (name[0].isupper() or is_sure_header(name))


def _case_of(text: str) -> tuple[bool, bool]:
    return text[0].isupper(), text.isupper()
