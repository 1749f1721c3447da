"""One card on paper, put together from its header, frame, squares and footer."""

from games.printing import _frame, _header
from games.printing._footer import Footer
from games.printing._geometry import Geometry
from games.printing._printed import PrintedSet
from games.printing._squares import SquareDesign
from games.printing.marks import Label, Point, Stamp
from games.printing.options import Accent
from games.rules.cards import Item, Squares

__all__ = ["CardDesign", "PrintedSet"]


class CardDesign:
    """A set's card in a box of a given size."""

    def __init__(
        self, printed: PrintedSet, width: float, height: float, *, name_line: bool, accent: Accent
    ) -> None:
        self._printed = printed
        self._card = card = Geometry(printed, width, height, name_line=name_line)
        self.height = card.height
        self.square_width = card.square_width
        self.square_height = card.square_height
        self._title = _header.title(printed, card, accent)
        self._fixed = self._title + _frame.grid_lines(card, accent) + _header.heading(card, accent)
        self._squares = SquareDesign(printed, card, accent)
        self._footer = Footer(
            card.grid.spec, printed.code, (width, card.height), card.small_type, name_line, accent
        )

    def stamps(self, number: int, squares: Squares) -> list[Stamp]:
        return self._fixed + self._squares.stamps(squares) + self._footer.stamps(number)

    def square_corner(self, position: int) -> Point:
        return self._card.square_corner(position)

    def label(self, item: Item) -> Label:
        """An item's words. They are empty where its picture stands alone."""
        labels = _labels(self._squares.content(item))
        return labels[0] if labels else self._printed.words("", self._card.room, 10)

    def own_labels(self) -> list[Label]:
        """The title and the free square, which are the user's text as the entries are."""
        free_square = self._squares.free_square if self._card.grid.free_centre else []
        return _labels(self._title + free_square)


def _labels(stamps: list[Stamp]) -> list[Label]:
    return [mark for _, mark in stamps if isinstance(mark, Label)]
