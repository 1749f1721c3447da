import operator
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import generators
from games.rules.errors import RefusalError
from games.rules.generators import Letters

SIGNS = {"+": operator.add, "−": operator.sub, "×": operator.mul, "÷": operator.truediv}
randoms = st.integers().map(Random)


def worked(entries, sign):
    """The answers and each one's two numbers, once every sum has been checked."""
    answers, pairs = [int(entry.text) for entry in entries], []
    for answer, entry in zip(answers, entries, strict=True):
        first, second = map(int, entry.clue.split(f" {sign} "))
        assert SIGNS[sign](first, second) == answer
        pairs.append((first, second))
    return answers, pairs


@given(st.integers(0, 50), st.integers(7, 40), randoms)
def test_sums_and_differences_give_each_answer_once_within_the_range(least, span, random):
    most = least + span
    for generate, sign in ((generators.sums, "+"), (generators.differences, "−")):
        answers, pairs = worked(generate(least, most, random), sign)
        assert answers == list(range(least, most + 1))
        assert all(0 <= number <= most for pair in pairs for number in pair)
        assert all(0 not in pair for pair in pairs[2:-1])


@given(st.integers(1, 12), st.integers(0, 10), st.integers(8, 15), randoms)
def test_tables_and_divisions_keep_to_the_chosen_tables(least, span, up_to, random):
    tables, times = range(least, least + span + 1), range(1, up_to + 1)
    answers, pairs = worked(generators.times_tables(least, tables[-1], up_to, random), "×")
    assert answers == sorted({table * each for table in tables for each in times})
    assert all((a in tables and b in times) or (b in tables and a in times) for a, b in pairs)

    answers, pairs = worked(generators.divisions(least, tables[-1], up_to, random), "÷")
    assert answers == list(times)
    assert all(divisor in tables for _, divisor in pairs)


def test_clues_differ_from_one_time_to_the_next():
    for generate, choices in (
        (generators.sums, (2, 20)),
        (generators.differences, (0, 20)),
        (generators.times_tables, (2, 10, 12)),
        (generators.divisions, (2, 10, 12)),
    ):
        assert len({generate(*choices, Random(seed)) for seed in range(5)}) == 5


def test_numbers_and_letters():
    assert [entry.text for entry in generators.numbers(-10, 27, 5)][::7] == ["-10", "25"]
    ends = [[entry.text for entry in generators.alphabet(letters)][::25] for letters in Letters]
    assert ends == [["A", "Z"], ["a", "z"], ["Aa", "Zz"]]


@pytest.mark.parametrize(
    ("least", "most", "refusal"),
    [(9, 1, "9 is more than 1"), (1, 7, "7 entries.*needs 8"), (0, 10**6, "at most 5,000")],
)
def test_a_range_that_makes_no_cards_is_refused(least, most, refusal):
    with pytest.raises(RefusalError, match=refusal):
        generators.sums(least, most, Random(0))
