"""The rules of a live room that need no database: phones' cards, and a draw without ties."""

from collections.abc import Collection, Sequence
from random import Random

from games.rules.cards import Grid, Item, Squares
from games.rules.dealing import deal
from games.rules.patterns import Pattern, call_numbers
from games.rules.wordlists import Pool

# A search stops at whichever comes first, so that the hall never waits long for a call.
_MOST_SHUFFLES = 400
_MOST_SHAPES_JUDGED = 600_000


def deal_phone_cards(
    grid: Grid,
    pool: Pool | None,
    count: int,
    rng: Random,
    *,
    paper: Sequence[Squares],
    phones: Sequence[Squares],
) -> list[Squares]:
    """More cards for phones, unlike every paper card and every earlier phone's."""
    # Tickets start strips of their own: the rest of a paper strip may yet be printed.
    earlier = phones if grid.spec.has_tickets else [*paper, *phones]
    return deal(grid, pool, count, rng, earlier, reserved=paper)


def unusable_balls(grid: Grid, pattern: Pattern) -> set[Item]:
    """The balls of the columns in which a pattern has no square to fill."""
    positions = frozenset().union(*pattern.shapes) - {grid.free_position}
    used = {position % grid.columns for position in positions}
    return {ball for ball, column in grid.spec.column_of.items() if column not in used}


def order_without_tie(
    cards: Collection[Squares],
    pattern: Pattern,
    calls: Sequence[Item],
    to_come: Sequence[Item],
    rng: Random,
) -> list[Item] | None:
    """An order of what is to come in which one card wins alone, or None if none is found.

    Whole orders are tried and thrown away, so no card is ever chosen to be the winner.
    """
    order = list(to_come)
    cost = len(cards) * len(pattern.shapes) + len(order)
    for _ in range(max(2, min(_MOST_SHUFFLES, _MOST_SHAPES_JUDGED // max(cost, 1)))):
        numbers = call_numbers([*calls, *order])
        wins = [win.call for card in cards if (win := pattern.first_win(card, numbers))]
        if not wins or wins.count(min(wins)) == 1:
            return order
        rng.shuffle(order)
    return None
