"""One thing to print, as a value that can be handed to another process."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from games.language import current_language, pgettext, speaking
from games.printing.caller import slips, tick_list
from games.printing.cards import CardLayout
from games.printing.design import PrintedSet
from games.printing.marks import Document
from games.printing.options import PrintOptions
from games.rules.cards import Squares

# Either takes about half a second.
_MANY_CARDS = 1_000
MUCH_TEXT = 10_000


class Kind(StrEnum):
    CARDS = "cards"
    CALLER = "caller"
    SLIPS = "slips"

    @property
    def label(self) -> str:
        return {
            Kind.CARDS: pgettext("in a file's name", "cards"),
            Kind.CALLER: pgettext("in a file's name", "caller"),
            Kind.SLIPS: pgettext("in a file's name", "slips"),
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
            if self.kind is Kind.CARDS:
                return CardLayout(self.printed, self.options).document(cards)
            return (tick_list if self.kind is Kind.CALLER else slips)(self.printed, self.options)

    @property
    def is_large(self) -> bool:
        return len(self.numbers) > _MANY_CARDS or self.characters > MUCH_TEXT

    @property
    def characters(self) -> float:
        """About how much text there is to typeset."""
        if self.printed.pool is None:
            return 0
        entries = self.printed.pool.entries
        in_squares = sum(len(entry.text) for entry in entries)
        if self.kind is not Kind.CARDS:
            return in_squares + sum(len(entry.clue) for entry in entries)
        squares = len(self.numbers) * self.printed.grid.items_per_card
        return in_squares * min(1, squares / len(entries))
