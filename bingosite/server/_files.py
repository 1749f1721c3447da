"""Sends a large file from the event loop, as fast as its client reads it and no faster.

What a lane's thread sends waits in a queue with no limit, which would hold the whole file.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from io import UnsupportedOperation
from typing import IO
from wsgiref.util import FileWrapper

from bingosite.server.messages import Message, Send, body_part

# Every block of a static file crosses between threads, and Django's are only 4 KB.
_BLOCK_BYTES = 256 * 1024
_LARGE_BYTES = 4 * 1024 * 1024


class FileSender:
    """One response's `wsgi.file_wrapper`, and its `send`."""

    def __init__(self, send: Send) -> None:
        self._send = send
        self._file: IO[bytes] | None = None
        self._start = 0

    def wrap(self, file: IO[bytes], block_size: int = 0) -> Iterable[bytes]:
        with suppress(UnsupportedOperation, AttributeError):
            self._start = file.tell()
            size = file.seek(0, os.SEEK_END)
            file.seek(self._start)
            if size > _LARGE_BYTES:
                # A copy, because Django must close its own in this thread, to end the request.
                self._file = os.fdopen(os.dup(file.fileno()), "rb")
                file.close()
                return []
        return FileWrapper(file, _BLOCK_BYTES)

    async def send(self, message: Message) -> None:
        if self._file and message["type"] == "http.response.body":
            self._file.seek(self._start)
            while block := self._file.read(_BLOCK_BYTES):
                await self._send(body_part(block))
        await self._send(message)

    def close(self) -> None:
        if self._file:
            self._file.close()
