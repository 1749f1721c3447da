"""The pages of a room: who gets in, what each shows, and what none may show."""

import json
from dataclasses import replace
from datetime import timedelta
from html import unescape
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from games.live.feeds import FEED_HEADER, news_since
from games.live.scene import Scene
from games.models import Player, Room
from games.rules.cards import Game
from games.rules.wordlists import Pool, PoolEntry
from games.services import calling, room_codes
from games.services.claims import claim_bingo, settle_claim
from games.services.players import set_marks
from games.views.room_moves import MOVES
from tests.support.lists import plain_pool
from tests.support.rooms import (
    HOSTILE,
    all_that_a_player_sees,
    call_these,
    event_for,
    fresh,
    join,
    make_room,
    move,
    seat,
    top_row,
)

MALFORMED = ["", "0", "-1", "9" * 40, "1.5", "\0", "ten", "²", "1" * 5_000]


def test_a_visitor_starts_a_game_on_anyones_set_and_finds_it_again(client, user):
    card_set = make_room(user).card_set
    page = client.post(f"/sets/{card_set.token}/rooms/", follow=True)
    room = Room.objects.get(owner=None)
    assert "Call next" in page.text
    assert "90 days" in page.text
    assert "paper cards 1-6 in play" in page.text
    set_page = client.get(card_set.get_absolute_url()).text
    assert room.code in set_page
    assert room.code in client.get("/sets/").text
    assert Room.objects.get(owner=user).code not in set_page


def test_a_visitor_who_goes_on_hosting_keeps_the_room(client, user):
    url = client.post(f"/sets/{make_room(user).card_set.token}/rooms/").url
    last_month = timezone.now() - timedelta(days=30)
    Room.objects.update(last_used_at=last_month)
    client.get(url)
    assert Room.objects.get(owner=None).last_used_at > last_month


def test_only_the_host_controls_a_room(user, stranger, client):
    room = make_room(user)
    client.force_login(stranger)
    for browser in (client, join(room)):
        for path in ("", "events/", "settings/", "rounds/"):
            assert browser.get(f"/rooms/{room.code}/{path}").status_code == 403
        for path in ("settings/", "delete/", *(f"moves/{name}/" for name in MOVES)):
            assert browser.post(f"/rooms/{room.code}/{path}", {"step": 1}).status_code == 403
    assert fresh(room).step == room.step


def test_players_and_the_board_see_no_set_link_other_card_or_call_to_come(user):
    room = make_room(user, pool=plain_pool([f"<{number}>" for number in range(200)]))
    phone = join(room)
    seat(room, "Kim")
    move(calling.call_next, room)
    seen = unescape(all_that_a_player_sees(phone, room))
    allowed = {*Player.objects.first().cards.get().squares, *room.current_round().calls} - {None}
    assert {item for item in room.card_set.items if item in seen} == allowed
    assert room.card_set.token not in seen


def test_an_answer_is_shown_to_nobody_until_the_host_reveals_it(user, user_client):
    pool = Pool(tuple(PoolEntry(f"answer-{n}.", f"clue-{n}.") for n in range(10, 60)))
    room = make_room(user, pool=pool, size=3)
    phone = join(room)
    held = Player.objects.get().cards.get().squares
    first, second = [entry for entry in pool.entries if entry.text not in held][:2]
    call_these(room, [first.text, second.text])
    seen = all_that_a_player_sees(phone, room) + user_client.get(room.get_absolute_url()).text
    assert first.clue in seen
    assert first.text not in seen
    assert second.text not in seen
    move(calling.reveal_answer, room, call=2)
    assert second.text in event_for(phone, room)
    assert first.text not in all_that_a_player_sees(phone, room)


def test_hostile_names_and_entries_stay_text_in_events_and_pages(user, user_client):
    pool = plain_pool([f"{HOSTILE}\n\ndata: {n}" for n in range(9)])
    room = make_room(user, pool=pool, size=3)
    phone = join(room, HOSTILE)
    player = Player.objects.get()
    call_these(room, top_row(player))
    claim_bingo(fresh(room), player)
    event = event_for(phone, room)
    assert len(event.splitlines()) == 1
    regions = json.loads(event)["regions"]
    host_page = user_client.get(f"/rooms/{room.code}/?card=P1&watch=on").text
    seen = all_that_a_player_sees(phone, room)
    move(calling.new_round, room)
    for html in (
        *regions.values(),
        seen,
        host_page,
        user_client.get(f"/rooms/{room.code}/rounds/").text,
    ):
        assert "<img src=x" not in html
        assert HOSTILE in unescape(html)


