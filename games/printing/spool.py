"""Large PDFs, made one at a time in a process of their own, so that no page waits for them.

All that is known of a job is in two files, so any of a server's workers can answer for it:
KEY.progress while it waits or runs, then KEY.pdf.
"""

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

from games.printing.files import whole_file
from games.printing.jobs import PrintJob
from games.printing.typesetter import Typesetter
from games.rules.cards import Squares
from games.rules.errors import RefusalError

_KEPT_SECONDS = 60 * 60
_KEPT_BYTES = 200 * 1024 * 1024
# A job whose progress is not touched for this long died with its server.
_ABANDONED_SECONDS = 30
_LONGEST_SECONDS = 15 * 60
_MOST_QUEUED = 20
_FAILED = "failed"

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
                if (state := path.read_text()) != _FAILED:
                    return int(state or 0)
                path.unlink()
                raise RefusalError("The PDF could not be made. Try again, or print fewer cards.")
        if file := self.open(key):
            file.close()
            return 100
        return None

    def start(self, key: str, job: PrintJob, cards: Mapping[int, Squares]) -> None:
        if len(self._queued) >= _MOST_QUEUED:
            raise RefusalError("Many large PDFs are being made just now. Try again in a minute.")
        self._folder.mkdir(parents=True, exist_ok=True)
        self._prune()
        progress = self._folder / f"{key}.progress"
        progress.write_text("0")
        order = pickle.dumps((job, cards, self._font_folders, progress))
        self._queued.add(progress)
        threading.Thread(target=self._run, args=(order, progress), daemon=True).start()

    def _run(self, order: bytes, progress: Path) -> None:
        while not self._turn.acquire(timeout=_ABANDONED_SECONDS / 3):
            progress.touch()
        try:
            progress.touch()
            subprocess.run(
                [sys.executable, "-m", __name__],
                input=order,
                cwd=Path(__file__).parents[2],
                timeout=_LONGEST_SECONDS,
                check=True,
            )
        except (OSError, subprocess.SubprocessError):
            _log.exception("A large PDF could not be made.")
            progress.write_text(_FAILED)
        finally:
            self._queued.discard(progress)
            self._turn.release()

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


def _make_pdf() -> None:
    from games.printing.pdf import write_pdf

    if hasattr(os, "nice"):
        os.nice(10)
    job, cards, font_folders, progress = pickle.load(sys.stdin.buffer)
    last_told = 0.0

    def tell(share: float) -> None:
        nonlocal last_told
        if time.monotonic() - last_told > 0.2:
            last_told = time.monotonic()
            progress.write_text(str(min(99, int(share * 100))))

    with whole_file(progress.with_suffix(".pdf")) as file:
        write_pdf(job.document(cards), Typesetter(font_folders), file, tell)
    progress.unlink(missing_ok=True)


if __name__ == "__main__":
    _make_pdf()
