"""Which column holds the entries, which the clues and which the categories."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from games.importing.choices import ALL_COLUMNS, NO_COLUMN, Choices
from games.importing.column_names import Role, rank_of, role_of
from games.importing.headers import spells_bingo
from games.importing.markers import MARKER_ALONE
from games.importing.rows import Row
from games.importing.wording import counted, listed, quoted, shortened
from games.rules.errors import RefusalError
from games.rules.limits import MAX_CATEGORIES, MAX_NAME_LENGTH
from games.rules.wordlists import text_key

_MAX_COLUMNS = 200
_NUMBER = re.compile(r"[-+−]?[\d.,/: ]+%?")


class MissingColumnError(RefusalError):
    pass


@dataclass(frozen=True)
class Column:
    index: int
    name: str
    # Its cells that are not empty.
    values: Sequence[str]

    @property
    def label(self) -> str:
        return f"{self.index + 1}: {shortened(self.name or next(iter(self.values), 'empty'), 24)}"

    def __str__(self) -> str:
        return f"column {self.index + 1}" + (f" ({quoted(self.name)})" if self.name else "")

    @property
    def is_numeric(self) -> bool:
        return all(_NUMBER.fullmatch(value) for value in self.values)

    @property
    def is_numbering(self) -> bool:
        if all(MARKER_ALONE.fullmatch(value) for value in self.values):
            return True
        if len(self.values) < 2 or not all(v.isdecimal() and len(v) < 6 for v in self.values):
            return False
        numbers = [int(value) for value in self.values]
        return numbers[0] <= 1 and all(b in (a + 1, 1) for a, b in pairwise(numbers))

    @property
    def script(self) -> str:
        firsts = (next((c for c in value[:20] if c.isalnum()), " ") for value in self.values[:50])
        names = Counter(unicodedata.name(first, "?").split()[0] for first in firsts)
        return names.most_common(1)[0][0]


def check_width(width: int) -> None:
    if width > _MAX_COLUMNS:
        raise RefusalError(f"A table can have at most {_MAX_COLUMNS} columns, and this has more.")


def columns_of(names: Sequence[str], rows: Sequence[Row]) -> list[Column]:
    """A few rows of one cell are left out, as they may be titles or headings."""
    width = max([len(names), *(len(row.cells) for row in rows)])
    check_width(width)
    wide = [row for row in rows if len(row.filled) > 1 or not row.cells[0]]
    values: list[list[str]] = [[] for _ in range(width)]
    for row in rows if names or len(wide) * 2 < len(rows) else wide:
        for index, cell in enumerate(row.cells):
            if cell:
                values[index].append(cell)
    return [Column(i, names[i] if i < len(names) else "", values[i]) for i in range(width)]


def assign_roles(columns: Sequence[Column], choices: Choices) -> dict[Role, Column]:
    """By the user's choice, then by name, then by content. With no ENTRY, every cell is one."""
    chosen = {
        Role.ENTRY: choices.column,
        Role.CLUE: choices.clue_column,
        Role.CATEGORY: choices.category_column,
    }
    if choices.column == ALL_COLUMNS:
        return {}
    roles = {
        role: _find(columns, choice)
        for role, choice in chosen.items()
        if choice not in ("", NO_COLUMN)
    }
    if len({column.index for column in roles.values()}) < len(roles):
        raise RefusalError("The entries, the clues and the categories each need their own column.")
    if not roles and spells_bingo([column.name for column in columns]):
        return {}
    _assign_by_name(columns, roles)
    _assign_by_content(columns, roles)
    return {role: column for role, column in roles.items() if chosen.get(role) != NO_COLUMN}


def _find(columns: Sequence[Column], choice: str) -> Column:
    if re.fullmatch(r"\d{1,4}", choice) and 1 <= int(choice) <= len(columns):
        return columns[int(choice) - 1]
    for column in columns:
        if column.name and text_key(column.name) == text_key(choice):
            return column
    raise MissingColumnError(
        f"There is no column {quoted(choice)}. This list has {counted(len(columns), 'column')}, "
        f"counted from 1 ({listed([column.label for column in columns])})."
    )


def _free(columns: Sequence[Column], roles: dict[Role, Column]) -> list[Column]:
    taken = {column.index for column in roles.values()}
    return [column for column in columns if column.index not in taken]


def _assign_by_name(columns: Sequence[Column], roles: dict[Role, Column]) -> None:
    for role in (Role.ENTRY, Role.CLUE, Role.CATEGORY, Role.LEAST, Role.MOST, Role.FALLBACK):
        named = [column for column in _free(columns, roles) if role_of(column.name) is role]
        is_quota = role in (Role.LEAST, Role.MOST, Role.FALLBACK)
        if named and role not in roles and (Role.CATEGORY in roles or not is_quota):
            roles[role] = min(named, key=lambda column: (not column.values, rank_of(column.name)))


def _assign_by_content(columns: Sequence[Column], roles: dict[Role, Column]) -> None:
    used = [column for column in _free(columns, roles) if column.values]
    free = [column for column in used if role_of(column.name) is not Role.OTHER] or (
        [] if Role.ENTRY in roles else used
    )
    if len(free) > 1 and free[0].is_numbering and not all(c.is_numeric for c in free):
        free = free[1:]
    height = max((len(column.values) for column in columns), default=0)
    if len(free) > 2 or Role.ENTRY in roles:
        free = [c for c in free if c.name or len(c.values) > 1 or height < 4] or free
    if Role.CATEGORY not in roles and len(free) + (Role.ENTRY in roles) > 1:
        groupings = [c for c in free if _is_grouping(c, height, is_first=c is free[0])]
        if len(groupings) == 1 and (len(free) < 4 or not roles):
            roles[Role.CATEGORY] = groupings[0]
            free = _free(free, roles)
    if Role.ENTRY not in roles:
        if not roles and _is_grid(free):
            return
        roles[Role.ENTRY] = free.pop(0) if free else _last_resort(columns, roles)
    if Role.CLUE not in roles and len(free) == 1 and not (free[0].name and free[0].is_numeric):
        roles[Role.CLUE] = free[0]


def _last_resort(columns: Sequence[Column], roles: dict[Role, Column]) -> Column:
    """Every column with anything in it has another role, so the first gives its role up."""
    column = next((column for column in columns if column.values), columns[0])
    for role in [role for role, holder in roles.items() if holder is column]:
        del roles[role]
    return column


def _is_grouping(column: Column, height: int, *, is_first: bool) -> bool:
    """A few names, each repeated, or written once at the left of the rows that they cover."""
    different = len(set(column.values))
    if column.is_numeric or different > MAX_CATEGORIES or height < 4:
        return False
    if max(map(len, column.values)) > MAX_NAME_LENGTH:
        return False
    return different * 2 <= (height if is_first else len(column.values))


def _is_grid(columns: Sequence[Column]) -> bool:
    """Whether the columns are all of one kind, as on a card, rather than fields of a record."""
    if len(columns) > 1 and all(len(column.values) == 1 for column in columns):
        return not columns[0].name
    if len(columns) > 1 and all(re.search(r"\d$", column.name) for column in columns):
        return True
    if len(columns) < 3 or any(role_of(column.name) for column in columns):
        return False
    if len(columns[0].values) > 4 * len(columns[1].values):
        return False
    lengths = [fmean(map(len, column.values)) + 2 for column in columns]
    return len({column.script for column in columns}) == 1 and max(lengths) < 2.2 * min(lengths)