def test_sending_the_join_form_twice_seats_one_player(user):
    room = make_room(user, cards_each=3)
    phone = join(room, cards=2)
    phone.post(f"/play/{room.code}/", {"name": "Sam", "cards": 2})
    assert Player.objects.get().cards.count() == 2
    for cards in (3, 3, 4):
        phone.post(f"/play/{room.code}/cards/", {"cards": cards})
    assert Player.objects.get().cards.count() == 3


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "a\0", "x" * 31])
def test_a_name_must_be_readable(user, client, name):
    page = client.post(f"/play/{make_room(user).code}/", {"name": name})
    assert page.context["form"].errors.keys() == {"name"}


def test_a_removed_player_leaves_the_board_and_cannot_come_back(user, user_client):
    room = make_room(user)
    phone = join(room, "Rude name")
    player = Player.objects.get()
    call_these(room, top_row(player))
    assert phone.post(f"/play/{room.code}/claim/").text == "won"
    user_client.post(f"/rooms/{room.code}/moves/remove-player/", {"player_id": player.pk})
    assert "Rude name" not in phone.get(f"/rooms/{room.code}/board/").text
    assert "removed you" in phone.post(f"/play/{room.code}/", {"name": "Again"}).text
    assert phone.post(f"/play/{room.code}/claim/").status_code == 403


def test_the_host_announces_a_winner_whose_phone_cannot_claim(user, user_client):
    room = make_room(user)
    sam = seat(room)

    def announce():
        fields = {"step": fresh(room).step, "card": "P1"}
        return user_client.post(f"/rooms/{room.code}/moves/announce/", fields)

    assert announce().text == "Card P1 has not won."
    call_these(room, top_row(sam))
    assert "Announce the winner" in user_client.get(f"/rooms/{room.code}/?card=p1").text
    announce()
    win = sam.claims.won().get()
    assert claim_bingo(fresh(room), sam) == [win]


def test_a_code_is_taken_however_it_is_typed(user, client):
    room = make_room(user)
    typed = f" {room.code[:3].lower()}-{room.code[3:]} "
    assert "Your name" in client.get("/play/", {"code": typed}, follow=True).text
    assert "No room has that code" in client.get("/play/", {"code": "000000"}, follow=True).text
    assert "6 letters and digits" in client.get("/play/", {"code": "ab"}).text
    assert "Your name" in client.get(f"/play/{typed}", follow=True).text
    assert "No room has that code" in client.get("/play/ooo ooo", follow=True).text
    assert "6 letters and digits" in client.get("/play/ab", follow=True).text


@pytest.fixture
def few_tries(monkeypatch):
    monkeypatch.setattr(room_codes, "CODE_TRIES", replace(room_codes.CODE_TRIES, limit=3))


def use_up_tries(client):
    statuses = [client.get(f"/play/00000{number}/").status_code for number in range(4)]
    assert statuses[-1] == 429


def test_a_throttled_guesser_cannot_tell_a_right_code_on_any_route(user, client, few_tries):
    room = make_room(user)
    use_up_tries(client)
    hosts = (
        "",
        "events/",
        "settings/",
        "rounds/",
        "delete/",
        "moves/call/",
        "board/",
        "board/events/",
    )
    paths = [f"/rooms/{{}}/{path}" for path in hosts]
    paths += [
        f"/play/{{}}/{path}" for path in ("", "?i=é", "events/", "cards/", "marks/", "claim/")
    ]
    for path in paths:
        for ask in (client.get, client.post):
            right, wrong = (ask(path.format(code)).status_code for code in (room.code, "000000"))
            assert right == wrong, path


def test_a_hall_behind_one_address_is_never_blocked(user, user_client, few_tries):
    room, elsewhere = make_room(user), make_room(user)
    user_client.get(room.get_absolute_url())
    link = (
        user_client.get(elsewhere.get_absolute_url(), REMOTE_ADDR="127.0.0.9")
        .context["invitation"]
        .link
    )
    use_up_tries(Client())
    for number in range(5):
        join(room, f"Guest {number}")
    assert room.players.count() == 5
    assert Client().get(f"/play/{elsewhere.code}/").status_code == 429
    assert Client().get(link).status_code == 200
    assert Client().get(f"/play/{elsewhere.code}/").status_code == 200


