from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.models import ThrottleCount


@dataclass(frozen=True)
class Allowance:
    """How often one client may do something. `name` completes the phrase "too many …"."""

    name: str
    limit: int
    period: timedelta = timedelta(minutes=10)


class ThrottledError(Exception):
    def __init__(self, allowance: Allowance, wait: timedelta) -> None:
        super().__init__(f"Too many {allowance.name}.")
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
