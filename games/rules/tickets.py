"""Tickets, as in 90-ball. They come in strips, each of which holds every ball exactly once."""

from collections.abc import Sequence
from random import Random

from games.rules.cards import Game, GameSpec, Square, Squares


def next_ticket(
    earlier: Sequence[Squares], rng: Random, spec: GameSpec = Game.BALL_90.spec
) -> Squares:
    """A ticket that goes on with the last strip, or starts a new one."""
    strip = earlier[len(earlier) - len(earlier) % spec.tickets_in_strip :]
    used = {number for ticket in strip for number in ticket}
    unused = [[number for number in column if number not in used] for column in spec.columns]
    heights = _column_heights([len(column) for column in unused], len(strip), rng, spec)
    squares: list[Square] = [None] * (spec.rows * len(spec.columns))
    for column, rows in enumerate(_rows_of_columns(heights, rng, spec)):
        numbers = sorted(rng.sample(unused[column], len(rows)))
        for row, number in zip(sorted(rows), numbers, strict=True):
            squares[row * len(spec.columns) + column] = number
    return tuple(squares)


def _column_heights(
    unused: list[int], tickets_before: int, rng: Random, spec: GameSpec
) -> list[int]:
    """How many numbers each column takes, leaving each later ticket some but not too many."""
    later = spec.tickets_in_strip - tickets_before - 1
    heights = [max(1, count - spec.rows * later) for count in unused]
    while sum(heights) < spec.rows * spec.numbers_in_ticket_row:
        spare = [
            (count - later - height) * (spec.rows - height)
            for count, height in zip(unused, heights, strict=True)
        ]
        heights[rng.choices(range(len(heights)), spare)[0]] += 1
    return heights


def _rows_of_columns(heights: list[int], rng: Random, spec: GameSpec) -> list[list[int]]:
    """Rows hold equally many. Tall columns go first, so single numbers fill what is left."""
    tallest_first = sorted(range(len(heights)), key=lambda c: (-heights[c], rng.random()))
    while True:
        room = [spec.numbers_in_ticket_row] * spec.rows
        placed: list[list[int]] = [[] for _ in heights]
        for column in tallest_first:
            open_rows = [row for row in range(spec.rows) if room[row]]
            if len(open_rows) < heights[column]:
                break
            placed[column] = rng.sample(open_rows, heights[column])
            for row in placed[column]:
                room[row] -= 1
        else:
            return placed
