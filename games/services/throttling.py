import math
import threading
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.language import gettext, gettext_noop
from games.models import ThrottleCount
from games.models._storage import write_if_possible

_unstored: dict[str, ThrottleCount] = {}
_unstored_lock = threading.Lock()


@dataclass(frozen=True)
class Allowance:
    """How often one client may do something. `name` is stored with the count, and never shown."""

    name: str
    limit: int
    period: timedelta = timedelta(minutes=10)
    # Heads the refusal. Mark it with `gettext_noop`.
    too_many: str = gettext_noop("Too many requests")
    # Whether what it guards goes on when the database takes no write. Each process then counts.
    guards_reading: bool = False


class ThrottledError(Exception):
    def __init__(self, allowance: Allowance, wait: timedelta) -> None:
        super().__init__(gettext(allowance.too_many))
        self.allowance = allowance
        self.wait = wait

    @property
    def minutes(self) -> int:
        """The wait, rounded up."""
        return math.ceil(self.wait / timedelta(minutes=1))


def spend(allowance: Allowance, *, client: str, cost: int = 1) -> None:
    """Count one use, or raise ThrottledError when the client's allowance is used up."""
    key = f"{allowance.name}:{client}"
    if not allowance.guards_reading:
        with transaction.atomic():
            _count_in_database(allowance, key, cost)
    elif not write_if_possible(lambda: _count_in_database(allowance, key, cost)):
        _count_in_memory(allowance, key, cost)


def _count_in_database(allowance: Allowance, key: str, cost: int) -> None:
    now = timezone.now()
    fresh = {"spent": 0, "resets_at": now + allowance.period}
    ThrottleCount.objects.filter(key=key, resets_at__lte=now).update(**fresh)
    count, _ = ThrottleCount.objects.get_or_create(key=key, defaults=fresh)
    with_room = ThrottleCount.objects.filter(key=key, spent__lt=allowance.limit)
    if not with_room.update(spent=F("spent") + cost):
        raise ThrottledError(allowance, count.resets_at - now)


def _count_in_memory(allowance: Allowance, key: str, cost: int) -> None:
    """Counts on top of what the database holds, which can still be read."""
    now = timezone.now()
    stored = ThrottleCount.objects.filter(key=key, resets_at__gt=now).first()
    with _unstored_lock:
        for over in [count.key for count in _unstored.values() if count.resets_at <= now]:
            del _unstored[over]
        resets_at = stored.resets_at if stored else now + allowance.period
        count = _unstored.setdefault(key, ThrottleCount(key=key, resets_at=resets_at))
        if count.spent + (stored.spent if stored else 0) >= allowance.limit:
            raise ThrottledError(allowance, count.resets_at - now)
        count.spent += cost
