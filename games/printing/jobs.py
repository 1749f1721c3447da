"""One thing to print, as a value that can be handed to another process."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from games.language import current_language, pgettext, speaking
from games.printing._calling_cards import calling_cards
from games.printing.caller import slips, tick_list
from games.printing.cards import CardLayout
from games.printing.design import PrintedSet
from games.printing.marks import Document
from games.printing.options import PrintOptions
from games.rules.cards import Squares
from games.rules.pictures import Size, photo_key

# Each takes about half a second.
_MANY_CARDS = 1_000
MUCH_TEXT = 10_000
_MANY_PICTURES = 250
# In pixels, all of which outline ink has to work through.
_MUCH_PHOTO = 40_000_000


class Kind(StrEnum):
    CARDS = "cards"
    CALLER = "caller"
    SLIPS = "slips"
    CALLING_CARDS = "calling-cards"
    LARGE_CALLING_CARDS = "large-calling-cards"

    @property
    def label(self) -> str:
        return {
            Kind.CARDS: pgettext("in a file's name", "cards"),
            Kind.CALLER: pgettext("in a file's name", "caller"),
            Kind.SLIPS: pgettext("in a file's name", "slips"),
            Kind.CALLING_CARDS: pgettext("in a file's name", "calling cards"),
            Kind.LARGE_CALLING_CARDS: pgettext("in a file's name", "large calling cards"),
        }[self]


@dataclass(frozen=True)
class PrintJob:
    printed: PrintedSet
    options: PrintOptions
    kind: Kind = Kind.CARDS
    # The cards to print. None are needed for what the caller holds.
    numbers: range = range(0)
    # Of the site's own words on the paper. It is fixed here, as another process cannot ask.
    language: str = field(default_factory=current_language)

    def document(self, cards: Mapping[int, Squares]) -> Document:
        with speaking(self.language):
            match self.kind:
                case Kind.CARDS:
                    return CardLayout(self.printed, self.options).document(cards)
                case Kind.CALLER:
                    return tick_list(self.printed, self.options)
                case Kind.SLIPS:
                    return slips(self.printed, self.options)
            across = 2 if self.kind is Kind.CALLING_CARDS else 1
            return calling_cards(self.printed, self.options, across)

    @property
    def photo_keys(self) -> set[str]:
        return set(map(photo_key, self.printed.pictures)) - {""}

    @property
    def photo_size(self) -> Size:
        """The smallest copy that prints sharply."""
        sizes = {Kind.CALLER: Size.SMALL, Kind.LARGE_CALLING_CARDS: Size.LARGE}
        return sizes.get(self.kind, Size.MEDIUM)

    @property
    def is_large(self) -> bool:
        return (
            len(self.numbers) > _MANY_CARDS
            or self.characters > MUCH_TEXT
            or len(self.printed.pictures) > _MANY_PICTURES
            or len(self.photo_keys) * self.photo_size.pixels**2 > _MUCH_PHOTO
        )

    @property
    def characters(self) -> float:
        """About how much text there is to typeset."""
        named = self.printed.extras.names[self.numbers.start - 1 : self.numbers.stop - 1]
        in_names = sum(map(len, named))
        if self.printed.pool is None:
            return in_names
        entries = self.printed.pool.entries
        in_squares = sum(len(entry.text) for entry in entries)
        if self.kind is not Kind.CARDS:
            return in_squares + sum(len(entry.clue) for entry in entries)
        squares = len(self.numbers) * self.printed.grid.items_per_card
        return in_names + in_squares * min(1, squares / len(entries))
