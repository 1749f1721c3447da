"""Makes the calls that have fallen due. Any number of workers may ask, and each is made once."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Room
from games.rules.errors import RefusalError
from games.services.calling import call_next
from games.services.rooms import OvertakenError, changing

# Later than this, the server was asleep or its database was out of reach.
_MOST_LATE = timedelta(seconds=5)


def next_deadline() -> datetime | None:
    running = Room.objects.exclude(next_call_at=None).order_by("next_call_at")
    return running.values_list("next_call_at", flat=True).first()


def make_due_calls(*, serving_since: datetime) -> None:
    """Whatever winds or stops a timer raises the room's step, so a step names one deadline."""
    now = timezone.now()
    for room in Room.objects.filter(next_call_at__lte=now).select_related("card_set"):
        assert room.next_call_at
        with suppress(OvertakenError):
            if room.next_call_at < max(serving_since, now - _MOST_LATE):
                _pause(room, missed=True)
            else:
                _call(room)


def _call(room: Room) -> None:
    try:
        call_next(room, step=room.step)
    except RefusalError:
        # Nothing can be drawn. If another worker made the call, this is refused as well.
        _pause(room, missed=False)


def _pause(room: Room, *, missed: bool) -> None:
    with changing(room, step=room.step) as room:
        room.stop_timer()
        room.timer_missed = missed
