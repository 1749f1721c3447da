from collections.abc import Sequence
from random import Random

from django.db import transaction

from games.models import Card, CardSet, PhoneCard
from games.models.keepers import Keeper
from games.rules.cards import Game, Squares
from games.rules.dealing import deal
from games.rules.errors import RefusalError
from games.rules.limits import MAX_CARDS, MAX_VISITOR_CARDS
from games.rules.quotas import recipe_for
from games.rules.wordlists import Pool

_NOBODY = Keeper()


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
) -> CardSet:
    """An unsaved set with no cards yet, to preview or to hand to `create_set`."""
    if game is Game.WORDS and pool is None:
        raise RefusalError("Word cards need a list.")
    return CardSet(
        game=game.value,
        snapshot=pool.to_json() if pool and game is Game.WORDS else None,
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
    cards = deal_next(draft, count)
    with transaction.atomic():
        draft.card_count = count
        draft.save()
        _store(draft, cards, first_number=1)
    return draft


def add_cards(card_set: CardSet, *, count: int) -> range:
    """Continue a set under the same rules, and return the new cards' numbers."""
    before = card_set.card_count
    # Dealt outside the transaction, since on SQLite a transaction holds up every other write.
    cards = deal_next(card_set, count, list(card_set.squares_by_number().values()))
    with transaction.atomic():
        unchanged = CardSet.objects.filter(pk=card_set.pk, card_count=before)
        if not unchanged.update(card_count=before + count):
            raise RefusalError("This set has just been changed, so nothing was added. Try again.")
        _store(card_set, cards, first_number=before + 1)
    card_set.card_count = before + count
    return range(before + 1, before + count + 1)


def deal_next(card_set: CardSet, count: int, earlier: Sequence[Squares] = ()) -> list[Squares]:
    """The cards that follow `earlier`, not stored."""
    check_count(card_set, count)
    rng = Random(f"{card_set.seed}/{len(earlier)}") if card_set.seed else Random()
    on_phones = PhoneCard.objects.filter(room__card_set=card_set) if card_set.pk else []
    reserved = [tuple(card.squares) for card in on_phones]
    if reserved and card_set.pool:
        spare = recipe_for(card_set.pool, card_set.grid).card_count - len(set(reserved))
        if len(earlier) + count > spare:
            raise RefusalError("Phones hold this list's other cards. Delete some rooms first.")
    return deal(card_set.grid, card_set.pool, count, rng, earlier, reserved=reserved)


def check_count(card_set: CardSet, count: int) -> None:
    if count < 1:
        raise RefusalError(f"The number of cards must be at least 1, not {count}.")
    total = card_set.card_count + count
    if total > MAX_CARDS:
        raise RefusalError(f"A set holds at most {MAX_CARDS:,} cards, and this would be {total:,}.")
    if card_set.visitor_key and total > MAX_VISITOR_CARDS:
        raise RefusalError(
            f"Without an account a set holds at most {MAX_VISITOR_CARDS:,} cards, and this would "
            f"be {total:,}. Sign up, which is free, to make up to {MAX_CARDS:,}."
        )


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
    if recipe.selection_count == 1:
        warnings.append(
            f"Every card holds the same {recipe.squares} entries, so all would reach a full card "
            "together. Play for a line, or add entries."
        )
    return warnings


def _store(card_set: CardSet, cards: list[Squares], *, first_number: int) -> None:
    Card.objects.bulk_create(
        (
            Card(
                card_set_id=card_set.pk,
                number=number,
                squares=squares,
                fingerprint=Card.fingerprint_of(squares),
            )
            for number, squares in enumerate(cards, start=first_number)
        ),
        batch_size=1_000,
    )
