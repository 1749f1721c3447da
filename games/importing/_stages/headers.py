"""A header is a row that names columns, or that is unlike the rows below it."""

import re
from collections.abc import Sequence

from games.importing._stages.columns import is_identifier, is_number, spells_bingo
from games.importing._stages.languages import language_named, scripts_of
from games.importing._stages.names import are_translations, is_sure_header, role_of
from games.importing._stages.prose import ends_sentence, sounds_like_title, word_count
from games.importing._values import Doubt, Note, Row, Table, cited, has_gap
from games.importing.choices import CATEGORY, CLUE, ENTRY, LEAVE_OUT, Choices
from games.importing.wording import quoted
from games.language import gettext as _
from games.rules.wordlists import text_key

_DEPTH = 12
# A row that scores less than _LIKELY is kept, and one that scores less than _SURE is in doubt.
_LIKELY, _SURE, _NAMED = 2, 3, 10
_TO_FILL_IN = re.compile(r"[^:：]{1,20}[:：][\s_.…]*")


def take_header(table: Table, choices: Choices) -> Table:
    rows = table.rows
    index, score = header_score(rows, choices)
    if choices.header and rows and score < _LIKELY:
        index, score = next((i for i, row in enumerate(rows[:_DEPTH]) if row.is_wide), 0), _SURE
    if score < _LIKELY:
        return table if choices.header is False or not rows else _without_header(table, score)
    header = rows[index]
    notes: list[Note] = [row.skipped(_("it is above the header")) for row in rows[:index]]
    if score < _SURE and not choices.header:
        doubt = _(
            "%(row)s was taken for a header, and is not on the cards.", row=quoted(header.text)
        )
        notes.append(Doubt(doubt))
    else:
        notes.append(_("Read as a header: %(row)s.", row=cited(header.text, header.place)))
    body = []
    for row in rows[index + 1 :]:
        if row.cells == header.cells and row.is_wide:
            notes.append(row.skipped(_("it repeats the header")))
        else:
            body.append(row)
    return table.noting(*notes, rows=body, names=header.cells, has_header=True)


def header_score(rows: Sequence[Row], choices: Choices) -> tuple[int, int]:
    """The index of the row that is most like a header, and how much."""
    if choices.header is False or not rows:
        return 0, 0
    top = rows[: min(_DEPTH, len(rows) - 1)] or rows[:1]
    wanted = {text_key(name) for name in choices.column_names}
    for index, row in enumerate(top):
        if wanted.intersection(map(text_key, row.filled)) or (row.is_header and not index):
            return index, _NAMED
    if any(len(row.filled) > 1 for row in rows[:_DEPTH]):
        scores = [_score(rows, index) for index in range(len(top))]
    else:
        scores = [_SURE * _heads_one_column(rows, index) for index in range(len(top[:4]))]
    return scores.index(max(scores)), max(scores)


def _without_header(table: Table, score: int) -> Table:
    first, *rest = table.rows
    if _is_to_fill_in(first):
        return table.noting(first.skipped(_("it is a line to fill in")), rows=rest, has_header=True)
    is_apart = len(rest) > 2 and not first.is_item and not table.has_header
    is_apart = is_apart and (
        all(row.is_wide for row in rest[:9])
        or (has_gap(first, rest[0]) and not any(map(has_gap, rest[:2], rest[1:3])))
    )
    if score or (rest and is_sure_header(first.text) and not first.marker):
        doubt = _("The first row, %(row)s, is part of the list. It may be a header.")
    elif is_apart:
        doubt = _("The first line, %(row)s, is an entry, not a title.")
    else:
        plain = _("No header was recognised, so the first row is part of the list.")
        return table.noting(plain) if rest and first.is_wide else table
    return table.noting(Doubt(doubt % {"row": quoted(first.text)}))


def _is_to_fill_in(row: Row) -> bool:
    """Such as "Name:" and "Date:" at the top of a worksheet."""
    return row.is_wide and all(map(_TO_FILL_IN.fullmatch, row.filled))


