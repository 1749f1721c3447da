"""Holds this process's event streams, and tells them when the database says that a room changed.

An event is a room's whole present state, never a difference. So a client that was away, or that
reads slowly, needs only the latest one, and nothing has to be kept or replayed.
"""

import asyncio
import logging
import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field

from django.db import connection

from bingosite.server._priority import right_of_way
from bingosite.server.messages import END_OF_BODY, Receive, Send, body_part
from games.live.feeds import News, news_since

_POLL_SECONDS = 0.1
_HEARTBEAT_SECONDS = 15
# An event and not a comment, so that a page can notice when they stop.
_HEARTBEAT = b"event: heartbeat\ndata:\n\n"

_logger = logging.getLogger(__name__)


@dataclass
class _Feed:
    sequence: int | None = None
    data: str = ""
    event: bytes = b""
    own: Mapping[str, str] = field(default_factory=dict)
    rests_until: float = 0
    # Each with its name in `own`, if it has one.
    listeners: dict[asyncio.Event, str] = field(default_factory=dict)

    def update(self, news: News) -> None:
        self.sequence, self.rests_until = news.sequence, time.monotonic() + news.rest_seconds
        before, self.own = self.own, news.own
        # Many a change, such as the host's timer being set, shows nowhere on a phone.
        if news.data != self.data:
            self.data = news.data
            self.event = f"id: {news.sequence}\ndata: {news.data}\n\n".encode()
            self.wake()
        elif news.own != before:
            for listener, who in self.listeners.items():
                if news.own.get(who) != before.get(who):
                    listener.set()

    def wake(self) -> None:
        for listener in self.listeners:
            listener.set()


class Streams:
    def __init__(self) -> None:
        self._feeds: dict[str, _Feed] = {}
        self._reader = ThreadPoolExecutor(1, "watcher")
        self._hurry = asyncio.Event()
        self._ending = False

    async def hold(self, name: str, receive: Receive, send: Send) -> None:
        """Send a feed's events until the client leaves or the server stops."""
        name, _, who = name.partition("#")
        if name not in self._feeds:
            self._feeds[name] = _Feed()
            self.look_now()
        feed = self._feeds[name]
        woken = asyncio.Event()
        feed.listeners[woken] = who
        left = asyncio.create_task(_until_disconnected(receive))
        left.add_done_callback(lambda _: woken.set())
        try:
            sent, told = b"", None
            while not (left.done() or self._ending):
                woken.clear()
                own = feed.own.get(who, told)
                # It goes first, since a tab that only glances hangs up after the other.
                events = b"" if own == told else f"event: own\ndata: {own}\n\n".encode()
                events += b"" if feed.event is sent else feed.event
                sent, told = feed.event, own
                if sent:
                    await send(body_part(events or _HEARTBEAT))
                await woken.wait()
            await send(END_OF_BODY)
        finally:
            left.cancel()
            del feed.listeners[woken]
            if not feed.listeners:
                del self._feeds[name]

    def look_now(self) -> None:
        self._hurry.set()

    def end_all(self) -> None:
        self._ending = True
        self._wake_all()

    async def watch(self) -> None:
        """Polling is what carries a change made by another process or machine."""
        last_heartbeat = time.monotonic()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS if self._feeds else None):
                    await self._hurry.wait()
            self._hurry.clear()
            await self._pass_on_news()
            if time.monotonic() - last_heartbeat > _HEARTBEAT_SECONDS:
                last_heartbeat = time.monotonic()
                self._wake_all()

    async def _pass_on_news(self) -> None:
        now = time.monotonic()
        feeds = {name: feed for name, feed in self._feeds.items() if feed.rests_until <= now}
        seen = {name: feed.sequence for name, feed in feeds.items()}
        loop = asyncio.get_running_loop()
        with right_of_way():
            found = await loop.run_in_executor(self._reader, _read_news, seen)
        if found is None:
            await asyncio.sleep(1)
        for name, news in (found or {}).items():
            feeds[name].update(news)

    def _wake_all(self) -> None:
        for feed in self._feeds.values():
            feed.wake()


async def _until_disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _read_news(seen: dict[str, int | None]) -> dict[str, News] | None:
    try:
        return news_since(seen)
    except Exception:
        # The watcher has to outlive a database that restarts.
        _logger.exception("The live rooms could not be read. Trying again.")
        connection.close()
        return None
