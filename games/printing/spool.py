"""Large PDFs, made one at a time in a process of their own, so that no page waits for them.

All that is known of a job is in files, so any of a machine's workers can answer for it:
KEY.progress while it waits or runs, then KEY.pdf. A failure renames the first, which needs no room.
"""

import errno
import gc
import io
import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from games.language import gettext as _
from games.printing.files import whole_file
from games.printing.jobs import PrintJob
from games.printing.typesetter import Typesetter
from games.rules.cards import Squares
from games.rules.errors import RefusalError

_KEPT_SECONDS = 60 * 60
_KEPT_BYTES = 200 * 1024 * 1024
# A job whose progress is not touched for this long died with its server.
_ABANDONED_SECONDS = 2
_TOUCH_SECONDS = 0.25
_LONGEST_SECONDS = 15 * 60
_MOST_QUEUED = 20
_FAILED, _FULL = ".failed", ".full"
_FAILURE_KEPT_SECONDS = 30
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

_log = logging.getLogger(__name__)


class Spool:
    def __init__(self, folder: Path, font_folders: list[Path]) -> None:
        self._folder = folder
        self._font_folders = font_folders
        self._turn = threading.Lock()
        self._queued: set[Path] = set()

    def open(self, key: str) -> BinaryIO | None:
        """The finished PDF, if there is one."""
        path = self._folder / f"{key}.pdf"
        with suppress(FileNotFoundError):
            if _age(path) < _KEPT_SECONDS:
                return path.open("rb")
        return None

    def progress(self, key: str) -> int | None:
        """The percentage done: 100 only once the file is there, and None if nobody is on it."""
        path = self._folder / f"{key}.progress"
        with suppress(FileNotFoundError):
            if _age(path) < _ABANDONED_SECONDS:
                return int(path.read_text() or 0)
        for outcome in (_FAILED, _FULL):
            with suppress(FileNotFoundError):
                age = _age(failure := path.with_suffix(outcome))
                failure.unlink()
                if age < _FAILURE_KEPT_SECONDS:
                    raise _refusal(outcome)
        if file := self.open(key):
            file.close()
            return 100
        return None

    def start(
        self,
        key: str,
        job: PrintJob,
        cards: Mapping[int, Squares],
        photos: Mapping[str, bytes] | None = None,
    ) -> None:
        if len(self._queued) >= _MOST_QUEUED:
            raise RefusalError(_("Many large PDFs are being made just now. Try again in a minute."))
        progress = self._folder / f"{key}.progress"
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            self._prune()
            progress.write_bytes(b"")
        except OSError as error:
            _log.exception("A large PDF could not be started.")
            raise _refusal(_outcome(error.errno)) from error
        order = pickle.dumps((job, cards, photos, self._font_folders, progress))
        self._queued.add(progress)
        threading.Thread(target=self._run, args=(order, progress), daemon=True).start()

    def _run(self, order: bytes, progress: Path) -> None:
        ended = threading.Event()
        threading.Thread(target=_keep_fresh, args=(progress, ended), daemon=True).start()
        try:
            with self._turn:
                subprocess.run(
                    [sys.executable, "-m", __name__],
                    input=order,
                    cwd=Path(__file__).parents[2],
                    timeout=_LONGEST_SECONDS,
                    check=True,
                )
        except (OSError, subprocess.SubprocessError) as error:
            _log.exception("A large PDF could not be made.")
            with suppress(OSError):
                progress.replace(progress.with_suffix(_outcome(getattr(error, "returncode", None))))
        finally:
            ended.set()
            self._queued.discard(progress)

    def _prune(self) -> None:
        """Drop what is old, and then the oldest of what does not fit."""
        files = []
        for path in self._folder.iterdir():
            with suppress(FileNotFoundError):
                files.append((_age(path), path.stat().st_size, path))
        total = 0
        for age, size, path in sorted(files):
            total += size
            if age > _KEPT_SECONDS or (total > _KEPT_BYTES and path.suffix == ".pdf"):
                # Windows cannot remove a file that is being downloaded. It goes next time.
                with suppress(OSError):
                    path.unlink()


def _age(path: Path) -> float:
    return time.time() - path.stat().st_mtime


def _keep_fresh(progress: Path, ended: threading.Event) -> None:
    while not ended.wait(_TOUCH_SECONDS):
        with suppress(OSError):
            os.utime(progress)


def _outcome(error_number: int | None) -> str:
    return _FULL if error_number in _NO_ROOM else _FAILED


def _refusal(outcome: str) -> RefusalError:
    if outcome == _FULL:
        return RefusalError(
            _(
                "The PDF could not be made, because the server’s disk is full. "
                "Tell whoever runs this site."
            )
        )
    return RefusalError(_("The PDF could not be made. Try again, or print fewer cards."))


def _make_pdf() -> None:
    from games.printing.pdf import write_pdf

    if hasattr(os, "nice"):
        os.nice(10)
    job, cards, photos, font_folders, progress = pickle.load(sys.stdin.buffer)
    last_told = 0.0

    def tell(share: float) -> None:
        nonlocal last_told
        if time.monotonic() - last_told > 0.2:
            last_told = time.monotonic()
            # qpdf calls this, and does not survive an error in it.
            with suppress(OSError):
                progress.write_text(str(min(99, int(share * 100))))

    # The file is opened last, so that a process that is killed leaves no part of one.
    made = io.BytesIO()
    write_pdf(job.document(cards), Typesetter(font_folders), made, tell, photos)
    with whole_file(progress.with_suffix(".pdf")) as file:
        file.write(made.getbuffer())
    progress.unlink(missing_ok=True)


if __name__ == "__main__":
    # It keeps nearly all that it makes, and then ends.
    gc.disable()
    try:
        _make_pdf()
    except OSError as error:
        _log.exception("A large PDF could not be written.")
        sys.exit(error.errno or 1)
