"""The plain values that pass from the formats through the stages, and the limits on their size."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from games.importing.choices import Separator
from games.importing.reading import Place, Skip
from games.importing.wording import listed, quoted, shortened, trim
from games.language import joined, ngettext
from games.rules.errors import RefusalError
from games.rules.limits import MAX_ENTRIES

# Room for a full list with its repeats, headings and prose. They bound the work on any source.
MAX_ROWS = 5 * MAX_ENTRIES
MAX_CELLS = 30 * MAX_ENTRIES
MAX_COLUMNS = 200


class Doubt(str):
    """A remark on a guess that may well be wrong, and changes what is printed."""


Note = str | Skip
# A row's place, and its cells by their roles.
Record = tuple[Place, dict[str, str]]


@dataclass(frozen=True, slots=True)
class Row:
    """Cells, at least one of which has something in it. A line of text is a row of one cell."""

    place: Place
    cells: tuple[str, ...]
    category: str = ""
    indent: int = 0
    # The kind of bullet or numbering that was taken off, and its value.
    marker: str = ""
    number: int = 0
    # Where a document draws a table, or marks a header.
    is_boxed: bool = False
    is_header: bool = False

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return self.cells[0] if len(self.cells) == 1 else joined(self.filled)

    @property
    def is_wide(self) -> bool:
        return self.is_boxed or len(self.cells) - self.cells.count("") > 1

    @property
    def is_item(self) -> bool:
        """Neither a title nor prose."""
        return bool(self.marker) or self.is_wide or self.is_header

    def skipped(self, reason: str) -> Skip:
        return Skip(self.place, shortened(self.text), reason)


@dataclass(frozen=True)
class Table:
    rows: Sequence[Row]
    # Lines have yet to be split. Records hold nothing but entries: no header, heading or prose.
    kind: Literal["lines", "cells", "records"] = "cells"
    names: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()
    has_header: bool = False
    has_joined_lines: bool = False
    separator: Separator | None = None
    split_at: str = ""
    notes: tuple[Note, ...] = ()

    def noting(self, *notes: Note, **changes: Any) -> Self:
        """A changed copy, with those of the notes that are not empty."""
        return replace(self, notes=(*self.notes, *filter(None, notes)), **changes)


@dataclass(frozen=True)
class Source:
    tables: Sequence[Table]
    notes: Sequence[Note] = ()
    name: str = ""
    language: str = ""
    encoding: str = ""
    sheets: tuple[str, ...] = ()


def rows_of(found: Iterable[tuple[Place, Iterable[str]]], **more: Any) -> list[Row]:
    """Rows of trimmed cells, without those that are empty."""
    trimmed = ((place, tuple(map(trim, cells))) for place, cells in found)
    return [Row(place, cells, **more) for place, cells in trimmed if any(cells)]


def has_gap(before: Row, after: Row) -> bool:
    return after.place.number - before.place.number > 1


def about(sentence: str, instances: Iterable[object]) -> str:
    """A sentence with its blank `which` filled, or nothing if there is nothing to fill it."""
    which = listed(list(dict.fromkeys(map(str, instances))))
    return which and sentence % {"which": which}


def cited(text: str, place: Place) -> str:
    return f"{quoted(text)} ({place})"


def check_size(*, rows: int = 0, cells: int = 0, columns: int = 0) -> None:
    if columns > MAX_COLUMNS:
        refusal = ngettext(
            "A table can have at most %(count)s column, and this has more.",
            "A table can have at most %(count)s columns, and this has more.",
            MAX_COLUMNS,
        )
        raise RefusalError(refusal)
    if cells > MAX_CELLS:
        refusal = ngettext(
            "This has over %(count)s cell or item. Keep only the rows and columns that you need.",
            "This has over %(count)s cells or items. Keep only the rows and columns that you need.",
            MAX_CELLS,
        )
        raise too_many_entries(refusal)
    if rows > MAX_ROWS:
        refusal = ngettext(
            "This has over %(count)s line or item. Split it into smaller lists.",
            "This has over %(count)s lines or items. Split it into smaller lists.",
            MAX_ROWS,
        )
        raise too_many_entries(refusal)


def too_many_entries(second_sentence: str) -> RefusalError:
    limit = ngettext(
        "A list holds at most %(count)s entry.",
        "A list holds at most %(count)s entries.",
        MAX_ENTRIES,
    )
    return RefusalError(f"{limit} {second_sentence}")