@pytest.mark.parametrize(
    ("site_url", "lan_hosts", "address"),
    [
        ("", [], "localhost"),
        ("", ["192.168.1.5", "10.0.0.2"], "192.168.1.5:80"),
        ("http://bingo.example", ["192.168.1.5"], "bingo.example"),
    ],
)
def test_the_qr_code_has_the_address_that_phones_need(
    user, user_client, settings, site_url, lan_hosts, address
):
    settings.SITE_URL, settings.LAN_HOSTS = site_url, lan_hosts
    page = user_client.get(make_room(user).get_absolute_url(), HTTP_HOST="localhost")
    assert urlsplit(page.context["invitation"].link).netloc == address
    assert ("Phones cannot reach" in page.text) == (address == "localhost")


def test_settings_are_saved_or_explained(user, user_client):
    room = make_room(user)
    url = f"/rooms/{room.code}/settings/"
    fields = {"mode": "hand", "prizes": 2, "cards_each": 4, "paper": "5 1 to 3", "stage_1": "x"}
    fields |= {"stage_2": "drawn", "stage_2_squares": [1, 2], "stage_3": "drawn"}
    assert "no card 9" in user_client.post(url, {**fields, "paper": "1-9"}).text
    user_client.post(url, fields)
    room = fresh(room)
    assert (room.mode, room.paper, room.cards_each) == ("hand", "1-3, 5", 4)
    assert room.current_round().stages == ["x", "drawn:1,2"]
    move(calling.call_by_hand, room, item=1)
    assert "Start a new round" in user_client.post(url, {**fields, "mode": "spoken"}).text


def test_the_board_says_when_no_order_avoids_a_tie(user, client):
    room = make_room(user, pool=plain_pool(8), size=3, stages=["full"], no_ties=True)
    assert "one card wins alone" in client.get(f"/rooms/{room.code}/board/").text
    move(calling.call_next, room)
    assert "no order with a single winner" in client.get(f"/rooms/{room.code}/board/").text


def test_deleting_a_room_tells_its_players(user, user_client):
    room = make_room(user, game=Game.BALL_90)
    feed = join(room).get(f"/play/{room.code}/events/")[FEED_HEADER]
    user_client.post(f"/rooms/{room.code}/delete/")
    assert json.loads(news_since({feed: 1})[feed].data) == {"gone": True}


def test_a_room_that_goes_while_its_page_is_being_made_is_not_found(user):
    room = make_room(user)
    phone = join(room)
    room.rounds.all().delete()
    for path in (f"/play/{room.code}/", f"/rooms/{room.code}/board/"):
        assert phone.get(path).status_code == 404


@pytest.mark.parametrize("value", MALFORMED, ids=range(len(MALFORMED)))
def test_malformed_values_never_crash(user, user_client, value):
    room = make_room(user)
    phone = join(room)
    names = "item call seconds claim_id player_id card find page paper mode prizes stage_1"
    fields = dict.fromkeys([*names.split(), "round_id", "on", "cards", "i", "code"], value)
    host, play = f"/rooms/{room.code}/", f"/play/{room.code}/"
    replies = [user_client.get(host + path, fields) for path in ("", "rounds/", "board/")]
    replies += [phone.post(play + path, fields) for path in ("marks/", "cards/")]
    replies += [user_client.post(f"{host}settings/", fields), phone.get("/play/", fields)]
    for name in MOVES:
        for step in (value, fresh(room).step):
            replies.append(user_client.post(f"{host}moves/{name}/", {**fields, "step": step}))
    assert max(reply.status_code for reply in replies) < 500


@pytest.mark.parametrize(("sent", "mode"), [("spoken", "spoken"), ("hand", "hand"), ("?", "drawn")])
def test_a_game_starts_in_the_chosen_way(user, user_client, sent, mode):
    card_set = make_room(user, pool=plain_pool(30)).card_set
    user_client.post(f"{card_set.get_absolute_url()}rooms/", {"mode": sent})
    assert Room.objects.latest("pk").mode == mode


def test_a_rejected_player_is_not_told_to_keep_playing_once_another_has_won(user):
    room = make_room(user, pool=plain_pool(30), mode="spoken")
    ann, bob = seat(room, "Ann"), seat(room, "Bob")
    feed = f"players/{room.pk}"
    for player, upheld, told in ((ann, False, "rejected"), (bob, True, "won")):
        card = player.cards.get().number
        set_marks(player, round_id=room.current_round().pk, card=card, on=range(5), off=[])
        [claim] = claim_bingo(fresh(room), player)
        settle_claim(room, claim_id=claim.pk, upheld=upheld)
        assert json.loads(news_since({feed: None})[feed].data)["verdicts"] == {str(player.pk): told}


def test_a_scene_shows_a_call_with_the_step_that_follows_it(user):
    room = make_room(user)
    move(calling.call_next, room)
    scene = Scene(room)
    assert (len(scene.calls), scene.room.step) == (1, room.step + 1)
