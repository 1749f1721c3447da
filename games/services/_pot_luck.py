"""A pot luck. Its room has a set of its own, with no cards until the deal.

Until then that set's list is the one that the game was started from, if any, to top the pot up.
"""

from dataclasses import dataclass, field, replace
from itertools import zip_longest
from random import SystemRandom

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.language import current_language, ngettext
from games.language import gettext as _
from games.models import CardSet, PhoneCard, Player, Room, SentSquare
from games.models.keepers import Keeper
from games.rules._pot_luck import stirred
from games.rules.calling import deal_phone_cards
from games.rules.errors import RefusalError
from games.rules.limits import MAX_ENTRIES, USUAL_CARDS
from games.rules.pictures import photo_key
from games.rules.wordlists import Pool, text_key
from games.services._room_lock import OvertakenError
from games.services.cards import deal_next, draft_set, store_cards
from games.services.rooms import changing, open_room

# For those who join while the deal is being made.
_SPARE_CARDS = 36


@dataclass
class PotSquare:
    """Repeats are one square, spelt as it was first sent."""

    id: int
    text: str
    struck: bool
    senders: list[str] = field(default_factory=list)


def open_pot_luck(like: CardSet, *, maker: Keeper) -> Room:
    """`like`, which need not be saved, gives its title, grid, theme and list."""
    if like.grid.spec.has_balls:
        raise RefusalError(_("A pot luck needs cards of words."))
    # Photos are their maker's, who may be someone else.
    spare = (like.pool or Pool(())).entries
    spare = tuple(replace(e, picture="") if photo_key(e.picture) else e for e in spare)
    card_set = draft_set(
        pool=Pool(spare, language=like.faces.language),
        size=like.size,
        free_centre=like.free_centre,
        free_text=like.free_text_in(current_language()),
        title=like.title or _("Pot luck"),
        keeper=maker,
    )
    card_set.remember({"theme": like.theme, "ink": like.ink, "labels": like.labels})
    with transaction.atomic():
        card_set.save()
        return open_room(card_set, host=maker, mode=Room.Mode.POT_LUCK)


def pot_of(room: Room) -> list[PotSquare]:
    """In the order of arrival, with those that are struck out."""
    pot: dict[str, PotSquare] = {}
    rows = _sent_to(room).filter(player__removed=False)
    for pk, key, text, struck, name in rows.values_list(
        "pk", "key", "text", "struck", "player__name"
    ):
        pot.setdefault(key, PotSquare(pk, text, struck)).senders.append(name)
    return list(pot.values())


def pot_size(room: Room) -> int:
    return (
        _sent_to(room).filter(player__removed=False, struck=False).values("key").distinct().count()
    )


def send_square(player: Player, *, text: str) -> None:
    """Sending the same again is harmless. What is struck out still counts toward their share."""
    with changing(player.room) as room:
        _check_gathering(room)
        room.check_not_ended()
        key = text_key(text)
        if player.sent.filter(key=key).exists():
            return
        if player.sent.count() >= room.squares_each:
            raise RefusalError(
                ngettext(
                    "Each player can send %(count)s square. Take one back to send another.",
                    "Each player can send %(count)s squares. Take one back to send another.",
                    room.squares_each,
                )
            )
        if _sent_to(room).count() >= MAX_ENTRIES:
            raise RefusalError(_("The pot is full: it holds %(most)s squares.", most=MAX_ENTRIES))
        struck = _sent_to(room).filter(key=key, struck=True).exists()
        player.sent.create(text=text, struck=struck)
        room.last_used_at = timezone.now()


def take_square_back(player: Player, *, square_id: int) -> None:
    with changing(player.room) as room:
        _check_gathering(room)
        player.sent.filter(pk=square_id, struck=False).delete()


def strike(room: Room, *, square_id: int, struck: bool) -> None:
    with changing(room) as room:
        _check_gathering(room)
        key = _sent_to(room).filter(pk=square_id).values("key")
        _sent_to(room).filter(key__in=key).update(struck=struck)
        room.step += 1


def set_share(room: Room, *, squares_each: int) -> None:
    """Those who have already sent more keep them in the pot."""
    with changing(room) as room:
        room.squares_each = squares_each
        room.step += 1


def deal_pot(room: Room, *, seen: int) -> None:
    """`seen` is the highest id on the maker's page, so that no square is dealt unread."""
    _check_gathering(room)
    # Dealt outside the transaction, which on SQLite holds up every other write.
    pot, card_set, rng = _unstruck(room), room.card_set, SystemRandom()
    assert card_set.pool
    entries, grid = stirred(
        [square.text for square in pot], card_set.pool.entries, card_set.grid, rng
    )
    pool = Pool(entries, name=card_set.title, language=card_set.pool.language)
    paper = deal_next(
        draft_set(pool=pool, size=grid.rows, free_centre=grid.free_centre), USUAL_CARDS
    )
    count = room.players.count() + _SPARE_CARDS
    phones = deal_phone_cards(grid, pool, count, rng, paper=paper, phones=[])
    with changing(room) as room:
        _check_gathering(room)
        players = list(room.players.all())
        is_unread = any(square.id > seen for square in pot)
        if is_unread or len(players) > count or _ids(_unstruck(room)) != _ids(pot):
            raise OvertakenError(_("The pot has just changed. Look at it, then deal again."))
        dealt = {"snapshot": pool.to_json(), "size": grid.rows, "free_centre": grid.free_centre}
        CardSet.objects.filter(pk=card_set.pk).update(**dealt)
        store_cards(CardSet.objects.get(pk=card_set.pk), paper)
        PhoneCard.objects.bulk_create(
            PhoneCard(room=room, number=number, squares=squares, player=player)
            for number, (squares, player) in enumerate(zip_longest(phones, players), start=1)
        )
        room.mode = Room.Mode.LINK
        # An end that has passed was the deadline for squares, and would leave the cards dead.
        if room.has_ended:
            room.ends_at = None
        room.step += 1


def _sent_to(room: Room) -> QuerySet[SentSquare]:
    return SentSquare.objects.filter(player__room=room)


def _unstruck(room: Room) -> list[PotSquare]:
    return [square for square in pot_of(room) if not square.struck]


def _ids(pot: list[PotSquare]) -> list[int]:
    return [square.id for square in pot]


def _check_gathering(room: Room) -> None:
    if not room.is_gathering:
        raise OvertakenError(_("The cards have been dealt."))
