import subprocess
import sys
from collections import Counter
from itertools import combinations
from math import comb, factorial
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from games.rules.cards import COLUMNS_75, COLUMNS_90, Game, Grid
from games.rules.dealing import deal
from games.rules.quotas import fillable_grids, recipe_for
from games.rules.wordlists import Quota
from tests.support.lists import plain_pool, pool_of

SMALL = Grid.of(Game.WORDS, 3)
USUAL = Grid.of(Game.WORDS, 5)
seeds = st.integers(0, 10**6).map(Random)
batches = st.lists(st.integers(1, 25), min_size=1, max_size=3)


@st.composite
def small_pools(draw):
    """Lists that can fill a 3×3 card, and are small enough to run out of selections."""
    categories = []
    for name in "abc"[: draw(st.integers(1, 3))]:
        size = draw(st.integers(3, 9))
        least = draw(st.integers(0, 3))
        most = draw(st.none() | st.integers(least, 8))
        categories.append((Quota(name, least, most), size))
    pool = pool_of(*categories)
    assume(SMALL in fillable_grids(pool))
    return pool


def dealt_in(counts, grid, pool, rng):
    cards = []
    for count in counts:
        cards += deal(grid, pool, count, rng, cards)
    return cards


def keeps_quotas(texts, pool):
    shares = Counter(text.split()[0] for text in texts if text)
    return all(q.least <= shares[q.name] <= (24 if q.most is None else q.most) for q in pool.quotas)


def widest_gap(cards, pool):
    uses = Counter(text for card in cards for text in card)
    groups = {entry.category for entry in pool.entries}
    counts = [[uses[e.text] for e in pool.entries if e.category == name] for name in groups]
    return max(max(group) - min(group) for group in counts)


@given(small_pools(), batches, seeds)
def test_cards_differ_keep_their_quotas_and_use_entries_evenly(pool, counts, rng):
    cards = dealt_in(counts, SMALL, pool, rng)
    assert len(set(cards)) == len(cards) == sum(counts)
    for card in cards:
        assert card[4] is None
        assert len(set(card)) == 9
        assert keeps_quotas(card, pool)
    assert widest_gap(cards, pool) <= 1


@given(small_pools(), st.integers(1, 120), seeds)
def test_no_two_cards_hold_the_same_entries_while_the_list_allows(pool, count, rng):
    selections = {frozenset(card) for card in deal(SMALL, pool, count, rng)}
    assert len(selections) == min(count, recipe_for(pool, SMALL).selection_count)


@given(small_pools())
def test_the_count_of_selections_matches_listing_them(pool):
    assume(len(pool.entries) <= 15)
    possible = combinations([entry.text for entry in pool.entries], 8)
    listed = sum(keeps_quotas(texts, pool) for texts in possible)
    assert recipe_for(pool, SMALL).selection_count == listed


@pytest.mark.parametrize(("entries", "counts"), [(26, [325]), (26, [30, 20]), (25, [10, 15])])
def test_a_list_barely_longer_than_a_card_still_gives_different_selections(entries, counts):
    pool = plain_pool(entries)
    for seed in range(5):
        cards = dealt_in(counts, USUAL, pool, Random(seed))
        assert len({frozenset(card) for card in cards}) == sum(counts)
        assert widest_gap(cards, pool) <= 1


def test_how_many_cards_a_list_can_make():
    assert recipe_for(plain_pool(24), USUAL).card_count == factorial(24)
    assert recipe_for(plain_pool(30), USUAL).card_count == comb(30, 24) * factorial(24)


def test_every_number_in_a_range_is_drawn_about_equally():
    pool = pool_of((Quota("a", 2, 5), 9), (Quota("b", 3), 40))
    cards = deal(USUAL, pool, 2_000, Random(1))
    shares = Counter(sum(text.startswith("a") for text in card if text) for card in cards)
    assert shares.keys() == {2, 3, 4, 5}
    assert all(420 < count < 580 for count in shares.values())


def test_a_category_has_no_favourite_square():
    pool = pool_of((Quota("a", 1, 1), 3), (Quota("b"), 30))
    cards = deal(SMALL, pool, 4_000, Random(1))
    places = Counter(n for card in cards for n, text in enumerate(card) if text and text[0] == "a")
    assert len(places) == 8
    assert all(420 < count < 580 for count in places.values())


@pytest.mark.parametrize(("size", "free", "blanks"), [(4, True, 0), (5, False, 0), (5, True, 1)])
def test_only_an_odd_grid_has_a_free_centre(size, free, blanks):
    [card] = deal(Grid.of(Game.WORDS, size, free), plain_pool(30), 1, Random(1))
    assert (len(card), card.count(None)) == (size * size, blanks)


def test_a_seed_deals_the_same_cards_in_another_process():
    code = (
        "from random import Random; from games.rules.dealing import *;"
        "from tests.support.lists import plain_pool;"
        "print(deal(Grid.of(Game.WORDS, 3), plain_pool(10), 60, Random('x')))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.strip() == str(deal(SMALL, plain_pool(10), 60, Random("x")))


@given(batches, seeds)
def test_75_ball_columns_keep_to_their_letters(counts, rng):
    cards = dealt_in(counts, Grid.of(Game.BALL_75), None, rng)
    assert len(set(cards)) == sum(counts)
    for card in cards:
        assert card[12] is None
        assert len(set(card)) == 25
        for column, numbers in enumerate(COLUMNS_75):
            assert set(card[column::5]) - {None} <= set(numbers)
    assert [(c[0], c[-1]) for c in COLUMNS_75] == [(1, 15), (16, 30), (31, 45), (46, 60), (61, 75)]


@given(batches, seeds)
def test_90_ball_tickets_come_in_strips_even_when_added_later(counts, rng):
    grid = Grid.of(Game.BALL_90)
    tickets = dealt_in(counts, grid, None, rng)
    assert len(set(tickets)) == sum(counts)
    for ticket in tickets:
        assert [9 - row.count(None) for row in grid.split_rows(ticket)] == [5, 5, 5]
        for column in range(9):
            numbers = [number for number in ticket[column::9] if number]
            assert numbers == sorted(numbers) != []
            assert all(min(number // 10, 8) == column for number in numbers)
    for start in range(0, len(tickets) - 5, 6):
        strip = [number for ticket in tickets[start : start + 6] for number in ticket if number]
        assert sorted(strip) == [number for column in COLUMNS_90 for number in column]
        assert sorted(strip) == list(range(1, 91))
