"""A programme's books: a page for each game, headed and framed in that game's colour."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from games.language import gettext as _
from games.language import speaking
from games.printing.cards import CardLayout
from games.printing.jobs import PrintJob
from games.printing.marks import BLACK, BOLD, Document, Group, Label, Shape, Stamp, rounded_box
from games.printing.options import MARGIN, MM
from games.rules._programme import Colour, Programme
from games.rules.cards import Squares

_BAND = 17 * MM
_PRIZES = 9 * MM
# It lies in the margin, as near the edge as printers reach, so that it shows in a closed book.
_FRAME, _FRAME_AT = 3 * MM, 6.5 * MM
_TYPE = 22


@dataclass(frozen=True, kw_only=True)
class BookletJob(PrintJob):
    programme: Programme
    books: range
    games: range
    # Game after game, and in black, for coloured paper. Otherwise book after book.
    in_stacks: bool = False

    @property
    def pages(self) -> list[tuple[int, int]]:
        """The book and the game of each."""
        if self.in_stacks:
            return [(book, game) for game in self.games for book in self.books]
        return [(book, game) for book in self.books for game in self.games]

    def document(self, cards: Mapping[int, Squares]) -> Document:
        with speaking(self.language):
            # The page's head has the title.
            printed = replace(self.printed, title="")
            layout = CardLayout(printed, self.options, above=_BAND + _PRIZES)
            heads = {game: _Head(self, game) for game in self.games}
            pages = [
                [heads[game].on(book), *layout.page(self.programme.cards_on(book, game), cards)]
                for book, game in self.pages
            ]
            return Document(self.printed.name, self.options.page_size, pages)


class _Head:
    """What is the same on one game's page in every book, and the book's number."""

    def __init__(self, job: BookletJob, number: int) -> None:
        self._job, self._game = job, job.programme.game(number)
        self._width = job.options.page_size[0] - 2 * MARGIN
        colour = Colour.WHITE if job.in_stacks else self._game.colour
        self._ink = colour.ink
        self._fixed = [*self._ground(colour), *self._names(number), *self._prizes()]

    def on(self, book: int) -> Group:
        third = self._width * 0.3
        label = self._label(_("Book %(number)s", number=str(book)), third)._replace(align="right")
        corner = MARGIN + self._width - 2 * MM - third, MARGIN
        return Group("", (0, 0), [*self._fixed, (corner, label)])

    def _ground(self, colour: Colour) -> list[Stamp]:
        if colour is Colour.WHITE:
            rule = rounded_box(MARGIN, MARGIN - MM, self._width, _BAND, 2 * MM)
            return [((0, 0), Shape(rule, BLACK, 1.2))]
        across, down = (length - 2 * _FRAME_AT for length in self._job.options.page_size)
        frame = rounded_box(_FRAME_AT, _FRAME_AT, across, down, MM)
        band = rounded_box(_FRAME_AT, _FRAME_AT, across, MARGIN - _FRAME_AT + _BAND - MM, 0)
        return [
            ((0, 0), Shape(frame, colour.fill, _FRAME)),
            ((0, 0), Shape(band, fill=colour.fill)),
        ]

    def _names(self, number: int) -> list[Stamp]:
        printed, left, third = self._job.printed, MARGIN + 2 * MM, self._width * 0.3
        game = self._label(_("Game %(number)s", number=str(number)), third)
        colour = self._label(self._game.colour.page, self._width - 2 * third - 4 * MM)
        stamps: list[Stamp] = [
            ((left, MARGIN), game),
            ((left + third, MARGIN), colour._replace(align="center")),
        ]
        half = self._width / 2 - 2 * MM
        name, title = (
            printed.words(text, (half, 5.5 * MM), 12)._replace(colour=self._ink, align="left")
            for text in (self._game.name, printed.title)
        )
        for x, label in ((left, name), (left + half, title._replace(align="right"))):
            stamps += [((x, MARGIN + 10 * MM), label)] if label.text else []
        return stamps

    def _prizes(self) -> list[Stamp]:
        printed = self._job.printed
        prizes = self._game.patterns_and_prizes(printed.grid)
        width = self._width / len(prizes)
        stamps: list[Stamp] = []
        for place, text in enumerate(prizes):
            label = printed.words(text, (width - 3 * MM, _PRIZES - MM), 12, BOLD)
            stamps.append(((MARGIN + place * width + 1.5 * MM, MARGIN + _BAND), label))
        return stamps

    def _label(self, text: str, width: float) -> Label:
        return Label(text, width, _TYPE * 1.35, _TYPE, weight=BOLD, align="left", colour=self._ink)
