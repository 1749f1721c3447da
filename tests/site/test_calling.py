"""The game itself, through the services."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Claim, PhoneCard
from games.rules.cards import Game
from games.rules.errors import RefusalError
from games.services import calling, players
from games.services.card_checks import check_card, standings
from games.services.cards import add_cards
from games.services.claims import announce_win, claim_bingo, settle_claim
from games.services.rooms import OvertakenError, arrange_room, set_locked
from tests.support.lists import plain_pool
from tests.support.rooms import call_these, fresh, make_room, move, seat, top_row


def playing(room):
    return fresh(room).current_round()


def winners(room):
    return list(playing(room).claims.won().values_list("stage", "card"))


def claim(player):
    return claim_bingo(fresh(player.room), player)


def call_one_more(room):
    move(calling.call_next, room)


def test_each_item_is_called_once_and_then_the_game_ends(user):
    room = make_room(user, pool=plain_pool(9), size=3)
    move(calling.start_timer, room, seconds=5)
    for _ in range(9):
        call_one_more(room)
    assert sorted(playing(room).calls) == sorted(room.card_set.items)
    assert not fresh(room).timer_on
    with pytest.raises(RefusalError, match="Everything has been called"):
        call_one_more(room)


def test_a_move_applies_once(user):
    room = make_room(user)
    calling.call_next(room, step=room.step)
    with pytest.raises(OvertakenError):
        calling.call_next(room, step=room.step)
    assert len(playing(room).calls) == 1


def test_a_pause_stops_a_timed_call_that_is_on_its_way(user):
    room = make_room(user)
    move(calling.start_timer, room, seconds=5)
    room = fresh(room)
    calling.pause_timer(room)
    with pytest.raises(OvertakenError):
        calling.call_next(room, step=room.step)


def test_an_undone_call_is_the_next_to_be_drawn(user):
    room = make_room(user)
    call_one_more(room)
    first = playing(room).calls
    move(calling.undo_call, room)
    assert playing(room).calls == []
    call_one_more(room)
    assert playing(room).calls == first


def test_a_ball_is_called_by_hand_only_once(user):
    room = make_room(user, mode="hand")
    move(calling.call_by_hand, room, item=7)
    with pytest.raises(RefusalError, match="already been called"):
        move(calling.call_by_hand, room, item=7)
    assert playing(room).calls == [7]


def test_a_claim_is_judged_by_the_calls_and_not_by_the_marks(user):
    room = make_room(user)
    sam = seat(room)
    players.set_marks(sam, round_id=playing(room).pk, card=1, on=range(25), off=[])
    call_these(room, top_row(sam)[:4])
    before = fresh(room).sequence
    with pytest.raises(RefusalError, match=r"Not yet.*1 away"):
        claim(sam)
    assert (fresh(room).sequence, Claim.objects.count()) == (before, 0)
    players.set_marks(sam, round_id=playing(room).pk, card=1, on=[], off=range(25))
    call_these(room, top_row(sam))
    assert claim(sam) == claim(sam)
    assert winners(room) == [(0, "P1")]


def test_claims_on_one_call_share_the_win_and_a_later_one_is_too_late(user):
    room = make_room(user)
    sam, kim, lee = seat(room), seat(room, "Kim"), seat(room, "Lee")
    paper = room.card_set.squares_by_number()[2][:5]
    call_these(room, [*top_row(sam), *top_row(kim), *top_row(lee), *paper])
    claim(sam)
    claim(kim)
    move(announce_win, room, card="2")
    call_one_more(room)
    with pytest.raises(RefusalError, match="was won on call"):
        claim(lee)
    assert winners(room) == [(0, "P1"), (0, "P2"), (0, "2")]


def test_a_win_stops_the_timer_and_a_call_that_is_on_its_way(user):
    room = make_room(user)
    sam = seat(room)
    call_these(room, top_row(sam))
    move(calling.start_timer, room, seconds=5)
    room = fresh(room)
    claim(sam)
    assert not fresh(room).timer_on
    with pytest.raises(OvertakenError):
        calling.call_next(room, step=room.step)


def test_stages_follow_one_another_and_slips_destroy_no_win(user):
    room = make_room(user, stages=["line", "full"])
    sam = seat(room)
    call_these(room, top_row(sam))
    claim(sam)
    call_one_more(room)
    assert playing(room).pattern.key == "full"
    move(calling.undo_call, room)
    assert (playing(room).pattern.key, winners(room)) == ("line", [(0, "P1")])
    move(calling.undo_call, room)
    assert winners(room) == []
    call_one_more(room)
    assert winners(room) == [(0, "P1")]
    move(calling.next_stage, room)
    call_these(room, sam.cards.get().squares)
    claim(sam)
    assert winners(room) == [(0, "P1"), (1, "P1")]


def test_a_new_round_keeps_cards_and_record_and_can_be_taken_back(user):
    room = make_room(user)
    sam = seat(room)
    call_these(room, top_row(sam))
    claim(sam)
    first = playing(room)
    players.set_marks(sam, round_id=first.pk, card=1, on=[0, 3], off=[])
    move(calling.new_round, room)
    assert (playing(room).number, playing(room).calls, winners(room)) == (2, [], [])
    assert sam.cards.get().marked_positions(playing(room).pk) == []
    with pytest.raises(OvertakenError):
        players.set_marks(sam, round_id=first.pk, card=1, on=[1], off=[])
    move(calling.resume_last_round, room)
    assert (playing(room).calls, winners(room)) == (first.calls, [(0, "P1")])
    assert sam.cards.get().marked_positions(first.pk) == [0, 3]
    move(calling.new_round, room)
    call_one_more(room)
    with pytest.raises(RefusalError, match="has not begun"):
        move(calling.resume_last_round, room)


def test_a_prize_that_has_been_won_cannot_be_changed_but_one_can_be_added(user):
    room = make_room(user)
    sam = seat(room)
    call_these(room, top_row(sam))
    claim(sam)
    usual = {"mode": "drawn", "paper": "", "cards_each": 1, "no_ties": False}
    with pytest.raises(RefusalError, match="has been won"):
        arrange_room(room, stages=["x"], **usual)
    arrange_room(room, stages=["line", "x"], **usual)
    call_one_more(room)
    assert (playing(room).pattern.key, winners(room)) == ("x", [(0, "P1")])


def test_in_a_spoken_game_the_host_judges_and_cannot_be_flooded(user):
    room = make_room(user, pool=plain_pool(30), mode="spoken")
    sam = seat(room)
    with pytest.raises(RefusalError, match="Not yet"):
        claim(sam)
    players.set_marks(sam, round_id=playing(room).pk, card=1, on=range(5), off=[])
    (waiting,) = claim(sam)
    assert (waiting.status, waiting.ticked) == ("waiting", top_row(sam))
    assert claim(sam) == [waiting]
    settle_claim(room, claim_id=waiting.pk, upheld=False)
    with pytest.raises(RefusalError, match="just looked"):
        claim(sam)
    Claim.objects.update(changed_at=timezone.now() - timedelta(minutes=1))
    settle_claim(room, claim_id=claim(sam)[0].pk, upheld=True)
    assert (winners(room), Claim.objects.count()) == ([(0, "P1")], 1)


def test_a_paper_card_is_checked_by_its_number(user):
    room = make_room(user, count=150, paper="100-140")
    row = room.card_set.squares_by_number()[137][:5]
    call_these(room, row[:4])
    check = check_card(playing(room), "137")
    assert (check.win, check.lacking, check.is_in_play) == (None, [f"O {row[4]}"], True)
    assert "137" in standings(playing(room)).one_away
    with pytest.raises(RefusalError, match="has not won"):
        move(announce_win, room, card="137")
    call_these(room, row)
    call_one_more(room)
    assert check_card(playing(room), " #137").win.call == 5
    assert "137" in standings(playing(room)).complete
    assert not check_card(playing(room), "7").is_in_play
    with pytest.raises(RefusalError, match="not in play"):
        move(announce_win, room, card="7")


def test_no_ties_covers_paper_and_phones_that_join_late(user):
    room = make_room(user, pool=plain_pool(9), size=3, count=4, no_ties=True)
    for number in range(8):
        call_one_more(room)
        seat(room, f"Late {number}")
        while not (complete := standings(playing(room)).complete):
            call_one_more(room)
        assert len(complete) == 1 or playing(room).tie_unavoidable
        move(calling.new_round, room)
    assert room.rounds.filter(tie_unavoidable=True).count() < 4


@pytest.mark.parametrize("game", [Game.BALL_75, Game.BALL_90])
def test_every_phone_has_cards_of_its_own_and_the_set_is_untouched(user, game):
    room = make_room(user, game=game, cards_each=4)
    for number in range(12):
        seat(room, f"Player {number}", cards=4)
    assert len(set(fresh(room).cards_in_play().values())) == 6 + 48
    assert room.card_set.cards.count() == 6
    with pytest.raises(RefusalError, match="no more than 4"):
        seat(room, cards=5)


def test_a_locked_or_full_room_lets_nobody_in(user, monkeypatch):
    room = make_room(user)
    set_locked(room, locked=True)
    with pytest.raises(RefusalError, match="locked"):
        seat(room)
    set_locked(room, locked=False)
    monkeypatch.setattr(players, "MAX_PLAYERS", 1)
    sam = seat(room)
    with pytest.raises(RefusalError, match=r"at most 1 player\."):
        seat(room)
    players.remove_player(room, player_id=sam.pk)
    assert seat(room).cards.count() == 1


def test_marks_are_set_not_toggled_and_only_on_a_players_own_card(user):
    room = make_room(user)
    sam, kim = seat(room), seat(room, "Kim")
    round_id = playing(room).pk
    for on, off in ([0, 24], []), ([0, 5], []), ([], [24, 7]):
        players.set_marks(sam, round_id=round_id, card=1, on=on, off=off)
    with pytest.raises(RefusalError, match="not yours"):
        players.set_marks(kim, round_id=round_id, card=1, on=[9], off=[])
    assert PhoneCard.objects.get(number=1).marked_positions(round_id) == [0, 5]


def test_cards_added_to_a_set_are_none_of_its_phones(user):
    room = make_room(user, pool=plain_pool(8), size=3, cards_each=4)
    for _ in range(40):
        seat(room, cards=4)
    add_cards(room.card_set, count=3_000)
    on_phones = {tuple(card.squares) for card in room.phone_cards.all()}
    assert on_phones.isdisjoint(room.card_set.squares_by_number().values())
