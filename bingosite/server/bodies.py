"""Reads a request's body before it takes a thread, so that stalled uploads hold up nobody."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache
from tempfile import SpooledTemporaryFile
from typing import IO

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.template.loader import render_to_string
from django.utils import translation

from bingosite.server.messages import END_OF_BODY, Message, Receive, Scope, Send, body_part
from games.middleware.bodies import body_limit
from games.models._storage import Trouble, trouble_behind

MAX_BODY_BYTES = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
_BLOCK_BYTES = 64 * 1024
_PATIENCE_SECONDS = 60


class _TooLargeError(Exception):
    pass


@asynccontextmanager
async def read_whole_body(
    scope: Scope, receive: Receive, send: Send
) -> AsyncIterator[Receive | None]:
    """Gives a `receive` that repeats the body, or None if the request is over and done with."""
    limit = body_limit(scope["path"])
    with SpooledTemporaryFile(_BLOCK_BYTES) as spool:

        async def replay() -> Message:
            block = spool.read(_BLOCK_BYTES)
            return {"type": "http.request", "body": block, "more_body": bool(block)}

        try:
            is_whole = await _spool(scope, receive, spool, limit.most_bytes)
        except _TooLargeError:
            is_whole = False
            await _refuse(413, _too_large_page(_language_of(scope), limit.megabytes), receive, send)
        except TimeoutError:
            is_whole = False
            headers = [(b"connection", b"close")]
            await send({"type": "http.response.start", "status": 408, "headers": headers})
            await send(END_OF_BODY)
        except OSError as error:
            is_whole = False
            page = _unsaved_page(_language_of(scope), trouble_behind(error) or Trouble.UNWRITABLE)
            await _refuse(503, page, receive, send)
            # Closing tries again to write what it could not.
            with suppress(OSError):
                spool.close()
        yield replay if is_whole else None


async def _spool(scope: Scope, receive: Receive, spool: IO[bytes], most_bytes: int) -> bool:
    """False if the client left."""
    declared = dict(scope["headers"]).get(b"content-length")
    if declared and int(declared) > most_bytes:
        raise _TooLargeError
    while True:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            message = await receive()
        spool.write(message.get("body", b""))
        if not message.get("more_body") or spool.tell() > most_bytes:
            break
    if spool.tell() > most_bytes:
        raise _TooLargeError
    if spool.tell() and not declared:
        # Django reads no further than this header says, and a chunked request has none.
        scope["headers"].append((b"content-length", b"%d" % spool.tell()))
    spool.seek(0)
    return bool(message["type"] == "http.request")


async def _refuse(status: int, page: bytes, receive: Receive, send: Send) -> None:
    headers = [
        (b"content-type", b"text/html; charset=utf-8"),
        (b"content-length", b"%d" % len(page)),
        (b"connection", b"close"),
        (b"content-security-policy", b"default-src 'self'; style-src-attr 'unsafe-inline'"),
    ]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send(body_part(page))
    # A browser reads the answer only after it has sent everything. If the connection closed
    # before that, it would show "connection reset". So the rest is read and thrown away.
    with suppress(TimeoutError):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while (await receive()).get("more_body"):
                pass
    await send(END_OF_BODY)


def _language_of(scope: Scope) -> str:
    """The one of the site's languages that Django would choose for this request."""
    headers = dict(scope["headers"])
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get(b"accept-language", b"").decode("latin-1")
    return translation.get_language_from_request(request)


@cache
def _too_large_page(language: str, megabytes: int) -> bytes:
    with translation.override(language):
        return render_to_string("413.html", {"megabytes": megabytes}).encode()


@cache
def _unsaved_page(language: str, trouble: Trouble) -> bytes:
    with translation.override(language):
        return render_to_string("503.html", {"cause": trouble}).encode()
