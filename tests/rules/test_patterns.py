from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules.cards import Game, Grid
from games.rules.dealing import deal
from games.rules.errors import RefusalError
from games.rules.patterns import Win, built_in_patterns, call_numbers, pattern_for

GRID = Grid.of(Game.WORDS, 3)
CARD = ("a", "b", "c", "d", None, "f", "g", "h", "i")


@pytest.mark.parametrize(
    ("key", "calls", "win"),
    [
        ("line", "bcg", Win(3, frozenset({2, 4, 6}))),
        ("line", "abf", None),
        ("two-lines", "aibh", Win(4, frozenset({0, 1, 4, 7, 8}))),
        ("corners", "acbgi", Win(5, frozenset({0, 2, 6, 8}))),
        ("x", "acgi", Win(4, frozenset({0, 2, 4, 6, 8}))),
        ("frame", "abcdfgh", None),
        ("full", "abcdfghi", Win(8, frozenset(range(9)))),
        ("drawn:2,5,9", "ixb", Win(3, frozenset({1, 4, 8}))),
    ],
)
def test_known_wins(key, calls, win):
    assert pattern_for(GRID, key).first_win(CARD, call_numbers(calls)) == win


@pytest.mark.parametrize("key", ["drawn:", "drawn:5", "drawn:10", "drawn:x", "zigzag"])
def test_an_empty_or_unknown_pattern_is_refused(key):
    with pytest.raises(RefusalError):
        pattern_for(GRID, key)


@given(st.sampled_from([Game.BALL_75, Game.BALL_90]), st.integers(0, 75), st.integers(0, 999))
def test_a_card_wins_exactly_when_it_gets_what_it_lacks(game, calls_made, seed):
    rng = Random(seed)
    [card] = deal(Grid.of(game), None, 1, rng)
    calls = rng.sample(range(1, int(game) + 1), calls_made)
    for pattern in built_in_patterns(Grid.of(game)):
        lacking = pattern.lacking(card, set(calls))
        assert pattern.first_win(card, call_numbers([*calls, *lacking]))
        if lacking:
            assert not pattern.first_win(card, call_numbers([*calls, *lacking[1:]]))
