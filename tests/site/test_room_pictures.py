"""Pictures in a room: what each screen is sent, and what it is not."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.live.scene import Scene
from games.models import ThrottleCount
from games.models.keepers import Keeper
from games.pictures import code_of, drawing_of
from games.rules.pictures import photo_key
from games.services import calling
from games.services.rooms import open_room
from tests.support.lists import plain_pool
from tests.support.rooms import (
    PICTURED,
    all_that_a_player_sees,
    call_these,
    event_for,
    fresh,
    join,
    make_room,
    move,
    picture_set,
)

PICTURE = re.compile(r'<img class="picture[^"]*" src="([^"]+)" alt="([^"]*)"')


def picture_room(user, show):
    return open_room(picture_set(show=show), host=Keeper(user))


def outside_the_cards(phone, room):
    """Every byte that a phone and the board are sent, but for the player's own card."""
    return re.sub("<table.*</table>", "", all_that_a_player_sees(phone, room), flags=re.DOTALL)


def names_of(room, word):
    picture = room.card_set.faces.of(word).picture
    return [picture, photo_key(picture) or code_of(picture)]


def on_the_board(room):
    return PICTURE.findall(Client().get(f"/rooms/{room.code}/board/").text)


@pytest.mark.parametrize(
    ("show", "called"), [("both", "both"), ("words", "pictures"), ("pictures", "words")]
)
def test_the_call_starts_as_what_the_cards_leave_out(user, show, called):
    room = picture_room(user, show)
    assert room.call_shows == called
    phone = join(room)
    page = phone.get(f"/play/{room.code}/").text
    held = [item for item in room.players.get().cards.get().squares if item in PICTURED]
    assert [alt for _, alt in PICTURE.findall(page) if alt != "FREE"] == held * (show != "words")
    assert page.count("picture-word") == 1 + len(held) * (show == "both")
    assert "OpenMoji" in page


@pytest.mark.parametrize("word", ["heifer", "orchid"])
def test_a_called_picture_does_not_name_its_answer(user, word):
    room = picture_room(user, "words")
    phone = join(room)
    call_these(room, [word])
    sent = outside_the_cards(phone, room)
    assert not [name for name in (word, *names_of(room, word)) if name in sent]
    assert Scene(room).calls[0].spoken == ""
    assert phone.post(f"/play/{room.code}/claim/").text == "Not yet, but keep going!"

    [(address, alt)] = on_the_board(room)
    assert alt == "The picture of call 1"
    response = phone.get(address)
    assert not [name for name in names_of(room, word) if name in str(response.headers)]
    assert "immutable" in response["Cache-Control"]
    if PICTURED[word]:
        assert response.content == drawing_of(PICTURED[word])
    else:
        assert response["Content-Type"] == "image/jpeg"
    assert address.replace("medium", "small") in event_for(phone, room)

    move(calling.reveal_answer, room, call=1)
    assert on_the_board(room) == [(address, word)]
    assert word in event_for(phone, room)


def test_a_calls_address_shows_that_call_alone(client, user):
    room = picture_room(user, "words")
    call_these(room, ["heifer"])
    [(address, _)] = on_the_board(room)
    for number in (0, 2):
        assert client.get(address.replace("/1/", f"/{number}/")).status_code == 404
    move(calling.undo_call, room)
    call_these(room, ["piglet"])
    assert client.get(address).status_code == 404
    assert on_the_board(room)[0][0] != address


@pytest.mark.parametrize("word", ["heifer", "orchid"])
def test_a_called_word_keeps_its_picture_back(user, word):
    room = picture_room(user, "pictures")
    phone = join(room)
    call_these(room, [word])
    sent = outside_the_cards(phone, room)
    assert word in sent
    assert Scene(room).calls[0].spoken == word
    assert not [name for name in names_of(room, word) if name in sent]
    move(calling.reveal_answer, room, call=1)
    [(address, alt)] = on_the_board(room)
    assert (alt, phone.get(address).status_code) == (word, 200)


@pytest.mark.parametrize("show", ["words", "pictures"])
def test_an_entry_with_no_picture_is_called_by_its_word(user, show):
    room = picture_room(user, show)
    call_these(room, ["silence"])
    assert Scene(room).calls[0].text == "silence"


def test_a_rooms_photos_come_through_the_room_and_are_never_throttled(user, user_client):
    room = picture_room(user, "both")
    phone = join(room)
    call_these(room, PICTURED)
    assert room.card_set.token not in all_that_a_player_sees(phone, room)
    assert "<img" not in event_for(phone, room)
    pages = [user_client.get(f"/rooms/{room.code}/?card=1").text]
    move(calling.new_round, room)
    pages.append(user_client.get(f"/rooms/{room.code}/rounds/").text)
    ThrottleCount.objects.update(spent=1_000_000)
    for page in pages:
        shown = PICTURE.findall(page)
        assert {alt for _, alt in shown} >= set(PICTURED)
        assert not [address for address, _ in shown if room.card_set.token in address]
    assert {phone.get(address).status_code for address, _ in shown} == {200}


def test_only_a_set_with_pictures_has_the_setting(user, user_client):
    fields = {"mode": "drawn", "prizes": 1, "stage_1": "line", "cards_each": 1}
    plain, pictured = make_room(user, pool=plain_pool(30)), picture_room(user, "both")
    for room, kept in ((plain, "both"), (pictured, "pictures")):
        address = f"/rooms/{room.code}/settings/"
        assert ("What a call shows" in user_client.get(address).text) == (room is pictured)
        user_client.post(address, fields | {"call_shows": "pictures"})
        user_client.post(address, fields)
        assert fresh(room).call_shows == kept


def test_pictures_cost_a_page_no_query_and_words_no_picture(user):
    counts = []
    for room in (picture_room(user, "words"), make_room(user, pool=plain_pool(30))):
        phone = join(room)
        move(calling.call_next, room)
        with CaptureQueriesContext(connection) as queries:
            sent = all_that_a_player_sees(phone, room)
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert not PICTURE.search(sent)
    assert "OpenMoji" not in sent
