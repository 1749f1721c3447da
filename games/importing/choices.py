"""What a user can decide instead of leaving it to the reader."""

from dataclasses import dataclass
from enum import StrEnum

ALL_COLUMNS = "all"
NO_COLUMN = "none"


class Separator(StrEnum):
    LINES = "lines"
    AS_TYPED = "as-typed"
    COMMA = "comma"
    SEMICOLON = "semicolon"
    TAB = "tab"
    BAR = "bar"
    SPACE = "space"
    DASH = "dash"
    COLON = "colon"
    EQUALS = "equals"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Separator.LINES: "One entry a line",
    Separator.AS_TYPED: "Every line, exactly as typed",
    Separator.COMMA: "Commas",
    Separator.SEMICOLON: "Semicolons",
    Separator.TAB: "Tabs",
    Separator.BAR: "Bars (|)",
    Separator.SPACE: "Spaces",
    Separator.DASH: "Entry - clue",
    Separator.COLON: "Entry: clue",
    Separator.EQUALS: "Entry = clue",
}


@dataclass(frozen=True)
class Choices:
    """What is left empty is worked out. A column is a number from 1, or its name in the header."""

    separator: Separator | None = None
    column: str = ""  # or ALL_COLUMNS
    clue_column: str = ""  # or NO_COLUMN
    category_column: str = ""  # or NO_COLUMN
    header: bool | None = None
    sheet: str = ""

    @property
    def names_a_column(self) -> bool:
        return bool(self._columns)

    @property
    def column_names(self) -> set[str]:
        return {column for column in self._columns if not column.lstrip("-").isdecimal()}

    @property
    def _columns(self) -> set[str]:
        return {self.column, self.clue_column, self.category_column} - {"", ALL_COLUMNS, NO_COLUMN}


AUTOMATIC = Choices()
