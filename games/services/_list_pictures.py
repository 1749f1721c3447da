"""The pictures of a stored list. Each of these runs inside the list's turn."""

from collections.abc import Mapping

from games.models import Entry, WordList
from games.models.keepers import Keeper
from games.rules.pictures import photo_key
from games.rules.wordlists import Pool, text_key
from games.services.photos import check_photo_count, delete_unused_photos, release_uploads


def joining(pool: Pool, present: Mapping[str, str]) -> dict[str, str]:
    """What entries that a list has take from a pool: a picture if they have none, or a photo."""
    return {
        key: entry.picture
        for entry in pool.entries
        if (key := text_key(entry.text)) in present
        and entry.picture not in ("", present[key])
        and (photo_key(entry.picture) or not present[key])
    }


def check_photos_fit(word_list: WordList, pool: Pool) -> None:
    kept = dict(word_list.entries.with_photos().values_list("key", "picture"))
    given = {text_key(e.text): e.picture for e in pool.entries if photo_key(e.picture)}
    check_photo_count((kept | given).values())


def set_pictures(word_list: WordList, pictures: Mapping[str, str]) -> None:
    """Give entries, by their keys, a picture or none."""
    if pictures:
        changed = [entry for entry in word_list.entries.all() if entry.key in pictures]
        for entry in changed:
            entry.picture = pictures[entry.key]
        Entry.objects.bulk_update(changed, ["picture"], batch_size=200)
    settle_photos(word_list)


def settle_photos(word_list: WordList) -> None:
    """After any change to a list's entries."""
    photos = set(word_list.entries.with_photos().values_list("picture", flat=True))
    check_photo_count(photos)
    release_uploads(map(photo_key, photos), Keeper(word_list.owner))
    delete_unused_photos()
