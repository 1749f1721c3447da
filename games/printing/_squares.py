"""What is inside a card's squares, and how large its text may be."""

import re
from collections import defaultdict
from functools import cached_property

from games.printing._captioned import captioned
from games.printing._frame import tile
from games.printing._geometry import Geometry
from games.printing._motifs import Placed, motif_stamps
from games.printing._printed import PrintedSet
from games.printing.fonts import DIGIT_WIDTH
from games.printing.marks import BOLD, Label, Picture, Shape, Stamp, moved, rounded_box, star
from games.printing.text import is_picture, rough_width
from games.printing.themes import WHITE, Bit, Theme
from games.rules.cards import Item, Square, Squares
from games.rules.faces import Face

_NUMBER = re.compile(r"[0-9.,]{1,7}")
# In any theme's font, in ems.
_WIDEST_DIGIT = 0.64
# The pictures that a child would call by the same name as an emblem.
_LOOKALIKES = {
    "🌞": ("☀️", "🌤️", "🌅", "🌄"),
    "🥳": ("🎉", "🎊"),
    "🧸": ("🐻",),
    "🎁": ("💝",),
    "🕷️": ("🕸️",),
    "☕": ("🍵",),
    "rings": ("💍",),
    "star": ("⭐", "🌟", "🌠", "💫", "✨"),
}


class SquareDesign:
    def __init__(self, printed: PrintedSet, card: Geometry, theme: Theme) -> None:
        self._printed = printed
        self._card = card
        self._theme = theme
        self._contents: dict[Item, list[Stamp]] = {}
        self._placed: dict[int, dict[Square, list[Stamp]]] = defaultdict(dict)

    def stamps(self, squares: Squares) -> list[Stamp]:
        stamps: list[Stamp] = []
        for position, square in enumerate(squares):
            placed = self._placed[position]
            if square not in placed:
                placed[square] = self._place(position, square)
            stamps += placed[square]
        return stamps

    def content(self, item: Item) -> list[Stamp]:
        """An item's marks, placed from the corner of a square's room."""
        if item not in self._contents:
            self._contents[item] = self._face(self._printed.square_of(item))
        return self._contents[item]

    @cached_property
    def free_square(self) -> list[Stamp]:
        """A tinted panel, with its picture or, where the text leaves room for one, an emblem."""
        card, face, theme = self._card, self._printed.free_square, self._theme
        (width, height), inset = card.whole_room, card.padding * (0.2 if theme.frame else 0.6)
        panel = self._panel(theme.tint)
        size = max(8, min(width / 4.6, height / 3.8)) * theme.magnified
        box = width - 2 * inset, height - 2 * inset
        label = self._printed.label(face, box, size, BOLD)._replace(colour=theme.ink)
        if face.picture:
            caption = label._replace(largest=min(size, self._caption_size))
            return [panel, *moved(self._pictured(face, caption), inset, inset)]
        if rough_width(face.text) * size > label.width:
            return [panel, ((inset, inset), label)]
        text_height = size * 1.4 if face.text else 0
        radius = min(width * (0.38 if theme.frame else 0.3), (height - text_height) * 0.42)
        top = (height - 1.85 * radius - text_height) / 2 + radius * 0.06
        words = ((inset, top + 1.85 * radius), label._replace(height=text_height))
        emblem = self._emblem(width / 2, top + radius, radius)
        if not emblem:
            words = (inset, inset), label
        return [panel, *emblem, *([words] if face.text else [])]

    def _emblem(self, x: float, y: float, radius: float) -> list[Stamp]:
        """The theme's, or else a star, or else none: it must not be taken for an entry."""
        emblem, theme = self._theme.emblem, self._theme
        if isinstance(emblem, str) and not self._has_the_like_of(emblem):
            side = radius * 2.3
            picture = Picture(emblem, side, side, self._printed.ink)
            return [((x - side / 2, y - side * 0.56), picture)]
        if isinstance(emblem, Bit) and not self._has_the_like_of(emblem.motif):
            return motif_stamps([Placed(emblem, (x, y - radius * 0.05), radius)])
        if self._has_the_like_of("star"):
            return []
        return [((0, 0), Shape(star(x, y, radius), theme.ink, self._card.border * 0.8, WHITE))]

    def _has_the_like_of(self, emblem: str) -> bool:
        alike = {emblem, *_LOOKALIKES.get(emblem, ())}
        return any(face.picture in alike for face in self._printed.faces)

    def _panel(self, fill: str) -> Stamp:
        """In a framed card it reaches the square's lines."""
        card, theme = self._card, self._theme
        if not theme.frame:
            return (0, 0), Shape(rounded_box(0, 0, *card.whole_room, card.padding), fill=fill)
        line = card.border * 0.28 * theme.line_weight
        return (0, 0), Shape(tile(card, theme, -card.padding, -card.padding, line), fill=fill)

    @cached_property
    def _blank(self) -> list[Stamp]:
        tints = [fill for fill in self._theme.fills if fill != WHITE]
        return [self._panel(tints[0])] if tints and self._card.grid.spec.has_tickets else []

    def _place(self, position: int, square: Square) -> list[Stamp]:
        if square is not None:
            content = self.content(square)
        else:
            content = self.free_square if position == self._card.grid.free_position else self._blank
        return moved(content, *self._card.room_corner(position))

    def _face(self, face: Face) -> list[Stamp]:
        room = self._card.room
        if face.picture:
            return self._pictured(face, self._printed.label(face, room, self._caption_size, 500))
        largest = self._number_size if _NUMBER.fullmatch(face.text) else self._word_size
        if is_picture(face.text):
            largest = max(largest, min(room) * 0.55)
        return [((0, 0), self._printed.label(face, room, largest, BOLD if face.is_ball else 500))]

    def _pictured(self, face: Face, caption: Label) -> list[Stamp]:
        picture = self._printed.picture(face, (caption.width, caption.height))
        return captioned(picture, None if face.hides_text else caption)

    @cached_property
    def _word_size(self) -> float:
        """A size that most of the list reaches, so a card looks even and short words are big."""
        (width, height), larger = self._card.room, self._theme.magnified
        if self._card.grid.spec.has_balls:
            # A frame leaves a ticket's squares little height to spare.
            tall = 0.92 if self._theme.frame else 0.8
            return min(height * tall, width * 0.6) * min(larger, 1.15)
        widths = sorted(rough_width(face.text) for face in self._printed.faces) or [0]
        on_one_line = 0.88 * larger * width / max(1, widths[len(widths) * 4 // 5])
        for_phrases = max(9, min(width / 5.2, height / 3.3)) * larger
        # A frame has made the squares smaller.
        for_phrases *= 1.12 if self._theme.frame else 1
        return round(max(for_phrases, min(on_one_line, height * 0.5, width * 0.5)) * 2) / 2

    @cached_property
    def _caption_size(self) -> float:
        return max(8, min(self._word_size, self._card.room[1] * 0.17 * self._theme.magnified))

    @cached_property
    def _number_size(self) -> float:
        """One size for every number: that at which the longest fits."""
        texts = (face.text for face in self._printed.faces)
        digits = max((len(text) for text in texts if _NUMBER.fullmatch(text)), default=2)
        face = self._theme.body_type
        digit = (_WIDEST_DIGIT if face.family else DIGIT_WIDTH) * face.scale
        return min(self._word_size, self._card.room[0] / (digits * digit * 1.04))