def _score(rows: Sequence[Row], index: int) -> int:
    row, above, below = rows[index], rows[:index], rows[index + 1 : index + 200]
    cells = row.filled[:100]
    if len(cells) < 2 or row.marker:
        return 0
    exact = [role_of(cell, exactly=True) for cell in cells]
    if spells_bingo(cells) or (all(exact) and ENTRY in exact and {CLUE, CATEGORY} & {*exact}):
        return _NAMED + len(cells)
    is_top = all(len(each.filled) < len(cells) or _is_to_fill_in(each) for each in above)
    if not (is_top or has_gap(above[-1], row)) or _is_to_fill_in(row):
        return 0
    roles = [role_of(cell) for cell in cells]
    if {ENTRY, CLUE} <= {*roles} and sum(map(bool, roles)) * 2 >= len(cells):
        return _NAMED if below or sum(map(bool, exact)) > 1 else 0
    if not below:
        known = sum(
            bool(role or language_named(cell)) for role, cell in zip(roles, cells, strict=True)
        )
        return _SURE * (any(exact) and known >= max(2, len(cells) * 0.75))
    if any(re.match(r"(?i)(an?|the) \S+ ", cell) for cell in cells):
        return 0
    if _is_numbered_alike(row) and not _is_numbered_alike(below[0]):
        return _SURE
    named = _by_names(cells, below)
    return named + (_by_contrast(row, below) if named or is_top else 0)


def _by_names(cells: list[str], below: Sequence[Row]) -> int:
    if are_translations(cells):
        return 1
    roles = [role_of(cell) for cell in cells]
    exact = [cell for cell in cells if role_of(cell, exactly=True)]
    # Two names for one language are a word and its translation.
    languages = {language_named(cell) for cell in cells if cell not in exact} - {""}
    if len(exact) + len(languages) >= max(2, len(cells) / 2) and {*roles} != {LEAVE_OUT}:
        # In a list of languages, the first row is like the others.
        alike = sum(
            bool(language_named(cell)) for row in below[:3] for cell in row.filled[:9] if languages
        )
        return 0 if alike > (len(languages) < 3) else _NAMED
    if any(map(is_sure_header, cells)) or (all(roles) and ENTRY in roles):
        return _LIKELY
    return int(ENTRY in roles or CLUE in roles)


def _by_contrast(row: Row, below: Sequence[Row]) -> int:
    """A point for each way in which a cell stands out. None if any cell is plainly a value."""
    is_capitalised = not any(cell[0].islower() for cell in row.filled)
    points = 0
    for index, cell in enumerate(row.cells[:100]):
        column = [each.cell(index) for each in below if each.cell(index)]
        if not cell or len(column) < 2:
            continue
        if cell in column or is_number(cell) or is_identifier(cell) or row.cells.count(cell) > 1:
            return 0
        if all(is_number(value) or is_identifier(value) for value in column):
            points += 0 if re.search(r"\d", cell) else min(_SURE, len(column))
        elif len(column) > 2:
            points += _stands_out(cell, column, is_capitalised)
    return points


def _stands_out(cell: str, column: list[str], is_capitalised: bool) -> int:
    own, theirs = scripts_of([cell]), scripts_of(column[:30])
    by_case = is_capitalised and cell[0].isupper() and all(value[0].islower() for value in column)
    by_script = bool(own and theirs) and not own & theirs
    by_length = word_count(cell) == 1 and min(map(word_count, column)) > 3
    by_stop = word_count(cell) < 3 and not ends_sentence(cell) and all(map(ends_sentence, column))
    by_repeats = len(column) > 5 and len(set(column)) * 3 <= len(column)
    return by_case + 2 * by_script + by_length + by_stop + by_repeats


def _is_numbered_alike(row: Row) -> bool:
    """Such as "Week 1, Week 2, Week 3"."""
    stems = {re.sub(r"\s*\d{1,3}$", "#", cell[:40]) for cell in row.filled}
    return len(stems) == 1 and bool(re.fullmatch(r"[^\W\d]{3,}#", stems.pop()))


def _heads_one_column(rows: Sequence[Row], index: int) -> bool:
    """Many a spelling list has "word" or "name" in it, so a lone header must look like one."""
    row, below = rows[index], [each.text for each in rows[index + 1 : index + 30]]
    name, is_sheet = row.text, row.place.unit == "row"
    if role_of(name, exactly=True) != ENTRY or name.endswith(":") or row.marker:
        return False
    if index and not (has_gap(rows[index - 1], row) or sounds_like_title(rows[0].text)):
        return False
    if is_sheet or not below:
        return is_sheet
    case = (name[0].isupper(), name.isupper())
    stands_out = sum((text[0].isupper(), text.isupper()) == case for text in below) * 5 <= len(
        below
    )
    return is_sure_header(name) + name[0].isupper() + stands_out > 1
