import json
from collections.abc import Mapping, Sequence
from functools import cache
from random import Random
from typing import Any

from django.conf import settings
from django.db import connection, transaction

from games.language import current_language, ngettext
from games.language import gettext as _
from games.models import Card, CardSet, PhoneCard, Photo
from games.models.keepers import Keeper
from games.rules.cards import Game, Squares
from games.rules.dealing import deal
from games.rules.errors import RefusalError
from games.rules.limits import (
    MAX_CARDS,
    MAX_PROGRAMME_CARDS,
    MAX_VISITOR_CARDS,
    MAX_VISITOR_PROGRAMME_CARDS,
)
from games.rules.quotas import recipe_for
from games.rules.wordlists import Pool
from games.services.photos import release_uploads

_NOBODY = Keeper()
_LOOK = ("print_choices", "show", "ink", "free_text")


class AccountNeededError(RefusalError):
    """A page words the cure itself, as a link, after `reason`."""

    def __init__(self, reason: str) -> None:
        cure = _("Sign up, which is free, to make up to %(most)s.", most=MAX_CARDS)
        super().__init__(f"{reason} {cure}")
        self.reason = reason


def draft_set(
    *,
    game: Game = Game.WORDS,
    pool: Pool | None = None,
    size: int = 5,
    free_centre: bool = True,
    free_text: str = "FREE",
    title: str = "",
    seed: str = "",
    keeper: Keeper = _NOBODY,
    source: Pool | None = None,
    blank: bool = False,
) -> CardSet:
    """An unsaved set with no cards yet, to preview or to hand to `create_set`.

    Its paper is in the language that is being spoken. `source` is the list that `pool` was made
    from, if the two differ.
    """
    snapshot = None
    if not (game.spec.has_balls or blank):
        if pool is None:
            raise RefusalError(_("Word cards need a list."))
        snapshot = pool.to_json() | ({"source": source.to_json()} if source else {})
    labels = current_language()
    return CardSet(
        print_choices={} if labels == settings.LANGUAGE_CODE else {"labels": labels},
        game=game.value,
        snapshot=snapshot,
        is_blank=blank,
        size=size,
        free_centre=free_centre,
        free_text=free_text,
        title=title,
        seed=seed,
        owner=keeper.user,
        visitor_key=keeper.visitor_key,
    )


def create_set(draft: CardSet, *, count: int) -> CardSet:
    """Deal and store a draft's first cards: all of them, or nothing."""
    store_cards(draft, deal_next(draft, count))
    return draft


def add_cards(card_set: CardSet, *, count: int) -> range:
    """Continue a set under the same rules, and return the new cards' numbers."""
    # Dealt outside the transaction, since on SQLite a transaction holds up every other write.
    cards = deal_next(card_set, count, list(card_set.squares_by_number().values()))
    return store_cards(card_set, cards)


def store_cards(card_set: CardSet, cards: Sequence[Squares]) -> range:
    """Store what `deal_next` gave, with the set if that is a draft, and return their numbers."""
    numbers = range(card_set.card_count + 1, card_set.card_count + len(cards) + 1)
    with transaction.atomic():
        if card_set.pk is None:
            card_set.card_count = len(cards)
            card_set.save()
            _hold_photos(card_set)
        elif not _recount(card_set, numbers[-1]):
            raise RefusalError(
                _("This set has just been changed, so nothing was added. Try again.")
            )
        _store(card_set, cards, first_number=numbers.start)
    card_set.card_count = numbers[-1]
    return numbers


@transaction.atomic
def take_back(card_set: CardSet, numbers: range) -> None:
    """Undo `store_cards` a moment later, unless someone has already built on those cards."""
    if numbers.start == 1:
        card_set.delete()
    elif _recount(card_set, numbers.start - 1):
        card_set.cards.filter(number__gte=numbers.start).delete()


@transaction.atomic
def save_choices(card_set: CardSet, choices: Mapping[str, Any]) -> None:
    """Change how a stored set looks and prints. Its cards stay as they are."""
    # Read afresh, so that what another tab has just chosen stands.
    card_set.refresh_from_db(fields=_LOOK, from_queryset=CardSet.objects.select_for_update())
    card_set.remember(choices)
    card_set.save(update_fields=_LOOK)
    if "logo" in choices:
        card_set.photos.clear()
        _hold_photos(card_set)


