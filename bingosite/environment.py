"""Reads the environment for the settings module, and explains a wrong value."""

import os
import re
import secrets
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks

from games.language import gettext as _
from games.language import joined, ngettext

# How long a write waits for its turn before it is refused.
LOCK_SECONDS = 20
_SHORTEST_SECRET_KEY = 32
# Without fullfsync, macOS leaves a write in the drive's cache. Other systems ignore it.
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON")
_SQLITE = "django.db.backends.sqlite3"
_SWITCH = {
    **dict.fromkeys(["off", "false", "no", "0"], False),
    **dict.fromkeys(["on", "true", "yes", "1"], True),
}


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def debug() -> bool:
    return _choice("BINGOSITE_DEBUG", _SWITCH)


def signups_open() -> bool:
    return _choice("BINGOSITE_SIGNUPS", {"open": True, "closed": False})


def _choice(name: str, meanings: dict[str, bool]) -> bool:
    """The first word is the default."""
    word = text(name).lower() or next(iter(meanings))
    if word not in meanings:
        raise ImproperlyConfigured(
            _(
                "%(name)s is %(value)s. Use one of: %(choices)s.",
                name=name,
                value=repr(word),
                choices=joined(list(meanings)),
            )
        )
    return meanings[word]


def data_dir() -> Path:
    chosen = text("BINGOSITE_DATA_DIR") or platformdirs.user_data_dir("bingosite", appauthor=False)
    try:
        folder = Path(chosen).expanduser().resolve()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError) as error:
        raise _unusable_folder(chosen, error) from error
    return folder


def secret_key(folder: Path) -> str:
    key = text("BINGOSITE_SECRET_KEY")
    if not key:
        return _stored_secret_key(folder)
    if len(key) < _SHORTEST_SECRET_KEY:
        raise ImproperlyConfigured(
            ngettext(
                "BINGOSITE_SECRET_KEY has only %(count)s character, so it could be guessed. "
                "Use 50 or more random ones, or unset it and one is made for you.",
                "BINGOSITE_SECRET_KEY has only %(count)s characters, so it could be guessed. "
                "Use 50 or more random ones, or unset it and one is made for you.",
                len(key),
            )
        )
    return key


def _stored_secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    try:
        key = (path.exists() and path.read_bytes().strip()) or _make_secret_key(path)
    except OSError as error:
        raise _unusable_folder(folder, error) from error
    return key.decode(errors="replace")


def _make_secret_key(path: Path) -> bytes:
    with os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+b") as file:
        # Of two processes that start together, one writes the key and the other reads it.
        locks.lock(file, locks.LOCK_EX)
        if key := file.read().strip():
            return key
        key = secrets.token_urlsafe(50).encode()
        file.write(key)
        file.flush()
        os.fsync(file.fileno())
        return key


def _unusable_folder(folder: str | Path, error: Exception) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        _(
            "The data folder %(folder)s cannot be used (%(reason)s). "
            "Set BINGOSITE_DATA_DIR to a folder that you can write to.",
            folder=folder,
            reason=error,
        )
    )


def site_url() -> str:
    """The public address, written as a browser writes an origin. Empty when it is not set."""
    given = text("BINGOSITE_URL")
    if not given:
        return ""
    try:
        return _origin(given)
    except ValueError as error:
        raise ImproperlyConfigured(
            _(
                "BINGOSITE_URL is %(value)s. Use an address such as https://bingo.example.org or "
                "http://192.168.1.20:8000, with no path.",
                value=repr(given),
            )
        ) from error


def _origin(address: str) -> str:
    url = urlsplit(address)
    host = (url.hostname or "").encode("idna").decode()
    usual_port = {"http": 80, "https": 443}.get(url.scheme)
    has_more = url.path.strip("/") or url.query or url.fragment or url.username
    if not usual_port or has_more or not re.fullmatch(r"[a-z0-9:][a-z0-9.:-]*", host):
        raise ValueError(address)
    host = f"[{host}]" if ":" in host else host
    port = "" if url.port in (None, usual_port) else f":{url.port}"
    return f"{url.scheme}://{host}{port}"


