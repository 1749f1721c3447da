"""Why a write was refused, and how a page goes on without one that it does not need."""

import errno
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum

from django.db import DatabaseError, OperationalError, connection, transaction

from games.language import gettext, gettext_noop

_BRIEF_SECONDS = 0.25
# After one spare write has failed, the rest of its page does not wait to learn the same.
_REST_SECONDS = 1
_resting_until = 0.0


class Trouble(Enum):
    FULL = gettext_noop("The server’s disk is full.")
    UNWRITABLE = gettext_noop("The server’s disk is full, failing or read-only.")
    LOCKED = gettext_noop("The database is locked by other work.")
    READ_ONLY = gettext_noop("The database is read-only.")
    ABSENT = gettext_noop("The database does not answer.")

    def __str__(self) -> str:
        return gettext(self.value)


_SQLITE_CODES = {
    sqlite3.SQLITE_FULL: Trouble.FULL,
    sqlite3.SQLITE_IOERR: Trouble.UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: Trouble.UNWRITABLE,
    sqlite3.SQLITE_BUSY: Trouble.LOCKED,
    sqlite3.SQLITE_READONLY: Trouble.READ_ONLY,
}
_POSTGRES_STATES = {
    "53100": Trouble.FULL,
    "58030": Trouble.UNWRITABLE,
    "55P03": Trouble.LOCKED,
    "25006": Trouble.READ_ONLY,
}


def trouble_behind(error: BaseException | None) -> Trouble | None:
    """What is wrong with the storage. None if the error is of another kind, such as a bug."""
    while error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            return Trouble.FULL
        if isinstance(error, DatabaseError) and (trouble := _of_database(error)):
            return trouble
        error = error.__cause__ or error.__context__
    return None


def _of_database(error: DatabaseError) -> Trouble | None:
    if connection.vendor == "sqlite":
        return _SQLITE_CODES.get(getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF)
    state = getattr(error.__cause__, "sqlstate", None) or ""
    # The states of a connection that failed, and of a server that is stopping or starting.
    if isinstance(error, OperationalError) and (not state or state.startswith(("08", "57P"))):
        return Trouble.ABSENT
    return _POSTGRES_STATES.get(state)


def write_if_possible(write: Callable[[], object]) -> bool:
    """For a write that reading can do without. False if the database would not take it at once."""
    global _resting_until
    if time.monotonic() < _resting_until:
        return False
    try:
        with impatient_transaction(_BRIEF_SECONDS):
            write()
    except Exception as error:
        if not trouble_behind(error):
            raise
        _resting_until = time.monotonic() + _REST_SECONDS
        return False
    return True


@contextmanager
def impatient_transaction(seconds: float) -> Iterator[None]:
    """A transaction that waits no longer than this for a lock."""
    connection.ensure_connection()
    driver, milliseconds = connection.connection, round(seconds * 1000)
    if connection.vendor != "sqlite":
        with transaction.atomic():
            with connection.wrap_database_errors:
                driver.execute(f"SET LOCAL lock_timeout = {milliseconds}")
            yield
        return
    (usual,) = driver.execute("PRAGMA busy_timeout").fetchone()
    driver.execute(f"PRAGMA busy_timeout = {milliseconds}")
    try:
        with transaction.atomic():
            yield
    finally:
        # Django closes a connection that cannot roll back.
        if connection.connection is driver:
            driver.execute(f"PRAGMA busy_timeout = {usual}")
