"""The host's moves. Each names the step that it expects, so a double click makes one move."""

from dataclasses import replace
from random import SystemRandom

from games.language import gettext as _
from games.models import PhoneCard, Room, Round
from games.rules import _moves as moves
from games.rules.calling import order_without_tie, unusable_balls
from games.rules.cards import Item
from games.rules.errors import RefusalError
from games.services._evening import begin_next_game, bring_cards_back, fresh_phone_cards
from games.services._stored_round import StoredRound
from games.services.rooms import OvertakenError, begin_round, changing


def call_next(room: Room, *, step: int) -> None:
    # Searched outside the transaction, since on SQLite a transaction holds up every other write.
    untied = _with_ties_avoided(room) if room.avoids_ties and room.step == step else None
    with changing(room, step=step) as room:
        if room.mode != Room.Mode.DRAWN:
            raise RefusalError(_("Nothing is drawn in this game. Change how it is called first."))
        if untied:
            untied.room = room
        playing = StoredRound(untied or room.current_round())
        pattern = playing.state.patterns[playing.state.open_stage]
        skipped = unusable_balls(room.card_set.grid, pattern) if room.skip_columns else ()
        playing.apply(moves.call_next, skipped)
        if room.timer_on and playing.state.to_come:
            room.wind_timer()
        else:
            room.stop_timer()


def call_by_hand(
    room: Room, *, step: int | None = None, item: Item, round_id: int | None = None
) -> None:
    """A tap may name its round in place of a step. Then it counts whatever has happened since the
    page was drawn, and sending it twice is harmless.
    """
    with changing(room, step=None if round_id else step) as room:
        playing = _called_by_hand(room)
        if round_id:
            if round_id != playing.row.pk:
                raise OvertakenError(_("That round is over."))
            if item in playing.state.calls[-1:]:
                return
            room.step += 1
        playing.apply(moves.call, item)


def correct_call(room: Room, *, step: int, wrong: Item, right: Item | None) -> None:
    with changing(room, step=step) as room:
        _called_by_hand(room).apply(moves.correct, wrong, right)


def insert_call(room: Room, *, step: int, missed: Item, before: Item) -> None:
    with changing(room, step=step) as room:
        _called_by_hand(room).apply(moves.insert, missed, before)


def undo_call(room: Room, *, step: int) -> None:
    """Take back the last call. It is the next to be drawn, so an undo cannot change the game."""
    with changing(room, step=step) as room:
        playing = StoredRound(room.current_round())
        playing.row.untied_for = ""
        playing.apply(moves.undo)
        room.stop_timer()


def reveal_answer(room: Room, *, step: int, call: int) -> None:
    with changing(room, step=step) as room:
        StoredRound(room.current_round()).apply(moves.reveal, call)


def start_timer(room: Room, *, step: int, seconds: int) -> None:
    with changing(room, step=step) as room:
        room.timer_seconds = seconds
        if room.mode == Room.Mode.DRAWN and room.current_round().to_come:
            room.wind_timer()


def pause_timer(room: Room) -> None:
    """It names no step: a pause must hold even when the timer has just called."""
    with changing(room) as room:
        room.stop_timer()
        room.step += 1


def next_stage(room: Room, *, step: int) -> None:
    with changing(room, step=step) as room:
        StoredRound(room.current_round()).apply(moves.next_prize)


def last_stage(room: Room, *, step: int) -> None:
    with changing(room, step=step) as room:
        StoredRound(room.current_round()).apply(moves.last_prize)
        room.stop_timer()


def new_round(room: Room, *, step: int) -> None:
    """In a programme, the next game."""
    fresh = fresh_phone_cards(room)
    with changing(room, step=step) as room:
        last = StoredRound(room.current_round())
        stages = [pattern.key for pattern in moves.new_round(last.state).patterns]
        _put_marks_away(last.row)
        if programme := room.card_set.programme:
            begin_next_game(last.row, programme, fresh)
        else:
            names = last.row.prize_names
            begin_round(room, number=last.row.number + 1, stages=stages, prize_names=names)
        room.stop_timer()


def resume_last_round(room: Room, *, step: int) -> None:
    """Take back a new round in which nothing stands."""
    with changing(room, step=step) as room:
        playing, *earlier = map(StoredRound, room.rounds.reverse()[:2])
        previous = earlier[0].state if earlier else None
        removed = frozenset(room.players.filter(removed=True).values_list("pk", flat=True))
        resumed = moves.last_round(replace(playing.state, previous=previous, removed=removed))
        playing.row.delete()
        earlier[0].store(resumed)
        _bring_marks_back(earlier[0].row)
        bring_cards_back(earlier[0].row)
        room.stop_timer()


def _called_by_hand(room: Room) -> StoredRound:
    if room.mode != Room.Mode.HAND:
        raise RefusalError(_("This game is not called by hand. Change how it is called first."))
    return StoredRound(room.current_round())


def _put_marks_away(ending: Round) -> None:
    """A card holds one round's marks, and its first mark in the next round replaces them."""
    marked = ending.room.phone_cards.filter(marked_in=ending.pk)
    ending.last_marks = list(marked.values_list("number", "marks"))
    ending.save(update_fields=["last_marks"])


def _bring_marks_back(resumed: Round) -> None:
    marks = dict(resumed.last_marks)
    cards = list(resumed.room.phone_cards.filter(marked_in__gt=resumed.pk).defer("squares"))
    for card in cards:
        card.marks, card.marked_in = marks.get(card.number, 0), resumed.pk
    PhoneCard.objects.bulk_update(cards, ["marks", "marked_in"], batch_size=200)
    resumed.last_marks = []
    resumed.save(update_fields=["last_marks"])


def _with_ties_avoided(room: Room) -> Round:
    """The round, unsaved, with an order that suits the coming stage and the cards now in play."""
    playing = room.current_round()
    stage = StoredRound(playing).state.open_stage
    purpose = f"{stage}/{room.lineup}"
    if playing.untied_for != purpose:
        cards = room.cards_in_play().values()
        pattern = playing.patterns[stage]
        order = order_without_tie(cards, pattern, playing.calls, playing.to_come, SystemRandom())
        playing.to_come = order or playing.to_come
        playing.tie_unavoidable = order is None
        playing.untied_for = purpose
    return playing
