"""The words of a set that its cards will split across two lines."""

from games.printing.design import CardDesign, PrintedSet
from games.printing.text import rough_width
from games.printing.typesetter import Typesetter

# Typesetting is the cost, so only the entries with the longest words are tried.
_MOST_TRIED = 30
_MOST_CHARACTERS = 1_200
# How much wider than `rough_width` a word can be.
_SLACK = 1.5


def split_words(
    printed: PrintedSet, design: CardDesign, typesetter: Typesetter
) -> tuple[list[str], bool]:
    """The longest word of each text that has one split, and whether that is all of them."""
    if printed.extras.no_hyphens:
        return [], True
    texts = sorted((face.text for face in printed.faces if not face.is_ball), key=_reach)[::-1]
    labels, characters = [], 0
    for text in texts[:_MOST_TRIED]:
        if (characters := characters + len(text)) <= _MOST_CHARACTERS:
            labels.append(design.label(text))
    is_all = len(labels) == len(texts)
    # The template splits nothing that fits whole at this size.
    tried = [
        label
        for label in design.own_labels() + labels
        if _SLACK * _reach(label.text) * max(8, label.width / 14) > label.width
    ]
    fits = zip(tried, typesetter.fit(tried), strict=True)
    split = [label for label, fit in fits if fit.breaks != "spaces"]
    words = dict.fromkeys(_longest_word(label.text) for label in split)
    return list(words), is_all or labels[-1] not in split


def _longest_word(text: str) -> str:
    return max(text.split(), key=rough_width, default="")


def _reach(text: str) -> float:
    return rough_width(_longest_word(text))
