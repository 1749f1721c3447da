"""A fixed pool of threads for each lane. A view names its lane with `games.lanes.in_lane`."""

import re
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from dataclasses import dataclass
from typing import Any, cast

from a2wsgi.wsgi import WSGIResponder
from django.core.handlers.wsgi import WSGIHandler

from bingosite.server._files import FileSender
from bingosite.server._priority import give_way, right_of_way
from bingosite.server.messages import Receive, Scope, Send
from games.lanes import LaneName, lane_of

_THREADS = {
    LaneName.CALLS: 2,
    LaneName.CLAIMS: 1,
    LaneName.SCREENS: 2,
    LaneName.MARKS: 1,
    # With two, one nearly always holds the write lock in a rush, and a call has to wait for it.
    LaneName.PLAYERS: 1,
    LaneName.PICTURES: 1,
    LaneName.PASSWORDS: 2,
    # Scripts that wait for large PDFs may hold two, and must not hold them all.
    LaneName.SLOW: 3,
    LaneName.PAGES: 3,
}
_URGENT = (LaneName.CALLS, LaneName.CLAIMS)
# Those that a whole hall keeps busy.
_RUSHED = (LaneName.PLAYERS, LaneName.MARKS, LaneName.PICTURES)


@dataclass(frozen=True)
class _Requests:
    """The "METHOD /path" lines whose views name one lane."""

    lane: LaneName

    def match(self, line: str) -> bool:
        return lane_of(*line.split(" ", 1)) is self.lane


@dataclass(frozen=True)
class Lane:
    name: str
    requests: _Requests
    run: Callable[[Scope, Receive, Send], Awaitable[None]]

    @property
    def is_urgent(self) -> bool:
        """Whether its requests change what a hall is waiting to see."""
        return self.name in _URGENT


class _Bridge(WSGIResponder):
    def send(self, message: Any) -> None:
        """A thread never waits: not for a client that reads slowly, and not for a busy loop."""
        self.loop.call_soon_threadsafe(self.send_queue.put_nowait, message)


class Lanes:
    def __init__(self) -> None:
        self._django = WSGIHandler()
        self._lanes = [Lane(name, _Requests(name), self._pool(name)) for name in _THREADS]

    def choose(self, method: str, path: str) -> Lane:
        return next(lane for lane in self._lanes if lane.requests.match(f"{method} {path}"))

    def _pool(self, name: LaneName) -> Callable[[Scope, Receive, Send], Awaitable[None]]:
        pool = ThreadPoolExecutor(_THREADS[name], "WSGI")
        priority = right_of_way if name is LaneName.CALLS else nullcontext

        def wsgi(environ: Any, start_response: Any) -> Iterable[bytes]:
            if name in _RUSHED:
                give_way()
            return self._wsgi(environ, start_response)

        async def run(scope: Scope, receive: Receive, send: Send) -> None:
            bridge = cast(Any, _Bridge(wsgi, pool, send_queue_size=0))
            with priority(), closing(FileSender(send)) as sender:
                await bridge({**scope, "file_wrapper": sender.wrap}, receive, sender.send)

        return run

    def _wsgi(self, environ: Any, start_response: Any) -> Iterable[bytes]:
        environ["wsgi.file_wrapper"] = environ["asgi.scope"]["file_wrapper"]
        environ["CONTENT_TYPE"] = _without_charset(environ.get("CONTENT_TYPE", ""))
        return self._django(environ, start_response)


def _without_charset(content_type: str) -> str:
    """Django would use any codec that is named here, even one that crashes it. Ours is UTF-8."""
    boundary = re.search(r';\s*boundary=("[^"]*"|[^;]*)', content_type, re.IGNORECASE)
    return content_type.partition(";")[0] + (boundary[0] if boundary else "")
