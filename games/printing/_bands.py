"""The room that a logo, a name and instructions take at the top of a card."""

import math

from games.printing.options import MM
from games.printing.text import rough_width
from games.rules._extras import Extras
from games.rules.pictures import is_built_in

# Left, top, width and height.
_Box = tuple[float, float, float, float]
_LINE = 1.3
_MOST_LINES = 3
# Of a card's height, so that a small one keeps room for its squares.
_MOST_FOR_WORDS = 0.14


class Bands:
    """The name and the instructions follow the title, and the logo stands beside it."""

    def __init__(
        self, extras: Extras, width: float, height: float, title: float, magnified: float
    ) -> None:
        self.type = min(14, max(8, min(width, height) / 30)) * magnified
        name = max(7 * MM, min(height * 0.095, width * 0.13)) if extras.names else 0
        # A ticket has width to spare, and no height.
        abreast = bool(name and extras.instructions) and width > 2 * height
        # The logo is as tall as the title and the name together, within reason.
        least = max(8 * MM, min(height * 0.11, width * 0.15)) if extras.logo else 0
        top = max(title + name, least)
        side = min(top, least * 1.4) * 0.92
        logo = side * (1 if is_built_in(extras.logo) else 1.35)
        # Kept clear at each side, so that the title and the name stay in the middle.
        self.inset = logo * 1.08 + 2
        self.logo: _Box = (0 if title or name else (width - logo) / 2, 0, logo, side)
        self.title_top = (top - title - name) / 2
        across = width - 2 * self.inset
        name_width = across * 0.42 if abreast else across
        self.name: _Box = (self.inset, self.title_top + title, name_width, name * 0.94)
        room = across - name_width - 6 if abreast else width - 4
        lines = math.ceil(0.92 * rough_width(extras.instructions) * self.type / room)
        words = min(min(lines, _MOST_LINES) * self.type * _LINE, height * _MOST_FOR_WORDS)
        if abreast:
            self.instructions: _Box = (self.inset + across - room, self.name[1], room, name * 0.94)
        else:
            self.instructions = (2, top, room, words)
            top += words and words + self.type * 0.4
        # Of all that is above the columns' headings, the title included.
        self.height = top
