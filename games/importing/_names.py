"""A class list, as it is pasted from a register, a spreadsheet or an email, to its names."""

import csv
import re
from pathlib import Path

from games.importing._formats.files import decoded
from games.importing.reader import too_large
from games.importing.wording import shortened, tidy
from games.language import gettext as _
from games.rules.errors import RefusalError
from games.rules.limits import MAX_CARDS, MAX_NAME_LENGTH, MAX_UPLOAD_BYTES

_MARKER = re.compile(r"^(?:\(?\d{1,4}(?:[.):]|\s+[-–])\s*(?=[^\W\d])|[-*–]\s+|[•·◦▪●☐]\s*)")
_COUNTED = re.compile(r"(\d{1,4})\s+(\D.*)")
_ADDRESS = re.compile(r"<[^<>@]{1,64}@[^<>]{1,255}>")
_COMMAS = str.maketrans("，、،；", ",,,;")
_LAST_TWO = re.compile(r"(?:^| )(?:and|&) ")
# A register's other columns: numbers, dates, classes and email addresses.
_NO_NAME = re.compile(r"[\d@]")

_GIVEN = re.compile(r"(first|given|preferred|fore) ?names?|first", re.IGNORECASE)
_FAMILY = re.compile(r"(last|family|sur) ?names?|last", re.IGNORECASE)
_WHOLE = re.compile(r"((full|student|pupil|child|guest)(['’]s)? )?names?|students?|pupils?", re.I)

_Row = list[str]


def read_names(text: str) -> list[str]:
    """In the order given. A name that comes twice is two people's."""
    if len(text) > MAX_UPLOAD_BYTES:
        raise RefusalError(too_large())
    lines = [_ADDRESS.sub("", line) for line in text.splitlines() if tidy(line)]
    names = [name for found in _found(lines) if (name := _MARKER.sub("", " ".join(found.split())))]
    counted = [match for name in names if (match := _COUNTED.fullmatch(name))]
    if len(names) > 1 and [int(match[1]) for match in counted] == [*range(1, len(names) + 1)]:
        names = [match[2] for match in counted]
    _check(names)
    return names


def read_names_file(path: Path) -> list[str]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_UPLOAD_BYTES + 1)
    except OSError as error:
        refusal = _("%(path)s cannot be read: %(why)s.", path=path, why=error.strerror)
        raise RefusalError(refusal) from None
    if len(data) > MAX_UPLOAD_BYTES:
        raise RefusalError(too_large())
    if names := read_names(decoded(data)[0]):
        return names
    raise RefusalError(_("%(path)s has no names. Put one on each line.", path=path))


def _found(lines: list[str]) -> list[str]:
    if len(lines) > 1 and tidy(lines[0]).endswith(":"):
        lines = lines[1:]
    mark = next((mark for mark in "\t;" if any(mark in line.strip() for line in lines)), ",")
    rows = [_cells(line, mark) for line in lines]
    if len(rows) > 1 and (columns := _name_columns(rows[0])):
        return [" ".join(row[n] for n in columns if n < len(row)) for row in rows[1:]]
    if len(rows) == 1:
        *most, last = rows[0]
        return [*most, *_LAST_TWO.split(last)] if most else [last]
    wordy = [[cell for cell in row if cell and not _NO_NAME.search(cell)] for row in rows]
    if mark == "\t":
        return [_joined(cells or row) for cells, row in zip(wordy, rows, strict=True)]
    # "Lee, Ann" is one person, so only lines that mostly hold more are runs of names.
    if 2 * sum(len(cells) > 2 for cells in wordy) >= len(rows):
        return [cell for row in rows for cell in row]
    return [", ".join(filter(None, cells or row)) for cells, row in zip(wordy, rows, strict=True)]


def _joined(cells: _Row) -> str:
    """A single letter is an initial after a first name, but not after a whole name."""
    name = ""
    for cell in cells:
        if len(cell) > 1 or " " not in name:
            name = f"{name} {cell}".strip()
    return name


def _cells(line: str, mark: str) -> _Row:
    line = line.translate(_COMMAS).replace("\0", "")
    if '"' in line and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=mark, skipinitialspace=True))
    else:
        cells = line.split(mark)
    return [_MARKER.sub("", tidy(cell)) for cell in cells]


def _name_columns(header: _Row) -> list[int]:
    """Where the names are, in the order in which they are said, if this row is a header."""
    given, family, whole = (
        [n for n, cell in enumerate(header) if kind.fullmatch(cell.replace("_", " "))][:1]
        for kind in (_GIVEN, _FAMILY, _WHOLE)
    )
    return (given or whole) + family


def _check(names: list[str]) -> None:
    if len(names) > MAX_CARDS:
        raise RefusalError(
            _(
                "A set holds at most %(most)s cards, and there are %(names)s names.",
                most=MAX_CARDS,
                names=len(names),
            )
        )
    if len(longest := max(names, key=len, default="")) > MAX_NAME_LENGTH:
        raise RefusalError(
            _(
                "A name has at most %(most)s characters, and “%(name)s” has %(length)s. "
                "Put each name on a line of its own.",
                most=MAX_NAME_LENGTH,
                name=shortened(longest, 30),
                length=len(longest),
            )
        )
