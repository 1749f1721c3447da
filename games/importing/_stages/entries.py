"""Rows with roles become a pool: cleaned, merged, held to the limits and accounted for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from games.importing._stages.categories import quotas_of
from games.importing._stages.columns import spells_bingo
from games.importing._stages.names import EXPORT_HEADER, names_artists
from games.importing._stages.pictures import checked_pictures, with_leading_pictures, without_twins
from games.importing._values import Doubt, Note, Record, Row, Table, about, cited, too_many_entries
from games.importing.choices import (
    CATEGORY,
    CLUE,
    ENTRY,
    LEAVE_OUT,
    PICTURE,
    QUOTA_ROLES,
    Separator,
)
from games.importing.reading import Place, Skip
from games.importing.wording import UNPRINTABLE, quoted, shortened, tidy, unguard
from games.language import gettext as _
from games.language import ngettext
from games.rules import limits
from games.rules.errors import RefusalError
from games.rules.wordlists import ENTRY_FIELDS, Pool, PoolEntry, Quota, text_key

_FREE_SQUARE = re.compile(r"\W*free( space| square)?\W*", re.IGNORECASE)


def collect(
    tables: Sequence[Table], earlier: Sequence[Note]
) -> tuple[Pool, tuple[str, ...], list[Note]]:
    """The list, its repeats, and every note from the first stage to this one."""
    found = [each for table in tables for each in (*table.notes, *_records(table))]
    notes = [*earlier, *(each for each in found if not isinstance(each, tuple))]
    raw = [each for each in found if isinstance(each, tuple)]
    odd = [place for place, cells in raw if UNPRINTABLE.search("".join(cells.values()))]
    broken = [place for place, cells in raw if "\n" in "".join(cells.values())]
    notes.append(about(_("Characters that cannot be printed were removed: %(which)s."), odd))
    notes.append(about(_("A line end inside a cell became a space: %(which)s."), broken))
    records = [(place, {role: tidy(cell) for role, cell in cells.items()}) for place, cells in raw]
    records, not_pictures = checked_pictures(records)
    records = with_leading_pictures(without_twins(records))
    long = [skip for record in records if (skip := _too_long(*record))]
    records = [record for record in records if not long or not _too_long(*record)]
    doubt = _("Left out as too long: %(which)s.")
    notes += [not_pictures, *long, Doubt(about(doubt, (skip.place for skip in long)))]
    quotas = quotas_of([cells for _place, cells in records])
    entries, repeats, clashes = _merged(records, quotas)
    if not entries:
        raise RefusalError(_why_empty(tables, notes))
    return Pool(entries, tuple(quotas.values())), repeats, [*notes, *clashes]


def _records(table: Table) -> Iterator[Record | Note]:
    used = [role for role in table.roles if role != LEAVE_OUT]
    at = {role: [i for i, each in enumerate(table.roles) if each == role] for role in used}
    columns = at.pop(ENTRY, [])
    is_grid = len(columns) > 1
    names = table.names if is_grid and not spells_bingo(table.names) else ()
    headings = {i: name for i, name in enumerate(names) if i in columns and name}
    note = _("The columns' names became categories: %(which)s.")
    yield about(note, map(quoted, headings.values()))
    if fills_down := _fills_down(table):
        yield _("An empty category cell was taken to mean the category above it.")
    # Only a file with a header can have come from our own export.
    clean = unguard if table.names and table.separator else str
    # An entry whose picture is given, even as none, keeps any emoji that it starts with.
    given = {PICTURE: ""} if _is_exact(table) else {}
    above = ""
    for row in _told_apart(table):
        cells = {role: clean("; ".join(filter(None, map(row.cell, at[role])))) for role in at}
        cells = given | cells
        above = cells[CATEGORY] = cells.get(CATEGORY) or (above if fills_down else row.category)
        texts = {i: row.cell(i) for i in columns if row.cell(i)}
        for index, text in texts.items():
            if is_grid and _is_free_square(text, row):
                yield Skip(row.place, text, _("it is the free square"))
            else:
                yield row.place, cells | {ENTRY: clean(text), CATEGORY: headings.get(index, above)}
        if not texts and any(map(cells.get, QUOTA_ROLES)):
            yield row.place, cells
        elif not texts and columns:
            yield row.skipped(_("it has nothing in column %(n)s", n=columns[0] + 1))


def _is_exact(table: Table) -> bool:
    """Whether each text is meant just as it stands, as in our own exports."""
    has_fields = table.kind == "records" and bool(table.names)
    return has_fields or table.names[:3] == EXPORT_HEADER or table.separator is Separator.AS_TYPED


def _told_apart(table: Table) -> Sequence[Row]:
    """Songs of one name, by different artists, are different squares."""
    artists = [i for i, name in enumerate(table.names) if names_artists(name)]
    if not artists or table.roles.count(ENTRY) != 1 or table.roles[artists[0]] == ENTRY:
        return table.rows
    title, artist, by_title = table.roles.index(ENTRY), artists[0], defaultdict(set)
    for row in table.rows:
        by_title[text_key(row.cell(title))].add(text_key(row.cell(artist)))
    rows = []
    for row in table.rows:
        cells = list(row.cells)
        if row.cell(title) and row.cell(artist) and len(by_title[text_key(cells[title])]) > 1:
            cells[title] += f" ({cells[artist]})"
        rows.append(replace(row, cells=tuple(cells)))
    return rows


def _fills_down(table: Table) -> bool:
    """Whether each category is written once, at the left, as merged cells are."""
    if not {CATEGORY, ENTRY} <= {*table.roles} or not table.rows:
        return False
    column = table.roles.index(CATEGORY)
    names = [row.cell(column) for row in table.rows if row.cell(column)]
    is_once = len(set(names)) == len(names) < len(table.rows)
    return is_once and column < table.roles.index(ENTRY) and bool(table.rows[0].cell(column))


def _is_free_square(cell: str, row: Row) -> bool:
    cells = row.filled
    is_middle = len(cells) in (3, 5) and cells[len(cells) // 2] == cell
    return is_middle and bool(_FREE_SQUARE.fullmatch(cell)) and not cell.islower()


def _too_long(place: Place, cells: dict[str, str]) -> Skip | None:
    text, clue = cells.get(ENTRY, ""), cells.get(CLUE, "")
    if len(text) > limits.MAX_ENTRY_LENGTH:
        reason = ngettext(
            "it has %(count)s character, and an entry can have %(most)s",
            "it has %(count)s characters, and an entry can have %(most)s",
            len(text),
            most=limits.MAX_ENTRY_LENGTH,
        )
    elif len(clue) > limits.MAX_CLUE_LENGTH:
        reason = ngettext(
            "its clue has %(count)s character, and a clue can have %(most)s",
            "its clue has %(count)s characters, and a clue can have %(most)s",
            len(clue),
            most=limits.MAX_CLUE_LENGTH,
        )
    else:
        return None
    return Skip(place, shortened(text), reason)


def _merged(
    records: list[Record], quotas: dict[str, Quota]
) -> tuple[tuple[PoolEntry, ...], tuple[str, ...], list[str]]:
    """A repeat fills in whatever its first spelling lacks."""
    entries: dict[str, dict[str, str]] = {}
    repeats, clashes = [], defaultdict(list)
    for place, cells in (record for record in records if record[1].get(ENTRY)):
        fields = {name: cells[name] for name in ENTRY_FIELDS if cells.get(name)}
        if CATEGORY in fields:
            fields[CATEGORY] = quotas[text_key(fields[CATEGORY])].name
        if (first := entries.setdefault(text_key(fields[ENTRY]), fields)) is not fields:
            repeats.append(cited(fields[ENTRY], place))
            for name, value in fields.items():
                if text_key(first.setdefault(name, value)) != text_key(value):
                    clashes[name].append(repeats[-1])
        elif len(entries) > limits.MAX_ENTRIES:
            where = _("This one passes that at %(place)s. Split it into smaller lists.")
            raise too_many_entries(where % {"place": place})
    clue = _("A repeat had another clue, and the first clue was kept: %(which)s.")
    category = _("A repeat was in another category, and stays in its first: %(which)s.")
    notes = [about(clue, clashes[CLUE]), about(category, clashes[CATEGORY])]
    return tuple(PoolEntry(**fields) for fields in entries.values()), tuple(repeats), notes


def _why_empty(tables: Sequence[Table], notes: list[Note]) -> str:
    if any(table.rows and ENTRY not in table.roles and table.kind != "records" for table in tables):
        return _("No entries were found. Choose a column for them.")
    if any(table.has_header and table.names and not table.rows for table in tables):
        return _("No entries were found: there is only a header, with no rows under it.")
    skips = sorted((note for note in notes if isinstance(note, Skip)), key=lambda skip: skip.place)
    return " ".join([_("No entries were found."), *map(str, skips[:3])])
