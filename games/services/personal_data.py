"""All that the site holds about one user, for them to take away."""

from typing import Any

from games.models import CardSet, User


def personal_data(user: User) -> dict[str, Any]:
    return {
        "account": _fields(user, "username email date_joined last_login"),
        "lists": [word_list.to_pool().to_json() for word_list in user.word_lists.all()],
        "sets": [_set(card_set) for card_set in CardSet.objects.filter(owner=user)],
    }


def _set(card_set: CardSet) -> dict[str, Any]:
    return {
        **_fields(card_set, "token code title game size free_centre free_text seed created_at"),
        "list": card_set.snapshot,
        "cards": list(card_set.cards.values("number", "squares")),
    }


def _fields(row: object, names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names.split()}