def deal_next(card_set: CardSet, count: int, earlier: Sequence[Squares] = ()) -> list[Squares]:
    """The cards that follow `earlier`, not stored."""
    check_count(card_set, count)
    if card_set.is_blank:
        return [(None,) * (card_set.grid.rows * card_set.grid.columns)] * count
    rng = Random(f"{card_set.seed}/{len(earlier)}") if card_set.seed else Random()
    on_phones = PhoneCard.objects.filter(room__card_set=card_set) if card_set.pk else []
    reserved = [tuple(card.squares) for card in on_phones]
    if reserved and card_set.pool:
        spare = recipe_for(card_set.pool, card_set.grid).card_count - len(set(reserved))
        if len(earlier) + count > spare:
            raise RefusalError(_("Phones hold this list's other cards. Delete some rooms first."))
    return deal(card_set.grid, card_set.pool, count, rng, earlier, reserved=reserved)


def check_count(card_set: CardSet, count: int) -> None:
    if count < 1:
        raise RefusalError(_("The number of cards must be at least 1, not %(cards)s.", cards=count))
    if card_set.programme and count % card_set.programme.per_book:
        raise RefusalError(_("A programme grows by whole books. Add books instead."))
    total = card_set.card_count + count
    most = MAX_PROGRAMME_CARDS if card_set.programme else MAX_CARDS
    if total > most:
        raise RefusalError(
            ngettext(
                "A set holds at most %(count)s card, and this would be %(total)s.",
                "A set holds at most %(count)s cards, and this would be %(total)s.",
                most,
                total=total,
            )
        )
    most = MAX_VISITOR_PROGRAMME_CARDS if card_set.programme else MAX_VISITOR_CARDS
    if card_set.visitor_key and total > most:
        refusal = ngettext(
            "Without an account a set holds at most %(count)s card, and this would be %(total)s.",
            "Without an account a set holds at most %(count)s cards, and this would be %(total)s.",
            most,
            total=total,
        )
        raise AccountNeededError(refusal)


def stored_cards(card_set: CardSet, first: int, last: int) -> dict[int, Squares]:
    """Cards that the set is known to have, by number, unless it has just been deleted."""
    if cards := card_set.squares_by_number(first, last):
        return cards
    raise CardSet.DoesNotExist


def dealing_warnings(card_set: CardSet) -> list[str]:
    """What the maker should know of how a set is dealt. Refuses a list that cannot fill it."""
    if card_set.pool is None:
        return []
    recipe = recipe_for(card_set.pool, card_set.grid)
    warnings = [*recipe.borrowings, *card_set.pool.clue_warnings()]
    if card_set.has_clues_on_cards and (source := card_set.source_pool):
        warnings += source.missing_clue_warnings()
    if recipe.selection_count == 1:
        warnings.append(
            ngettext(
                "Every card holds the same %(count)s entry, so all would reach a full card "
                "together. Play for a line, or add entries.",
                "Every card holds the same %(count)s entries, so all would reach a full card "
                "together. Play for a line, or add entries.",
                recipe.squares,
            )
        )
    return warnings


def _hold_photos(card_set: CardSet) -> None:
    if keys := card_set.photo_keys:
        card_set.photos.set(Photo.objects.filter(key__in=keys).only("key"))
        release_uploads(keys, Keeper(card_set.owner, card_set.visitor_key))


def _recount(card_set: CardSet, count: int) -> bool:
    """Whether the stored set was still as it had been read."""
    unchanged = CardSet.objects.filter(pk=card_set.pk, card_count=card_set.card_count)
    return bool(unchanged.update(card_count=count))


def _store(card_set: CardSet, cards: Sequence[Squares], *, first_number: int) -> None:
    # Not `bulk_create`, which takes twice as long, and on SQLite holds up every other write.
    insert = (
        f"INSERT INTO {Card._meta.db_table} (card_set_id, number, squares, fingerprint) "
        "VALUES (%s, %s, %s, %s)"
    )
    # Cards share their items, so each is encoded once.
    encoded = cache(json.dumps)
    rows = [
        (
            card_set.pk,
            number,
            f"[{', '.join(map(encoded, squares))}]",
            # Blank cards differ only in their numbers.
            Card.fingerprint_of((number,) if card_set.is_blank else squares),
        )
        for number, squares in enumerate(cards, start=first_number)
    ]
    with connection.cursor() as cursor:
        cursor.executemany(insert, rows)
