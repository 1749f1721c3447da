"""What a maker adds to a card: a logo, a name, instructions, and a line to sign in each square."""

from games.language import pgettext
from games.printing._geometry import Geometry
from games.printing._printed import PrintedSet
from games.printing.fonts import room_for
from games.printing.marks import BOLD, GREY, Label, Picture, Shape, Stamp, line
from games.rules.cards import Squares


class OnCard:
    def __init__(self, printed: PrintedSet, card: Geometry) -> None:
        self._printed = printed
        self._extras = printed.extras
        self._card = card
        self.fixed = self._logo() + self._instructions()
        self._name_line = self._line_for_a_name() if self._extras.names else []
        (width, height), inset = card.whole_room, card.padding * 0.7
        y = height - card.padding * 0.4
        self._sign_line = Shape(line((inset, y), (width - inset, y)), GREY, 0.6, dash=1.2)

    def stamps(self, number: int, squares: Squares) -> list[Stamp]:
        name = self._extras.name_on(number)
        return self.fixed + (self.name(name) if name else self._name_line) + self._to_sign(squares)

    def name(self, name: str) -> list[Stamp]:
        x, y, width, height = self._card.bands.name
        label = self._printed.words(name, (width, height), height * 0.74, BOLD)
        return [((x, y), label._replace(whole_words=True))]

    def _line_for_a_name(self) -> list[Stamp]:
        x, y, width, height = self._card.bands.name
        text, size = pgettext("before a line to sign on", "Name"), self._card.small_type
        room, bottom = min(room_for(f"{text} ") * size, width / 3), y + height * 0.85
        label = Label(text, room, size * 1.3, size, align="left", colour=GREY)
        rule = Shape(line((x + room, bottom), (x + width, bottom)), GREY)
        return [((x, bottom - size * 1.05), label), ((0, 0), rule)]

    def _logo(self) -> list[Stamp]:
        x, y, width, height = self._card.bands.logo
        logo = self._extras.logo
        return [((x, y), Picture(logo, width, height, self._printed.ink))] if logo else []

    def _instructions(self) -> list[Stamp]:
        bands, text = self._card.bands, self._extras.instructions
        x, y, width, height = bands.instructions
        return [((x, y), self._printed.words(text, (width, height), bands.type))] if text else []

    def _to_sign(self, squares: Squares) -> list[Stamp]:
        card = self._card
        if not self._extras.sign_line:
            return []
        gaps = card.grid.spec.has_tickets
        corners = (
            card.room_corner(position)
            for position, square in enumerate(squares)
            if position != card.grid.free_position and not (gaps and square is None)
        )
        return [(corner, self._sign_line) for corner in corners]
