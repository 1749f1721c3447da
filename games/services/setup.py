"""Brings a new or older database up to date, so that every command works on an empty folder."""

import pkgutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.apps import apps
from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import DatabaseError, OperationalError, ProgrammingError, connection
from django.db.migrations.recorder import MigrationRecorder

from games.language import gettext as _
from games.rules.errors import RefusalError
from games.services.backups import keep_backup, refuse_newer_release
from games.services.starter_lists import load_starter_lists_once

_ADVISORY_LOCK = int.from_bytes(b"bingo")


def prepare_site() -> None:
    with database_errors_explained(), _one_process_at_a_time():
        _migrate()
        load_starter_lists_once()


@contextmanager
def database_errors_explained() -> Iterator[None]:
    """Turn a database that is unreachable, damaged, full or forbidden into a refusal."""
    try:
        yield
    except DatabaseError as error:
        # SQLite reports damage as a plain DatabaseError. The other kinds are faults of ours.
        if type(error) not in (DatabaseError, OperationalError, ProgrammingError):
            raise
        if connection.vendor != "sqlite":
            advice = _("Check DATABASE_URL, and that PostgreSQL is running.")
        elif isinstance(error, OperationalError):
            advice = _("Check that its folder exists, can be written to and has room.")
        else:
            advice = _("If it is damaged, bring back a backup with: bingosite restore FILE --force")
        name, reason = connection.settings_dict["NAME"], str(error).partition("\n")[0]
        fault = _("The database %(name)s cannot be used (%(reason)s).", name=name, reason=reason)
        raise RefusalError(f"{fault} {advice}") from error


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with _open_lock_file() as file:
            locks.lock(file, locks.LOCK_EX)
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])


def _open_lock_file() -> IO[bytes]:
    try:
        return (settings.DATA_DIR / "setup.lock").open("ab")
    except OSError as error:
        raise RefusalError(
            _(
                "The data folder cannot be written to (%(reason)s). Check BINGOSITE_DATA_DIR.",
                reason=error,
            )
        ) from error


def _migrate() -> None:
    applied = MigrationRecorder(connection).applied_migrations()
    refuse_newer_release(applied, holder=str(connection.settings_dict["NAME"]))
    if _migrations_on_disk() <= applied.keys():
        return
    if applied and connection.vendor == "sqlite":
        backup = keep_backup("before-upgrade")
        print(
            _("Upgrading the database. A copy of it as it was is in %(file)s", file=backup),
            file=sys.stderr,
        )
    call_command("migrate", interactive=False, verbosity=0)


def _migrations_on_disk() -> set[tuple[str, str]]:
    """By name alone, since Django's own plan would import them all for every command."""
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([f"{app.path}/migrations"])
        if not module.name.startswith(("_", "~"))
    }
