"""A theme is data: `_theme` says what it can hold, and `_table` has the ten."""

from games.printing.themes._screens import screen_colours
from games.printing.themes._table import THEMES
from games.printing.themes._theme import WHITE, Bit, Edge, Heading, Theme, Typeface, mixed

__all__ = [
    "THEMES",
    "WHITE",
    "Bit",
    "Edge",
    "Heading",
    "Theme",
    "Typeface",
    "mixed",
    "screen_colours",
]
