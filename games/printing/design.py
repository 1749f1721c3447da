"""One card on paper: where its parts go, and how large its text may be."""

import re
from dataclasses import dataclass
from functools import cached_property

from games.language import gettext as _
from games.printing._footer import Footer
from games.printing.fonts import DIGIT_WIDTH
from games.printing.marks import (
    BOLD,
    Label,
    Point,
    Shape,
    Stamp,
    circle,
    line,
    rounded_box,
    star,
)
from games.printing.options import MM, Accent
from games.printing.text import is_picture, rough_width
from games.rules.cards import Grid, Item, Square, Squares
from games.rules.faces import Face, Faces
from games.rules.wordlists import Pool

_NUMBER = re.compile(r"[0-9.,]{1,7}")


@dataclass(frozen=True)
class PrintedSet:
    """What the paper shows of a set, besides its cards."""

    grid: Grid
    pool: Pool | None
    title: str
    code: str
    free_text: str = "FREE"

    @cached_property
    def faces(self) -> Faces:
        return Faces(self.grid.game, self.pool)

    @property
    def language(self) -> str:
        return self.faces.language

    @property
    def name(self) -> str:
        return self.title or _("Bingo")

    def label(
        self, face: Face, box: Point, largest: float, weight: int, *, as_called: bool = False
    ) -> Label:
        """A face on paper: in a card's square or, `as_called`, on the caller's pages."""
        return Label(face.name if as_called else face.text, *box, largest, self.language, weight)


