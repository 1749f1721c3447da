"""A small programme, and its room."""

from games.models.keepers import Keeper
from games.rules._programme import Colour, PlannedGame, Programme
from games.rules.cards import Game
from games.services._programmes import add_books
from games.services.cards import draft_set
from games.services.rooms import open_room

GAMES = (
    PlannedGame(
        name="Early bird",
        colour=Colour.BLUE,
        stages=("line",),
        prize_names=("A hamper",),
        break_minutes=20,
    ),
    PlannedGame(colour=Colour.ORANGE, stages=("corners", "full"), prize_names=("Wine", "=50")),
)


def make_programme(keeper):
    """Three books of 75-ball, two cards a page: book 2 has cards 5 and 6, then 7 and 8."""
    draft = draft_set(game=Game.BALL_75, title="Hospice night", keeper=keeper)
    draft.programme_json = Programme(GAMES, per_page=2).to_json()
    add_books(draft, books=3)
    return draft


def open_evening(user, **options):
    keeper = Keeper(user)
    return open_room(make_programme(keeper), host=keeper, **{"paper": "1-2", **options})
