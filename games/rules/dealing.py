"""Deals the cards of any game, all different from each other and from earlier ones."""

from collections.abc import Iterable, Sequence
from functools import cache
from random import Random

from games.rules.cards import Game, Grid, Square, Squares
from games.rules.quotas import Group, Recipe, recipe_for
from games.rules.selections import Selection, select_items, shuffled
from games.rules.tickets import next_ticket
from games.rules.wordlists import Pool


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
    if grid.spec.has_tickets:
        while len(cards) < len(earlier) + count:
            if (ticket := next_ticket(cards, rng, grid.spec)) not in seen:
                seen.add(ticket)
                cards.append(ticket)
        return cards[len(earlier) :]

    recipe = _ball_recipe(grid.game) if pool is None else recipe_for(pool, grid)
    held = [frozenset([item for item in card if item is not None]) for card in earlier]
    for selection in select_items(recipe, count, rng, held):
        # This ends: even one selection of eight has more orders than a set and a room have cards.
        while (card := _arrange(selection, grid, rng)) in seen:
            pass
        seen.add(card)
        cards.append(card)
    return cards[len(earlier) :]


@cache
def _ball_recipe(game: Game) -> Recipe:
    """Each column of a card takes its own balls."""
    grid = Grid.of(game)
    shares = [grid.rows] * grid.columns
    shares[grid.columns // 2] -= grid.free_centre
    columns = zip(grid.spec.columns, shares, strict=True)
    return Recipe(tuple(Group(tuple(balls), n, n) for balls, n in columns), sum(shares))


def _arrange(selection: Selection, grid: Grid, rng: Random) -> Squares:
    # Sorted first, because a set's order differs between processes and a seed must not.
    items = shuffled(sorted(selection), rng)
    if column_of := grid.spec.column_of:
        items.sort(key=column_of.__getitem__)
    squares: list[Square] = [*items]
    if grid.free_position is not None:
        squares.insert(grid.free_position, None)
    if column_of:
        return tuple(square for row in range(grid.rows) for square in squares[row :: grid.rows])
    return tuple(squares)
