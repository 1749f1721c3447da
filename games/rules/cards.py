"""What a card is: its game, its grid and its squares."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Self, TypeVar

from games.language import gettext as _
from games.language import gettext_noop, ngettext
from games.rules.errors import RefusalError
from games.rules.wordlists import Pool

_T = TypeVar("_T")

# What can be called: an entry's text or a ball's number.
Item = str | int
# A card's squares, row by row. None is the free centre, or a blank on a ticket.
Square = Item | None
Squares = tuple[Square, ...]

WORD_SIZES = (3, 4, 5)
LETTERS = "BINGO"
COLUMNS_75 = tuple(range(first, first + 15) for first in range(1, 76, 15))
COLUMNS_90 = (range(1, 10), *(range(n, n + 10) for n in range(10, 80, 10)), range(80, 91))
TICKETS_IN_STRIP = 6
NUMBERS_IN_TICKET_ROW = 5


class Game(StrEnum):
    """A kind of bingo. Ask its `spec` what it is like, and never compare it with a member."""

    WORDS = "words"
    BALL_75 = "75"
    BALL_90 = "90"

    @property
    def spec(self) -> "GameSpec":
        return _SPECS[self]

    @property
    def label(self) -> str:
        return _(self.spec.label)

    @property
    def about(self) -> str:
        return self.spec.about and _(self.spec.about)


@dataclass(frozen=True)
class _Nouns:
    numbered: str
    counted: Callable[[int], str]


_CARDS = _Nouns(
    gettext_noop("Card %(number)s"), lambda n: ngettext("%(count)s card", "%(count)s cards", n)
)
_TICKETS = _Nouns(
    gettext_noop("Ticket %(number)s"),
    lambda n: ngettext("%(count)s ticket", "%(count)s tickets", n),
)
_SQUARE_PATTERNS = {
    "line": gettext_noop("Any line"),
    "two-lines": gettext_noop("Two lines"),
    "corners": gettext_noop("Four corners"),
    "x": gettext_noop("X"),
    "frame": gettext_noop("Frame"),
    "full": gettext_noop("Full card"),
}
_TICKET_PATTERNS = {
    "line": gettext_noop("One line"),
    "two-lines": gettext_noop("Two lines"),
    "full": gettext_noop("Full house"),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class GameSpec:
    """All that differs between kinds of game. Its words go through `gettext` when shown."""

    label: str
    # What a set with no title is called.
    untitled: str
    about: str = ""
    nouns: _Nouns = _CARDS
    # The built-in patterns' labels, by key.
    patterns: Mapping[str, str]

    # The balls that each column draws from. A game without any is dealt from a list, on a grid
    # that its maker chooses.
    columns: tuple[range, ...] = ()
    letters: str = ""
    rows: int = 0
    free_centre: bool = False
    # A ticket has blanks, and only its rows are lines. A strip of them holds every ball once.
    tickets_in_strip: int = 0
    numbers_in_ticket_row: int = 0

    prints_upright: bool = False
    per_page: int = 2

    @property
    def has_balls(self) -> bool:
        return bool(self.columns)

    @property
    def has_tickets(self) -> bool:
        return bool(self.tickets_in_strip)

    @cached_property
    def column_of(self) -> Mapping[Item, int]:
        """Each ball's column, counted from 0."""
        return {ball: index for index, balls in enumerate(self.columns) for ball in balls}

    @cached_property
    def balls(self) -> tuple[Item, ...]:
        return tuple(self.column_of)


_SPECS = {
    Game.WORDS: GameSpec(
        label=gettext_noop("Words"), untitled=gettext_noop("Word bingo"), patterns=_SQUARE_PATTERNS
    ),
    Game.BALL_75: GameSpec(
        label=gettext_noop("75-ball"),
        untitled=gettext_noop("75-ball bingo"),
        about=gettext_noop("The American game: 5×5 cards under B-I-N-G-O, with a free centre."),
        patterns=_SQUARE_PATTERNS,
        columns=COLUMNS_75,
        letters=LETTERS,
        rows=5,
        free_centre=True,
    ),
    Game.BALL_90: GameSpec(
        label=gettext_noop("90-ball"),
        untitled=gettext_noop("90-ball bingo"),
        about=gettext_noop(
            "The British game: 3×9 tickets, in strips of six that hold every number once."
        ),
        nouns=_TICKETS,
        patterns=_TICKET_PATTERNS,
        columns=COLUMNS_90,
        rows=3,
        tickets_in_strip=TICKETS_IN_STRIP,
        numbers_in_ticket_row=NUMBERS_IN_TICKET_ROW,
        prints_upright=True,
        per_page=TICKETS_IN_STRIP,
    ),
}
BALL_GAMES = tuple(game for game in Game if game.spec.has_balls)


@dataclass(frozen=True, slots=True)
class Grid:
    game: Game
    rows: int
    columns: int
    free_centre: bool

    @classmethod
    def of(cls, game: Game, size: int = 5, free_centre: bool = True) -> Self:
        """The grid of a game. Only word cards have a choice, and only odd sizes a centre."""
        game = Game(game)
        if (spec := game.spec).has_balls:
            return cls(game, spec.rows, len(spec.columns), spec.free_centre)
        if size not in WORD_SIZES:
            raise RefusalError(
                _("A word card is 3×3, 4×4 or 5×5, not %(size)s×%(size)s.", size=str(size))
            )
        return cls(game, size, size, free_centre and size % 2 == 1)

    def __str__(self) -> str:
        return f"{self.rows}×{self.columns}"

    @property
    def spec(self) -> GameSpec:
        return _SPECS[self.game]

    @property
    def free_position(self) -> int | None:
        return self.rows * self.columns // 2 if self.free_centre else None

    @property
    def items_per_card(self) -> int:
        return self.rows * (self.spec.numbers_in_ticket_row or self.columns) - self.free_centre

    @property
    def heading(self) -> str:
        """A letter for each column, where the game has them."""
        return self.spec.letters

    def split_rows(self, squares: Sequence[_T]) -> list[Sequence[_T]]:
        return [squares[n : n + self.columns] for n in range(0, len(squares), self.columns)]


def callable_items(game: Game, pool: Pool | None) -> tuple[Item, ...]:
    """Everything that the caller can call, in the list's or the numbers' order."""
    return _SPECS[game].balls if pool is None else tuple(entry.text for entry in pool.entries)


def ball_column(game: Game, number: int) -> int:
    """The column that a ball belongs to, counted from 0."""
    return _SPECS[game].column_of[number]


def call_name(game: Game, item: Item) -> str:
    """An item as the caller says it: "B 7", "88" or the entry."""
    letters = _SPECS[game].letters
    return f"{letters[ball_column(game, int(item))]} {item}" if letters else str(item)
