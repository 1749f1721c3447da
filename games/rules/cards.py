"""What a card is: its game, its grid and its squares."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Self, TypeVar

from games.rules.errors import RefusalError
from games.rules.wordlists import Pool

_T = TypeVar("_T")

# What can be called: an entry's text or a ball's number.
Item = str | int
# A card's squares, row by row. None is the free centre, or a blank on a 90-ball ticket.
Square = Item | None
Squares = tuple[Square, ...]

WORD_SIZES = (3, 4, 5)
LETTERS = "BINGO"
COLUMNS_75 = tuple(range(first, first + 15) for first in range(1, 76, 15))
COLUMNS_90 = (range(1, 10), *(range(n, n + 10) for n in range(10, 80, 10)), range(80, 91))
TICKETS_IN_STRIP = 6
NUMBERS_IN_TICKET_ROW = 5


class Game(StrEnum):
    WORDS = "words"
    BALL_75 = "75"
    BALL_90 = "90"

    @property
    def label(self) -> str:
        return "Words" if self is Game.WORDS else f"{self}-ball"


@dataclass(frozen=True, slots=True)
class Grid:
    game: Game
    rows: int
    columns: int
    free_centre: bool

    @classmethod
    def of(cls, game: Game, size: int = 5, free_centre: bool = True) -> Self:
        """The grid of a game. Only word cards have a choice, and only odd sizes a centre."""
        if game == Game.BALL_75:
            return cls(Game.BALL_75, 5, 5, free_centre=True)
        if game == Game.BALL_90:
            return cls(Game.BALL_90, 3, 9, free_centre=False)
        if size not in WORD_SIZES:
            raise RefusalError(f"A word card is 3×3, 4×4 or 5×5, not {size}×{size}.")
        return cls(Game.WORDS, size, size, free_centre and size % 2 == 1)

    def __str__(self) -> str:
        return f"{self.rows}×{self.columns}"

    @property
    def free_position(self) -> int | None:
        return self.rows * self.columns // 2 if self.free_centre else None

    @property
    def items_per_card(self) -> int:
        if self.game is Game.BALL_90:
            return self.rows * NUMBERS_IN_TICKET_ROW
        return self.rows * self.columns - self.free_centre

    @property
    def heading(self) -> str:
        """A letter for each column, where the game has them."""
        return LETTERS if self.game is Game.BALL_75 else ""

    def split_rows(self, squares: Sequence[_T]) -> list[Sequence[_T]]:
        return [squares[n : n + self.columns] for n in range(0, len(squares), self.columns)]


def callable_items(game: Game, pool: Pool | None) -> tuple[Item, ...]:
    """Everything that the caller can call, in the list's or the numbers' order."""
    if pool is not None:
        return tuple(entry.text for entry in pool.entries)
    return tuple(range(1, int(game) + 1))


def ball_column(game: Game, number: int) -> int:
    """The column that a ball belongs to, counted from 0."""
    columns = COLUMNS_75 if game == Game.BALL_75 else COLUMNS_90
    return next(index for index, numbers in enumerate(columns) if number in numbers)


def call_name(game: Game, item: Item) -> str:
    """An item as the caller says it: "B 7", "88" or the entry."""
    if game == Game.BALL_75:
        return f"{LETTERS[ball_column(game, int(item))]} {item}"
    return str(item)
