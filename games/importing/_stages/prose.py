"""Telling a title, or the sentences around a list, from the list itself."""

import re
from collections.abc import Sequence
from itertools import pairwise

from games.importing._values import Row, has_gap
from games.language import gettext as _

_SENTENCE_END = re.compile(r"[.!?…:。！？：؟।][\W_]{0,6}$")
# These are slow to compile and many lists need none of them, so `re` compiles each when it is used.
_OF_LISTS = (
    r"(?i)\b(bingo|list[aes]?|words|entries|items|phrases|terms|squares|cards?|more|categories)\b"
)
_OF_TITLES = (
    r"(?i)\b(bingo|list[aes]?|\w*words|spellings?|vocab\w*|glossary|export\w*|mots|palabras|wörter"
    r"|vokabeln|(week|unit|lesson|chapter|year|grade|term|level) \d+)\b"
)
_EDGE = 4


def word_count(text: str) -> int:
    """Roughly, so that scripts without spaces count too."""
    unspaced = 0 if text.isascii() else len(re.findall(r"[\u3040-\u9fff]", text[:400]))
    return max(len(text[:400].split()), unspaced // 2)


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-8:]))


def is_introduction(text: str) -> bool:
    """Of a line that ends in a colon: whether it is a sentence rather than a heading."""
    return word_count(text) > 6 or (_opens_like_chat(text) and word_count(text) > 2)


def sounds_like_title(text: str) -> bool:
    return 1 < word_count(text) < 16 and bool(re.search(_OF_TITLES, text[:200]))


def find_prose(lines: Sequence[Row], headings: set[int]) -> dict[int, str]:
    """The index of each line that is no part of the list, with the reason."""
    body = [line for index, line in enumerate(lines) if index not in headings]
    if len(body) < 2:
        return {}
    judge = _Judge(lines, body, headings)
    found: dict[int, str] = {}
    for edge in (range(len(lines))[:_EDGE], range(len(lines))[::-1][:_EDGE]):
        for index in edge:
            if index in headings or index in found:
                continue
            if len(found) == len(body) - 1 or not (reason := judge.at_edge(index, edge.step)):
                break
            found[index] = reason
    for index in range(1, len(lines) - 1):
        if index not in headings and judge.is_aside(index):
            found.setdefault(index, _("it is a sentence between the items"))
    return found


class _Judge:
    def __init__(self, lines: Sequence[Row], body: Sequence[Row], headings: set[int]) -> None:
        self.lines = lines
        self.headings = headings
        items = sum(line.is_item for line in body)
        self.itemised = items > 1 and items * 2 >= len(body)
        self.terse = sum(_is_sentence(line.filled[0], 3) for line in body) <= 2 + len(body) / 10
        gaps = sum(has_gap(*pair) for pair in pairwise(lines))
        self.double_spaced = gaps > max(3, len(lines) * 0.6)
        self.titled_throughout = sum(sounds_like_title(line.filled[0]) for line in body[:30]) > 2

    def at_edge(self, index: int, inward: int) -> str:
        line = self.lines[index]
        if line.is_item or (inward > 0 and self._lost_its_marker(index)):
            return ""
        apart = self._is_apart(index, inward)
        if ends_sentence(line.text) and _opens_like_chat(line.text):
            prose = apart or self.itemised or (self.terse and _is_about_the_list(line.text))
        else:
            is_sentence = _is_sentence(line.text, 1 if self.itemised else 5)
            prose = apart and (self.itemised or self.terse) and is_sentence
        if prose:
            before = _("it is a sentence before the list")
            return before if inward > 0 else _("it is a sentence after the list")
        if inward > 0 and not self.titled_throughout and self._is_title(index, apart):
            return _("it is a title")
        return ""

    def is_aside(self, index: int) -> bool:
        line = self.lines[index]
        if not self.itemised or line.is_item or not _is_sentence(line.text, 4):
            return False
        return index - 1 in self.headings or has_gap(self.lines[index - 1], line)

    def _is_title(self, index: int, apart: bool) -> bool:
        text, below = self.lines[index].text, self.lines[index + 1 : index + 30]
        apart = apart or index + 1 in self.headings
        if sounds_like_title(text):
            longest = max((word_count(line.filled[0]) for line in below), default=0)
            return apart or self.itemised or word_count(text) > longest + 1
        return self.itemised and (apart or any(line.number == 1 for line in below[:1]))

    def _is_apart(self, index: int, inward: int) -> bool:
        """Whether a blank line comes within three lines, with more of the list beyond it."""
        if self.double_spaced:
            return False
        for near in range(index, index + 3 * inward, inward):
            far = near + inward
            if not 0 <= far < len(self.lines) or self.lines[near].is_item:
                return False
            if has_gap(self.lines[min(near, far)], self.lines[max(near, far)]):
                return True
            if not (self.itemised or _is_sentence(self.lines[far].text, 3)):
                return False
        return False

    def _lost_its_marker(self, index: int) -> bool:
        """A selection often starts just after the first bullet of a list of sentences."""
        line, after = self.lines[index], self.lines[index + 1 : index + 2]
        return not self.terse and any(
            each.marker
            and not (each.number == 1 or has_gap(line, each) or _is_about_the_list(line.text))
            for each in after
        )


def _is_sentence(text: str, words: int) -> bool:
    # A run of commas is the list itself, even with a full stop after it.
    count = word_count(text)
    return ends_sentence(text) and count >= words and text[:400].count(",") * 4 < count


def _opens_like_chat(text: str) -> bool:
    opening = re.match(
        r"(?i)\W{0,3}(sure|certainly|of course|absolutely|okay|great|here(['’]s| is| are| you go)"
        r"|below|let me know|would you like|(i )?hope (this|these|that|you)|feel free"
        r"|(do you )?want me|if you(['’]d)? (like|want|need)|enjoy|have fun|happy \w+ing|you can"
        r"|these|tip:|note:|voici|bien sûr|aquí tienes|¡?claro|hier (ist|sind)|gerne|ecco"
        r"|aqui est)\b",
        text,
    )
    return bool(opening)


def _is_about_the_list(text: str) -> bool:
    return word_count(text) > 4 and bool(re.search(_OF_LISTS, text[:400]))
