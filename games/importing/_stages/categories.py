"""The categories that rows name, and their quotas."""

import re
from collections.abc import Sequence
from dataclasses import replace

from games.importing.choices import CATEGORY, QUOTA_ROLES
from games.importing.wording import quoted
from games.language import gettext as _
from games.language import ngettext
from games.rules import limits
from games.rules.errors import RefusalError
from games.rules.wordlists import Quota, text_key


def quotas_of(records: Sequence[dict[str, str]]) -> dict[str, Quota]:
    """Each category by its key, in its first spelling and in the order of its first mention."""
    quotas: dict[str, Quota] = {}
    for name, cells in ((cells[CATEGORY], cells) for cells in records if cells[CATEGORY]):
        name = quotas.setdefault(key := text_key(name), Quota(name)).name
        _check_category(name, len(quotas))
        least, most, fallback = (cells.get(role, "") for role in QUOTA_ROLES)
        if least or most or fallback:
            shares = _share(name, least) or 0, _share(name, most)
            quotas[key] = Quota(name, *shares, fallback or None)
    return {key: _checked(quota, quotas) for key, quota in quotas.items()}


def _check_category(name: str, count: int) -> None:
    if len(name) > limits.MAX_NAME_LENGTH:
        refusal = ngettext(
            "The category %(name)s is too long: a name can have %(count)s character.",
            "The category %(name)s is too long: a name can have %(count)s characters.",
            limits.MAX_NAME_LENGTH,
            name=quoted(name),
        )
        raise RefusalError(refusal)
    if count > limits.MAX_CATEGORIES:
        refusal = ngettext(
            "A list holds at most %(count)s category, and %(name)s would be one more.",
            "A list holds at most %(count)s categories, and %(name)s would be one more.",
            limits.MAX_CATEGORIES,
            name=quoted(name),
        )
        raise RefusalError(refusal)


def _share(category: str, typed: str) -> int | None:
    if not typed:
        return None
    if re.fullmatch(r"\d{1,4}(\.0+)?", typed) and float(typed) <= limits.MAX_ENTRIES:
        return int(float(typed))
    refusal = _(
        "The least (min) and most (max) of the category %(name)s must be whole numbers from 0 to "
        "%(most)s, not %(typed)s.",
        name=quoted(category),
        most=limits.MAX_ENTRIES,
        typed=quoted(typed),
    )
    raise RefusalError(refusal)


def _checked(quota: Quota, quotas: dict[str, Quota]) -> Quota:
    lender = quotas.get(text_key(quota.fallback or ""))
    if quota.most is not None and quota.most < quota.least:
        refusal = _(
            "The category %(name)s has a most of %(most)s, which is below its least of %(least)s."
        )
    elif quota.fallback and not lender:
        refusal = _(
            "The category %(name)s falls back on %(other)s, which is not one of the list's "
            "categories."
        )
    else:
        return replace(quota, fallback=lender.name if lender else None)
    names = {"name": quoted(quota.name), "other": quoted(quota.fallback or "")}
    raise RefusalError(refusal % {"most": quota.most, "least": quota.least, **names})
