"""Which of a host's sound files is which entry, going by their names alone."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from games.rules.wordlists import PoolEntry

_Words = tuple[str, ...]
_ENDING = re.compile(r"\.\w{2,4}\Z")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_DASH = re.compile(r"[ _][-–—][ _]")
_TRACK = re.compile(r"\A(\d{1,2}-)?\d{1,3}[-.)_ ]+")
# Few people mind these when they name a file.
_MINOR = frozenset({"a", "and", "n", "the"})


def _words(text: str) -> _Words:
    letters = unicodedata.normalize("NFKD", re.sub("['’]", "", text.casefold()))
    # Latin, Greek and Cyrillic accents. Other scripts' marks are part of their letters.
    plain = re.sub("[\u0300-\u036f]", "", letters)
    words = "".join(c if unicodedata.category(c)[0] in "LNM" else " " for c in plain).split()
    return tuple(word for word in words if word not in _MINOR) or tuple(words)


def _titles_in(name: str) -> dict[_Words, int]:
    """What a name may mean as a title, each with how little had to be left out for that."""
    found: dict[_Words, int] = {}
    for closeness, text in enumerate((_BRACKETS.sub("", name), name)):
        parts = _DASH.split(text)
        for part in (*parts, *(_TRACK.sub("", part) for part in parts)):
            found[_words(part)] = closeness
        for part in (text, _TRACK.sub("", text), *_DASH.split(_TRACK.sub("", text), maxsplit=1)):
            found[_words(part)] = closeness + 2
    found.pop((), None)
    return found


def match_files(entries: Sequence[PoolEntry], paths: Sequence[str]) -> dict[int, int]:
    """The index of each entry's file. A file serves one entry, and the closest pairs go first.

    A title must be a whole part of the name, so "Help" is not "Help Me Rhonda". The clue, as the
    artist, settles between two songs of one title.
    """
    names = [_ENDING.sub("", path.rpartition("/")[2]) for path in paths]
    files = defaultdict(list)
    for number, name in enumerate(names):
        for title, closeness in _titles_in(name).items():
            files[title].append((closeness, number))
    in_path = [set(_words(path)) for path in paths]
    pairs = []
    for index, entry in enumerate(entries):
        title, artist = _words(entry.text), _words(entry.clue)
        # As typed, as typed with its artist, or without "(Live)" and "- Remastered".
        whole = (title, (*title, *artist), (*artist, *title))
        bare = _words(_DASH.split(_BRACKETS.sub("", entry.text))[0])
        for is_whole, wanted in (*((True, each) for each in whole), (False, bare)):
            for closeness, number in files.get(wanted, ())[:20]:
                credited = in_path[number].issuperset((*title, *artist))
                pairs.append((not credited, not is_whole, -closeness, index, number))
    matched: dict[int, int] = {}
    used = set()
    for *_rank, index, number in sorted(pairs):
        if index not in matched and number not in used:
            matched[index] = number
            used.add(number)
    return matched
