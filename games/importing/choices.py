"""What a user can decide instead of leaving it to the reader."""

import re
from dataclasses import dataclass
from enum import StrEnum

from games.language import gettext as _

ALL_COLUMNS = "all"
NO_COLUMN = "none"
LANGUAGE_CODE = re.compile(r"(?=.{2,20}\Z)[a-z]{2,3}(-[A-Za-z0-9]{2,8})*")

# A column's role is the field of an entry that it fills, a part of a quota, or to be left out.
ENTRY = "text"
CLUE = "clue"
CATEGORY = "category"
PICTURE = "picture"
LEAVE_OUT = "none"
QUOTA_ROLES = ("least", "most", "fallback")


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
        return {
            Separator.LINES: _("One entry a line"),
            Separator.AS_TYPED: _("Every line, exactly as typed"),
            Separator.COMMA: _("Commas"),
            Separator.SEMICOLON: _("Semicolons"),
            Separator.TAB: _("Tabs"),
            Separator.BAR: _("Bars (|)"),
            Separator.SPACE: _("Spaces"),
            Separator.DASH: _("Entry - clue"),
            Separator.COLON: _("Entry: clue"),
            Separator.EQUALS: _("Entry = clue"),
        }[self]


@dataclass(frozen=True)
class Choices:
    """What is left empty is worked out. A column is a number from 1, or its name in the header."""

    separator: Separator | None = None
    column: str = ""  # or ALL_COLUMNS
    clue_column: str = ""  # or NO_COLUMN
    category_column: str = ""  # or NO_COLUMN
    header: bool | None = None
    sheet: str = ""
    roles: tuple[str, ...] = ()  # of the columns in order
    split_at: str = ""  # any separator, in place of `separator`
    join_lines: bool = True  # whether a line may go on with the clue above it
    encoding: str = ""
    language: str = ""
    # The list is in the first of these that suits its script, unless it names its own.
    likely_languages: tuple[str, ...] = ()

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
