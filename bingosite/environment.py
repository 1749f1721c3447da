"""Reads the environment for the settings module, and explains a wrong value."""

import os
import secrets
import tempfile
from pathlib import Path
from typing import Any

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

env = environ.Env()


def data_dir() -> Path:
    chosen = env.str("BINGOSITE_DATA_DIR", "")
    folder = Path(chosen or platformdirs.user_data_dir("bingosite", appauthor=False))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"the data folder {folder} cannot be made ({error.strerror}). "
            "Set BINGOSITE_DATA_DIR to a folder that you can write to."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    if chosen := env.str("BINGOSITE_SECRET_KEY", ""):
        return str(chosen)
    path = folder / "secret_key"
    if not path.exists():
        # mkstemp gives mode 0600, and the rename means that no reader sees half a key.
        descriptor, draft = tempfile.mkstemp(dir=folder)
        with os.fdopen(descriptor, "w") as file:
            file.write(secrets.token_urlsafe(50))
        Path(draft).replace(path)
    return path.read_text().strip()


def database(folder: Path) -> dict[str, Any]:
    url = env.str("DATABASE_URL", "")
    config: dict[str, Any] = (
        env.db_url_config(url)
        if url
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "bingosite.sqlite3"}
    )
    if config["ENGINE"].endswith("sqlite3"):
        # With SQLite's defaults, concurrent writes fail as "locked" instead of queueing.
        config["OPTIONS"] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    # The server's threads are few and long-lived, so each keeps its connection.
    return {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True, **config}
