import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from django.db import IntegrityError, transaction
from django.db.models import CharField, QuerySet, Value
from django.db.models.functions import Cast, Concat
from django.utils import timezone
from django.utils.text import slugify

from games.importing.wording import listed, quoted
from games.language import gettext as _
from games.language import ngettext
from games.models import CardSet, Category, Entry, User, WordList
from games.rules.errors import RefusalError
from games.rules.limits import (
    MAX_CATEGORIES,
    MAX_CLUE_LENGTH,
    MAX_ENTRIES,
    MAX_ENTRY_LENGTH,
    MAX_NAME_LENGTH,
)
from games.rules.wordlists import Pool, PoolEntry, Quota, text_key
from games.services import _list_pictures as pictures
from games.services.photos import delete_unused_photos

# Other pages have these addresses under /lists/.
RESERVED_SLUGS = ("new", "reading")


@dataclass(frozen=True)
class Addition:
    added: int
    already_there: tuple[str, ...]
    # Categories that the list had, and for which the pool asked for another quota.
    quotas_kept: tuple[str, ...] = ()
    # How many of those that were already there took a picture.
    pictured: int = 0

    @property
    def warning(self) -> str:
        if not self.quotas_kept:
            return ""
        return ngettext(
            "The list already had the category %(names)s, which keeps its own quota, not the one "
            "that you gave. You can change it under Categories.",
            "The list already had the categories %(names)s, which keep their own quotas, not those "
            "that you gave. You can change them under Categories.",
            len(self.quotas_kept),
            names=listed([quoted(name) for name in self.quotas_kept]),
        )


@transaction.atomic
def create_list(
    pool: Pool, *, owner: User | None, is_public: bool = False, description: str = ""
) -> WordList:
    name = pool.name or _("Untitled list")
    word_list = WordList.objects.create(
        name=name,
        slug=free_slug(name, private=owner is not None),
        language=pool.language,
        theme=pool.theme,
        sign_line=pool.sign_line,
        description=description,
        owner=owner,
        is_public=is_public,
    )
    add_to_list(word_list, pool)
    return word_list


@transaction.atomic
def add_to_list(word_list: WordList, pool: Pool, *, default: Category | None = None) -> Addition:
    """Add all of a pool's new entries and categories, or nothing.

    Entries without a category go into `default`. What the list already has is left as it is,
    but for taking a picture where it has none, or a photo.
    """
    _take_turn(word_list)
    check_addition(word_list, pool)
    present = dict(word_list.entries.values_list("key", "picture"))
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
    stored = ((categories[text_key(quota.name)], quota) for quota in pool.quotas)
    quotas_kept = tuple(category.name for category, quota in stored if _differs(category, quota))
    joining = pictures.joining(pool, present)
    if pool.has_pictures:
        pictures.set_pictures(word_list, joining)
    return Addition(len(new), already_there, quotas_kept, len(joining))


@transaction.atomic
def save_pictures(word_list: WordList, entries: Sequence[PoolEntry]) -> None:
    """Give each entry its picture or none, and add any that the list lacks."""
    add_to_list(word_list, Pool(tuple(entry for entry in entries if entry.picture)))
    pictures.set_pictures(word_list, {text_key(entry.text): entry.picture for entry in entries})


def _differs(category: Category, quota: Quota) -> bool:
    if quota == Quota(quota.name):
        return False  # A plain heading asks for nothing.
    fallback = category.fallback.key if category.fallback else category.key
    asked = (quota.least, quota.most, text_key(quota.fallback or quota.name))
    return asked != (category.least, category.most, fallback)


def check_addition(word_list: WordList, pool: Pool) -> None:
    """Refuse an addition that would take a list past a limit."""
    entries = _count_with(word_list.entries.all(), [entry.text for entry in pool.entries])
    categories = _count_with(word_list.categories.all(), [quota.name for quota in pool.quotas])
    if pool.has_pictures:
        pictures.check_photos_fit(word_list, pool)
    if entries > MAX_ENTRIES:
        raise RefusalError(
            ngettext(
                "A list holds at most %(count)s entry, and this would make %(total)s. "
                "Nothing was added.",
                "A list holds at most %(count)s entries, and this would make %(total)s. "
                "Nothing was added.",
                MAX_ENTRIES,
                total=entries,
            )
        )
    if categories > MAX_CATEGORIES:
        raise RefusalError(
            ngettext(
                "A list holds at most %(count)s category, and this would make %(total)s. "
                "Nothing was added.",
                "A list holds at most %(count)s categories, and this would make %(total)s. "
                "Nothing was added.",
                MAX_CATEGORIES,
                total=categories,
            )
        )


