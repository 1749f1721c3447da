"""The server's timer, and traditional calls."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.live.scene import Scene
from games.models import Room
from games.rules.cards import Game
from games.services import _timer, calling
from games.services._sayings import usual_sayings
from tests.support.lists import plain_pool
from tests.support.rooms import all_that_a_player_sees, call_these, fresh, join, make_room, move

LONG_AGO = timezone.now() - timedelta(days=9_000)


def timed_room(user, *, due_in, **options):
    room = make_room(user, **options)
    move(calling.start_timer, room, seconds=10)
    Room.objects.update(next_call_at=timezone.now() + timedelta(seconds=due_in))
    return fresh(room)


def outcome(room):
    room = fresh(room)
    return len(room.current_round().calls), room.timer_on, room.timer_missed


@pytest.mark.parametrize(
    ("due_in", "expected"), [(9, (0, True, False)), (0, (1, True, False)), (-6, (0, False, True))]
)
def test_a_call_is_made_when_due_and_not_long_after(user, due_in, expected):
    room = timed_room(user, due_in=due_in)
    for _worker in range(2):
        _timer.make_due_calls(serving_since=LONG_AGO)
    assert outcome(room) == expected


def test_a_call_that_fell_due_before_the_server_started_pauses_and_says_so(user, user_client):
    room = timed_room(user, due_in=-1)
    _timer.make_due_calls(serving_since=timezone.now())
    assert outcome(room) == (0, False, True)
    assert "The timer has paused" in user_client.get(room.get_absolute_url()).text
    move(calling.call_next, room)
    assert outcome(room) == (1, False, False)


@pytest.mark.parametrize("rival", [calling.call_next, lambda room, step: calling.pause_timer(room)])
def test_a_worker_that_is_overtaken_changes_nothing(user, monkeypatch, rival):
    room, expected = timed_room(user, due_in=0), []

    def overtaken(room, step):
        rival(room, step=step)
        expected.append(outcome(room))
        calling.call_next(room, step=step)

    monkeypatch.setattr(_timer, "call_next", overtaken)
    _timer.make_due_calls(serving_since=LONG_AGO)
    assert [outcome(room)] == expected


def test_a_timer_with_nothing_to_draw_stops(user):
    room = timed_room(user, due_in=0)
    Room.objects.update(mode="hand")
    _timer.make_due_calls(serving_since=LONG_AGO)
    assert (outcome(room), _timer.next_deadline()) == ((0, False, False), None)


@pytest.mark.parametrize(("game", "last"), [(Game.BALL_75, "75"), (Game.BALL_90, "90")])
def test_every_ball_has_a_call_of_its_own(user, game, last):
    sayings = usual_sayings(make_room(user, game=game))
    assert len(set(sayings.values()) - {""}) == int(last)
    assert sayings[last].startswith("Top of")


def test_traditional_calls_are_off_until_chosen_and_follow_their_host(user, user_client):
    room = make_room(user, game=Game.BALL_90)
    call_these(room, [22])
    assert Scene(fresh(room)).calls[0].spoken == "22"
    for typed in ({"ball_1": "<b>First"}, {"ball_1": "Old", "initial-ball_1": "Old"}):
        user_client.post(f"/rooms/{room.code}/sayings/", {"in_use": "on", **typed})
    assert Scene(fresh(room)).calls[0].spoken == "Two little ducks, 22"
    call_these(room, [1])
    assert "&lt;b&gt;First" in all_that_a_player_sees(join(room), room)
    later = make_room(user, game=Game.BALL_90)
    assert "&lt;b&gt;First" in user_client.get(f"/rooms/{later.code}/sayings/").text


def test_only_the_host_of_a_game_of_balls_has_traditional_calls(user, user_client, stranger):
    words, balls = make_room(user, pool=plain_pool(24)), make_room(stranger)
    assert user_client.get(f"/rooms/{words.code}/sayings/").status_code == 404
    assert user_client.post(f"/rooms/{balls.code}/sayings/", {"in_use": "on"}).status_code == 403
    assert not fresh(balls).uses_sayings
