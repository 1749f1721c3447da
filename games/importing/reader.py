"""The pipeline: bytes, to text or sheets, to rows, to a role for each column, to a `Reading`."""

from dataclasses import replace
from pathlib import Path, PurePath

from games.importing._formats import photos
from games.importing._formats.files import open_file
from games.importing._formats.text import open_text
from games.importing._stages.columns import columns_of
from games.importing._stages.entries import collect
from games.importing._stages.headers import take_header
from games.importing._stages.languages import language_of
from games.importing._stages.outline import outline
from games.importing._stages.roles import assign_roles
from games.importing._stages.splitting import split_lines
from games.importing._stages.strays import mend_strays
from games.importing._values import Doubt, Source, Table
from games.importing.choices import AUTOMATIC, ENTRY, Choices, Separator
from games.importing.reading import Layout, LayoutError, Reading, Skip
from games.importing.wording import tidy
from games.language import gettext as _
from games.rules.errors import RefusalError
from games.rules.limits import MAX_BYTES_WITH_PHOTOS, MAX_NAME_LENGTH, MAX_UPLOAD_BYTES
from games.rules.pictures import INLINE, photo_key

_ROWS_SHOWN = 4


def too_large() -> str:
    most = MAX_UPLOAD_BYTES // 2**20
    return _("A paste or a file can be at most %(most)s MB, and this is larger.", most=most)


# In English, since it is worded on import.
TOO_LARGE = too_large()


def read_file(data: bytes, *, filename: str = "", choices: Choices = AUTOMATIC) -> Reading:
    """Read a file by what it holds. Its name is only a hint, and the list's name by default."""
    if len(data) > MAX_BYTES_WITH_PHOTOS:
        most = MAX_BYTES_WITH_PHOTOS // 2**20
        raise RefusalError(_("A list with its photos can be at most %(most)s MB.", most=most))
    data, inline = photos.set_aside(data)
    if len(data) > MAX_UPLOAD_BYTES:
        raise RefusalError(too_large())
    path = PurePath(filename)
    source = open_file(data, path.suffix.lower(), choices)
    reading = _read(replace(source, name=source.name or path.stem.replace("_", " ")), choices)
    pool = photos.put_back(reading.pool, inline)
    return replace(reading, pool=pool, is_named_after_file=not source.name)


def read_path(path: Path, *, choices: Choices = AUTOMATIC) -> Reading:
    """Read a file on disk, taking no more of it than shows that it is too large."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_UPLOAD_BYTES + 1)
            if len(data) > MAX_UPLOAD_BYTES and photos.may_hold_photos(data):
                data += file.read(MAX_BYTES_WITH_PHOTOS)
    except OSError as error:
        refusal = _("%(path)s cannot be read: %(why)s.", path=path, why=error.strerror)
        raise RefusalError(refusal) from None
    return read_file(data, filename=path.name, choices=choices)


def read_text(text: str, *, choices: Choices = AUTOMATIC) -> Reading:
    # A browser sends each line end as two bytes, which the user's own count would not have.
    text = text[: 2 * MAX_UPLOAD_BYTES + 2].replace("\r\n", "\n")
    if len(text.encode(errors="replace")) > MAX_UPLOAD_BYTES:
        raise RefusalError(too_large())
    return _read(open_text(text, "", choices), choices)


def _read(source: Source, choices: Choices) -> Reading:
    tables = assign_roles([t for each in source.tables for t in _shaped(each, choices)], choices)
    shown = max(tables, key=lambda table: (ENTRY in table.roles, bool(table.rows)))
    layout = _layout(shown, source)
    try:
        pool, repeats, notes = collect(tables, source.notes)
    except RefusalError as error:
        refusal = LayoutError(str(error))
        refusal.layout = layout
        raise refusal from None
    name = tidy(tidy(source.name)[:MAX_NAME_LENGTH])
    remarks = list(dict.fromkeys(note for note in notes if isinstance(note, str) and note))
    has_columns = shown.separator is not Separator.LINES and shown.kind != "lines"
    has_columns |= len(shown.roles) > 1 or choices.names_a_column
    return Reading(
        pool=replace(pool, name=name, language=language_of(pool, source.language, choices)),
        remarks=tuple(map(str, remarks)),
        repeats=repeats,
        skipped=tuple(sorted((n for n in notes if isinstance(n, Skip)), key=lambda n: n.place)),
        separator=shown.separator,
        columns=tuple(column.label for column in columns_of(shown) if has_columns),
        sheets=source.sheets,
        doubts=tuple(str(remark) for remark in remarks if isinstance(remark, Doubt)),
        layout=layout,
    )


def _shaped(table: Table, choices: Choices) -> list[Table]:
    """Tables of nothing but the list, a record a row, each with any names that its columns have."""
    if table.kind == "cells":
        return [outline(mend_strays(take_header(table, choices), choices), choices)]
    if table.kind == "lines":
        # Lines cannot be split until their headings and prose are out of the way.
        parts = split_lines(outline(table, choices), choices)
        return [mend_strays(take_header(part, choices), choices) for part in parts]
    return [table]


def _shown(cell: str) -> str:
    return _("Photo") if cell.startswith(INLINE) or photo_key(cell) else tidy(cell)


def _layout(table: Table, source: Source) -> Layout:
    columns = range(len(table.roles))
    return Layout(
        rows=tuple(tuple(_shown(row.cell(i)) for i in columns) for row in table.rows[:_ROWS_SHOWN]),
        names=table.names and tuple(tidy(column.name) for column in columns_of(table)),
        roles=table.roles,
        has_header=None if table.kind == "records" else table.has_header,
        has_joined_lines=table.has_joined_lines,
        separator=table.separator,
        split_at=table.split_at,
        encoding=source.encoding,
        sheets=source.sheets,
    )
