"""Each kind of request has threads of its own, so that a queue of one kind delays no other."""

import re
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Any, cast
from wsgiref.util import FileWrapper

from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIHandler

from bingosite.server.messages import Receive, Scope, Send

# A name, its threads, and the "METHOD /path" that it takes. The first match wins.
_LANES = (
    ("calls", 2, r"POST /rooms/[^/]+/moves/"),
    ("claims", 1, r"POST /play/[^/]+/claim/"),
    ("screens", 2, r"\w+ /rooms/"),
    ("marks", 1, r"POST /play/[^/]+/marks/"),
    ("players", 2, r"\w+ /play/"),
    ("passwords", 2, r"POST /(accounts/|admin/(login|.*password|games/user/add))"),
    (
        "slow",
        # Scripts that wait for large PDFs may hold two, and must not hold them all.
        3,
        r"\w+ /(planner/|watch/|sets/[^/]+/(?!rooms/).|accounts/data)"
        r"|\w+ /(cards|lists|admin)/.*(preview|sample|export|download)"
        r"|POST /(cards|lists|admin)/",
    ),
    ("pages", 3, r""),
)
_URGENT = ("calls", "claims")
_FILE_BLOCK_BYTES = 256 * 1024


@dataclass(frozen=True)
class Lane:
    name: str
    requests: re.Pattern[str]
    run: Callable[[Scope, Receive, Send], Awaitable[None]]

    @property
    def is_urgent(self) -> bool:
        """Whether its requests change what a hall is waiting to see."""
        return self.name in _URGENT


class Lanes:
    def __init__(self) -> None:
        self._django = WSGIHandler()
        self._lanes = [
            # The queue has no limit, or a client that reads slowly would keep its thread.
            Lane(name, re.compile(requests), cast(Any, WSGIMiddleware(self._wsgi, threads, 0)))
            for name, threads, requests in _LANES
        ]

    def choose(self, method: str, path: str) -> Lane:
        return next(lane for lane in self._lanes if lane.requests.match(f"{method} {path}"))

    def _wsgi(self, environ: Any, start_response: Any) -> Iterable[bytes]:
        # Every block of a static file crosses between threads, and Django's are only 4 KB.
        environ["wsgi.file_wrapper"] = lambda file, _=None: FileWrapper(file, _FILE_BLOCK_BYTES)
        environ["CONTENT_TYPE"] = _without_charset(environ.get("CONTENT_TYPE", ""))
        return self._django(environ, start_response)


def _without_charset(content_type: str) -> str:
    """Django would use any codec that is named here, even one that crashes it. Ours is UTF-8."""
    boundary = re.search(r';\s*boundary=("[^"]*"|[^;]*)', content_type, re.IGNORECASE)
    return content_type.partition(";")[0] + (boundary[0] if boundary else "")
