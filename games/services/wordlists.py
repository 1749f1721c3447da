import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from django.db import IntegrityError, transaction
from django.db.models import CharField, QuerySet, Value
from django.db.models.functions import Cast, Concat
from django.utils import timezone
from django.utils.text import slugify

from games.models import CardSet, Category, Entry, User, WordList
from games.rules.errors import RefusalError
from games.rules.limits import (
    MAX_CATEGORIES,
    MAX_CLUE_LENGTH,
    MAX_ENTRIES,
    MAX_ENTRY_LENGTH,
    MAX_NAME_LENGTH,
)
from games.rules.wordlists import Pool, text_key

# Other pages have these addresses under /lists/.
RESERVED_SLUGS = ("new", "reading")


@dataclass(frozen=True)
class Addition:
    added: int
    already_there: tuple[str, ...]


@transaction.atomic
def create_list(
    pool: Pool, *, owner: User | None, is_public: bool = False, description: str = ""
) -> WordList:
    name = pool.name or "Untitled list"
    word_list = WordList.objects.create(
        name=name,
        slug=free_slug(name, private=owner is not None),
        language=pool.language,
        description=description,
        owner=owner,
        is_public=is_public,
    )
    add_to_list(word_list, pool)
    return word_list


@transaction.atomic
def add_to_list(word_list: WordList, pool: Pool, *, default: Category | None = None) -> Addition:
    """Add all of a pool's new entries and categories, or nothing.

    Entries without a category go into `default`. What the list already has is left as it is.
    """
    _take_turn(word_list)
    check_addition(word_list, pool)
    present = set(word_list.entries.values_list("key", flat=True))
    new = [entry for entry in pool.entries if text_key(entry.text) not in present]
    categories = _add_categories(word_list, pool)
    Entry.objects.bulk_create(
        Entry.from_pool(
            entry,
            word_list=word_list,
            category=categories[text_key(entry.category)] if entry.category else default,
        )
        for entry in new
    )
    already_there = tuple(e.text for e in pool.entries if text_key(e.text) in present)
    return Addition(len(new), already_there)


def check_addition(word_list: WordList, pool: Pool) -> None:
    """Refuse an addition that would take a list past a limit."""
    for what, limit, rows, texts in (
        ("entries", MAX_ENTRIES, word_list.entries, [entry.text for entry in pool.entries]),
        ("categories", MAX_CATEGORIES, word_list.categories, [quota.name for quota in pool.quotas]),
    ):
        total = len({*rows.values_list("key", flat=True), *map(text_key, texts)})
        if total > limit:
            raise RefusalError(
                f"A list holds at most {limit:,} {what}, and this would make {total:,}. "
                "Nothing was added."
            )


def copy_list(word_list: WordList, *, owner: User) -> WordList:
    suffix = " (copy)"
    name = word_list.name[: MAX_NAME_LENGTH - len(suffix)] + suffix
    pool = replace(word_list.to_pool(), name=name)
    return create_list(pool, owner=owner, description=word_list.description)


def keep_list_of(card_set: CardSet, *, owner: User) -> WordList:
    """Make a list from a set's own copy of one, which is all that a paste leaves behind."""
    pool = card_set.pool
    if pool is None:
        raise RefusalError("This set has numbers, so there is no list to save.")
    # Only a set with its clues on the cards can be past these limits.
    if any(len(e.text) > MAX_ENTRY_LENGTH or len(e.clue) > MAX_CLUE_LENGTH for e in pool.entries):
        raise RefusalError(
            f"These cards show clues, and some are too long for a list: an entry can have "
            f"{MAX_ENTRY_LENGTH} characters, and a clue {MAX_CLUE_LENGTH}."
        )
    return create_list(replace(pool, name=card_set.title or pool.name), owner=owner)


def save_details(word_list: WordList, **details: str) -> None:
    WordList.objects.filter(pk=word_list.pk).update(updated_at=timezone.now(), **details)


@transaction.atomic
def delete_list(word_list: WordList) -> None:
    """It waits its turn, so that it also finds the rows that are being added."""
    with suppress(RefusalError):
        _take_turn(word_list)
        word_list.delete()


def save_entries(word_list: WordList, *, saved: Sequence[Entry], deleted: Sequence[Entry]) -> None:
    _save_rows(word_list, word_list.entries.all(), saved, deleted, limit=MAX_ENTRIES)


def save_categories(
    word_list: WordList, *, saved: Sequence[Category], deleted: Sequence[Category]
) -> None:
    """The entries of a deleted category stay in the list, with no category."""
    _save_rows(word_list, word_list.categories.all(), saved, deleted, limit=MAX_CATEGORIES)


def _save_rows(
    word_list: WordList,
    rows: QuerySet,
    saved: Sequence[Entry | Category],
    deleted: Sequence[Entry | Category],
    *,
    limit: int,
) -> None:
    try:
        with transaction.atomic():
            _take_turn(word_list)
            # No real key starts with a space. These free the old ones, so two rows can swap names.
            changing = rows.filter(pk__in=[row.pk for row in (*saved, *deleted) if row.pk])
            changing.update(key=Concat(Value(" "), Cast("pk", CharField())))
            for row in saved:
                row.save()
            rows.filter(pk__in=[row.pk for row in deleted]).delete()
            if rows.count() > limit:
                what = rows.model._meta.verbose_name_plural
                raise RefusalError(f"A list holds at most {limit:,} {what}. Nothing was saved.")
    except IntegrityError:
        raise RefusalError(
            "The list has just been changed somewhere else, so nothing was saved. Try again."
        ) from None


def _take_turn(word_list: WordList) -> None:
    """A transaction's first write, which makes two changes to one list wait for each other."""
    if not WordList.objects.filter(pk=word_list.pk).update(updated_at=timezone.now()):
        raise RefusalError("This list has just been deleted.")


def _add_categories(word_list: WordList, pool: Pool) -> dict[str, Category]:
    categories = {category.key: category for category in word_list.categories.all()}
    new = [quota for quota in pool.quotas if text_key(quota.name) not in categories]
    for quota in new:
        categories[text_key(quota.name)] = word_list.categories.create(
            name=quota.name, least=quota.least, most=quota.most
        )
    for quota in new:
        if quota.fallback:
            category = categories[text_key(quota.name)]
            category.fallback = categories[text_key(quota.fallback)]
            category.save(update_fields=["fallback"])
    return categories


def free_slug(name: str, *, private: bool) -> str:
    base = slugify(name)[:50].strip("-") or "list"
    # A user's slug is always random, so it never tells them what other people's lists are called.
    slug = f"{base}-{secrets.token_hex(3)}" if private else base
    number = 1
    while slug in RESERVED_SLUGS or WordList.objects.filter(slug=slug).exists():
        number += 1
        slug = f"{base}-{secrets.token_hex(3) if private else number}"
    return slug
