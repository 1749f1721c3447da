from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.language import gettext, gettext_noop
from games.models import ThrottleCount


@dataclass(frozen=True)
class Allowance:
    """How often one client may do something. `name` is stored with the count, and never shown."""

    name: str
    limit: int
    period: timedelta = timedelta(minutes=10)
    # Heads the refusal. Mark it with `gettext_noop`.
    too_many: str = gettext_noop("Too many requests")


class ThrottledError(Exception):
    def __init__(self, allowance: Allowance, wait: timedelta) -> None:
        super().__init__(gettext(allowance.too_many))
        self.allowance = allowance
        self.wait = wait


@transaction.atomic
def spend(allowance: Allowance, *, client: str, cost: int = 1) -> None:
    """Count one use, or raise ThrottledError when the client's allowance is used up."""
    now = timezone.now()
    key = f"{allowance.name}:{client}"
    fresh = {"spent": 0, "resets_at": now + allowance.period}
    ThrottleCount.objects.filter(key=key, resets_at__lte=now).update(**fresh)
    count, _ = ThrottleCount.objects.get_or_create(key=key, defaults=fresh)
    with_room = ThrottleCount.objects.filter(key=key, spent__lt=allowance.limit)
    if not with_room.update(spent=F("spent") + cost):
        raise ThrottledError(allowance, count.resets_at - now)
