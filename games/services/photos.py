"""Storing photos within a keeper's allowance, and deleting those that nothing uses."""

import base64
from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from games.language import gettext as _
from games.language import ngettext
from games.models import Photo, Upload, User
from games.models.keepers import Keeper
from games.pictures import PreparedPhoto, prepare_photo
from games.rules import limits
from games.rules.errors import RefusalError
from games.rules.pictures import INLINE, PHOTO, Size, photo_key
from games.rules.wordlists import Pool, PoolEntry

_UPLOAD_TIME = timedelta(days=1)


def store_photo(data: bytes, *, name: str, keeper: Keeper, dry_run: bool = False) -> str:
    """Keep a file for a form or a command, and return it as a picture. Refusals quote `name`."""
    if dry_run:
        return _as_url(prepare_photo(data, name).copies[Size.LARGE])
    # An exported photo comes back as it left, and is not encoded a second time.
    photo = Photo.objects.filter(key=PreparedPhoto.key_of(data)).first()
    photo = photo or _row(prepare_photo(data, name))
    with transaction.atomic():
        if keeper.user:
            list(User.objects.filter(pk=keeper.user.pk).select_for_update(no_key=True))
        _check_room(photo, name, keeper)
        Photo.objects.bulk_create([photo], ignore_conflicts=True)
        Upload.objects.create(photo=photo, owner=keeper.user, visitor_key=keeper.visitor_key)
    return f"{PHOTO}{photo.key}"


def _row(prepared: PreparedPhoto) -> Photo:
    return Photo(
        key=prepared.key,
        width=prepared.width,
        height=prepared.height,
        stored_bytes=sum(map(len, prepared.copies.values())),
        **{size.value: copy for size, copy in prepared.copies.items()},
    )


def _check_room(photo: Photo, name: str, keeper: Keeper) -> None:
    if keeper == Keeper():
        return  # The command line.
    others = Photo.objects.kept_by(keeper).exclude(key=photo.key)
    total = others.aggregate(total=Sum("stored_bytes", default=0))["total"] + photo.stored_bytes
    blanks = {
        "name": name,
        "account": limits.MAX_ACCOUNT_PHOTO_BYTES // 2**20,
        "visitor": limits.MAX_VISITOR_PHOTO_BYTES // 2**20,
    }
    if keeper.user and total > limits.MAX_ACCOUNT_PHOTO_BYTES:
        raise RefusalError(
            _(
                "There is no room for “%(name)s”: an account stores %(account)s MB of photos. "
                "Delete some lists or sets that have photos.",
                **blanks,
            )
        )
    if not keeper.user and total > limits.MAX_VISITOR_PHOTO_BYTES:
        raise RefusalError(
            _(
                "There is no room for “%(name)s”: a visitor stores %(visitor)s MB of photos. "
                "Sign up, which is free, to store %(account)s MB.",
                **blanks,
            )
        )


def check_photo_count(pictures: Iterable[str]) -> None:
    """Refuse the pictures of a list that has too many photos."""
    count = len({each for each in pictures if each.startswith((PHOTO, INLINE))})
    if count > limits.MAX_PHOTOS:
        raise RefusalError(
            ngettext(
                "A list holds at most %(count)s photo, and this would make %(total)s.",
                "A list holds at most %(count)s photos, and this would make %(total)s.",
                limits.MAX_PHOTOS,
                total=count,
            )
        )


def take_in_photos(pool: Pool, keeper: Keeper, *, dry_run: bool = False) -> tuple[Pool, list[str]]:
    """A list from outside, with its `data:` URLs stored, and why any picture was left out."""
    check_photo_count(entry.picture for entry in pool.entries)
    usable = pool.photo_keys if dry_run else usable_keys(pool.photo_keys, keeper)
    faults = []

    def taken(entry: PoolEntry) -> PoolEntry:
        try:
            if entry.picture.startswith(INLINE):
                data = _decoded(entry)
                picture = store_photo(data, name=entry.text, keeper=keeper, dry_run=dry_run)
                return replace(entry, picture=picture)
            if (key := photo_key(entry.picture)) and key not in usable:
                raise RefusalError(photo_is_gone(entry.text))
        except RefusalError as error:
            faults.append(str(error))
            return replace(entry, picture="")
        return entry

    return replace(pool, entries=tuple(map(taken, pool.entries))), faults


def usable_keys(keys: Iterable[str], keeper: Keeper) -> set[str]:
    """Those that a keeper may put in a list. A form can name any key."""
    if not (keys := set(keys)):
        return keys
    photos = Photo.objects.all() if keeper == Keeper() else Photo.objects.visible_to(keeper)
    return set(photos.filter(key__in=keys).values_list("key", flat=True))


def photo_is_gone(name: str) -> str:
    return _("The photo for “%(name)s” is no longer here. Add it again.", name=name)


def _decoded(entry: PoolEntry) -> bytes:
    try:
        return base64.b64decode(entry.picture.partition(",")[2])
    except ValueError:
        return b""  # Which is then refused as damaged.


def inline(picture: str) -> str:
    """A picture as a file holds it: a photo becomes a `data:` URL."""
    if not (key := photo_key(picture)):
        return picture
    data = copies_of([key], Size.LARGE).get(key)
    return _as_url(data) if data else ""


def _as_url(jpeg: bytes) -> str:
    return f"{INLINE}image/jpeg;base64,{base64.b64encode(jpeg).decode()}"


def with_photos_inline(pool: Pool) -> Pool:
    entries = (replace(entry, picture=inline(entry.picture)) for entry in pool.entries)
    return replace(pool, entries=tuple(entries))


def copies_of(keys: Iterable[str], size: Size) -> dict[str, bytes]:
    found = Photo.objects.filter(key__in=list(keys)).values_list("key", size.value)
    return {key: bytes(data) for key, data in found}


def release_uploads(keys: Iterable[str], keeper: Keeper) -> None:
    """These photos are now in a list or a set, and are to go when it does."""
    uploads = Upload.objects.filter(owner=keeper.user, visitor_key=keeper.visitor_key)
    if keys := list(keys):
        uploads.filter(photo__in=keys).delete()


def delete_unused_photos() -> None:
    Upload.objects.filter(created_at__lt=timezone.now() - _UPLOAD_TIME).delete()
    Photo.objects.unused().only("key").delete()
