from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.cards import Game, Grid
from games.rules.odds import Question
from games.rules.patterns import pattern_for
from games.rules.planning import OPEN_GRIDS, fit_new_list, fit_patterns, forecast
from games.rules.wordlists import Quota
from tests.support.lists import plain_pool, pool_of


def ask(pool=None, cards=25, game=Game.WORDS):
    grid = Grid.of(game)
    items = len(pool.entries) if pool else int(game)
    return Question(grid, pattern_for(grid, "line"), cards, items, pool)


@pytest.mark.parametrize(
    ("question", "exact"),
    [
        (ask(game=Game.BALL_75), True),
        (ask(game=Game.BALL_90), False),
        (ask(plain_pool(40)), True),
        (ask(pool_of((Quota("a"), 20), (Quota("b"), 20))), True),
        (ask(pool_of((Quota("a", 15), 20), (Quota("b"), 20))), False),
        (ask(pool_of((Quota("a", 0, 20), 20), (Quota("b"), 20))), False),
    ],
)
def test_a_forecast_is_exact_where_cards_are_uniform_and_always_the_same(question, exact):
    odds = forecast(question)
    assert (odds.sampling is None) == exact
    assert forecast(question) == odds


def test_a_big_game_is_played_fewer_times_and_still_answers_to_within_half_a_call():
    small, big = (forecast(ask(cards=cards, game=Game.BALL_90)) for cards in (6, 2_000))
    assert big.sampling.games < small.sampling.games
    assert big.sampling.mean_margin < 0.5
    assert big.mean_calls < small.mean_calls


def test_a_list_that_is_slow_to_deal_gets_an_answer_within_its_stated_margin():
    # Equal categories favour no entry, so a lone card has the exact odds of a plain list.
    pool = pool_of(*[(Quota(f"category {n}", 0, 3), 50) for n in range(100)])
    played, exact = (forecast(ask(each, cards=1)) for each in (pool, plain_pool(5_000)))
    assert abs(played.mean_calls - exact.mean_calls) < 2 * played.sampling.mean_margin
    assert played.sampling.mean_margin < exact.mean_calls / 50


def test_ten_minutes_for_a_class():
    plans = fit_new_list(cards=25, calls=30)
    assert len({plan.question.pattern.key for plan in plans}) == len(plans) == 6
    assert all(abs(plan.odds.mean_calls - 30) <= 0.5 for plan in plans)
    best = plans[0].question
    assert (best.items, str(best.grid), best.pattern.key) == (35, "4×4", "full")


@settings(max_examples=15)
@given(st.integers(1, 200), st.floats(0.1, 300), st.integers(8, 400))
def test_no_list_a_word_longer_or_shorter_would_come_closer(cards, calls, most):
    plans = fit_new_list(cards, calls, most)
    misses = [abs(plan.odds.mean_calls - calls) for plan in plans]
    games = [
        round(miss) for plan, miss in zip(plans, misses, strict=True) if not plan.all_often_win
    ]
    assert not games or round(misses[0]) == min(games)
    for plan, miss in zip(plans, misses, strict=True):
        question = plan.question
        assert question.items <= most
        for words in (question.items - 1, question.items + 1):
            if question.grid.items_per_card <= words <= most:
                assert abs(forecast(replace(question, items=words)).mean_calls - calls) >= miss


def test_the_pattern_that_fits_a_game_of_numbers():
    plans = fit_patterns([ask(cards=100, game=Game.BALL_75)], calls=26)
    assert plans[0].question.pattern.key == "corners"


def test_a_list_with_quotas_is_fitted_by_playing_its_own_cards():
    pool = pool_of((Quota("a", 15), 20), (Quota("b"), 20))
    plans = fit_patterns([ask(pool)], calls=12)
    assert plans[0].question.pattern.key == "line"
    assert all(plan.odds.sampling and plan.question.pool == pool for plan in plans)


@pytest.mark.parametrize("words", [8, 9, 16, 24, 25])
def test_a_game_that_every_card_wins_at_once_is_never_first(words):
    on_grids = [
        Question(grid, pattern_for(grid, "line"), 25, words)
        for grid in OPEN_GRIDS
        if grid.items_per_card <= words
    ]
    for plans in (fit_new_list(25, 30, words), fit_patterns(on_grids, 30)):
        assert plans[0].odds.by_call[-2] > 2 / 3


def test_a_lone_card_may_be_played_to_the_last_call():
    assert fit_patterns([ask(plain_pool(24), cards=1)], 30)[0].question.pattern.key == "full"


def test_patterns_that_are_one_game_are_listed_once():
    keys = {plan.question.pattern.key for plan in fit_new_list(25, 10, most_words=15)}
    assert keys == {"line", "two-lines", "corners", "full"}
    for words in (24, 35):
        assert len({round(plan.odds.mean_calls, 6) for plan in fit_new_list(25, 30, words)}) == 6
