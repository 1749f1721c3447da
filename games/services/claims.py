"""Bingo! A claim is judged from the card and the calls, or in a spoken game by the host."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from games.language import gettext as _
from games.language import ngettext
from games.models import Claim, PhoneCard, Player, Room, Round
from games.rules.cards import Item, Squares
from games.rules.errors import RefusalError
from games.services.card_checks import check_card
from games.services.rooms import changing

_WAIT_AFTER_REJECTION = timedelta(seconds=30)


def claim_bingo(room: Room, player: Player) -> list[Claim]:
    """The player's claims that stand. A false one is refused, and the host never hears of it."""
    # Judged once before the lock, so that false or repeated claims hold up nobody.
    claims = _judge(room, player)
    if all(claim.pk for claim in claims):
        return claims
    with changing(room) as room:
        claims = _judge(room, player)
        for claim in claims:
            if not claim.pk:
                _record(room, claim)
    return claims


def announce_win(room: Room, *, step: int, card: str) -> None:
    """The host claims for a card: one on paper, or one whose phone has gone flat."""
    with changing(room, step=step) as room:
        playing = room.current_round()
        check = check_card(playing, card)
        if not check.is_in_play:
            raise RefusalError(_("Card %(number)s is not in play.", number=check.label))
        if not (check.win or room.is_spoken):
            raise RefusalError(_("Card %(number)s has not won.", number=check.label))
        _refuse_if_late(playing)
        _record(room, _draft(playing, check.label, check.squares, check.player, Claim.Status.WON))


def settle_claim(room: Room, *, claim_id: int, upheld: bool) -> None:
    """Confirm or reject a waiting claim, or withdraw a win that was recorded by mistake."""
    with changing(room) as room:
        playing = room.current_round()
        open_to_verdict = playing.claims.waiting() if upheld else playing.claims
        if claim := open_to_verdict.filter(pk=claim_id, stage=playing.stage).first():
            claim.status = Claim.Status.WON if upheld else Claim.Status.REJECTED
            claim.save()


def _judge(room: Room, player: Player) -> list[Claim]:
    playing = room.current_round()
    cards = list(player.cards.all())
    complete = [card for card in cards if not _lacking(playing, card)]
    if not complete:
        raise RefusalError(_not_yet(playing, cards))
    _refuse_if_late(playing)
    earlier = {
        claim.card: claim for claim in playing.claims.filter(stage=playing.stage, player=player)
    }
    return [_claim_for(playing, card, player, earlier.get(card.label)) for card in complete]


def _claim_for(playing: Round, card: PhoneCard, player: Player, earlier: Claim | None) -> Claim:
    if earlier and earlier.status in (Claim.Status.WON, Claim.Status.WAITING):
        return earlier
    was_rejected = earlier and earlier.status == Claim.Status.REJECTED
    if earlier and was_rejected and timezone.now() - earlier.changed_at < _WAIT_AFTER_REJECTION:
        raise RefusalError(_("The host has just looked at this card. Play on for a little while."))
    spoken = playing.room.is_spoken
    status = Claim.Status.WAITING if spoken else Claim.Status.WON
    claim = _draft(playing, card.label, card.squares, player, status)
    claim.ticked = card.marked_items(playing.pk) if spoken else []
    return claim


def _lacking(playing: Round, card: PhoneCard) -> Sequence[Item]:
    heard = card.marked_items(playing.pk) if playing.room.is_spoken else playing.calls
    return playing.pattern.lacking(card.squares, set(heard))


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


def _refuse_if_late(playing: Round) -> None:
    won_on = playing.winning_call(playing.stage)
    if won_on is not None and won_on < len(playing.calls):
        raise RefusalError(
            _(
                "The card is complete, but this prize was won on call %(number)s.",
                number=str(won_on),
            )
        )


def _draft(
    playing: Round, label: str, squares: Squares, player: Player | None, status: str
) -> Claim:
    return Claim(
        round=playing,
        stage=playing.stage,
        card=label,
        squares=squares,
        player=player,
        call=len(playing.calls),
        status=status,
    )


def _record(room: Room, claim: Claim) -> None:
    rivals = claim.round.claims.filter(stage=claim.stage)
    if claim.status == Claim.Status.WON and not rivals.won().exists():
        # A call that is already on its way is dropped, so that others can still share the win.
        room.step += 1
        room.timer_on = False
    rivals.filter(card=claim.card).delete()
    claim.save()
