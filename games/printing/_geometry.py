"""Where the parts of a card go. From the top: a title, a heading, the squares and a footer."""

from games.printing._bands import Bands
from games.printing._printed import PrintedSet
from games.printing.marks import Point
from games.printing.options import MM
from games.printing.themes import THEMES, Heading
from games.rules._extras import is_letter


class Geometry:
    def __init__(
        self, printed: PrintedSet, width: float, height: float, *, name_line: bool
    ) -> None:
        self.grid = grid = printed.grid
        theme = THEMES[printed.theme]
        self.width = width
        self.border = min(2, max(1.2, min(width, height) / 230))
        if not theme.has_tiles:
            self.border *= max(1, theme.line_weight)
        self.small_type = min(12, max(7.5, min(width, height) / 36)) * theme.magnified
        titled = printed.title or not grid.spec.has_balls
        self.title_height = max(6 * MM, min(height * 0.095, width * 0.13)) if titled else 0
        self.title_height *= 1.22 if theme.ornaments and not grid.spec.has_tickets else 1
        footer = self.small_type * 1.7 + (3.5 * MM if name_line else 0)
        self.bands = Bands(printed.extras, width, height, self.title_height, theme.magnified)
        rest = height - self.bands.height - footer
        self.square_width = (width - self.border) / grid.columns
        self.heading_height = min(rest * 0.135, self.square_width * 0.9) if printed.headings else 0
        self.heading_height *= 0.78 if theme.heading in (Heading.TABS, Heading.NOTHING) else 1
        self.has_lettered_balls = all(map(is_letter, printed.headings))
        if not self.has_lettered_balls:
            self.heading_height = min(self.heading_height, max(7 * MM, rest * 0.09))
        # Under a heading that is not the game's own, the letter by which a column is called.
        self.key_height = self.small_type * 1.45 if printed.extras.keys(grid) else 0
        self.heading_height += self.key_height
        self.square_height = (rest - self.heading_height - self.border) / grid.rows
        if grid.spec.has_tickets:
            # Filling an upright page would leave a ticket's squares four times as tall as wide.
            self.square_height = min(self.square_height, self.square_width * 2)
        # Of the squares.
        self.left = self.border / 2
        self.top = self.bands.height + self.heading_height + self.border / 2
        self.height = self.top + self.square_height * grid.rows + self.border / 2 + footer
        side = min(self.square_width, self.square_height)
        # Round each tile.
        self.gap = max(0.9, side * 0.028) if theme.has_tiles else 0
        self.padding = max(2.2, side * 0.065) + self.gap * 0.8 + (theme.magnified > 1)
        # What a square has inside its padding.
        across, down = self.square_width - 2 * self.padding, self.square_height - 2 * self.padding
        self.whole_room = across, down
        # What its item has of that, above any line to sign.
        self.room = across, down - (min(down * 0.32, 11 * MM) if printed.extras.sign_line else 0)

    def square_corner(self, position: int) -> Point:
        row, column = divmod(position, self.grid.columns)
        return self.left + column * self.square_width, self.top + row * self.square_height

    def room_corner(self, position: int) -> Point:
        x, y = self.square_corner(position)
        return x + self.padding, y + self.padding
