"""Backups of the SQLite database. A backup is itself an SQLite file, with a checksum."""

import pkgutil
import shutil
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from games import migrations
from games.language import gettext as _
from games.rules.errors import RefusalError
from games.services import _sqlite_files as files

_SQLITE_HEADER = b"SQLite format 3\0"
# SQLite's own check passes a changed letter, so a CRC goes in the header's spare "user version".
_CHECKSUM = slice(60, 64)
_NO_CHECKSUM = bytes(4)
_SUFFIXES = ("", "-wal", "-shm", "-journal")


def require_sqlite() -> None:
    if connection.vendor != "sqlite":
        raise RefusalError(
            _(
                "This site's data is in PostgreSQL, which has tools of its own. Back up with "
                '`pg_dump --format=custom --file=FILE "$DATABASE_URL"`, and restore with '
                "`pg_restore`."
            )
        )


def write_backup(target: Path) -> None:
    """Copy the database as it stands at one moment, without holding up the site's writes."""
    own_files = [settings.DATA_DIR / "secret_key", *(Path(f"{_database()}{s}") for s in _SUFFIXES)]
    with _refusing(lambda why: _("%(file)s cannot be written (%(why)s).", file=target, why=why)):
        if target.resolve() in [path.resolve() for path in own_files]:
            raise RefusalError(
                _("%(file)s is one of the site's own files. Choose another name.", file=target)
            )
        if target.exists() and not target.is_file():
            raise RefusalError(
                _("%(file)s is not a file. Give a name such as bingosite.backup.", file=target)
            )
        if target.parent.resolve() == _backups().resolve():
            _backups().mkdir(exist_ok=True)
        _require_data(scratch=target.parent)
        _copy_database(target)


def keep_backup(reason: str) -> Path:
    """Back up into the data folder, ahead of something that changes the whole database."""
    target = _kept_path(reason)
    write_backup(target)
    return target


def restore_backup(source: Path, *, force: bool) -> Path | None:
    """Make the site's data that of a backup. Returns where the data it replaced has been kept."""
    _check_backup(source)
    database = _database()
    with _refusing(lambda why: _("The backup cannot be restored (%(why)s).", why=why)):
        has_data = database.exists() and database.stat().st_size > 0
        if has_data and database.samefile(source):
            raise RefusalError(
                _("%(file)s is the site's own database, not a backup of it.", file=source)
            )
        if has_data and not force:
            raise RefusalError(
                _(
                    "This site already has data, in %(file)s. To replace it, add --force: a copy "
                    "of it is kept.",
                    file=database,
                )
            )
        if has_data and files.is_open_elsewhere(database):
            raise RefusalError(
                _(
                    "The site is running, or another program has %(file)s open. Stop it, then "
                    "restore again.",
                    file=database,
                )
            )
        kept = _put_aside(database) if has_data else None
        # One transaction, so an interrupted restore leaves the old data as it was.
        with files.open_unchanging(source) as backup, closing(files.connect(database)) as live:
            backup.backup(live)
            live.execute("PRAGMA user_version = 0")
    return kept


def refuse_newer_release(applied: Iterable[tuple[str, str]], *, holder: str) -> None:
    known = {module.name for module in pkgutil.iter_modules(migrations.__path__)}
    if any(app == "games" and name not in known for app, name in applied):
        raise RefusalError(
            _("%(file)s is from a newer release of Bingosite. Upgrade this one.", file=holder)
        )


def _require_data(*, scratch: Path) -> None:
    """A backup of a database that no site has used would only hide a wrong setting."""
    database = _database()
    try:
        if database.exists():
            with files.open_to_read(database, scratch=scratch) as live:
                if live.execute("SELECT 1 FROM sqlite_master").fetchone():
                    return
    except sqlite3.Error as error:
        raise RefusalError(_unreadable(database)(error)) from error
    raise RefusalError(
        _(
            "There is no site's data in %(file)s, so nothing was backed up. Check "
            "BINGOSITE_DATA_DIR and DATABASE_URL.",
            file=database,
        )
    )


def _copy_database(target: Path) -> None:
    with files.draft_beside(target) as draft:
        with files.open_to_read(_database(), scratch=target.parent) as live:
            live.execute("VACUUM INTO ?", [str(draft)])
        checksum = _checksum(draft)
        with draft.open("r+b") as file:
            file.seek(_CHECKSUM.start)
            file.write(checksum)
            file.flush()
            files.sync(file.fileno())
        draft.replace(target)


def _check_backup(source: Path) -> None:
    with _refusing(_unreadable(source)), source.open("rb") as file:
        header = file.read(_CHECKSUM.stop)
    if not header.startswith(_SQLITE_HEADER):
        raise RefusalError(_("%(file)s is not a Bingosite backup, or is damaged.", file=source))
    # A plain copy of a stopped site's database has no checksum, and is welcome too.
    if header[_CHECKSUM] not in (_NO_CHECKSUM, _checksum(source)) or not _is_sound(source):
        raise RefusalError(
            _("%(file)s is damaged, so nothing was restored. Try an earlier backup.", file=source)
        )
    journal = Path(f"{source}-wal")
    if journal.exists() and journal.stat().st_size:
        raise RefusalError(
            _(
                "%(file)s is a database with changes still in %(journal)s. Run `bingosite backup` "
                "on its data folder, and restore that.",
                file=source,
                journal=journal.name,
            )
        )
    with (
        _refusing(
            lambda why: _("%(file)s is not a Bingosite backup (%(why)s).", file=source, why=why)
        ),
        files.open_unchanging(source) as backup,
    ):
        backup.execute("SELECT 1 FROM games_cardset LIMIT 1")
        applied = backup.execute("SELECT app, name FROM django_migrations").fetchall()
    refuse_newer_release(applied, holder=str(source))


def _is_sound(path: Path) -> bool:
    try:
        with files.open_unchanging(path) as database:
            return database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    except (sqlite3.Error, UnicodeDecodeError):
        return False


def _put_aside(database: Path) -> Path:
    kept = _kept_path("before-restore")
    try:
        _copy_database(kept)
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        # Too damaged to copy or to write over, so its files are moved out of the way.
        for suffix in _SUFFIXES:
            if Path(f"{database}{suffix}").exists():
                shutil.move(f"{database}{suffix}", f"{kept}{suffix}")
    return kept


def _checksum(path: Path) -> bytes:
    with path.open("rb") as file:
        crc = zlib.crc32(file.read(_CHECKSUM.stop)[: _CHECKSUM.start])
        while block := file.read(1 << 20):
            crc = zlib.crc32(block, crc)
    return crc.to_bytes(4)


def _database() -> Path:
    return Path(connection.settings_dict["NAME"])


def _backups() -> Path:
    return Path(settings.DATA_DIR, "backups")


def _kept_path(reason: str) -> Path:
    folder = _backups()
    with _refusing(lambda why: _("%(folder)s cannot be made (%(why)s).", folder=folder, why=why)):
        folder.mkdir(exist_ok=True)
    return folder / f"{timezone.now():%Y-%m-%d-%H%M%S-%f}-{reason}.sqlite3"


def _unreadable(path: Path) -> Callable[[object], str]:
    return lambda why: _("%(file)s cannot be read (%(why)s).", file=path, why=why)


@contextmanager
def _refusing(sentence: Callable[[object], str]) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise RefusalError(sentence(getattr(error, "strerror", None) or error)) from error
