"""Bingo! A claim is judged from the card and the calls, or in a spoken game by the host."""

from collections.abc import Sequence
from datetime import timedelta
from random import SystemRandom

from django.utils import timezone

from games.language import gettext as _
from games.language import ngettext
from games.models import Claim, PhoneCard, Player, Room, Round
from games.rules import _moves as moves
from games.rules._round_state import ClaimState, RoundState, Status
from games.rules.cards import Item
from games.rules.errors import RefusalError
from games.services._stored_round import StoredRound
from games.services.card_checks import check_card
from games.services.rooms import changing

_WAIT_AFTER_REJECTION = timedelta(seconds=30)


def claim_bingo(room: Room, player: Player) -> list[Claim]:
    """The player's claims that stand. A false one is refused, and the host never hears of it."""
    # Judged once before the lock, so that false or repeated claims hold up nobody.
    playing, after, keys = _judge(room, player)
    if after != playing.state:
        with changing(room) as room:
            playing, after, keys = _judge(room, player)
            playing.store(after)
    return [playing.claims[key] for key in keys]


def announce_win(room: Room, *, step: int, card: str, name: str = "") -> None:
    """The host claims for a card: one on paper, or one whose phone has gone flat."""
    with changing(room, step=step) as room:
        playing = StoredRound(room.current_round())
        check = check_card(playing.row, card)
        if not check.is_in_play:
            raise RefusalError(_("Card %(number)s is not in play.", number=check.label))
        made = ClaimState(
            stage=playing.state.stage,
            card=check.label,
            squares=check.squares,
            call=len(playing.state.calls),
            player_id=check.player.pk if check.player else None,
            ticked=tuple(check.marked) if room.is_spoken else (),
        )
        playing.apply(moves.claim, made)
        if name:
            Claim.objects.filter(pk=playing.claims[made.key].pk).update(winner_name=name)


def name_winner(room: Room, *, claim_id: int, name: str) -> None:
    """Say who held a winning card, in this round or an earlier one."""
    with changing(room) as room:
        Claim.objects.filter(round__room=room, pk=claim_id).update(winner_name=name)


def settle_claim(room: Room, *, claim_id: int, upheld: bool) -> None:
    """Confirm or reject a waiting claim, or withdraw a win that was recorded by mistake."""
    with changing(room) as room:
        playing = StoredRound(room.current_round())
        if key := playing.key_of(claim_id):
            state = playing.state
            playing.store(moves.confirm(state, key) if upheld else moves.reject(state, [key]))


def reject_waiting(room: Room, *, step: int) -> None:
    with changing(room, step=step) as room:
        playing = StoredRound(room.current_round())
        playing.apply(moves.reject, {claim.key for claim in playing.state.waiting})


def restore_claim(room: Room, *, claim_id: int) -> None:
    with changing(room) as room:
        playing = StoredRound(room.current_round())
        if key := playing.key_of(claim_id):
            playing.apply(moves.restore, key)


def draw_for_prize(room: Room, *, step: int) -> None:
    with changing(room, step=step) as room:
        StoredRound(room.current_round()).apply(moves.draw_for_prize, SystemRandom())
        room.stop_timer()


def take_back_draw(room: Room, *, step: int) -> None:
    with changing(room, step=step) as room:
        playing = StoredRound(room.current_round())
        playing.apply(moves.take_back_draw, playing.state.stage)


def _judge(room: Room, player: Player) -> tuple[StoredRound, RoundState, list[tuple[int, str]]]:
    """The round, what it becomes with the player's claims, and their keys."""
    row = room.current_round()
    cards = list(player.cards.filter(player__removed=False))
    complete = [card for card in cards if not _lacking(row, card)]
    if not complete:
        raise RefusalError(_not_yet(row, cards))
    playing = StoredRound(row)
    state, keys, refusals = playing.state, [], []
    for card in complete:
        made = _claim_for(row, card)
        try:
            _refuse_if_just_rejected(playing.claims.get(made.key))
            state = moves.claim(state, made)
            keys.append(made.key)
        except RefusalError as refusal:
            refusals.append(refusal)
    if not keys:
        raise refusals[0]
    return playing, state, keys


def _claim_for(playing: Round, card: PhoneCard) -> ClaimState:
    room = playing.room
    return ClaimState(
        stage=playing.stage,
        card=card.label,
        squares=tuple(card.squares),
        call=len(playing.calls),
        status=Status.WAITING if room.is_spoken else Status.WON,
        player_id=card.player_id,
        ticked=tuple(card.marked_items(playing.pk)) if room.needs_marks else (),
    )


def _refuse_if_just_rejected(earlier: Claim | None) -> None:
    was_rejected = earlier and earlier.status == Claim.Status.REJECTED
    if earlier and was_rejected and timezone.now() - earlier.changed_at < _WAIT_AFTER_REJECTION:
        raise RefusalError(_("The host has just looked at this card. Play on for a little while."))


def _lacking(playing: Round, card: PhoneCard) -> Sequence[Item]:
    room = playing.room
    heard = set(card.marked_items(playing.pk) if room.needs_marks else playing.calls)
    if not room.is_spoken:
        heard.intersection_update(playing.calls)
    return playing.pattern.lacking(card.squares, heard)


def _not_yet(playing: Round, cards: list[PhoneCard]) -> str:
    # How near a card is would give answers away.
    if not cards or playing.room.hides_answers:
        return _("Not yet, but keep going!")
    fewest = min(len(_lacking(playing, card)) for card in cards)
    return ngettext(
        "Not yet, but keep going! You are %(count)s away from “%(pattern)s”.",
        "Not yet, but keep going! You are %(count)s away from “%(pattern)s”.",
        fewest,
        pattern=playing.pattern.label,
    )
