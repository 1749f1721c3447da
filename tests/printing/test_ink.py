from itertools import product

import pytest

from games.printing.options import PER_PAGE, Orientation, Paper
from games.printing.typesetter import Typesetter
from games.rules.cards import Game
from tests.support.printing import (
    PIXELS_PER_POINT,
    assert_clear_margin,
    assert_ink_in_squares,
    lay_out,
    pdf_of,
    phrases,
    pixels_of,
    printed_set,
)

LAYOUTS = list(product(Paper, Orientation, PER_PAGE))


def check_page(printed, **choices):
    layout, cards = lay_out(printed, accent="red", **choices)
    pixels = pixels_of(pdf_of(layout.document(cards)))
    assert_ink_in_squares(pixels, layout, cards.values())
    assert_clear_margin(pixels)
    return pixels


@pytest.mark.parametrize(("paper", "orientation", "per_page"), LAYOUTS)
def test_phrases_stay_in_their_squares_in_every_layout(paper, orientation, per_page):
    seed = LAYOUTS.index((paper, orientation, per_page))
    texts = phrases(24, seed)
    printed = printed_set(texts, title=texts[0][:100])
    check_page(printed, paper=paper, orientation=orientation, per_page=per_page, name_line=seed % 2)


@pytest.mark.parametrize("size", [3, 4])
def test_clues_of_the_longest_kind_stay_in_their_squares(size):
    texts = [*phrases(13, seed=size, longest=300), "W" * 300, "館" * 300, "﷽" * 40]
    check_page(printed_set(texts, size=size), per_page=6)


@pytest.mark.parametrize("game", [Game.BALL_75, Game.BALL_90])
@pytest.mark.parametrize(("orientation", "per_page"), [("landscape", 6), ("portrait", 1)])
def test_numbers_stay_in_their_squares(game, orientation, per_page):
    check_page(printed_set(game=game), orientation=orientation, per_page=per_page)


def test_cards_fill_the_paper():
    ink = check_page(printed_set(24), per_page=4).min(axis=2) < 250
    for across in (0, 1):
        inked = ink.any(axis=across).nonzero()[0]
        blank = len(ink.any(axis=across)) - (inked[-1] - inked[0])
        assert blank / PIXELS_PER_POINT / 72 * 25.4 < 22


def test_the_default_is_black_on_white_and_sparing():
    layout, cards = lay_out(printed_set(24))
    pixels = pixels_of(pdf_of(layout.document(cards)))
    assert (pixels.max(axis=2) - pixels.min(axis=2)).max() <= 2
    assert 1 - pixels.mean() / 255 < 0.08


def test_the_ink_check_notices_text_that_is_too_large():
    class Careless(Typesetter):
        def fit(self, labels):
            return [fit._replace(size=fit.size * 1.3) for fit in super().fit(labels)]

    layout, cards = lay_out(printed_set(phrases(24, seed=0)), accent="red")
    pixels = pixels_of(pdf_of(layout.document(cards), Careless()))
    with pytest.raises(AssertionError, match="ink crosses the edge"):
        assert_ink_in_squares(pixels, layout, cards.values())
