"""Deals the cards of any game, all different from each other and from earlier ones."""

from collections.abc import Iterable, Sequence
from random import Random

from games.rules.cards import COLUMNS_75, Game, Grid, Square, Squares
from games.rules.quotas import Group, Recipe, recipe_for
from games.rules.selections import Selection, select_items, shuffled
from games.rules.tickets import next_ticket
from games.rules.wordlists import Pool

_RECIPE_75 = Recipe(
    tuple(
        Group(tuple(column), share, share)
        for column, share in zip(COLUMNS_75, (5, 5, 4, 5, 5), strict=True)
    ),
    squares=24,
)


def deal(
    grid: Grid,
    pool: Pool | None,
    count: int,
    rng: Random,
    earlier: Sequence[Squares] = (),
    *,
    reserved: Iterable[Squares] = (),
) -> list[Squares]:
    """The `count` cards after `earlier`, none of them `reserved`. Only words have a pool."""
    cards = list(earlier)
    seen = {*earlier, *reserved}
    if grid.game is Game.BALL_90:
        while len(cards) < len(earlier) + count:
            if (ticket := next_ticket(cards, rng)) not in seen:
                seen.add(ticket)
                cards.append(ticket)
        return cards[len(earlier) :]

    recipe = _RECIPE_75 if pool is None else recipe_for(pool, grid)
    held = [frozenset([item for item in card if item is not None]) for card in earlier]
    for selection in select_items(recipe, count, rng, held):
        # This ends: even one selection of eight has more orders than a set and a room have cards.
        while (card := _arrange(selection, grid, rng)) in seen:
            pass
        seen.add(card)
        cards.append(card)
    return cards[len(earlier) :]


def _arrange(selection: Selection, grid: Grid, rng: Random) -> Squares:
    # Sorted first, because a set's order differs between processes and a seed must not.
    items = shuffled(sorted(selection), rng)
    if grid.game is Game.BALL_75:
        items.sort(key=lambda number: (int(number) - 1) // len(COLUMNS_75[0]))
    squares: list[Square] = [*items]
    if grid.free_position is not None:
        squares.insert(grid.free_position, None)
    if grid.game is Game.BALL_75:
        return tuple(square for row in range(grid.rows) for square in squares[row :: grid.rows])
    return tuple(squares)
