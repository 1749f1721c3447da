"""A header is a row that names columns, or that is unlike the rows below it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from games.importing._stages.columns import are_codes, is_identifier, is_number, spells_bingo
from games.importing._stages.languages import language_named, scripts_of
from games.importing._stages.names import are_translations, is_sure_header, names_a_subject, role_of
from games.importing._stages.outline import looks_like_heading, title_doubt
from games.importing._stages.pictures import EMOJI
from games.importing._stages.prose import ends_sentence, find_prose, sounds_like_title, word_count
from games.importing._values import Doubt, Note, Row, Table, cited, has_gap
from games.importing.choices import CATEGORY, CLUE, ENTRY, LEAVE_OUT, PICTURE, Choices
from games.importing.wording import quoted
from games.language import gettext as _
from games.rules.wordlists import text_key

_DEPTH = 12
# A row that scores less than _LIKELY is kept, and one that scores less than _SURE is in doubt.
_LIKELY, _SURE, _NAMED = 2, 3, 10
_TO_FILL_IN = re.compile(r"[^:：]{1,20}[:：][\s_.…]*")
_LABELLED = re.compile(r"[^:：]{1,20}[:：]\s+\S")


def take_header(table: Table, choices: Choices) -> Table:
    rows = table.rows
    index, score = header_score(rows, choices)
    if score < _SURE and choices.header is not False and (count := _count_details(rows)):
        skips = [row.skipped(_("it is above the table")) for row in rows[:count]]
        rest = table.noting(*skips, title_doubt(rows[0]), rows=rows[count:], has_header=True)
        return take_header(rest, replace(choices, header=None))
    if choices.header and rows and score < _LIKELY:
        index, score = next((i for i, row in enumerate(rows[:_DEPTH]) if row.is_wide), 0), _SURE
    if score < _LIKELY:
        return table if choices.header is False or not rows else _without_header(table, score)
    header = rows[index]
    notes: list[Note] = [row.skipped(_("it is above the header")) for row in rows[:index]]
    if score < _SURE and not choices.header:
        doubt = _("%(row)s was taken for a header, and is not on the cards.")
        notes.append(Doubt(doubt % {"row": quoted(header.text)}))
    else:
        notes.append(_("Read as a header: %(row)s.", row=cited(header.text, header.place)))
    body = [row for row in rows[index + 1 :] if row.cells != header.cells or not row.is_wide]
    repeats = [row for row in rows[index + 1 :] if row.cells == header.cells and row.is_wide]
    notes += [row.skipped(_("it repeats the header")) for row in repeats]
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
    if score or (rest and not first.marker and _may_be_header(first, rest)):
        doubt = _("The first row, %(row)s, is part of the list. It may be a header.")
    elif not table.has_header and _may_be_title(first, rest):
        doubt = _("The first line, %(row)s, is an entry, not a title.")
    else:
        plain = _("No header was recognised, so the first row is part of the list.")
        return table.noting(plain) if rest and first.is_wide else table
    return table.noting(Doubt(doubt % {"row": quoted(first.text)}))


def _may_be_header(first: Row, rest: list[Row]) -> bool:
    """Of a row that is like the others: it names what a list is of, or alone is out of order."""
    if not first.is_wide or not first.text[0].isupper():
        return is_sure_header(first.text)
    keys = [text_key(row.filled[0]) for row in rest[:200]]
    is_out_of_order = len(keys) > 5 and keys == sorted(keys) and text_key(first.text) > keys[1]
    return is_out_of_order or any(map(names_a_subject, first.filled[:9]))


def _may_be_title(first: Row, rest: list[Row]) -> bool:
    if len(rest) < 3 or first.is_item or looks_like_heading(first.text):
        return False
    if all(row.is_wide for row in rest[:9]):
        return 0 not in find_prose([first, *rest], set())
    return has_gap(first, rest[0]) and not any(map(has_gap, rest[:2], rest[1:3]))


def _count_details(rows: Sequence[Row]) -> int:
    """How many rows at the top are details, as "Teacher: Mrs Oak" is, or a title over those."""
    found = [i for i, row in enumerate(rows[:200]) if _is_detail(row)]
    count = max(found, default=-1) + 1
    below = rows[count : count + 9]
    if not 0 < count < 7 or len(below) < 2 or not all(row.is_wide for row in below[:2]):
        return 0
    is_apart = len(found) > 1 or rows[count - 1].is_wide or has_gap(rows[count - 1], below[0])
    return count * (is_apart and all(i in found or not rows[i].is_item for i in range(count)))


def _is_detail(row: Row) -> bool:
    form = _TO_FILL_IN.fullmatch if row.is_wide else _LABELLED.match
    return bool(form(row.filled[0])) and not _is_to_fill_in(row)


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
    rivals = [each for each in above if not (_is_to_fill_in(each) or each.text.startswith("# "))]
    is_top = all(len(each.filled) < len(cells) for each in rivals)
    if not (is_top or has_gap(above[-1], row)) or _is_to_fill_in(row):
        return 0
    roles = [role_of(cell) for cell in cells]
    if {ENTRY, CLUE} <= {*roles} and sum(map(bool, roles)) * 2 >= len(cells):
        return _NAMED if below or sum(map(bool, exact)) > 1 else 0
    if not below:
        known = sum(bool(role_of(cell) or language_named(cell)) for cell in cells)
        return _SURE * (any(exact) and known >= max(2, len(cells) * 0.75))
    # Under a row that is like the rest, a wider one has a stray cell.
    widest = max(2, *(len(each.filled) for each in below))
    is_stray = any(len(each.filled) == widest for each in rivals) and not has_gap(above[-1], row)
    if is_stray or any(re.match(r"(?i)(an?|the) \S+ ", cell) for cell in cells):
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
    if len(exact) + len(languages) >= max(2, len(cells) / 2) and {*roles} - {LEAVE_OUT, PICTURE}:
        # In a list of languages, the first row is like the others.
        alike = sum(bool(languages and language_named(c)) for r in below[:3] for c in r.filled[:9])
        return 0 if alike > (len(languages) < 3) else _NAMED
    if any(map(is_sure_header, cells)) or (ENTRY in roles and roles.count("") * 4 <= len(roles)):
        return _LIKELY
    return int(ENTRY in roles or CLUE in roles)


def _by_contrast(row: Row, below: Sequence[Row]) -> int:
    """A point for each way in which a cell stands out. None if any cell is plainly a value."""
    points = 0
    for index, cell in enumerate(row.cells[:100]):
        column = [each.cell(index) for each in below if each.cell(index)]
        if not cell or len(column) < 2:
            continue
        if cell in column or is_number(cell) or is_identifier(cell) or row.cells.count(cell) > 1:
            return 0
        if are_codes(column) or all(is_number(value) or is_identifier(value) for value in column):
            points += 0 if re.search(r"\d", cell) else min(_SURE, len(column))
        elif cell[0].isalpha() and not any(EMOJI.sub("", value).strip() for value in column):
            points += min(_SURE, len(column))
        elif len(column) > 2:
            points += _stands_out(cell, column, row)
    return points


def _stands_out(cell: str, column: list[str], row: Row) -> int:
    own, theirs = scripts_of([cell]), scripts_of(column[:30])
    is_capitalised = cell[0].isupper() and not any(each[0].islower() for each in row.filled)
    by_case = is_capitalised and all(value[0].islower() for value in column)
    by_case |= len(cell) > 3 and row.text.isupper() and not any(map(str.isupper, column))
    by_script = bool(own and theirs) and not own & theirs
    by_length = word_count(cell) == 1 and min(map(word_count, column)) > 2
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
    alike = sum((text[0].isupper(), text.isupper()) == case for text in below)
    return is_sure_header(name) + name[0].isupper() + (alike * 5 <= len(below)) > 1
