import re

import pytest
from django.test import Client

from games.rules.wordlists import Pool, PoolEntry
from games.services import calling
from tests.support.rooms import all_that_a_player_sees, call_these, fresh, join, make_room, move

SONGS = Pool(tuple(PoolEntry(f"Melody{n}", f"Singer{n}") for n in range(9)))


@pytest.fixture
def room(user):
    room = make_room(user, stages=["line", "full"])
    call_these(room, room.card_set.squares_by_number()[2][:5])
    return fresh(room)


def checker_link(host, room):
    return re.search(
        r'href="http://[^/]+([^"]+)">Link for a checker', host.get(room.get_absolute_url()).text
    )[1]


def passing(room, **fields):
    return {"pass": "", "round_id": room.current_round().pk, "stage": 0, **fields}


def test_a_checker_passes_a_true_win_with_its_name_and_no_other(user_client, room):
    link, checker = checker_link(user_client, room), Client()
    assert "Card 2 has won" in checker.get(link, {"card": 2}).text
    assert "has not won" in checker.post(f"{link}?card=3", passing(room)).text
    assert "moved on" in checker.post(f"{link}?card=2", passing(room, stage=1, name="Ivy")).text
    assert not room.current_round().claims.exists()
    for _click in range(2):
        page = checker.post(f"{link}?card=2", passing(room, name="Ivy <b>"), follow=True)
        assert "The host has this win" in page.text
    assert "Ivy &lt;b&gt;" in user_client.get(room.get_absolute_url()).text
    assert checker.post(f"/rooms/{room.code}/moves/call/", {"step": 0}).status_code == 403
    assert room.card_set.token not in page.text


def test_a_card_stays_on_the_projector_until_the_next_call(user_client, room):
    link, board = checker_link(user_client, room), f"/rooms/{room.code}/board/"
    Client().post(f"{link}?card=2", {"show": ""})
    assert Client().get(board).text.count("is-winning") == 5
    assert link not in all_that_a_player_sees(join(room), room)
    move(calling.call_next, room)
    assert "bingo-card" not in Client().get(board).text


def test_a_withdrawn_link_does_nothing_and_a_double_click_spares_the_next(user_client, room):
    links = [checker_link(user_client, room)]
    for _click in range(2):
        user_client.post(f"/rooms/{room.code}/moves/withdraw-checker/", {"link": 0})
        links.append(checker_link(user_client, room))
    assert links[0] != links[1] == links[2]
    assert Client().post(f"{links[0]}?card=2", passing(room)).status_code == 404
    assert not room.current_round().claims.exists()


def test_the_host_alone_sees_a_songs_title_until_it_is_shown(user, user_client):
    room = make_room(user, pool=SONGS, size=3)
    phone = join(room)
    user_client.post(f"/rooms/{room.code}/moves/music-on/")
    held = room.phone_cards.exclude(player=None).get().squares
    (song,) = (entry for entry in SONGS.entries if entry.text not in held)
    call_these(room, [song.text])
    seen = all_that_a_player_sees(phone, room)
    assert "Song 1" in seen
    assert song.text not in seen
    assert song.clue not in seen
    hosts = user_client.get(room.get_absolute_url()).text
    assert song.text in hosts
    assert 'data-say=""' in hosts
    move(calling.reveal_answer, room, call=1)
    assert song.text in all_that_a_player_sees(phone, room)


def test_what_is_unmatched_is_listed_both_ways(user, user_client):
    room = make_room(user, pool=SONGS, size=3)
    names = "Hits/<b>.mp3\nHits/Singer4 - Melody4.mp3"
    answer = user_client.post(f"/rooms/{room.code}/music/", {"names": names}).json()
    assert answer["files"] == {"5": 1}
    assert re.findall(r"<bdi>(.*?)</bdi>", answer["report"])[-2:] == ["Melody8", "&lt;b&gt;.mp3"]
