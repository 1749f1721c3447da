"""Class lists, as people paste them."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.importing._names import read_names
from games.rules.errors import RefusalError
from games.rules.limits import MAX_CARDS, MAX_NAME_LENGTH

BOTH = ["Ann Lee", "Bo Díaz"]


@pytest.mark.parametrize(
    "pasted",
    [
        "\ufeffAnn  Lee \r\n\r\nBo Díaz\r\n",
        "1. Ann Lee\n2) Bo Díaz",
        "1 Ann Lee\n2 Bo Díaz",
        "• Ann Lee\n- Bo Díaz",
        "Class 3B:\nAnn Lee\nBo Díaz",
        "Student name\nAnn Lee\nBo Díaz",
        "Ann Lee, Bo Díaz",
        "Ann Lee,\nBo Díaz,",
        '"Ann Lee" <ann@example.org>; Bo Díaz <bo@example.org>',
        "1\tAnn\tLee\tF\t3B\n2\tBo\tDíaz\tM\t3B",
        "Ann Lee\tF\t2018-03-01\nBo Díaz\tM\t2018-04-01",
        "Surname\tFirst name\tHouse\nLee\tAnn\tOak\nDíaz\tBo\tElm",
        'id,last_name,first_name\n7,"Lee",Ann\n8,Díaz,Bo',
    ],
)
def test_the_names_are_found(pasted):
    assert read_names(pasted) == BOTH


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("Ann, Bo and Cy", ["Ann", "Bo", "Cy"]),
        ("Ann, Bo, Cy,\nDee, Eve", ["Ann", "Bo", "Cy", "Dee", "Eve"]),
        ("太郎、花子", ["太郎", "花子"]),
        ("Ann\tL\nAnn\tM", ["Ann L", "Ann M"]),
        (" \n", []),
    ],
)
def test_other_shapes(pasted, names):
    assert read_names(pasted) == names


@pytest.mark.parametrize(
    "names",
    [
        ["Sam", "Sam"],
        ["Lee, Ann", "Martin King, Jr."],
        ["Table 1", "12", "50 Cent"],
        ["Mum and Dad"],
        ['Robert "Bobby" O’Neil', "محمد علي", "<b>Zoë</b>"],
    ],
)
def test_a_name_a_line_is_kept_as_it_is(names):
    assert read_names("\n".join(names)) == names


@pytest.mark.parametrize(
    ("pasted", "limit"),
    [("x" * 101, "100 characters"), ("Bo\n" * (MAX_CARDS + 1), "10,000")],
    ids=["long", "many"],
)
def test_a_refusal_names_the_limit(pasted, limit):
    with pytest.raises(RefusalError, match=limit):
        read_names(pasted)


@given(st.text('ab1 .,;"\t\r\n\0<@>•-'))
def test_any_paste_gives_names_that_fit_a_line(pasted):
    with suppress(RefusalError):
        for name in read_names(pasted):
            assert name.isprintable()
            assert 0 < len(name.strip()) <= MAX_NAME_LENGTH
