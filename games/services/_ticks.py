"""What a player does to their card in a game by link: ticks, which win by themselves, and notes."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from django.db.models import F
from django.utils import timezone

from games.language import gettext as _
from games.models import Claim, PhoneCard, Player, Round
from games.rules._link_play import Progress, progress
from games.rules.errors import RefusalError
from games.services._race import take_squares
from games.services._room_lock import OvertakenError, announced

_READ_AT_A_TICK = (
    *("number", "squares", "player", "marks", "marked_in", "to_go", "revision"),
    *("room__code", "room__step", "room__sequence", "room__lineup"),
)


@dataclass(frozen=True)
class Ticked:
    card: PhoneCard
    playing: Round
    # In a race, a sentence for each square that another side had first.
    lost: list[str]


def tick(
    player: Player, *, round_id: int, card: int, on: Collection[int], off: Collection[int]
) -> Ticked:
    """Set some squares and clear others. Sending the same again is harmless."""
    with announced(player.room_id, last_used_at=timezone.now()):
        cards = PhoneCard.objects.filter(player=player.pk, number=card, player__removed=False)
        held = next(iter(cards.select_related("room").only(*_READ_AT_A_TICK).order_by()), None)
        if held is None:
            raise RefusalError(_("That card is not yours."))
        playing = _playing(held.room.code, held.room.step)
        playing.room.check_not_ended()
        if playing.pk != round_id:
            raise OvertakenError(_("That round is over."))
        on = [place for place, item in enumerate(held.squares) if item is not None and place in on]
        lost = []
        if playing.room.is_race:
            lost = take_squares(held, player, on=on, off=off)
        else:
            _mark(held, playing, on, off)
        held.marked_in, held.revision = round_id, held.revision + 1
        held.save(update_fields=["marks", "marked_in", "to_go", "revision"])
    return Ticked(held, playing, lost)


def progress_of(card: PhoneCard, playing: Round) -> Progress:
    return progress(playing.patterns, card.squares, card.marked_positions(playing.pk))


def write_note(
    player: Player, *, round_id: int, square: str, text: str, date: date, is_shared: bool
) -> None:
    """With no text, the square has no note. An ended game and an earlier round take notes too."""
    with announced(player.room_id, last_used_at=timezone.now()):
        if text:
            written = {"text": text, "date": date, "is_shared": is_shared}
            player.notes.update_or_create(round_id=round_id, square=square, defaults=written)
        else:
            player.notes.filter(round=round_id, square=square).delete()
        player.cards.update(revision=F("revision") + 1)


@lru_cache(maxsize=256)
def _playing(code: str, step: int) -> Round:
    """Its patterns, its grid and the game's end, none of which changes but with the `step`."""
    rounds = Round.objects.filter(room__code=code).select_related("room__card_set")
    grid = (f"room__card_set__{name}" for name in ("game", "size", "free_centre"))
    return rounds.only("stages", "room__mode", "room__ends_at", *grid).latest("number")


def _mark(card: PhoneCard, playing: Round, on: Collection[int], off: Collection[int]) -> None:
    """A win is a claim, and its place among the winners is the order of the claims' ids."""
    before = progress_of(card, playing)
    card.marks = (card.marks | PhoneCard.bits(on)) & ~PhoneCard.bits(off)
    card.marked_in = playing.pk
    after = progress_of(card, playing)
    card.to_go = after.to_go if card.marks else None
    if after.won < before.won:
        playing.claims.filter(card=card.label, stage__gte=after.won).delete()
    for stage in range(before.won, after.won):
        playing.claims.create(
            stage=stage,
            card=card.label,
            squares=card.squares,
            player_id=card.player_id,
            ticked=card.marked_items(playing.pk),
            call=0,
            status=Claim.Status.WON,
        )
