"""The two shapes that a source has on its way to being entries."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.importing.collector import trim
from games.importing.reading import Place


@dataclass(frozen=True, slots=True)
class Row:
    """Cells, before it is known what each column holds. At least one has something in it."""

    place: Place
    cells: tuple[str, ...]
    category: str = ""

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def __str__(self) -> str:
        return ", ".join(self.filled)


@dataclass(slots=True)
class Line:
    """Text that may turn out to be an entry, a heading or prose."""

    place: Place
    text: str
    clue: str = ""
    category: str = ""
    indent: int = 0
    # The kind of bullet or numbering that was taken off the text.
    marker: str = ""
    is_number_one: bool = False
    # It stood beside other cells, so it is neither a heading nor prose.
    in_table: bool = False

    @property
    def is_item(self) -> bool:
        return self.in_table or bool(self.marker)


NumberedLines = Sequence[tuple[int, str]]


def as_line(number: int, text: str) -> Line:
    margin = text[: len(text) - len(text.lstrip())]
    return Line(Place("", number), trim(text), indent=len(margin[:80].expandtabs(4)))


def has_gap(before: Row | Line, after: Row | Line) -> bool:
    return after.place.number - before.place.number > 1
