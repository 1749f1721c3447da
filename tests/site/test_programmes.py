"""Writing a programme, printing it, and what becomes of it."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Card, CardSet, Room, Round, User
from games.models.keepers import Keeper
from games.rules._programme import Colour
from games.rules.errors import RefusalError
from games.services.cards import add_cards
from games.services.deleting import delete_with_rooms
from games.services.expiry import expire_if_due
from games.services.personal_data import personal_data
from games.services.rooms import open_room
from tests.support.evenings import GAMES, make_programme, open_evening
from tests.support.printing import page_texts, pixels_of

pytestmark = pytest.mark.django_db

NEW = "/programmes/new/?ready=hour-90"


def shown(client, url):
    """What the editor at that address would send."""
    return client.get(url).context["form"].as_submitted().data | {"title": "Friday"}


def send(client, url, data):
    return client.post(url, {name: value for name, value in data.items() if value is not None})


@pytest.fixture
def programme(user):
    return make_programme(Keeper(user))


def test_a_visitor_makes_books_from_a_ready_programme(client):
    assert NEW in client.get("/host/").text
    data = shown(client, NEW) | {"books": 2, "form-0-prize_1": "A hamper"}
    page = client.get(send(client, NEW, data).url).text
    assert "One line: A hamper" in page
    assert re.search(r"About <strong>\d\d min</strong>", page)
    assert Card.objects.count() == 2 * 4 * 6
    ids = re.findall(r' id="([^"]+)"', page)
    assert len(ids) == len(set(ids))


@pytest.mark.parametrize(
    ("edit", "colours"),
    [
        ("add", "blue orange green yellow pink"),
        ("remove-2", "blue green yellow"),
        ("up-4", "blue orange yellow green"),
        ("up-1", "blue orange green yellow"),
    ],
)
def test_games_are_rearranged_with_what_was_typed(client, edit, colours):
    page = send(client, NEW, shown(client, NEW) | {"edit": edit, "form-0-name": "Early bird"})
    assert [game["colour"].value() for game in page.context["form"].games] == colours.split()
    assert 'value="Early bird"' in page.text
    assert not CardSet.objects.exists()


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"books": 417}, "416 books of these games. Sign up"),
        ({"form-1-prize_3": "Wine"}, "Choose the pattern that wins this prize"),
    ],
)
def test_a_refused_programme_keeps_what_was_typed(client, typed, cause):
    page = send(client, NEW, shown(client, NEW) | typed).text
    assert cause in page
    assert 'value="Friday"' in page
    assert not CardSet.objects.exists()


def test_last_months_programme_gets_new_cards(user_client, programme):
    again = f"/programmes/new/?again={programme.token}"
    assert again in user_client.get("/host/").text
    send(user_client, again, shown(user_client, again))
    new = CardSet.objects.get(title="Friday")
    assert (new.programme.games, new.programme.per_page, new.book_count) == (GAMES, 2, 3)
    assert new.squares_by_number() != programme.squares_by_number()


def test_a_change_reaches_the_waiting_game_and_no_card(user_client, user):
    room = open_evening(user)
    url, cards = f"{room.card_set.get_absolute_url()}edit/", room.card_set.squares_by_number()
    data = shown(user_client, url) | {"form-0-prize_1": "A goose", "form-0-colour": "red"}
    assert "cannot change" in send(user_client, url, data | {"form-TOTAL_FORMS": 1}).text
    send(user_client, url, data)
    playing = room.current_round()
    assert (playing.prize_names, playing.paper_colour) == (["A goose"], Colour.RED)
    assert CardSet.objects.get().squares_by_number() == cards


def test_more_books_leave_the_old_and_print_alone(user_client, programme):
    url, before = programme.get_absolute_url(), programme.squares_by_number()
    query = re.search(r"\?[^#]+", user_client.post(f"{url}books/", {"books": 1}).url)[0]
    after = CardSet.objects.get().squares_by_number()
    assert len(set(after.values())) == 16
    assert before.items() <= after.items()
    first, second = page_texts(user_client.get(f"{url}books.pdf{query}").getvalue())
    for text in ("Book 4", "Game 1", "Blue page", "Early bird", "Any line: A hamper"):
        assert text in first
    assert re.findall(r"Card\s+(\d+)", second) == ["15", "16"]


def test_loose_cards_cannot_be_added(programme):
    with pytest.raises(RefusalError, match="whole books"):
        add_cards(programme, count=1)


@pytest.mark.parametrize(("pace", "timer"), [(8, 8), (14, 15), (120, 60)])
def test_the_timer_starts_at_the_programmes_pace(programme, pace, timer):
    programme.programme_json["seconds"] = pace
    programme.save()
    card_set = CardSet.objects.get()
    assert open_room(card_set, host=Keeper(card_set.owner)).timer_seconds == timer


def test_one_games_stack_is_in_black_whatever_the_theme(client, programme):
    url = f"{programme.get_absolute_url()}books.pdf"
    CardSet.objects.update(print_choices={"theme": "winter"})
    pdf = client.get(url, {"order": "stacks", "game": 2}).getvalue()
    assert ["Orange page" in page for page in page_texts(pdf)] == [True] * 3
    pixels = pixels_of(pdf)
    assert (pixels.max(axis=2) == pixels.min(axis=2)).all()
    refused = client.get(url, {"last": 4})
    assert (refused.status_code, "between 1 and 3" in refused.text) == (400, True)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [({"paper": "1-4"}, "no book 4"), ({"paper_only": "on"}, "Say which books were sold")],
)
def test_an_evening_starts_only_with_real_books(client, programme, typed, cause):
    assert cause in client.post(programme.get_absolute_url(), {"mode": "drawn", **typed}).text
    assert not Room.objects.exists()


def test_it_is_in_the_data_download_and_goes_with_the_account(user):
    open_evening(user)
    data = personal_data(user)
    assert data["sets"][0]["programme"]["games"][1]["prize_names"] == ["Wine", "=50"]
    (room,) = data["rooms"]
    assert (room["paper"], room["paper_only"]) == ("1-2", False)
    game = {"name": "Early bird", "colour": "blue", "prize_names": ["A hamper"]}
    assert game.items() <= room["rounds"][0].items()
    delete_with_rooms(User.objects.filter(pk=user.pk))
    assert not any(model.objects.exists() for model in (CardSet, Card, Room, Round))


@pytest.mark.parametrize("is_opened", [False, True])
def test_a_visitors_expires_unless_it_is_opened(client, is_opened):
    visitor = Keeper(visitor_key="a-visitor")
    programme = make_programme(visitor)
    open_room(programme, host=visitor)
    for model in (CardSet, Room):
        model.objects.update(last_used_at=timezone.now() - timedelta(days=91))
    if is_opened:
        client.get(programme.get_absolute_url())
    expire_if_due()
    assert (CardSet.objects.exists(), Card.objects.exists()) == (is_opened, is_opened)
    assert not Round.objects.exists()
