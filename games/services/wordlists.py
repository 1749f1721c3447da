import secrets
from dataclasses import dataclass

from django.db import transaction
from django.utils.text import slugify

from games.models import Category, Entry, User, WordList
from games.rules.errors import RefusalError
from games.rules.limits import MAX_CATEGORIES, MAX_ENTRIES
from games.rules.wordlists import Pool, text_key


@dataclass(frozen=True)
class Addition:
    added: int
    already_there: tuple[str, ...]


@transaction.atomic
def create_list(
    pool: Pool, *, owner: User | None, is_public: bool = False, description: str = ""
) -> WordList:
    word_list = WordList.objects.create(
        name=pool.name,
        slug=_free_slug(pool.name, private=owner is not None),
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
    # This write comes first so that two additions to one list take turns.
    word_list.save(update_fields=["updated_at"])
    present = set(word_list.entries.values_list("key", flat=True))
    new = [entry for entry in pool.entries if text_key(entry.text) not in present]
    if len(present) + len(new) > MAX_ENTRIES:
        raise RefusalError(
            f"A list holds at most {MAX_ENTRIES:,} entries, and this would make "
            f"{len(present) + len(new):,}. Nothing was added."
        )
    categories = _add_categories(word_list, pool)
    Entry.objects.bulk_create(
        Entry(
            word_list=word_list,
            category=categories[text_key(entry.category)] if entry.category else default,
            text=entry.text,
            clue=entry.clue,
        )
        for entry in new
    )
    already_there = tuple(e.text for e in pool.entries if text_key(e.text) in present)
    return Addition(len(new), already_there)


def _add_categories(word_list: WordList, pool: Pool) -> dict[str, Category]:
    categories = {category.key: category for category in word_list.categories.all()}
    new = [quota for quota in pool.quotas if text_key(quota.name) not in categories]
    if len(categories) + len(new) > MAX_CATEGORIES:
        raise RefusalError(
            f"A list holds at most {MAX_CATEGORIES} categories, and this would make "
            f"{len(categories) + len(new)}. Nothing was added."
        )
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


def _free_slug(name: str, *, private: bool) -> str:
    base = slugify(name)[:50].strip("-") or "list"
    # A user's slug is always random, so it never tells them what other people's lists are called.
    slug = f"{base}-{secrets.token_hex(3)}" if private else base
    number = 1
    while WordList.objects.filter(slug=slug).exists():
        number += 1
        slug = f"{base}-{secrets.token_hex(3) if private else number}"
    return slug
