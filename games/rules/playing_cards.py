"""The 52-card deck. Aces are low."""

from collections.abc import Iterable
from enum import StrEnum
from random import Random
from typing import NamedTuple

from games.language import gettext as _
from games.language import gettext_noop

_RANK_CODES = "A23456789TJQK"
_RANK_NAMES = {1: "ace", 11: "jack", 12: "queen", 13: "king"}


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"


_NAMES = {
    Suit.CLUBS: gettext_noop("%(rank)s of clubs"),
    Suit.DIAMONDS: gettext_noop("%(rank)s of diamonds"),
    Suit.HEARTS: gettext_noop("%(rank)s of hearts"),
    Suit.SPADES: gettext_noop("%(rank)s of spades"),
}


class PlayingCard(NamedTuple):
    rank: int
    suit: Suit

    def __str__(self) -> str:
        ranks = {1: _("ace"), 11: _("jack"), 12: _("queen"), 13: _("king")}
        return _(_NAMES[self.suit], rank=ranks.get(self.rank, self.rank))

    @property
    def rank_name(self) -> str:
        """Names a court card's drawing, so it is the same in every language."""
        return _RANK_NAMES.get(self.rank, str(self.rank))

    @property
    def code(self) -> str:
        """Two characters, such as "AS" for the ace of spades and "TH" for the 10 of hearts."""
        return _RANK_CODES[self.rank - 1] + self.suit


Deck = tuple[PlayingCard, ...]

FULL_DECK: Deck = tuple(PlayingCard(rank, suit) for suit in Suit for rank in range(1, 14))
_BY_CODE = {card.code: card for card in FULL_DECK}


def shuffled_deck(rng: Random) -> Deck:
    return tuple(rng.sample(FULL_DECK, len(FULL_DECK)))


def write_cards(cards: Iterable[PlayingCard]) -> str:
    return " ".join(card.code for card in cards)


def read_cards(codes: str) -> Deck:
    return tuple(_BY_CODE[code] for code in codes.split())
