"""Sorts lists for the library's page and for the card form's chooser."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.language import gettext as _
from games.models._topics import Topic
from games.models.wordlists import WordList

OWN = "own"
_OTHER = "other"


@dataclass(frozen=True)
class Shelf:
    name: str
    label: str
    lists: list[WordList]


def shelves(lists: Iterable[WordList], user_id: int | None) -> list[Shelf]:
    """The user's own lists, then the site's that have no topic, then each topic. None is empty."""
    labels = {OWN: _("My lists"), _OTHER: _("From this site"), **dict(Topic.choices)}
    found = {name: Shelf(name, str(label), []) for name, label in labels.items()}
    for word_list in lists:
        is_own = user_id is not None and word_list.owner_id == user_id
        found.get(OWN if is_own else word_list.topic, found[_OTHER]).lists.append(word_list)
    return [shelf for shelf in found.values() if shelf.lists]
