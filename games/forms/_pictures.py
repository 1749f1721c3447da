"""The pictures that a form gives to a list: found by name, chosen one by one, and dropped in."""

import json
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django import forms

from games.forms._picture_field import known_picture
from games.forms.fields import LineField
from games.importing.wording import tidy
from games.language import gettext as _
from games.language.lazy import gettext_lazy
from games.models import Entry, Photo, WordList
from games.models.keepers import Keeper
from games.pictures import suggestions, with_pictures
from games.rules import limits
from games.rules.errors import RefusalError
from games.rules.pictures import is_built_in, photo_key
from games.rules.wordlists import Pool, PoolEntry, text_key
from games.services.photos import check_photo_count, photo_is_gone
from games.services.wordlists import save_pictures

# Stores the photos that a list's own file holds, and says why any was left out.
PhotoTaker = Callable[[Pool], tuple[Pool, list[str]]]
_MOST_WITH_SUGGESTIONS = 40


@dataclass(frozen=True)
class _Tile:
    # Its place in the list, by which the focus finds it again after a refresh.
    number: int
    entry: PoolEntry
    suggestions: Iterable[str] = ()


class PicturesForm(forms.Form):
    """A subclass passes its list through `add_pictures`, and its page has `pictures/_panel.html`.

    A page that refreshes itself swaps in `pictures/_fresh_gallery.html` too.
    """

    keeper = Keeper()
    # A preview has none, and so stores nothing.
    take_photos: PhotoTaker | None = None

    find_pictures = forms.BooleanField(label=gettext_lazy("Add pictures"), required=False)
    # JSON: each entry's text, and its picture or "" for none.
    chosen_pictures = forms.Field(required=False, widget=forms.HiddenInput)
    photo = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    photo_name = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def __init__(
        self,
        *args: Any,
        keeper: Keeper | None = None,
        take_photos: PhotoTaker | None = None,
        **options: Any,
    ) -> None:
        super().__init__(*args, **options)
        self.keeper = keeper or self.keeper
        self.take_photos = take_photos or self.take_photos
        # What `add_pictures` made, for the gallery to show.
        self.pictured: Pool | None = None
        self.picture_notes: list[str] = []

    def add_pictures(self, pool: Pool) -> Pool:
        """Call it from `clean`. What is wrong becomes an error of the field `photo`."""
        try:
            pool = self._with_photos_stored(pool)
        except RefusalError as error:
            self.add_error("photo", str(error))
        if self.cleaned_data.get("find_pictures"):
            pool = with_pictures(pool)
        entries = {text_key(entry.text): entry for entry in pool.entries}
        for key, picture in self._chosen.items():
            if key in entries:
                entries[key] = replace(entries[key], picture=picture)
        for photo in self._good_photos():
            key = text_key(photo.text)
            entries[key] = replace(entries.get(key, photo), picture=photo.picture)
        self.pictured = self._checked(replace(pool, entries=tuple(entries.values())))
        return self.pictured

    @cached_property
    def photos(self) -> list[PoolEntry]:
        """Those that were dropped on the form, under the names that they have now."""
        rows = zip(self["photo_name"].value() or (), self["photo"].value() or (), strict=False)
        return [PoolEntry(tidy(name), picture=each) for name, each in rows if photo_key(each)]

    @property
    def shows_gallery(self) -> bool:
        asked = self["find_pictures"].value() or self._chosen
        return bool(asked or any(tile.entry.picture for tile in self._tiles))

    @cached_property
    def tiles_without(self) -> list[_Tile]:
        """The words that got no picture, unless none was chosen for them."""
        if not (self.pictured and self["find_pictures"].value()):
            return []
        bare = [tile for tile in self._tiles if not tile.entry.picture]
        unsettled = [tile for tile in bare if text_key(tile.entry.text) not in self._chosen]
        return [
            replace(tile, suggestions=suggestions(tile.entry.text, self.pictured.language))
            for tile in unsettled[:_MOST_WITH_SUGGESTIONS]
        ]

    @property
    def other_tiles(self) -> list[_Tile]:
        shown = {tile.number for tile in self.tiles_without}
        return [tile for tile in self._tiles if tile.number not in shown]

    @property
    def shows_built_in_pictures(self) -> bool:
        return bool(self.tiles_without) or any(is_built_in(t.entry.picture) for t in self._tiles)

    def usable_photos(self, pictures: Iterable[str]) -> set[str]:
        """The keys of those that the sender may see, since a request can name any."""
        if not (keys := set(map(photo_key, pictures)) - {""}):
            return keys
        found = Photo.objects.visible_to(self.keeper).filter(key__in=keys)
        return set(found.values_list("key", flat=True))

    @cached_property
    def _tiles(self) -> list[_Tile]:
        dropped = {text_key(photo.text) for photo in self.photos}
        numbered = enumerate(self.pictured.entries if self.pictured else ())
        return [_Tile(n, entry) for n, entry in numbered if text_key(entry.text) not in dropped]

    @cached_property
    def _chosen(self) -> dict[str, str]:
        try:
            sent = json.loads(self["chosen_pictures"].value() or "{}")
        except (ValueError, RecursionError):
            return {}  # Only a script writes it.
        pairs = sent.items() if isinstance(sent, dict) else ()
        return {text_key(text): known_picture(picture) for text, picture in pairs}

    def _with_photos_stored(self, pool: Pool) -> Pool:
        if self.take_photos and pool.has_pictures:
            pool, self.picture_notes = self.take_photos(pool)
        return pool

    def _good_photos(self) -> list[PoolEntry]:
        uses = Counter(text_key(photo.text) for photo in self.photos)
        good, faults = [], []
        for photo in self.photos:
            if not text_key(photo.text):
                faults.append(_("Give each photo a name."))
            elif len(photo.text) > limits.MAX_ENTRY_LENGTH:
                most = limits.MAX_ENTRY_LENGTH
                faults.append(_("A photo’s name can have at most %(most)s characters.", most=most))
            else:
                good.append(photo)
                if uses[text_key(photo.text)] > 1:
                    faults.append(
                        _("Two photos are called “%(name)s”. Rename one.", name=photo.text)
                    )
        for fault in dict.fromkeys(faults):
            self.add_error("photo", fault)
        return good

    def _checked(self, pool: Pool) -> Pool:
        """Without any picture that cannot be shown."""
        usable = self.usable_photos(entry.picture for entry in pool.entries)
        entries = []
        for entry in pool.entries:
            if (key := photo_key(entry.picture)) and key not in usable:
                self.add_error("photo", photo_is_gone(entry.text))
                entries.append(replace(entry, picture=""))
            else:
                entries.append(replace(entry, picture=known_picture(entry.picture)))
        try:
            check_photo_count(entry.picture for entry in entries)
        except RefusalError as error:
            self.add_error("photo", str(error))
        if len(entries) > limits.MAX_ENTRIES:
            self.add_error("photo", Entry.describe_limit(limits.MAX_ENTRIES))
        return replace(pool, entries=tuple(entries))


class ListPicturesForm(PicturesForm):
    """The pictures of a stored list. Only what this page changes is saved."""

    def __init__(self, *args: Any, word_list: WordList, **options: Any) -> None:
        super().__init__(*args, **options)
        self.word_list = word_list
        self.pictured = self._stored = word_list.to_pool()

    def clean(self) -> None:
        self.add_pictures(self._stored)

    @property
    def shows_gallery(self) -> bool:
        return True

    def is_saved(self) -> bool:
        """Save it if it can be. Sent a second time, it finds nothing left to change."""
        if not (self.is_valid() and self.pictured):
            return False
        stored = set(self._stored.entries)
        try:
            save_pictures(self.word_list, [e for e in self.pictured.entries if e not in stored])
        except RefusalError as error:
            self.add_error("photo", str(error))
        return self.is_valid()


class PhotoForm(forms.Form):
    file = forms.FileField(
        allow_empty_file=True, error_messages={"required": gettext_lazy("Choose a photo.")}
    )


class PictureSearchForm(forms.Form):
    q = LineField(required=False, max_length=limits.MAX_ENTRY_LENGTH)
    language = forms.RegexField(r"\A[A-Za-z0-9-]{2,35}\Z", required=False)