def _count_with(rows: QuerySet, texts: Sequence[str]) -> int:
    return len({*rows.values_list("key", flat=True), *map(text_key, texts)})


def copy_list(word_list: WordList, *, owner: User) -> WordList:
    room = MAX_NAME_LENGTH - len(_("%(name)s (copy)", name=""))
    pool = replace(word_list.to_pool(), name=_("%(name)s (copy)", name=word_list.name[:room]))
    return create_list(pool, owner=owner, description=word_list.description)


def keep_list_of(card_set: CardSet, *, owner: User) -> WordList:
    """Make a list from a set's own copy of one, which is all that a paste leaves behind."""
    pool = card_set.source_pool
    if pool is None:
        raise RefusalError(_("This set has numbers, so there is no list to save."))
    # Release 1.0.0 did not record that it had put the clues on the cards, but this gives it away.
    if any(len(e.text) > MAX_ENTRY_LENGTH or len(e.clue) > MAX_CLUE_LENGTH for e in pool.entries):
        turned = (entry for square in pool.entries for entry in _turned_back(square))
        pool = replace(pool, entries=tuple({text_key(e.text): e for e in turned}.values()))
    return create_list(replace(pool, name=card_set.title or pool.name), owner=owner)


def _turned_back(square: PoolEntry) -> list[PoolEntry]:
    if not square.clue:
        return [square]
    # Entries that shared a clue became one square. A short one may have had a slash of its own.
    texts = square.clue.split(" / ") if len(square.clue) > MAX_ENTRY_LENGTH else [square.clue]
    return [replace(square, text=text, clue=square.text) for text in texts]


def save_details(word_list: WordList, **details: str) -> None:
    if "name" in details:
        details["key"] = text_key(details["name"])
    _touch(word_list, **details)


@transaction.atomic
def delete_list(word_list: WordList) -> None:
    """It waits its turn, so that it also finds the rows that are being added."""
    with suppress(RefusalError):
        _take_turn(word_list)
        word_list.delete()
        delete_unused_photos()


def save_entries(word_list: WordList, *, saved: Sequence[Entry], deleted: Sequence[Entry]) -> None:
    _save_rows(word_list, word_list.entries.all(), saved, deleted, limit=MAX_ENTRIES)


def save_categories(
    word_list: WordList, *, saved: Sequence[Category], deleted: Sequence[Category]
) -> None:
    """The entries of a deleted category stay in the list, with no category."""
    _save_rows(word_list, word_list.categories.all(), saved, deleted, limit=MAX_CATEGORIES)


@transaction.atomic
def move_entries(word_list: WordList, entries: QuerySet[Entry], *, to: Category | None) -> int:
    _take_turn(word_list)
    return entries.update(category=to)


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
                raise RefusalError(rows.model.describe_limit(limit))
            pictures.settle_photos(word_list)
    except IntegrityError:
        raise RefusalError(
            _("The list has just been changed somewhere else, so nothing was saved. Try again.")
        ) from None


def _take_turn(word_list: WordList) -> None:
    """A transaction's first write, which makes two changes to one list wait for each other."""
    if not _touch(word_list):
        raise RefusalError(_("This list has just been deleted."))


def _touch(word_list: WordList, **details: str) -> int:
    stored = WordList.objects.filter(pk=word_list.pk)
    return stored.update(updated_at=timezone.now(), receipt="", **details)


def _add_categories(word_list: WordList, pool: Pool) -> dict[str, Category]:
    categories = {category.key: category for category in word_list.categories.all()}
    new = [quota for quota in pool.quotas if text_key(quota.name) not in categories]
    for quota in new:
        categories[text_key(quota.name)] = word_list.categories.create(
            name=quota.name, least=quota.least, most=quota.most
        )
    for quota in new:
        if quota.fallback and text_key(quota.fallback) != text_key(quota.name):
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
