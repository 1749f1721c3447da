"""What is above a card's squares: its title, and the heading of each column."""

from games.printing._geometry import Geometry
from games.printing._printed import PrintedSet
from games.printing.marks import BOLD, Label, Shape, Stamp, circle
from games.printing.options import Accent


def title(printed: PrintedSet, card: Geometry, accent: Accent) -> list[Stamp]:
    if not card.title_height:
        return []
    height = card.title_height * 0.92
    label = printed.words(printed.name, (card.width - 4, height), height * 0.68, BOLD)
    return [((2, 0), label._replace(colour=accent.ink))]


def heading(card: Geometry, accent: Accent) -> list[Stamp]:
    """Each letter on a ball above its column."""
    radius, ink = card.heading_height * 0.43, accent.ink
    ball = Shape(circle(radius, radius, radius), ink, card.border, fill=accent.tint)
    stamps: list[Stamp] = []
    for column, letter in enumerate(card.grid.heading):
        x = card.left + (column + 0.5) * card.square_width - radius
        place = (x, card.title_height + card.border / 2)
        label = Label(letter, 2 * radius, 2 * radius, radius * 1.3, weight=BOLD, colour=ink)
        stamps += [(place, ball), (place, label)]
    return stamps
