"""The host's slips and their ways back, fair play on phones, and the house rules."""

import json
from random import Random

import pytest
from django.utils.html import strip_tags

from games.models import Claim, Player
from games.rules._round_state import Status
from games.rules.errors import RefusalError
from games.rules.wordlists import Pool, PoolEntry
from games.services import calling, players
from games.services.claims import claim_bingo, settle_claim
from games.services.rooms import set_locked
from tests.support.lists import plain_pool
from tests.support.rooms import call_these, event_for, fresh, join, make_room, move, seat, top_row


@pytest.fixture
def press(user_client):
    def press(room, name, **fields):
        fields = {"step": fresh(room).step, **fields}
        return user_client.post(f"/rooms/{room.code}/moves/{name}/", fields).text

    return press


def playing(room):
    return fresh(room).current_round()


def winners(room):
    return list(playing(room).claims.won().values_list("stage", "card"))


def mark(player, positions):
    round_id, card = playing(player.room).pk, player.cards.first().number
    players.set_marks(player, round_id=round_id, card=card, on=positions, off=[])


def marks(player):
    return player.cards.get().marked_positions(playing(player.room).pk)


def claim(player):
    return claim_bingo(fresh(player.room), player)


def settings_tab(client, room):
    """What an untouched Settings page would send."""
    form = client.get(f"/rooms/{room.code}/settings/").context["form"]
    return {field.name: field.value() for field in form if field.value() not in (False, None)}


def save(client, room, tab, **changes):
    assert client.post(f"/rooms/{room.code}/settings/", {**tab, **changes}).status_code == 302
    return fresh(room)


def test_the_tables_have_the_machines_statuses():
    assert set(Claim.Status.values) == set(Status)


def test_no_mark_is_lost_however_many_rounds_are_begun_and_taken_back(user):
    room, rng = make_room(user), Random(3)
    sam, rounds = seat(room), [set()]
    for _ in range(30):
        if len(rounds) > 1 and rng.random() < 0.45:
            move(calling.resume_last_round, room)
            rounds.pop()
        else:
            move(calling.new_round, room)
            rounds.append(set())
        assert set(marks(sam)) == rounds[-1]
        if rng.random() < 0.7:
            rounds[-1].add(position := rng.randrange(25))
            mark(sam, [position])


def test_taps_by_hand_all_count_and_an_earlier_one_can_be_corrected(user, press):
    room = make_room(user, mode="hand")
    tap = {"step": "", "round_id": playing(room).pk}
    assert [press(room, "call-by-hand", item=item, **tap) for item in (10, 20, 30, 30)] == [""] * 4
    assert "already been called" in press(room, "call-by-hand", item=10, **tap)
    assert "already been called" in press(room, "correct", wrong=10, right=30)
    assert press(room, "correct", wrong=10) == "Choose what you tapped, and what came out."
    press(room, "correct", wrong=10, right=11)
    press(room, "correct", wrong=20, right=0)
    assert playing(room).calls == [11, 30]
    assert press(room, "insert", wrong=30, right=0) == "Choose the call to put in."
    assert "already been called" in press(room, "insert", wrong=30, right=11)
    press(room, "insert", wrong=30, right=20)
    assert playing(room).calls == [11, 20, 30]
    press(room, "new-round")
    assert press(room, "call-by-hand", item=1, **tap) == "That round is over."


def test_a_long_list_by_hand_is_not_fetched_again_at_each_change(user, user_client):
    room = make_room(user, pool=plain_pool(1_000), mode="hand")
    assert "word 999" in user_client.get(room.get_absolute_url()).text
    refresh = user_client.get(room.get_absolute_url(), headers={"X-Room-Refresh": "1"})
    assert "word 999" not in refresh.text
    assert len(refresh.content) < 20_000


def test_no_ties_promises_nothing_until_the_host_says_whether_there_is_paper(
    user_client, user, press
):
    room = make_room(user, paper_is_known=False)
    save(user_client, room, settings_tab(user_client, room), no_ties="on")

    def is_asked_and_promised():
        host, board = (
            user_client.get(f"/rooms/{room.code}/{path}").text for path in ("", "board/")
        )
        return "Is anyone playing on paper?" in host, "wins alone" in board

    assert is_asked_and_promised() == (True, False)
    press(room, "no-paper")
    assert (is_asked_and_promised(), fresh(room).paper) == ((False, True), "")


def test_a_stale_settings_tab_saves_only_what_was_changed_in_it(user, user_client):
    room = make_room(user)
    tab = settings_tab(user_client, room)
    save(user_client, room, tab, mode="hand", paper="1-2", prizes=2, draw_for_shared="on")
    room = save(user_client, room, tab, cards_each=3)
    assert (room.mode, room.paper, room.draw_for_shared, room.cards_each) == (
        "hand",
        "1-2",
        True,
        3,
    )
    assert playing(room).stages == ["line", "two-lines"]


