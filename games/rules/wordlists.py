"""A word list as a plain value: what is imported, exported, dealt from and kept with a set."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from games.language import gettext as _
from games.language import joined, ngettext
from games.rules.pictures import photo_key

UNCATEGORISED = ""
_NAMED = 10


def text_key(text: str) -> str:
    """What two spellings of one text share: case and spacing are ignored, accents are not."""
    folded = unicodedata.normalize("NFD", text).casefold()
    return " ".join(unicodedata.normalize("NFC", folded).split())


@dataclass(frozen=True, slots=True)
class PoolEntry:
    """Copy one with `replace` and build one by keyword, so that no field is dropped on the way."""

    text: str
    clue: str = ""
    category: str = UNCATEGORISED
    # As `rules.pictures` describes. In a file, and fresh from one, a photo is a `data:` URL.
    picture: str = ""


# Each is also a key of an entry in JSON, and a column of the `Entry` table.
ENTRY_FIELDS = tuple(field.name for field in fields(PoolEntry))
# JSON has these keys even when they are empty.
_ALWAYS_WRITTEN = ("text", "clue", "category")


@dataclass(frozen=True, slots=True)
class Quota:
    """A category, and how many of its entries each card takes."""

    name: str
    least: int = 0
    most: int | None = None
    fallback: str | None = None


@dataclass(frozen=True, slots=True)
class Pool:
    """Entries with different keys. Each category and fallback that is named has a quota."""

    entries: tuple[PoolEntry, ...]
    quotas: tuple[Quota, ...] = ()
    name: str = ""
    language: str = "en"
    # What a stored list suggests for its cards, such as a `ThemeName`. Neither is in its JSON.
    theme: str = ""
    sign_line: bool = False

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "language": self.language,
            "categories": [
                {"name": q.name, "min": q.least, "max": q.most, "fallback": q.fallback}
                for q in self.quotas
            ],
            "entries": [
                {n: v for n in ENTRY_FIELDS if (v := getattr(e, n)) or n in _ALWAYS_WRITTEN}
                for e in self.entries
            ],
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """Reverse `to_json`. A user's file goes through `games.importing`, which checks it."""
        return cls(
            # A field that an older snapshot lacks takes its default.
            entries=tuple(
                PoolEntry(**{name: e[name] for name in ENTRY_FIELDS if name in e})
                for e in data["entries"]
            ),
            quotas=tuple(
                Quota(q["name"], q["min"], q["max"], q["fallback"]) for q in data["categories"]
            ),
            name=data["name"],
            language=data["language"],
        )

    @property
    def has_clues(self) -> bool:
        return any(entry.clue for entry in self.entries)

    @property
    def has_pictures(self) -> bool:
        return any(entry.picture for entry in self.entries)

    @property
    def photo_keys(self) -> set[str]:
        return {photo_key(entry.picture) for entry in self.entries if entry.picture} - {""}

    def clue_warnings(self) -> list[str]:
        """One sentence for each clue that fits more than one entry."""
        by_clue = defaultdict(list)
        for entry in self.entries:
            if entry.clue:
                by_clue[text_key(entry.clue)].append(entry)
        return [
            ngettext(
                "The clue “%(clue)s” fits %(count)s entry: %(entries)s.",
                "The clue “%(clue)s” fits %(count)s entries: %(entries)s.",
                len(sharers),
                clue=sharers[0].clue,
                entries=joined([_("“%(text)s”", text=entry.text) for entry in sharers]),
            )
            for sharers in by_clue.values()
            if len(sharers) > 1
        ]

    def missing_clue_warnings(self) -> list[str]:
        """For a list whose clues are to go on the cards. One sentence at most."""
        bare = [_("“%(text)s”", text=entry.text) for entry in self.entries if not entry.clue]
        if not bare:
            return []
        warning = ngettext(
            "%(count)s entry has no clue, so it is printed as it is, among the clues: %(entries)s.",
            "%(count)s entries have no clue, so they are printed as they are, among the clues: "
            "%(entries)s.",
            len(bare),
            entries=joined(bare if len(bare) <= _NAMED else [*bare[:_NAMED], "…"]),
        )
        return [warning]

    def with_clues_on_cards(self) -> Self:
        """Swap entries and clues. Entries that would read the same become one square."""
        swapped: dict[str, PoolEntry] = {}
        for entry in self.entries:
            shown = entry.clue or entry.text
            if twin := swapped.get(text_key(shown)):
                turned = replace(twin, clue=f"{twin.clue or twin.text} / {entry.text}")
            else:
                turned = replace(entry, text=shown, clue=entry.text if entry.clue else "")
            swapped[text_key(shown)] = turned
        return replace(self, entries=tuple(swapped.values()))
