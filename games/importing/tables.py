"""Rows of cells as entries, whether they came from a workbook, a CSV file or a paste."""

import re
from collections.abc import Sequence

from games.importing.choices import Choices
from games.importing.collector import Collector
from games.importing.column_names import Role, role_of
from games.importing.columns import Column, assign_roles, columns_of
from games.importing.formulas import unguard
from games.importing.headers import spells_bingo, take_header
from games.importing.outline import find_list, looks_like_heading
from games.importing.rows import Line, Row
from games.importing.wording import quoted

_FREE_SQUARE = re.compile(r"\W*free( space| square)?\W*", re.IGNORECASE)
_TOTAL = re.compile(r"(grand )?totals?:?", re.IGNORECASE)


def read_table(rows: list[Row], choices: Choices, collector: Collector) -> None:
    names, body = take_header(rows, choices, collector)
    read_rows(names, body, choices, collector)


def read_rows(
    names: Sequence[str],
    rows: list[Row],
    choices: Choices,
    collector: Collector,
    *,
    as_typed: bool = False,
) -> None:
    """Read the rows under a header. With `as_typed`, none is taken for a heading or prose."""
    if not rows:
        return
    columns = columns_of(names, rows)
    roles = assign_roles(columns, choices)
    collector.columns = collector.columns or tuple(column.label for column in columns)
    if Role.ENTRY not in roles:
        _read_grid(columns, rows, collector)
        return
    _report(columns, roles, collector)
    # A table that names its categories is data, as our own export is, rather than a document.
    if any(role_of(name) is Role.CATEGORY for name in names):
        as_typed = True
    lines = _lines(rows if as_typed else _without_total(rows, collector), roles, collector)
    for line in lines if as_typed else find_list(lines, collector):
        text, clue, category = line.text, line.clue, line.category
        if names and collector.separator:
            text, clue, category = unguard(text), unguard(clue), unguard(category)
        collector.add(line.place, text, clue, category)


def _report(columns: Sequence[Column], roles: dict[Role, Column], collector: Collector) -> None:
    used = [column for column in columns if column.values]
    taken = {column.index for column in roles.values()}
    unused = [column for column in used if column.index not in taken]
    as_named = all(role_of(column.name) is role for role, column in roles.items())
    is_plain = len(used) < 2 and role_of(roles[Role.ENTRY].name) is None
    if is_plain or (as_named and not unused):
        return
    uses = {Role.ENTRY: "Entries are", Role.CLUE: "clues", Role.CATEGORY: "categories"}
    collector.remark(
        ", ".join(f"{words} from {roles[role]}" for role, words in uses.items() if role in roles)
    )
    for column in unused:
        collector.remark("Not used", str(column))


def _without_total(rows: list[Row], collector: Collector) -> list[Row]:
    label, *rest = rows[-1].filled
    if len(rows) > 2 and _TOTAL.fullmatch(label) and rest and all(c[0].isdigit() for c in rest):
        collector.skip(rows[-1].place, str(rows[-1]), "it is a total")
        return rows[:-1]
    return rows


def _lines(rows: list[Row], roles: dict[Role, Column], collector: Collector) -> list[Line]:
    at = {role: column.index for role, column in roles.items()}
    fills_down = _fills_down(rows, roles)
    if fills_down:
        collector.remark("An empty category cell was taken to mean the category above it")
    lines, category = [], ""
    for row in rows:
        category = row.cell(at.get(Role.CATEGORY)) or (category if fills_down else row.category)
        quota = [row.cell(at.get(role)) for role in (Role.LEAST, Role.MOST, Role.FALLBACK)]
        if any(quota):
            collector.set_quota(unguard(category), quota[0], quota[1], unguard(quota[2]))
        text, is_wide = row.cell(at[Role.ENTRY]), len(row.filled) > 1
        if not text and not is_wide and looks_like_heading(str(row)):
            text = str(row)
        if text:
            clue = row.cell(at.get(Role.CLUE)) if is_wide else ""
            lines.append(Line(row.place, text, clue, category, in_table=is_wide))
        elif not any(quota):
            collector.skip(row.place, str(row), f"it has nothing in {roles[Role.ENTRY]}")
    return lines


def _fills_down(rows: list[Row], roles: dict[Role, Column]) -> bool:
    """Whether each category is written once, at the left, as merged cells are."""
    column = roles.get(Role.CATEGORY)
    if not column or column.index > roles[Role.ENTRY].index or not rows[0].cell(column.index):
        return False
    return len(set(column.values)) == len(column.values) < len(rows)


def _read_grid(columns: Sequence[Column], rows: list[Row], collector: Collector) -> None:
    is_card = spells_bingo([column.name for column in columns])
    names = ["" if is_card else column.name for column in columns]
    collector.remark("Every cell is an entry")
    for name in filter(None, names):
        collector.remark("The columns' names became categories", quoted(name))
    if not any(column.name for column in columns):
        rows = _among_prose(rows, collector)
    for row in rows:
        for index, cell in enumerate(row.cells):
            if _FREE_SQUARE.fullmatch(cell) and _is_middle(cell, row):
                collector.skip(row.place, cell, "it is the free square")
            elif cell:
                collector.add(row.place, cell, category=names[index] or row.category)


def _is_middle(cell: str, row: Row) -> bool:
    cells = row.filled
    return len(cells) in (3, 5) and cells[len(cells) // 2] == cell and not cell.islower()


def _among_prose(rows: list[Row], collector: Collector) -> list[Row]:
    """A grid's rows without the title above them, each under its heading's category."""
    by_place = {row.place: row for row in rows}
    lines = [
        Line(row.place, "…" if wide else str(row), category=row.category, in_table=wide)
        for row in rows
        for wide in [len(row.filled) > 1]
    ]
    return [
        Row(
            line.place, by_place[line.place].cells if line.in_table else (line.text,), line.category
        )
        for line in find_list(lines, collector)
    ]
