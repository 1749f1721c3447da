"""Lets a call go ahead of a rush of joins.

Threads have no priorities in Python. One that is never idle keeps the interpreter, and SQLite's
write lock, from the others for most of the time, so it has to stand back between its requests.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

# A call that is stuck, as behind a long write, must not stop pages that only read.
_LONGEST_SECONDS = 0.1

_changed = threading.Condition()
_urgent_jobs = 0


@contextmanager
def right_of_way() -> Iterator[None]:
    _count(+1)
    try:
        yield
    finally:
        _count(-1)


def give_way() -> None:
    with _changed:
        _changed.wait_for(lambda: not _urgent_jobs, _LONGEST_SECONDS)


def _count(change: int) -> None:
    global _urgent_jobs
    with _changed:
        _urgent_jobs += change
        _changed.notify_all()
