"""Runs the rooms' timers, so that they need no open page."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

from django.db import connection
from django.utils import timezone

from bingosite.server._priority import right_of_way
from games.services._timer import make_due_calls, next_deadline

# Under the shortest timer, so that one which another worker starts is seen in time.
_LOOK_SECONDS = 1.0
_RETRY_SECONDS = 3.0

_logger = logging.getLogger(__name__)


async def run_timers(after_calls: Callable[[], object]) -> None:
    thread, started = ThreadPoolExecutor(1, "timer"), timezone.now()
    while True:
        if wait := await asyncio.get_running_loop().run_in_executor(thread, _tick, started):
            await asyncio.sleep(wait)
        else:
            after_calls()


def _tick(started: datetime) -> float:
    """Seconds until the next look. Zero means that a room has just changed."""
    try:
        deadline = next_deadline()
        if (left := (deadline - timezone.now()).total_seconds() if deadline else _LOOK_SECONDS) > 0:
            return min(left, _LOOK_SECONDS)
        with right_of_way():
            make_due_calls(serving_since=started)
    except Exception:
        _logger.exception("A timed call could not be made. Trying again.")
        connection.close()
        return _RETRY_SECONDS
    return 0
