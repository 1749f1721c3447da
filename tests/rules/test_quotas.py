import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules.cards import Game, Grid
from games.rules.errors import RefusalError
from games.rules.quotas import describe_grid, fillable_grids, recipe_for
from games.rules.wordlists import Pool, PoolEntry, Quota, text_key
from tests.support.lists import plain_pool, pool_of

USUAL = Grid.of(Game.WORDS, 5)


def ranges(recipe):
    return {group.items[0].split()[0]: (group.least, group.most) for group in recipe.groups}


def test_a_shortfall_raises_the_fallbacks_least_and_most():
    pool = pool_of((Quota("a", 5, 6, "b"), 2), (Quota("b", 1, 2), 9), (Quota("c"), 30))
    recipe = recipe_for(pool, USUAL)
    assert ranges(recipe) == {"a": (2, 2), "b": (4, 5), "c": (0, 30)}
    assert recipe.borrowings == ("“a” needs 5 on each card and has 2, so it borrows 3 from “b”.",)


def test_a_shortfall_passes_along_a_chain():
    pool = pool_of((Quota("a", 5, 5, "b"), 0), (Quota("b", 1, 1, "c"), 3), (Quota("c", 2), 30))
    recipe = recipe_for(pool, USUAL)
    assert ranges(recipe) == {"b": (3, 3), "c": (5, 30)}
    assert len(recipe.borrowings) == 2


@pytest.mark.parametrize(
    ("pool", "message"),
    [
        (plain_pool(20), "A 5×5 card needs 24 entries and this list has 20. Add 4, or choose 4×4."),
        (plain_pool(3), "this list has 3. Add 21."),
        (
            pool_of((Quota("a", 13), 20), (Quota("b", 13), 20)),
            "leasts add up to 26, but a 5×5 card has 24 squares to fill. Lower them by 2.",
        ),
        (
            pool_of((Quota("a", 0, 10), 20), (Quota("b", 0, 10), 20)),
            "only 20 entries, but a 5×5 card needs 24. Raise them by 4",
        ),
        (
            pool_of((Quota("a", 4, 4, "b"), 1), (Quota("b", 2, 2, "a"), 3), (Quota("c"), 30)),
            "“a” needs 4 on each card and has 1, and no fallback can make up the last 2.",
        ),
    ],
)
def test_a_refusal_says_what_to_change(pool, message):
    with pytest.raises(RefusalError) as refusal:
        recipe_for(pool, USUAL)
    assert message in str(refusal.value)


@given(
    st.lists(
        st.tuples(
            st.integers(0, 8),
            st.none() | st.integers(0, 9),
            st.sampled_from([None, *"abcd"]),
            st.integers(0, 14),
        ),
        min_size=4,
        max_size=4,
    )
)
def test_any_web_of_fallbacks_is_settled_or_refused(rows):
    pool = pool_of(
        *(
            (Quota(name, least, None if extra is None else least + extra, fallback), size)
            for name, (least, extra, fallback, size) in zip("abcd", rows, strict=True)
        )
    )
    if USUAL not in fillable_grids(pool):
        with pytest.raises(RefusalError):
            recipe_for(pool, USUAL)
        return
    groups = recipe_for(pool, USUAL).groups
    assert sum(group.least for group in groups) == sum(quota.least for quota in pool.quotas)
    assert all(group.least <= group.most <= len(group.items) for group in groups)


def test_the_sizes_that_a_list_fills():
    sizes = [describe_grid(grid) for grid in fillable_grids(plain_pool(24))]
    assert sizes == ["3×3", "3×3 with no free square", "4×4", "5×5"]


def test_a_key_ignores_case_and_spacing_but_not_accents():
    assert text_key(" ÉLAN  vital") == text_key("e\u0301lan vital") != text_key("elan vital")


def test_entries_that_share_a_clue_become_one_square_when_clues_go_on_cards():
    pool = Pool((PoolEntry("big", "grand"), PoolEntry("tall", "Grand"), PoolEntry("taxi")))
    assert pool.clue_warnings() == ["The clue “grand” fits 2 entries: “big”, “tall”."]
    assert pool.with_clues_on_cards().entries == (
        PoolEntry("grand", "big / tall"),
        PoolEntry("taxi"),
    )