def time_zone() -> str:
    name = text("BINGOSITE_TIME_ZONE")
    if not name:
        return "UTC"
    try:
        return ZoneInfo(name).key
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise ImproperlyConfigured(
            _(
                "BINGOSITE_TIME_ZONE is %(value)s. Use a name such as Europe/London or Asia/Tokyo.",
                value=repr(name),
            )
        ) from error


def font_dirs() -> list[Path]:
    parts = filter(None, text("BINGOSITE_FONT_DIRS").split(os.pathsep))
    folders = [os.path.expanduser(part) for part in parts]  # noqa: PTH111 (Path's can raise)
    for folder in folders:
        if not os.access(folder, os.R_OK) or not Path(folder).is_dir():
            raise ImproperlyConfigured(
                _(
                    "BINGOSITE_FONT_DIRS names %(folder)s, which is not a folder that can be read. "
                    "Give folders with %(separator)s between them.",
                    folder=folder,
                    separator=repr(os.pathsep),
                )
            )
    return [Path(folder).resolve() for folder in folders]


def database(folder: Path) -> dict[str, Any]:
    default: dict[str, Any] = {"ENGINE": _SQLITE, "NAME": folder / "bingosite.sqlite3"}
    config = _database_from_url() if text("DATABASE_URL") else default
    if config["ENGINE"] == _SQLITE:
        # With SQLite's defaults, concurrent writes fail as "locked" instead of queueing.
        config["OPTIONS"] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": LOCK_SECONDS,
            "init_command": "; ".join(f"PRAGMA {pragma}" for pragma in _PRAGMAS),
        }
    elif find_spec("psycopg"):
        config["OPTIONS"] = {"connect_timeout": 10, **config.get("OPTIONS", {})}
    else:
        raise ImproperlyConfigured(
            _(
                "DATABASE_URL names PostgreSQL, but its driver is missing. Install Bingosite with "
                'its postgres extra, or run: pip install "psycopg[binary]"'
            )
        )
    # The server's threads are few and long-lived, so each keeps its connection.
    return {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True, **config}


def _database_from_url() -> dict[str, Any]:
    url = text("DATABASE_URL")
    # This message and EMAIL_URL's leave the value out, since it may hold a password.
    refusal = ImproperlyConfigured(
        _(
            "DATABASE_URL cannot be read. Use postgres://USER:PASSWORD@HOST:PORT/NAME, with any "
            "punctuation in the password percent-encoded, or sqlite:////path/to/file."
        )
    )
    if not url.startswith(("postgres://", "postgresql://", "sqlite:///")):
        raise refusal
    try:
        config: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        raise refusal from None
    if config["NAME"] in ("", ":memory:"):
        raise refusal
    return config


def email() -> dict[str, Any]:
    """Django's EMAIL_ settings. Empty when the site sends no mail."""
    url = text("EMAIL_URL")
    if not url:
        return {}
    refusal = ImproperlyConfigured(
        _(
            "EMAIL_URL cannot be read. Use smtp+tls://USER:PASSWORD@HOST:587 or "
            "smtp+ssl://USER:PASSWORD@HOST:465, with any punctuation in the user name and "
            "password percent-encoded."
        )
    )
    try:
        config: dict[str, Any] = environ.Env.email_url_config(url)
    except (ValueError, ImproperlyConfigured):
        raise refusal from None
    if url.startswith("smtp") and not config["EMAIL_HOST"]:
        raise refusal
    usual_port = 465 if "EMAIL_USE_SSL" in config else 587 if "EMAIL_USE_TLS" in config else 25
    return {**config, "EMAIL_PORT": config["EMAIL_PORT"] or usual_port}


def email_sender(host: str) -> str:
    sender = text("BINGOSITE_EMAIL_FROM") or f"bingosite@{host}"
    if not re.fullmatch(r"[^@\s<>]+@[^@\s<>]+|[^@\r\n<>]+<[^@\s<>]+@[^@\s<>]+>", sender):
        raise ImproperlyConfigured(
            _(
                "BINGOSITE_EMAIL_FROM is %(value)s. Use an address such as bingo@example.org.",
                value=repr(sender),
            )
        )
    return sender