def test_in_a_clue_game_only_marked_answers_win_and_the_teacher_sees_the_marks(user, user_client):
    pool = Pool(tuple(PoolEntry(f"answer-{n}", f"clue-{n}") for n in range(20)))
    room = make_room(user, pool=pool, size=3)
    phone = join(room)
    sam = Player.objects.get()
    squares = sam.cards.get().squares
    mark(sam, [0, 1, 8])
    call_these(room, squares[:3])
    with pytest.raises(RefusalError, match="Not yet"):
        claim(sam)
    mark(sam, [2])
    claim(sam)
    assert json.loads(event_for(phone, room))["wins"] == {str(sam.pk): {"1": [0, 1, 2]}}
    page = user_client.get(f"/rooms/{room.code}/?card=P1").text
    assert f"Marked, but not called: {squares[8]}." in strip_tags(page)


def test_no_card_is_dealt_that_has_already_won(user):
    room = make_room(user, pool=plain_pool(30), cards_each=4)
    call_these(room, playing(room).to_come[:19])
    late = [card for _ in range(5) for card in seat(room, cards=4).cards.all()]
    assert len(late) == 20
    assert all(playing(room).pattern.lacking(card.squares, playing(room).calls) for card in late)
    call_these(room, playing(room).to_come)
    phone = join(room, "Too late")
    assert "You have no card yet" in phone.get(f"/play/{room.code}/").text
    assert "too far on" in phone.post(f"/play/{room.code}/cards/", {"cards": 1}, follow=True).text
    move(calling.new_round, room)
    phone.post(f"/play/{room.code}/cards/", {"cards": 1})
    assert Player.objects.last().cards.count() == 1


def test_a_locked_room_deals_no_more_cards(user):
    room = make_room(user, cards_each=2)
    phone = join(room)
    set_locked(room, locked=True)
    assert (
        "no more cards" in phone.post(f"/play/{room.code}/cards/", {"cards": 2}, follow=True).text
    )
    assert Player.objects.get().cards.count() == 1


def test_no_two_players_have_one_name(user):
    room = make_room(user)
    names = [seat(room, name).name for name in ("Élan", "élan", "Élan", "x" * 30, "x" * 30)]
    assert names == ["Élan", "élan 2", "Élan 3", "x" * 30, "x" * 28 + " 2"]


def test_a_removed_winner_frees_the_prize_and_comes_back_with_card_marks_and_win(user, press):
    room = make_room(user, stages=["line", "full"])
    sam = seat(room)
    mark(sam, [0])
    call_these(room, top_row(sam))
    claim(sam)
    press(room, "call")
    press(room, "remove-player", player_id=sam.pk)
    assert (playing(room).stage, winners(room)) == (0, [])
    assert "P1" not in fresh(room).cards_in_play()
    press(room, "readmit-player", player_id=sam.pk)
    assert (winners(room), marks(sam)) == ([(0, "P1")], [0])


def test_waiting_claims_get_a_verdict_which_can_be_taken_back(user, user_client, press):
    room = make_room(user, pool=plain_pool(30), mode="spoken", stages=["line", "full"])
    made = []
    for player in (seat(room), seat(room), seat(room)):
        mark(player, range(5))
        made += claim(player)
    settle_claim(room, claim_id=made[0].pk, upheld=True)
    for name in ("next-stage", "new-round"):
        assert "still waiting" in press(room, name)
    assert press(room, "reject-all") + press(room, "next-stage") == ""
    assert "Bring back P2" in user_client.get(room.get_absolute_url()).text
    press(room, "last-stage")
    press(room, "restore", claim_id=made[1].pk)
    press(room, "confirm", claim_id=made[1].pk)
    assert (playing(room).stage, winners(room)) == (0, [(0, "P1"), (0, "P2")])


def test_columns_are_skipped_only_while_the_pattern_cannot_use_them(user, press):
    room = make_room(user, stages=["corners", "full"], house_rules={"skip_columns": True})
    for _ in range(30):
        move(calling.call_next, room)
    assert sorted(playing(room).calls) == [*range(1, 16), *range(61, 76)]
    press(room, "announce", card="1")
    press(room, "call")
    assert 15 < playing(room).calls[-1] < 61


def test_a_claim_must_be_on_the_last_call_where_that_is_the_rule(user):
    room = make_room(user, house_rules={"claim_on_last_call": True})
    sam = seat(room)
    call_these(room, [*top_row(sam), sam.cards.get().squares[5]])
    with pytest.raises(RefusalError, match="latest call"):
        claim(sam)
    move(calling.undo_call, room)
    assert claim(sam)[0].status == "won"


def test_a_shared_prize_is_settled_by_a_draw(user, user_client, press):
    room = make_room(user, house_rules={"draw_for_shared": True})
    phone = join(room)
    both = [Player.objects.get(), seat(room, "Kim")]
    call_these(room, top_row(both[0]) + top_row(both[1]))
    for player in both:
        claim(player)
    assert "Draw for the shared prize" in user_client.get(room.get_absolute_url()).text
    press(room, "draw")
    event = json.loads(event_for(phone, room))
    assert sorted(event["verdicts"].values()) == ["outdrawn", "won"]
    assert "settled by a draw" in event["regions"]["prizes"]
    press(room, "undo-draw")
    assert len(winners(room)) == 2
