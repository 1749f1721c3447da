"""What is above a card's squares: its title, and the heading of each column."""

from games.printing._geometry import Geometry
from games.printing._motifs import Placed, motif_stamps
from games.printing._printed import PrintedSet
from games.printing.marks import (
    BOLD,
    Label,
    Outline,
    Picture,
    Point,
    Shape,
    Stamp,
    circle,
    moved,
    rounded_box,
)
from games.printing.text import rough_width
from games.printing.themes import WHITE, Heading, Theme, mixed
from games.rules.pictures import Ink


def title(printed: PrintedSet, card: Geometry, theme: Theme) -> list[Stamp]:
    if not card.title_height:
        return []
    inset, top = card.bands.inset, card.bands.title_top
    height, width = card.title_height * 0.92, card.width - 2 * inset
    label = printed.words(printed.name, (width, height), height * 0.68, BOLD, is_title=True)
    label = label._replace(colour=theme.ink)
    # A logo takes the ornaments' place, or the title would have little room.
    if not theme.ornaments or printed.extras.logo:
        return [((inset, top), label)]
    # The ornaments close in on a short title.
    side = height * (1 if theme.has_pictures else 1.25)
    narrow = theme.title_type.width if label.font == theme.title_type.family else 1
    wanted = (rough_width(label.text) * narrow * 0.95 + 0.8) * label.largest
    width = min(wanted, width - (2.7 if theme.corner else 2) * side)
    left, gap = (card.width - width) / 2, side * 0.14
    stamps: list[Stamp] = [((left + gap, 0), label._replace(width=width - 2 * gap))]
    for x, ornament in zip((left - side, left + width), theme.ornaments, strict=True):
        if isinstance(ornament, str):
            stamps.append(((x, 0), Picture(ornament, side, height, printed.ink)))
        else:
            centre = x + side / 2, height / 2
            stamps += motif_stamps([Placed(ornament, centre, side * 0.48, is_mirrored=x > left)])
    return moved(stamps, 0, top)


def heading(printed: PrintedSet, card: Geometry, theme: Theme) -> list[Stamp]:
    """A letter or a word above each column. A word does not fit a ball, so it has a tab."""
    height, kind = (card.heading_height - card.key_height) * 0.86, theme.heading
    is_solid = kind in (Heading.TABS, Heading.PENNANTS) and printed.ink is Ink.COLOUR
    if kind is Heading.BALLS and not card.has_lettered_balls:
        kind = Heading.TABS
    width = height if kind is Heading.BALLS else card.square_width - 2 * (card.gap or card.border)
    outline = _ground(kind, width, height, theme.rounding)
    room = width, height * (0.84 if kind is Heading.PENNANTS else 1)
    size = height * (0.85 if kind is Heading.NOTHING else 0.65)
    stamps: list[Stamp] = []
    for column, text in enumerate(printed.headings):
        ink = theme.colours[column % len(theme.colours)]
        tint = theme.tint if len(theme.colours) == 1 else mixed(ink, WHITE, 0.92)
        ground = Shape(outline, fill=ink) if is_solid else Shape(outline, ink, card.border, tint)
        place, label = _heading_words(printed, card, text, room, size)
        label = label._replace(colour=WHITE if is_solid else ink, whole_words=True)
        parts: list[Stamp] = [((0, 0), ground), (place, label)] if outline else [(place, label)]
        x = card.left + (column + 0.5) * card.square_width - width / 2
        stamps += moved(parts, x, card.bands.height + card.border / 2) if text else []
    return stamps + _keys(printed, card)


def _heading_words(
    printed: PrintedSet, card: Geometry, text: str, room: Point, size: float
) -> tuple[Point, Label]:
    width, height = room
    if card.has_lettered_balls:
        # Only a plain capital is sure to keep clear of a ball's rim.
        rim = 0 if text.isascii() and text.isupper() else height * 0.12
    else:
        rim = card.padding * 0.6
        # One size for all, unless a word is far longer than the rest.
        longest = max(rough_width(word) for each in printed.headings for word in each.split())
        size = min(height * 0.55, max(8, (width - 2 * rim) / max(1, longest) / 1.08))
    return (rim, rim / 2), printed.words(text, (width - 2 * rim, height - rim), size, BOLD)


def _ground(kind: Heading, width: float, height: float, rounding: float) -> Outline:
    match kind:
        case Heading.BALLS:
            return circle(width / 2, height / 2, height / 2)
        case Heading.TABS:
            return rounded_box(0, 0, width, height, min(width, height) * rounding * 1.6)
        case Heading.PENNANTS:
            side, tip = height * 0.74, height * 1.06
            points = (width, 0), (width, side), (width / 2, tip), (0, side)
            return (("M", ((0, 0),)), *(("L", (point,)) for point in points), ("Z", ()))
    return ()


def _keys(printed: PrintedSet, card: Geometry) -> list[Stamp]:
    width, height = card.square_width, card.key_height
    top = card.top - card.border - height
    return [
        ((card.left + column * width, top), Label(key, width, height, card.small_type, weight=BOLD))
        for column, key in enumerate(printed.extras.keys(card.grid))
    ]
