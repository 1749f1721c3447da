"""Opens and writes SQLite files directly, as each system and kind of disk needs."""

import os
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

_CANNOT_WRITE = (
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
)


def connect(database: Path) -> sqlite3.Connection:
    opened = sqlite3.connect(database, timeout=20)
    opened.execute("PRAGMA fullfsync=ON")
    return opened


def open_unchanging(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{uri(path.resolve())}?immutable=1", uri=True))


@contextmanager
def open_to_read(database: Path, *, scratch: Path) -> Iterator[sqlite3.Connection]:
    """Also on a disk that is read-only or full, where SQLite cannot make its log's index.

    Then it reads a copy in `scratch`, since the usual place for one may be on that same disk.
    """
    with closing(sqlite3.connect(database, timeout=20)) as opened:
        if _can_read(opened):
            yield opened
            return
    # No site has it open, or the index would be there. A copy takes in a killed one's log.
    with tempfile.TemporaryDirectory(dir=scratch, prefix=".bingosite-") as folder:
        for path in filter(Path.exists, (database, Path(f"{database}-wal"))):
            shutil.copyfile(path, Path(folder, path.name))
        with closing(connect(Path(folder, database.name))) as opened:
            yield opened


def _can_read(opened: sqlite3.Connection) -> bool:
    try:
        opened.execute("PRAGMA schema_version")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF not in _CANNOT_WRITE:
            raise
        return False
    return True


def uri(path: PurePath) -> str:
    """`as_uri` would make a network share's server the URI's host, and SQLite allows none."""
    return "file:///" + quote(os.fsencode(path.as_posix().removeprefix("/")), safe="/:")


def is_open_elsewhere(database: Path) -> bool:
    """In WAL mode, every connection holds a shared lock for as long as it is open."""
    try:
        with closing(sqlite3.connect(database, timeout=1)) as probe:
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync stops at the drive's cache. Not every kind of disk can do more.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


@contextmanager
def draft_beside(target: Path) -> Iterator[Path]:
    """An empty file that only its owner can read, removed unless it is renamed."""
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=".bingosite-")
    os.close(descriptor)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)
