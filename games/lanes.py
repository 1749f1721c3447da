"""Which of the server's threads serve a view, so that a queue of one kind delays no other."""

from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache
from typing import Any, TypeVar

from django.urls import Resolver404, resolve

_View = TypeVar("_View", bound=Callable[..., Any])

_ANY_METHOD = ""
_ADMIN_PASSWORD_PAGES = {"login", "password_change", "auth_user_password_change", "games_user_add"}


class LaneName(StrEnum):
    CALLS = "calls"
    CLAIMS = "claims"
    SCREENS = "screens"
    MARKS = "marks"
    PLAYERS = "players"
    PICTURES = "pictures"
    PASSWORDS = "passwords"
    SLOW = "slow"
    PAGES = "pages"


def in_lane(name: LaneName, *, only: str = _ANY_METHOD) -> Callable[[_View], _View]:
    """Decorates a view or its class. Any other, and any method but `only`, is an ordinary page."""

    def mark(view: _View) -> _View:
        view.lanes = {only: name}  # type: ignore[attr-defined]
        return view

    return mark


# This runs on the event loop, and a hall's phones all ask for the same few paths.
@lru_cache(maxsize=64)
def lane_of(method: str, path: str) -> LaneName:
    try:
        match = resolve(path)
    except Resolver404:
        return LaneName.PAGES
    lanes: dict[str, LaneName] = getattr(getattr(match.func, "view_class", match.func), "lanes", {})
    if not lanes and match.app_name == "admin":
        # These views are Django's own, so they cannot say.
        is_password = match.url_name in _ADMIN_PASSWORD_PAGES
        lanes = {"POST": LaneName.PASSWORDS if is_password else LaneName.SLOW}
    return lanes.get(method) or lanes.get(_ANY_METHOD, LaneName.PAGES)
