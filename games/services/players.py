from collections.abc import Collection
from random import SystemRandom

from django.db.models import BigIntegerField, Case, F, When

from games.language import gettext as _
from games.language import ngettext
from games.models import PhoneCard, Player, Room
from games.rules import _moves as moves
from games.rules.calling import deal_phone_cards
from games.rules.errors import RefusalError
from games.rules.limits import MAX_PLAYERS
from games.services._stored_round import StoredRound
from games.services.rooms import OvertakenError, changing

# Dealing reads every earlier card, so batches grow with the room.
_SMALLEST_BATCH = 36
_LARGEST_BATCH = 480


class _OutOfCardsError(Exception):
    pass


def seat_player(room: Room, *, key: str, name: str, cards: int) -> Player:
    """Let a browser in, and bring its cards up to `cards`. Asking twice changes nothing."""
    while True:
        try:
            with changing(room) as fresh:
                player = fresh.players.filter(key=key).first() or _admit(fresh, key, name)
                _hand_out(fresh, player, cards)
                fresh.lineup += 1
                return player
        except _OutOfCardsError:
            # Dealt outside the transaction, which on SQLite holds up every other write.
            _deal_batch(room)


def remove_player(room: Room, *, player_id: int) -> None:
    """Their wins in this round are set aside, which takes their name off the board."""
    with changing(room) as room:
        StoredRound(room.current_round()).apply(moves.remove_player, player_id)
        room.players.filter(pk=player_id).update(removed=True)
        room.lineup += 1


def readmit_player(room: Room, *, player_id: int) -> None:
    with changing(room) as room:
        if room.players.filter(pk=player_id, removed=True).exists():
            _refuse_if_full(room.players.present().count())
            StoredRound(room.current_round()).apply(moves.readmit_player, player_id)
            room.players.filter(pk=player_id).update(removed=False)
            room.lineup += 1


def set_marks(
    player: Player, *, round_id: int, card: int, on: Collection[int], off: Collection[int]
) -> None:
    """Set some squares and clear others. Sending the same again is harmless."""
    rounds = Room(pk=player.room_id).rounds.values_list("pk", flat=True)
    if rounds.last() != round_id:
        raise OvertakenError(_("That round is over."))
    kept = Case(
        When(marked_in=round_id, then=F("marks")), default=0, output_field=BigIntegerField()
    )
    marks = kept.bitor(PhoneCard.bits(on)).bitand(~PhoneCard.bits(off))
    if not player.cards.filter(number=card).update(marks=marks, marked_in=round_id):
        raise RefusalError(_("That card is not yours."))


def _admit(room: Room, key: str, name: str) -> Player:
    if room.locked:
        raise RefusalError(_("The host has locked this room. Ask them to let you in."))
    _refuse_if_full(room.players.present().count())
    return room.players.create(key=key, name=name)


def _refuse_if_full(present: int) -> None:
    if present >= MAX_PLAYERS:
        raise RefusalError(
            ngettext(
                "This room is full: it holds at most %(count)s player.",
                "This room is full: it holds at most %(count)s players.",
                MAX_PLAYERS,
            )
        )


def _hand_out(room: Room, player: Player, cards: int) -> None:
    if player.removed:
        raise RefusalError(_("The host has removed you from this room."))
    if cards > room.cards_each:
        raise RefusalError(
            _("The host allows each player no more than %(most)s.", most=room.cards_each)
        )
    wanted = max(0, cards - player.cards.count())
    spare = list(room.phone_cards.filter(player=None).values_list("pk", flat=True)[:wanted])
    if len(spare) < wanted:
        raise _OutOfCardsError
    PhoneCard.objects.filter(pk__in=spare).update(player=player)


def _deal_batch(room: Room) -> None:
    card_set = room.card_set
    phones = [tuple(squares) for squares in room.phone_cards.values_list("squares", flat=True)]
    count = min(max(len(phones), _SMALLEST_BATCH), _LARGEST_BATCH)
    paper = list(card_set.squares_by_number().values())
    cards = deal_phone_cards(
        card_set.grid, card_set.pool, count, SystemRandom(), paper=paper, phones=phones
    )
    batch = [
        PhoneCard(room=room, number=number, squares=squares)
        for number, squares in enumerate(cards, start=len(phones) + 1)
    ]
    with changing(room):
        # Another join may have dealt a batch meanwhile. Then this one is not needed.
        if room.phone_cards.count() == len(phones):
            PhoneCard.objects.bulk_create(batch)
