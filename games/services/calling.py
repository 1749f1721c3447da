"""The host's moves. Each names the step that it expects, so a double click makes one move."""

from random import SystemRandom

from games.language import gettext as _
from games.models import Claim, Room, Round
from games.rules.calling import order_without_tie
from games.rules.cards import Item
from games.rules.errors import RefusalError
from games.rules.patterns import call_numbers
from games.services.rooms import begin_round, changing


def call_next(room: Room, *, step: int) -> None:
    # Searched outside the transaction, since on SQLite a transaction holds up every other write.
    untied = _with_ties_avoided(room) if room.avoids_ties and room.step == step else None
    with changing(room, step=step) as room:
        playing = untied or room.current_round()
        if room.mode != Room.Mode.DRAWN:
            raise RefusalError(_("Nothing is drawn in this game. Change how it is called first."))
        if not playing.to_come:
            raise RefusalError(_("Everything has been called. Start a new round."))
        _call(playing, playing.to_come[0])
        room.timer_on = room.timer_on and bool(playing.to_come)


def call_by_hand(room: Room, *, step: int, item: Item) -> None:
    with changing(room, step=step) as room:
        playing = room.current_round()
        if room.mode != Room.Mode.HAND:
            raise RefusalError(_("This game is not called by hand. Change how it is called first."))
        if item not in playing.to_come:
            raise RefusalError(_("“%(item)s” has already been called.", item=str(item)))
        _call(playing, item)


def undo_call(room: Room, *, step: int) -> None:
    """Take back the last call. It is the next to be drawn, so an undo cannot change the game."""
    with changing(room, step=step) as room:
        playing = room.current_round()
        if not playing.calls:
            raise RefusalError(_("There is no call to undo."))
        playing.to_come.insert(0, playing.calls.pop())
        made = len(playing.calls)
        playing.revealed = [number for number in playing.revealed if number <= made]
        if reopened := playing.claims.won().filter(call__gte=made).first():
            playing.stage = reopened.stage
        playing.claims.won().filter(call__gt=made).update(status=Claim.Status.UNDONE)
        playing.untied_for = ""
        playing.save()
        room.timer_on = False


def reveal_answer(room: Room, *, step: int, call: int) -> None:
    with changing(room, step=step) as room:
        playing = room.current_round()
        if call > len(playing.calls):
            raise RefusalError(_("There has been no call %(number)s.", number=str(call)))
        playing.revealed = sorted({*playing.revealed, call})
        playing.save(update_fields=["revealed"])


def start_timer(room: Room, *, step: int, seconds: int) -> None:
    with changing(room, step=step) as room:
        room.timer_on = room.mode == Room.Mode.DRAWN and bool(room.current_round().to_come)
        room.timer_seconds = seconds


def pause_timer(room: Room) -> None:
    """It names no step: a pause must hold even when the timer has just called."""
    with changing(room) as room:
        room.timer_on = False
        room.step += 1


def next_stage(room: Room, *, step: int) -> None:
    with changing(room, step=step) as room:
        playing = room.current_round()
        if (stage := _open_stage(playing)) == playing.stage:
            raise RefusalError(_("There is no further prize to move on to yet."))
        playing.stage = stage
        playing.save(update_fields=["stage"])


def new_round(room: Room, *, step: int) -> None:
    with changing(room, step=step) as room:
        last = room.current_round()
        begin_round(room, number=last.number + 1, stages=last.stages)
        room.timer_on = False


def resume_last_round(room: Room, *, step: int) -> None:
    """Take back a new round in which nothing has happened."""
    with changing(room, step=step) as room:
        playing = room.current_round()
        if playing.number == 1 or playing.has_begun():
            raise RefusalError(_("You can go back only from a new round that has not begun."))
        playing.delete()
        room.timer_on = False


def _call(playing: Round, item: Item) -> None:
    playing.stage = _open_stage(playing)
    playing.to_come.remove(item)
    playing.calls.append(item)
    playing.save()
    _restore_undone_wins(playing)


def _open_stage(playing: Round) -> int:
    """The stage that the next call is for: the first that is not won, or else the last."""
    won = set(playing.claims.won().values_list("stage", flat=True))
    last = len(playing.stages) - 1
    return next((stage for stage in range(playing.stage, last) if stage not in won), last)


def _restore_undone_wins(playing: Round) -> None:
    made = len(playing.calls)
    numbers = call_numbers(playing.calls)
    for claim in playing.claims.filter(status=Claim.Status.UNDONE, call=made):
        is_open = playing.winning_call(claim.stage) in (None, made)
        if is_open and claim.pattern.first_win(claim.squares, numbers):
            claim.status = Claim.Status.WON
            claim.save()


def _with_ties_avoided(room: Room) -> Round:
    """The round, unsaved, with an order that suits the coming stage and the cards now in play."""
    playing = room.current_round()
    stage = _open_stage(playing)
    purpose = f"{stage}/{room.lineup}"
    if playing.untied_for != purpose:
        cards = room.cards_in_play().values()
        pattern = playing.patterns[stage]
        order = order_without_tie(cards, pattern, playing.calls, playing.to_come, SystemRandom())
        playing.to_come = order or playing.to_come
        playing.tie_unavoidable = order is None
        playing.untied_for = purpose
    return playing
