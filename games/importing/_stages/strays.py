"""The shape of most rows outweighs a stray row: too many tabs, a cut clue, a second line."""

import re
from collections import Counter
from dataclasses import replace

from games.importing._stages.markers import MARKER_ALONE
from games.importing._stages.names import EXPORT_HEADER, role_of
from games.importing._stages.outline import looks_like_heading
from games.importing._stages.prose import ends_sentence, word_count
from games.importing._values import Doubt, Row, Table, about, has_gap
from games.importing.choices import CATEGORY, CLUE, Choices, Separator
from games.language import gettext as _

_TOTAL = re.compile(r"(grand )?totals?:?", re.IGNORECASE)
_JOINTS = {Separator.COMMA: ", ", Separator.SEMICOLON: "; ", Separator.BAR: " | "}
# A line that starts unlike the entries is more of a clue if it has over this many words.
_FEWEST = {"marker": 0, "small": 1}


def mend_strays(table: Table, choices: Choices) -> Table:
    table = _without_total(table)
    wide = [row for row in table.rows if len(row.filled) > 1]
    if not wide or CATEGORY in map(role_of, table.names):
        return table
    shape = Counter(map(_shape, wide)).most_common(1)[0][0]
    if all(row.filled[0].endswith(":") for row in wide):
        table = replace(table, rows=[_without_colon(row, shape[0]) for row in table.rows])
    if sum(len(row.filled) == len(shape) for row in wide) * 3 >= len(wide) * 2:
        table = _aligned(table, shape)
    table = _with_whole_clues(table, len(table.names) or shape[-1] + 1)
    return _with_further_lines(table, shape) if len(shape) == 2 and choices.join_lines else table


def _without_total(table: Table) -> Table:
    if len(table.rows) < 3 or table.names[:3] == EXPORT_HEADER:
        return table
    label, *sums = table.rows[-1].filled
    if _TOTAL.fullmatch(label) and sums and all(each[0].isdigit() for each in sums):
        return table.noting(table.rows[-1].skipped(_("it is a total")), rows=table.rows[:-1])
    return table


def _without_colon(row: Row, at: int) -> Row:
    label = row.cell(at).rstrip(" :") if row.is_wide else ""
    return replace(row, cells=(*row.cells[:at], label, *row.cells[at + 1 :])) if label else row


def _shape(row: Row) -> tuple[int, ...]:
    return tuple(index for index, cell in enumerate(row.cells) if cell)


def _aligned(table: Table, shape: tuple[int, ...]) -> Table:
    """Rows with the usual number of cells in other columns, where no header names those."""
    if sum(map(bool, table.names)) > len(shape):
        return table
    if len(table.names) == len(shape):
        shape = tuple(range(len(shape)))
    rows, moved = [], []
    for row in table.rows:
        own = _shape(row)
        if own != shape and len(own) == len(shape) and (own[0] == shape[0] or own[-1] > shape[-1]):
            cells = dict(zip(shape, row.filled, strict=True))
            row = replace(row, cells=tuple(cells.get(i, "") for i in range(shape[-1] + 1)))
            moved.append(row.place)
        rows.append(row)
    note = about(_("Cells were moved into line with the other rows: %(which)s."), moved)
    return table.noting(note, rows=rows)


def _with_whole_clues(table: Table, width: int) -> Table:
    """Cells past the last column are the rest of a clue that had the separator in it."""
    joint = table.split_at or _JOINTS.get(table.separator or Separator.LINES)
    lasts = [word_count(row.cell(width - 1)) for row in table.rows]
    is_clue = role_of(table.names[-1]) == CLUE if table.names else sum(lasts) > 1.5 * len(lasts)
    if not joint or not is_clue or width < 2:
        return table
    rows, cut = list(table.rows), []
    for index, row in enumerate(rows):
        if row.cells[width:]:
            clue = joint.join(filter(None, row.cells[width - 1 :]))
            clue = re.sub(r"(?<=\d), (?=\d{3})", ",", clue)
            rows[index] = replace(row, cells=(*row.cells[: width - 1], clue))
            cut.append(row.place)
    note = about(_("Cells past the last column were kept as part of the clue: %(which)s."), cut)
    return table.noting(note, rows=rows)


def _with_further_lines(table: Table, shape: tuple[int, ...]) -> Table:
    """A lone cell that is unlike the entries goes on with the clue above it."""
    pairs = [row for row in table.rows if _shape(row) == shape]
    if len(pairs) < 2 or not any(map(str.isalpha, "".join(p.cells[shape[0]] for p in pairs[:9]))):
        return table
    entries = [row.cells[shape[0]] for row in pairs[:200]]
    usual = {_start(entry) for entry in entries}, max(map(word_count, entries))
    steps = zip(table.rows, table.rows[1:], strict=False)
    in_blocks = all(has_gap(before, row) for before, row in steps if row.is_wide)
    rows: list[Row] = []
    joined = []
    for before, row in zip([pairs[0], *table.rows], table.rows, strict=False):
        follows = bool(rows) and _shape(rows[-1]) == shape and not has_gap(before, row)
        if follows and _goes_on(row, rows[-1], shape, *usual, in_blocks=in_blocks):
            clue = f"{rows[-1].cells[shape[1]][:1_000]} {row.text}"
            rows[-1] = replace(rows[-1], cells=(*rows[-1].cells[: shape[1]], clue))
            joined.append(row.place)
        else:
            rows.append(row)
    doubt = about(_("Read as more of the clue above, and not as entries: %(which)s."), joined)
    return table.noting(Doubt(doubt), rows=rows, has_joined_lines=bool(joined))


def _goes_on(
    row: Row, pair: Row, shape: tuple[int, ...], starts: set[str], longest: int, *, in_blocks: bool
) -> bool:
    starts_section = looks_like_heading(row.text) or row.category != pair.category
    if row.is_wide or not row.cells[-1] or starts_section:
        return False
    if _shape(row) != shape[:1]:
        return _shape(row) == shape[1:] and word_count(pair.cells[shape[1]]) > 3
    if in_blocks or row.indent > pair.indent + 1 or (bool(row.marker) and not pair.marker):
        return True
    clue, start = pair.cells[shape[1]], _start(row.text)
    is_unlike = start not in starts and word_count(row.text) > _FEWEST.get(start, longest)
    is_long = min(word_count(row.text), word_count(clue)) > longest + (longest > 1)
    is_long &= start == "small" or ends_sentence(row.text) or word_count(row.text) > 4
    return pair.place.unit == "line" and (is_unlike or is_long or clue.endswith((",", ";", ":")))


def _start(text: str) -> str:
    if MARKER_ALONE.fullmatch(text.split()[0]) or re.match(r"[(\[]|e\.g\.", text):
        return "marker"
    return "small" if text[0].islower() else "capital"