class CardDesign:
    """A set's card in a box of a given size: a title, a heading, the squares and a footer."""

    def __init__(
        self, printed: PrintedSet, width: float, height: float, *, name_line: bool, accent: Accent
    ) -> None:
        grid = printed.grid
        self._printed = printed
        self._grid = grid
        self._width = width
        self._accent = accent
        self._border = min(2, max(1.2, min(width, height) / 230))
        small = min(12, max(7.5, min(width, height) / 36))
        titled = printed.title or not grid.spec.has_balls
        self._title_height = max(6 * MM, min(height * 0.095, width * 0.13)) if titled else 0
        footer = small * 1.7 + (3.5 * MM if name_line else 0)
        rest = height - self._title_height - footer
        self.square_width = (width - self._border) / grid.columns
        self._heading_height = min(rest * 0.135, self.square_width * 0.9) if grid.heading else 0
        self.square_height = (rest - self._heading_height - self._border) / grid.rows
        if grid.spec.has_tickets:
            # Filling an upright page would leave a ticket's squares four times as tall as wide.
            self.square_height = min(self.square_height, self.square_width * 2)
        self._left = self._border / 2
        self._top = self._title_height + self._heading_height + self._border / 2
        self.height = self._top + self.square_height * grid.rows + self._border / 2 + footer
        self._padding = max(2.2, min(self.square_width, self.square_height) * 0.065)
        self._footer = Footer(
            grid.spec, printed.code, (width, self.height), small, name_line, accent
        )
        self._labels: dict[Square, Label] = {}

    def stamps(self, number: int, squares: Squares) -> list[Stamp]:
        labels = self._labels
        stamps = self._title + self._frame
        for position, square in enumerate(squares):
            if square is not None:
                stamps.append(
                    (self._text_places[position], labels.get(square) or self.label(square))
                )
            elif position == self._grid.free_position:
                stamps += self._free_square
        return stamps + self._footer.stamps(number)

    def square_corner(self, position: int) -> Point:
        row, column = divmod(position, self._grid.columns)
        return self._left + column * self.square_width, self._top + row * self.square_height

    def label(self, item: Item) -> Label:
        face = self._printed.faces.of(item)
        text = face.text
        largest = self._number_size if _NUMBER.fullmatch(text) else self._word_size
        if is_picture(text):
            largest = max(largest, min(self._text_box) * 0.55)
        weight = BOLD if face.is_ball else 500
        self._labels[item] = self._printed.label(face, self._text_box, largest, weight)
        return self._labels[item]

    def own_labels(self) -> list[Label]:
        """The title and the free square, which are the user's text as the entries are."""
        stamps = self._title + (self._free_square if self._grid.free_centre else [])
        return [mark for _, mark in stamps if isinstance(mark, Label)]

    @cached_property
    def _text_box(self) -> tuple[float, float]:
        return self.square_width - 2 * self._padding, self.square_height - 2 * self._padding

    @cached_property
    def _text_places(self) -> list[Point]:
        corners = map(self.square_corner, range(self._grid.rows * self._grid.columns))
        return [(x + self._padding, y + self._padding) for x, y in corners]

    @cached_property
    def _word_size(self) -> float:
        """A size that most of the list reaches, so a card looks even and short words are big."""
        width, height = self._text_box
        if self._grid.spec.has_balls:
            return min(height * 0.8, width * 0.6)
        widths = sorted(rough_width(face.text) for face in self._printed.faces)
        on_one_line = 0.88 * width / max(1, widths[len(widths) * 4 // 5])
        for_phrases = max(9, min(width / 5.2, height / 3.3))
        return round(max(for_phrases, min(on_one_line, height * 0.5, width * 0.5)) * 2) / 2

    @cached_property
    def _number_size(self) -> float:
        """One size for every number: that at which the longest fits."""
        texts = (face.text for face in self._printed.faces)
        digits = max((len(text) for text in texts if _NUMBER.fullmatch(text)), default=2)
        return min(self._word_size, self._text_box[0] / (digits * DIGIT_WIDTH * 1.04))

    @cached_property
    def _title(self) -> list[Stamp]:
        if not self._title_height:
            return []
        height, printed = self._title_height * 0.92, self._printed
        label = Label(printed.name, self._width - 4, height, height * 0.68, printed.language, BOLD)
        return [((2, 0), label._replace(colour=self._accent.ink))]

    @cached_property
    def _frame(self) -> list[Stamp]:
        grid, ink, left, top = self._grid, self._accent.ink, self._left, self._top
        width, height = self.square_width * grid.columns, self.square_height * grid.rows
        xs = [left + self.square_width * column for column in range(1, grid.columns)]
        ys = [top + self.square_height * row for row in range(1, grid.rows)]
        rules = [line((x, top), (x, top + height)) for x in xs]
        rules += [line((left, y), (left + width, y)) for y in ys]
        border = rounded_box(left, top, width, height, self._padding * 1.8)
        return [
            ((0, 0), Shape(sum(rules, ()), stroke=ink, thickness=self._border * 0.36)),
            ((0, 0), Shape(border, stroke=ink, thickness=self._border)),
            *self._heading(),
        ]

    def _heading(self) -> list[Stamp]:
        """Each letter on a ball above its column."""
        radius, ink = self._heading_height * 0.43, self._accent.ink
        ball = Shape(circle(radius, radius, radius), ink, self._border, fill=self._accent.tint)
        stamps: list[Stamp] = []
        for column, letter in enumerate(self._grid.heading):
            x = self._left + (column + 0.5) * self.square_width - radius
            place = (x, self._title_height + self._border / 2)
            label = Label(letter, 2 * radius, 2 * radius, radius * 1.3, weight=BOLD, colour=ink)
            stamps += [(place, ball), (place, label)]
        return stamps

    @cached_property
    def _free_square(self) -> list[Stamp]:
        """A tinted panel, with a star where the text leaves room for one."""
        place = x, y = self._text_places[len(self._text_places) // 2]
        (width, height), ink, inset = self._text_box, self._accent.ink, self._padding * 0.6
        text = self._printed.free_text.strip()
        panel = Shape(rounded_box(0, 0, width, height, self._padding), fill=self._accent.tint)
        size = max(8, min(width / 4.6, height / 3.8))
        label = Label(text, width - 2 * inset, height - 2 * inset, size, self._printed.language)
        label = label._replace(weight=BOLD, colour=ink)
        if rough_width(text) * size > label.width:
            return [(place, panel), ((x + inset, y + inset), label)]
        text_height = size * 1.4 if text else 0
        radius = min(width * 0.3, (height - text_height) * 0.42)
        top = (height - 1.85 * radius - text_height) / 2 + radius * 0.06
        emblem = Shape(star(width / 2, top + radius, radius), ink, self._border * 0.8, "#ffffff")
        caption = ((x + inset, y + top + 1.85 * radius), label._replace(height=text_height))
        return [(place, panel), (place, emblem), *([caption] if text else [])]
