"""A programme's room, and its results."""

import csv
from datetime import datetime, timedelta

import pytest

from games.models import Claim, Room
from games.rules.errors import RefusalError
from games.services._evening import end_break, expected_end, lengthen_break
from games.services.calling import new_round, resume_last_round
from games.services.card_checks import check_card
from games.services.claims import announce_win
from tests.support.evenings import open_evening
from tests.support.rooms import call_these, fresh, join, make_room, move, seat

pytestmark = pytest.mark.django_db


@pytest.fixture
def room(user):
    return open_evening(user)


def check(room, typed):
    return check_card(fresh(room).current_round(), typed)


def board(client, room):
    return client.get(f"/rooms/{room.code}/board/").text


def win(room, card, name=""):
    row = room.card_set.squares_by_number()[card][:5]
    call_these(room, row)
    move(announce_win, room, card=str(card), name=name)
    return row


def csv_rows(client, room, **query):
    data = client.get(f"/rooms/{room.code}/results.csv", query).content
    return list(csv.DictReader(data.decode("utf-8-sig").splitlines()))


def test_next_game_changes_everything_and_can_be_taken_back(room):
    card = seat(room).cards.get()
    win(room, 6)
    first = fresh(room).cards_in_play()
    assert set(first) == {"1", "2", "5", "6", card.label}

    move(new_round, room)
    second, playing = fresh(room).cards_in_play(), room.current_round()
    assert set(second) == {"3", "4", "7", "8", card.label}
    assert second[card.label] not in {*first.values(), *room.card_set.squares_by_number().values()}
    assert (playing.colour, playing.stages) == ("orange", ["corners", "full"])
    assert playing.prize_names == ["Wine", "=50"]

    move(resume_last_round, room)
    assert fresh(room).cards_in_play() == first
    assert room.current_round().claims.won().get().card == "6"


def test_there_is_no_game_after_the_last(room):
    move(new_round, room)
    with pytest.raises(RefusalError, match="last game"):
        move(new_round, room)
    assert room.current_round().number == 2


def test_a_book_is_checked_by_its_best_card(room):
    call_these(room, room.card_set.squares_by_number()[6][:5])
    for typed in ("6", "b2", "Book 2"):
        found = check(room, typed)
        assert (found.public_caption, found.win.call) == ("Card 6, book 2", 5)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3", r"game 2 \(Orange page\) of book 1, and this is game 1 .* type B3"),
        ("9", "Book 3 is not among the books sold"),
        ("B3", "Book 3 is not among the books sold"),
        ("B4", "no book 4"),
    ],
)
def test_the_wrong_page_or_an_unsold_book_cannot_win(room, typed, cause):
    with pytest.raises(RefusalError, match=cause):
        move(announce_win, room, card=typed)


def test_the_board_welcomes_and_counts_a_break_down(clock, client, room):
    assert all(text in board(client, room) for text in ("Welcome", "Blue page", "A hamper"))
    win(room, 1)
    assert "Welcome" not in board(client, room)
    with pytest.raises(RefusalError, match="has begun"):
        move(lengthen_break, room)
    move(new_round, room)
    move(lengthen_break, room)
    assert room.current_round().break_seconds == pytest.approx(25 * 60, abs=30)
    assert all(text in board(client, room) for text in ("<count-down", "Next: game 2 of 2"))
    move(end_break, room)
    assert "<count-down" not in board(client, room)


def test_a_spoken_game_does_not_wait_for_a_first_call(client, room):
    Room.objects.update(mode="spoken")
    assert "Next: game" not in board(client, room)


def test_a_paper_only_night_hides_its_code_and_seats_nobody(client, user):
    room = open_evening(user, paper_only=True)
    assert 'class="room-code"' not in board(client, room)
    assert "on paper only" in client.get(f"/play/{room.code}/").text
    join(room)
    assert not room.players.exists()


def test_the_end_follows_the_pace_and_the_break(clock, room):
    def left(won=0):
        end = expected_end(fresh(room).current_round(), prizes_won=won)
        return end and end - clock.now

    planned = left()
    assert timedelta(minutes=30) < planned < timedelta(minutes=45)
    for item in range(1, 11):
        call_these(room, [item])
        clock.now += timedelta(seconds=25)
    assert left() > planned + timedelta(minutes=5)
    move(new_round, room)
    with_break = left()
    move(end_break, room)
    assert (with_break - left()).total_seconds() == pytest.approx(20 * 60, abs=120)
    assert left(won=2) is None


def test_the_csv_has_each_prize_as_text_in_the_viewers_zone(clock, user_client, room):
    row = win(room, 6, "@Doris")
    move(new_round, room)
    won, _, unwon = csv_rows(user_client, room, zone="Asia/Kolkata")
    time = won.pop("Time")
    assert time.endswith("+05:30")
    assert datetime.fromisoformat(time) == Claim.objects.get().changed_at
    calls = [f"{letter} {number}" for letter, number in zip("BINGO", row, strict=True)]
    assert list(won.values()) == [
        *("1", "Early bird", "Blue", "Any line", "A hamper"),
        *("'@Doris", "2", "6", "5", calls[-1], ", ".join(calls)),
    ]
    assert (unwon["Prize"], unwon["Winner"]) == ("'=50", "")
    assert csv_rows(user_client, room, zone="Mars/Olympus")[0]["Time"].endswith("+00:00")


def test_a_winner_is_named_afterwards_and_a_stale_tab_leaves_it(clock, user_client, room):
    win(room, 6)
    url, claim = f"/rooms/{room.code}/results/", Claim.objects.get()
    for name in ("Doris", ""):
        user_client.post(url, {str(claim.pk): name, f"initial-{claim.pk}": ""})
    page = user_client.get(url).text
    assert all(text in page for text in ('value="Doris"', "6, book 2", "2 books sold"))
    assert Claim.objects.get().changed_at == claim.changed_at


def test_a_plain_room_names_its_prizes(user_client, user):
    room = make_room(user, prize_names=["A goose"])
    win(room, 1)
    move(new_round, room)
    assert "A goose" in board(user_client, room)
    found = [(row["Prize"], row["Card"], row["Book"]) for row in csv_rows(user_client, room)]
    assert found == [("A goose", "1", ""), ("A goose", "", "")]
