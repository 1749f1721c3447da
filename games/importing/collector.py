"""Where every format's entries end up: cleaned, merged, held to the limits and accounted for."""

import re
from dataclasses import replace

from games.importing.choices import Separator
from games.importing.reading import Place, Reading, Skip
from games.importing.wording import UNPRINTABLE, listed, quoted, shortened, tidy
from games.importing.wording import trim as trim
from games.rules import limits
from games.rules.errors import RefusalError
from games.rules.wordlists import UNCATEGORISED, Pool, PoolEntry, Quota, text_key

# Room for a full list with its repeats, headings and prose. It bounds the work on any source.
MAX_ROWS = 5 * limits.MAX_ENTRIES
_MAX_CELLS = 30 * limits.MAX_ENTRIES


def check_row_count(count: int) -> None:
    if count > MAX_ROWS:
        raise RefusalError(
            f"A list holds at most {limits.MAX_ENTRIES:,} entries, and this has over "
            f"{MAX_ROWS:,} lines or items. Split it into smaller lists."
        )


def check_cell_count(count: int) -> None:
    if count > _MAX_CELLS:
        raise RefusalError(
            f"A list holds at most {limits.MAX_ENTRIES:,} entries, and this has over "
            f"{_MAX_CELLS:,} cells or items. Keep only the rows and columns that you need."
        )


class Collector:
    def __init__(self, name: str = "") -> None:
        self.name = name
        self.language = "en"
        self.separator: Separator | None = None
        self.columns: tuple[str, ...] = ()
        self.sheets: tuple[str, ...] = ()
        self._entries: dict[str, PoolEntry] = {}
        self._quotas: dict[str, Quota] = {}
        self._remarks: dict[str, dict[str, None]] = {}
        self._repeats: list[str] = []
        self._skipped: list[Skip] = []

    def add(self, place: Place, text: str, clue: str = "", category: str = "") -> None:
        check_row_count(len(self._entries) + len(self._repeats) + len(self._skipped))
        if UNPRINTABLE.search(text) or UNPRINTABLE.search(clue):
            self.remark("Characters that cannot be printed were removed", str(place))
        if "\n" in text or "\n" in clue:
            self.remark("A line end inside a cell became a space", str(place))
        text, clue = tidy(text), tidy(clue)
        if not text:
            return
        if len(text) > limits.MAX_ENTRY_LENGTH:
            self.skip(place, text, _too_long("it", text, "an entry", limits.MAX_ENTRY_LENGTH))
        elif len(clue) > limits.MAX_CLUE_LENGTH:
            self.skip(place, text, _too_long("its clue", clue, "a clue", limits.MAX_CLUE_LENGTH))
        elif (key := text_key(text)) in self._entries:
            self._merge(key, place, PoolEntry(text, clue, self.category(category)))
        elif len(self._entries) == limits.MAX_ENTRIES:
            raise RefusalError(
                f"A list holds at most {limits.MAX_ENTRIES:,} entries, and this one passes that "
                f"at {place}. Split it into smaller lists."
            )
        else:
            self._entries[key] = PoolEntry(text, clue, self.category(category))

    def category(self, name: str) -> str:
        """Make sure of a category, and return its first spelling."""
        name = tidy(name)
        if not name:
            return UNCATEGORISED
        if len(name) > limits.MAX_NAME_LENGTH:
            too_long = _too_long(quoted(name), name, "a name", limits.MAX_NAME_LENGTH)
            raise RefusalError(f"The category {too_long}. Shorten it.")
        quota = self._quotas.setdefault(text_key(name), Quota(name))
        if len(self._quotas) > limits.MAX_CATEGORIES:
            raise RefusalError(
                f"A list holds at most {limits.MAX_CATEGORIES} categories, and {quoted(name)} "
                "would be one more."
            )
        return quota.name

    def set_quota(self, name: str, least: str, most: str, fallback: str) -> None:
        name = self.category(name)
        quota = Quota(name, _share(name, least) or 0, _share(name, most), tidy(fallback) or None)
        if quota.most is not None and quota.most < quota.least:
            raise RefusalError(
                f"The category {quoted(name)} has a most of {quota.most}, which is below its "
                f"least of {quota.least}."
            )
        if name:
            self._quotas[text_key(name)] = quota

    def skip(self, place: Place, text: str, reason: str) -> None:
        self._skipped.append(Skip(place, shortened(text), reason))

    def remark(self, sentence: str, instance: str = "") -> None:
        """Say something once, followed by the instances of it."""
        instances = self._remarks.setdefault(sentence, {})
        if instance:
            instances[instance] = None

    def finish(self) -> Reading:
        skipped = tuple(sorted(self._skipped, key=lambda skip: skip.place))
        if not self._entries:
            raise RefusalError(" ".join(["No entries were found.", *map(str, skipped[:3])]))
        pool = Pool(
            entries=tuple(self._entries.values()),
            quotas=tuple(map(self._with_known_fallback, self._quotas.values())),
            name=tidy(tidy(self.name)[: limits.MAX_NAME_LENGTH]),
            language=self.language,
        )
        remarks = tuple(
            f"{sentence}: {listed(list(instances))}." if instances else f"{sentence}."
            for sentence, instances in self._remarks.items()
        )
        repeats = tuple(self._repeats)
        return Reading(pool, remarks, repeats, skipped, self.separator, self.columns, self.sheets)

    def _merge(self, key: str, place: Place, repeat: PoolEntry) -> None:
        first = self._entries[key]
        instance = f"{quoted(repeat.text)} ({place})"
        self._repeats.append(instance)
        if first.clue and repeat.clue and text_key(first.clue) != text_key(repeat.clue):
            self.remark("A repeat had another clue, and the first clue was kept", instance)
        if first.category and repeat.category and first.category != repeat.category:
            self.remark("A repeat was in another category, and stays in its first", instance)
        self._entries[key] = PoolEntry(
            first.text, first.clue or repeat.clue, first.category or repeat.category
        )

    def _with_known_fallback(self, quota: Quota) -> Quota:
        if quota.fallback is None:
            return quota
        if lender := self._quotas.get(text_key(quota.fallback)):
            return replace(quota, fallback=lender.name)
        raise RefusalError(
            f"The category {quoted(quota.name)} falls back on {quoted(quota.fallback)}, which is "
            "not one of the list's categories."
        )


def _too_long(subject: str, text: str, kind: str, limit: int) -> str:
    return f"{subject} has {len(text):,} characters, and {kind} can have {limit}"


def _share(category: str, typed: str) -> int | None:
    if not (typed := typed.strip()):
        return None
    if re.fullmatch(r"\d{1,4}(\.0+)?", typed) and float(typed) <= limits.MAX_ENTRIES:
        return int(float(typed))
    raise RefusalError(
        f"The least (min) and most (max) of the category {quoted(category)} must be whole numbers "
        f"from 0 to {limits.MAX_ENTRIES:,}, not {quoted(typed)}."
    )
