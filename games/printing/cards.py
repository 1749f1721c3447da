"""Lays cards out on pages."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from games.language import gettext as _
from games.printing._credit import Credit
from games.printing.design import CardDesign, PrintedSet
from games.printing.marks import Document, Group, Page, Point, cut_lines, line
from games.printing.options import MARGIN, MM, Orientation, PrintOptions
from games.rules.cards import Squares

# Cards across a page, by cards on it.
_ACROSS = {
    Orientation.LANDSCAPE: {1: 1, 2: 2, 4: 2, 6: 3},
    Orientation.PORTRAIT: {1: 1, 2: 1, 4: 2, 6: 2},
}
_TICKETS_ACROSS = {
    Orientation.LANDSCAPE: {1: 1, 2: 1, 4: 2, 6: 2},
    Orientation.PORTRAIT: {1: 1, 2: 1, 4: 1, 6: 1},
}


class CardLayout:
    """The page cut into equal slots, with a gutter between them for the scissors."""

    def __init__(self, printed: PrintedSet, options: PrintOptions, *, above: float = 0) -> None:
        """`above` is kept clear at the top of the page."""
        self._printed = printed
        self._options = options
        self._card_name = _("Card %(number)s")
        tickets = printed.grid.spec.has_tickets
        across = (_TICKETS_ACROSS if tickets else _ACROSS)[options.orientation][options.per_page]
        down = options.per_page // across
        gutter = (5 if down > 3 else 8 if options.per_page > 2 else 12) * MM
        right, bottom = (length - MARGIN for length in options.page_size)
        self._credit = Credit(printed, options.page_size, of_cards=True)
        bottom -= self._credit.height
        head = MARGIN + above
        step_x, step_y = (right - MARGIN + gutter) / across, (bottom - head + gutter) / down
        self.design = CardDesign(
            printed,
            step_x - gutter,
            step_y - gutter,
            name_line=options.name_line,
            accent=options.accent,
        )
        left = MARGIN + self.design.inset[0]
        top = head + self.design.inset[1] + (step_y - gutter - self.design.height) / 2
        self.slots: list[Point] = [
            (left + column * step_x, top + row * step_y)
            for row in range(down)
            for column in range(across)
        ]
        xs = [MARGIN + column * step_x - gutter / 2 for column in range(1, across)]
        ys = [head + row * step_y - gutter / 2 for row in range(1, down)]
        cuts = [line((x, head), (x, bottom)) for x in xs]
        cuts += [line((MARGIN, y), (right, y)) for y in ys]
        self._cuts = [Group("", (0, 0), [((0, 0), cut_lines(sum(cuts, ())))])] if cuts else []

    def paginate(self, numbers: range) -> list[list[int]]:
        """The cards of each page. A page that is as long as a strip never mixes two."""
        per_page = self._options.per_page
        in_strips = per_page == self._printed.grid.spec.tickets_in_strip
        first = 1 if in_strips else numbers.start
        return [list(page) for _, page in groupby(numbers, lambda n: (n - first) // per_page)]

    def document(self, cards: Mapping[int, Squares]) -> Document:
        """Consecutive cards, by their numbers."""
        numbers = range(min(cards), max(cards) + 1)
        pages = [self.page(page, cards) for page in self.paginate(numbers)]
        return Document(self._printed.name, self._options.page_size, pages)

    def page(self, numbers: Iterable[int], cards: Mapping[int, Squares]) -> Page:
        groups = [
            Group(
                self._card_name % {"number": number},
                slot,
                self.design.stamps(number, cards[number]),
            )
            for number, slot in zip(numbers, self.slots, strict=False)
        ]
        return self._cuts + groups + self._credit.groups
