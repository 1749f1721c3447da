"""What is above a card's squares: its title, and the heading of each column."""

from games.printing._geometry import Geometry
from games.printing._printed import PrintedSet
from games.printing.marks import BOLD, Label, Shape, Stamp, circle, rounded_box
from games.printing.options import Accent
from games.printing.text import rough_width


def title(printed: PrintedSet, card: Geometry, accent: Accent) -> list[Stamp]:
    if not card.title_height:
        return []
    height = card.title_height * 0.92
    inset = card.bands.inset
    label = printed.words(printed.name, (card.width - 2 * inset, height), height * 0.68, BOLD)
    return [((inset, card.bands.title_top), label._replace(colour=accent.ink))]


def heading(printed: PrintedSet, card: Geometry, accent: Accent) -> list[Stamp]:
    """Each letter on a ball above its column, or each word on a tab."""
    height, ink = (card.heading_height - card.key_height) * 0.86, accent.ink
    if card.has_lettered_balls:
        width, size, inset = height, height * 0.65, 0.0
        outline = circle(height / 2, height / 2, height / 2)
    else:
        width, inset = card.square_width - 2 * card.border, card.padding * 0.6
        # One size for all, unless a word is far longer than the rest.
        longest = max(rough_width(word) for text in printed.headings for word in text.split())
        size = min(height * 0.55, max(8, (width - 2 * inset) / max(1, longest) / 1.08))
        outline = rounded_box(0, 0, width, height, min(height / 2, card.padding * 1.8))
    ground = Shape(outline, ink, card.border, fill=accent.tint)
    stamps: list[Stamp] = []
    for column, text in enumerate(printed.headings):
        x = card.left + (column + 0.5) * card.square_width - width / 2
        y = card.bands.height + card.border / 2
        label = Label(text, width, height, size, weight=BOLD)
        if printed.extras.heading:
            # Only a plain capital is sure to keep clear of a ball's rim.
            rim = inset or (0 if text.isascii() and text.isupper() else height * 0.12)
            label = printed.words(text, (width - 2 * rim, height - rim), size, BOLD)
        place = x + (width - label.width) / 2, y + (height - label.height) / 2
        label = label._replace(colour=ink, whole_words=True)
        stamps += [((x, y), ground), (place, label)] if text else []
    return stamps + _keys(printed, card)


def _keys(printed: PrintedSet, card: Geometry) -> list[Stamp]:
    width, height = card.square_width, card.key_height
    top = card.top - card.border - height
    return [
        ((card.left + column * width, top), Label(key, width, height, card.small_type, weight=BOLD))
        for column, key in enumerate(printed.extras.keys(card.grid))
    ]
