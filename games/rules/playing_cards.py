"""The 52-card deck. Aces are low."""

from collections.abc import Iterable
from enum import StrEnum
from random import Random
from typing import NamedTuple

_RANK_CODES = "A23456789TJQK"
_RANK_NAMES = {1: "ace", 11: "jack", 12: "queen", 13: "king"}


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"


class PlayingCard(NamedTuple):
    rank: int
    suit: Suit

    def __str__(self) -> str:
        return f"{self.rank_name} of {self.suit.name.lower()}"

    @property
    def rank_name(self) -> str:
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
