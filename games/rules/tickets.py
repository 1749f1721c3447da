"""90-ball tickets. Each run of six is a strip that holds 1 to 90 exactly once."""

from collections.abc import Sequence
from random import Random

from games.rules.cards import COLUMNS_90, NUMBERS_IN_TICKET_ROW, TICKETS_IN_STRIP, Square, Squares

_ROWS = 3


def next_ticket(earlier: Sequence[Squares], rng: Random) -> Squares:
    """A ticket that goes on with the last strip, or starts a new one."""
    strip = earlier[len(earlier) - len(earlier) % TICKETS_IN_STRIP :]
    used = {number for ticket in strip for number in ticket}
    unused = [[number for number in column if number not in used] for column in COLUMNS_90]
    heights = _column_heights([len(column) for column in unused], len(strip), rng)
    squares: list[Square] = [None] * (_ROWS * len(COLUMNS_90))
    for column, rows in enumerate(_rows_of_columns(heights, rng)):
        numbers = sorted(rng.sample(unused[column], len(rows)))
        for row, number in zip(sorted(rows), numbers, strict=True):
            squares[row * len(COLUMNS_90) + column] = number
    return tuple(squares)


def _column_heights(unused: list[int], tickets_before: int, rng: Random) -> list[int]:
    """How many numbers each column takes, leaving every later ticket one to three of them."""
    later = TICKETS_IN_STRIP - tickets_before - 1
    heights = [max(1, count - _ROWS * later) for count in unused]
    while sum(heights) < _ROWS * NUMBERS_IN_TICKET_ROW:
        spare = [
            (count - later - height) * (_ROWS - height)
            for count, height in zip(unused, heights, strict=True)
        ]
        heights[rng.choices(range(len(heights)), spare)[0]] += 1
    return heights


def _rows_of_columns(heights: list[int], rng: Random) -> list[list[int]]:
    """Five numbers to a row. Tall columns go first, so the single numbers fill what is left."""
    tallest_first = sorted(range(len(heights)), key=lambda c: (-heights[c], rng.random()))
    while True:
        room = [NUMBERS_IN_TICKET_ROW] * _ROWS
        placed: list[list[int]] = [[] for _ in heights]
        for column in tallest_first:
            open_rows = [row for row in range(_ROWS) if room[row]]
            if len(open_rows) < heights[column]:
                break
            placed[column] = rng.sample(open_rows, heights[column])
            for row in placed[column]:
                room[row] -= 1
        else:
            return placed
