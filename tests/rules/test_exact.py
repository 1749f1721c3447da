from fractions import Fraction
from itertools import combinations
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules.cards import Game, Grid
from games.rules.errors import RefusalError
from games.rules.exact import exact_odds
from games.rules.odds import Question
from games.rules.patterns import built_in_patterns, drawn_key, pattern_for

GRID_75 = Grid.of(Game.BALL_75)


def odds_of(grid, key, cards, items=75):
    return exact_odds(Question(grid, pattern_for(grid, key), cards, items))


@pytest.mark.parametrize(
    ("cards", "key", "mean", "median"),
    [
        (1, "line", 41.3686, 42),
        (5, "line", 29.5742, 30),
        (30, "line", 20.47, 21),
        (100, "line", 16.1519, 16),
        (1000, "line", 10.8201, 11),
        (100, "corners", 25.214, 25),
        (100, "full", 63.4262, 64),
    ],
)
def test_known_lengths_of_75_ball_games(cards, key, mean, median):
    odds = odds_of(GRID_75, key, cards)
    assert (round(odds.mean_calls, 4), odds.median_calls) == (mean, median)


@pytest.mark.parametrize(("cards", "tie"), [(5, 0.061), (30, 0.114), (100, 0.162)])
def test_75_ball_ties_agree_with_an_independent_simulation(cards, tie):
    assert odds_of(GRID_75, "line", cards).tie_chance == pytest.approx(tie, abs=0.002)


def test_one_card_matches_the_published_table():
    # Wizard of Odds, "Probability in Bingo II": the chance of a line on exactly this call.
    table = {4: 0.00000329, 5: 0.00001363, 6: 0.00003523, 10: 0.00033478, 18: 0.00330168}
    by_call = odds_of(GRID_75, "line", 1).by_call
    assert {call: round(by_call[call - 1] - by_call[call - 2], 8) for call in table} == table


@pytest.mark.parametrize(
    ("words", "size", "cards", "figures"),
    [
        (24, 5, 30, (7.794, 8, 0.2792)),
        (40, 5, 30, (11.6861, 12, 0.1716)),
        (75, 5, 30, (20.3018, 20, 0.0927)),
        (30, 4, 25, (8.5845, 9, 0.2213)),
    ],
)
def test_known_word_games(words, size, cards, figures):
    odds = odds_of(Grid.of(Game.WORDS, size), "line", cards, words)
    assert (round(odds.mean_calls, 4), odds.median_calls, round(odds.tie_chance, 4)) == figures


@given(st.data(), st.booleans(), st.integers(9, 14))
def test_a_small_card_agrees_with_counting_every_case(data, free, words):
    grid = Grid.of(Game.WORDS, 3, free)
    drawn = st.sets(st.integers(0, 8), min_size=2).map(drawn_key)
    key = data.draw(st.sampled_from([p.key for p in built_in_patterns(grid)]) | drawn)
    squares = set(range(9)) - {grid.free_position}
    winning = [
        len(marked)
        for count in range(len(squares) + 1)
        for marked in combinations(squares, count)
        if any(shape <= {*marked, grid.free_position} for shape in pattern_for(grid, key).shapes)
    ]
    counted = [
        Fraction(sum(comb(words - len(squares), k - n) for n in winning if n <= k), comb(words, k))
        for k in range(1, words + 1)
    ]
    assert odds_of(grid, key, 1, words).by_call == pytest.approx(counted, abs=1e-12)


@given(st.data(), st.sampled_from([3, 4, 5]), st.integers(25, 5_000), st.integers(1, 9_999))
def test_chances_rise_to_certainty_and_more_cards_never_take_longer(data, size, words, cards):
    grid = Grid.of(Game.WORDS, size)
    key = data.draw(st.sampled_from(built_in_patterns(grid))).key
    odds = odds_of(grid, key, cards, words)
    assert list(odds.by_call) == sorted(odds.by_call)
    assert (len(odds.by_call), odds.by_call[0], odds.by_call[-1]) == (words, 0, 1)
    assert 0 <= odds.tie_chance <= 1
    assert odds_of(grid, key, cards + 1, words).mean_calls <= odds.mean_calls + 1e-9


def test_cards_that_hold_the_whole_list_fill_together():
    odds = odds_of(Grid.of(Game.WORDS), "full", 30, 24)
    assert (odds.mean_calls, odds.usual_range, odds.tie_chance) == (24, (24, 24), 1)


def test_the_range_and_median_count_a_chance_that_is_reached_exactly():
    odds = odds_of(Grid.of(Game.WORDS), "drawn:1", 1, 100)
    assert (odds.usual_range, odds.median_calls, odds.tie_chance) == ((5, 95), 50, 0)


@pytest.mark.parametrize(
    ("cards", "words", "message"),
    [
        (30, 20, "needs 24 words and this list has 20. Add 4"),
        (30, 5_001, "at most 5,000 words"),
        (0, 40, "at least 1 card"),
        (10_001, 40, "at most 10,000 cards"),
    ],
)
def test_impossible_questions_are_refused(cards, words, message):
    with pytest.raises(RefusalError, match=message):
        odds_of(Grid.of(Game.WORDS), "line", cards, words)
