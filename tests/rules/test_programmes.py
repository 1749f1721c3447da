import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules._pace import game_seconds, present_pace
from games.rules._programme import Colour, PlannedGame, Programme, read_book_numbers
from games.rules._ready_programmes import READY_PROGRAMMES
from games.rules.cards import Game, Grid
from games.rules.errors import RefusalError
from games.rules.patterns import pattern_for

GAME = PlannedGame(colour=Colour.BLUE, stages=("line",))
TICKETS = Grid.of(Game.BALL_90)


@given(games=st.integers(1, 20), per_page=st.integers(1, 6), books=st.integers(1, 12))
def test_books_take_every_card_once_and_in_order(games, per_page, books):
    programme = Programme((GAME,) * games, per_page)
    pages = [(book, game) for book in range(1, books + 1) for game in range(1, games + 1)]
    placed = [(card, page) for page in pages for card in programme.cards_on(*page)]
    assert [card for card, _ in placed] == list(range(1, books * games * per_page + 1))
    assert all(programme.place_of(card) == page for card, page in placed)
    last_book = [card for card, (book, _) in placed if book == books]
    assert list(programme.cards_in(range(books, books + 1))) == last_book


@pytest.mark.parametrize("games", [0, 21])
def test_a_programme_has_from_one_to_twenty_games(games):
    with pytest.raises(RefusalError, match=f"1 to 20 games, not {games}"):
        Programme.plain(TICKETS, games)


@pytest.mark.parametrize("ready", READY_PROGRAMMES.values(), ids=READY_PROGRAMMES)
def test_a_ready_programme_can_be_played_and_stored(ready):
    programme = ready.programme()
    assert len({game.colour for game in programme.games}) == len(programme.games)
    for game in programme.games:
        assert [pattern_for(Grid.of(ready.game), key).key for key in game.stages] == [*game.stages]
    assert Programme.from_json(json.loads(json.dumps(programme.to_json()))) == programme


@pytest.mark.parametrize("colour", Colour)
def test_a_colours_name_can_be_read_on_it(colour):
    def brightness(code):
        red, green, blue = (((n / 255 + 0.055) / 1.055) ** 2.4 for n in bytes.fromhex(code[1:]))
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    darker, lighter = sorted(map(brightness, (colour.fill, colour.ink)))
    assert lighter / darker >= 4.5


def test_a_book_that_does_not_exist_is_called_a_book():
    assert read_book_numbers("1-3, 9", highest=9) == {1, 2, 3, 9}
    with pytest.raises(RefusalError, match=r"no book 10\. This programme has books 1 to 9"):
        read_book_numbers("1-10", highest=9)


def test_a_game_lasts_until_its_last_prize():
    # One ticket's full house comes on call 15 × 91 / 16, on average.
    whole = game_seconds(TICKETS, 90, 1, ["line", "full"], 10)
    assert whole == pytest.approx(15 * 91 / 16 * 10 + 2 * 60, rel=0.01)
    assert game_seconds(TICKETS, 90, 1, ["full"], 10, made=89) == pytest.approx(10 + 60)
    assert game_seconds(TICKETS, 90, 1, [], 10, made=60) == 0


def test_the_pace_moves_from_the_plan_to_the_callers():
    assert present_pace(8, seconds=0, gaps=0) == 8
    assert present_pace(8, seconds=20, gaps=1) < 10
    assert present_pace(8, seconds=20 * 300, gaps=300) == pytest.approx(20, abs=0.5)
