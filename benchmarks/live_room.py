"""A hall of phones on one server process and SQLite: does every call reach everyone, and how soon?

    python benchmarks/live_room.py [--players 1000] [--calls 20] [--busy] [--json]

Method. A real `serve` runs on loopback with a temporary data folder. All the players start at
once, each with connections and cookies of their own: they fetch the form, join a 75-ball room,
fetch their card and open the event stream. The host then calls every three seconds, with the
host's page and the board following as a browser's would. A player who holds the number marks it
0.3 to 2.5 seconds later. With --busy, someone also prints the set over and over meanwhile.

- A delay runs from just before the host's request is sent until a player has read the event.
- A call is missed by a player who never gets an event for that very call.
- At the end the server is killed with SIGKILL and restarted, and each player reloads their page.
  A mark is lost if the server acknowledged it and the page does not show it.
- An error is any request that fails or is refused, or a stream that breaks.
- Memory is the server's peak resident size, and threads its most at any call, both from Linux's
  /proc. The players share the machine with the server, so delays include their own work.
"""

import argparse
import asyncio
import json
import os
import random
import re
import resource
import sys
import tempfile
import time
from collections.abc import Awaitable
from http.cookies import SimpleCookie
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

os.environ.pop("DATABASE_URL", None)
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from games.rules.limits import MAX_PLAYERS
from tests.support.server import Server, Site

CALL_SECONDS = 3
IDLE_SECONDS = 45
PATIENCE_SECONDS = 180
SQUARE = re.compile(r'value="(\d+)" aria-pressed="(\w+)"[^>]*>(\d+)<')


class Browser:
    """Just enough HTTP/1.1 to be far cheaper than the server that it measures."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.cookies: SimpleCookie = SimpleCookie()
        self.link: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self.used_at = 0.0
        self.turn = asyncio.Lock()

    async def ask(self, path: str, fields: dict[str, Any] | None = None) -> str:
        """The body of the answer, or where it redirects to."""
        async with self.turn, asyncio.timeout(PATIENCE_SECONDS):
            # The server may be closing a long-idle connection at this very moment.
            if self.link is None or time.monotonic() - self.used_at > IDLE_SECONDS:
                self.hang_up()
                self.link = await asyncio.open_connection("127.0.0.1", self.port)
            self.used_at = time.monotonic()
            headers = await self._exchange(*self.link, path, fields)
            body = await self.link[0].readexactly(int(headers.get("content-length", 0)))
        return headers.get("location") or body.decode(errors="replace")

    async def follow(self, path: str, on_state: Any) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        try:
            await self._exchange(reader, writer, path, None)
            while size := int(await reader.readline(), 16):
                event = await reader.readexactly(size + 2)
                if event.startswith(b"id:"):
                    on_state(json.loads(event.partition(b"data: ")[2]))
            raise ConnectionError("the stream ended")
        finally:
            writer.close()

    def hang_up(self) -> None:
        if self.link:
            self.link[1].close()
        self.link = None

    async def _exchange(
        self,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        path: str,
        fields: dict[str, Any] | None,
    ) -> dict[str, str]:
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items())
        method, body = "GET", ""
        if fields is not None:
            token = self.cookies["csrftoken"].value
            method, body = "POST", urlencode({**fields, "csrfmiddlewaretoken": token})
        writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nCookie: {cookies}\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = [line.split(": ", 1) for line in lines]
        for name, value in headers:
            if name == "set-cookie":
                self.cookies.load(value)
        if int(status.split()[1]) >= 400:
            self.hang_up()
            raise ConnectionError(f"{method} {path}: {status}")
        return dict(headers)


class Hall:
    """Runs what happens at the same time, and counts what goes wrong."""

    def __init__(self) -> None:
        self.errors = 0
        self.streams: list[asyncio.Task] = []
        self.requests: list[asyncio.Task] = []

    async def attempt(self, work: Awaitable[Any]) -> None:
        try:
            await work
        except Exception as error:
            self.errors += 1
            print(repr(error), file=sys.stderr)

    def listen(self, stream: Awaitable[None]) -> None:
        self.streams.append(asyncio.create_task(self.attempt(stream)))

    def send(self, request: Awaitable[Any]) -> None:
        self.requests.append(asyncio.create_task(self.attempt(request)))

    async def settle(self) -> None:
        while self.requests:
            await self.requests.pop()


class Player:
    def __init__(self, hall: Hall, port: int, code: str) -> None:
        self.hall, self.browser, self.url = hall, Browser(port), f"/play/{code}/"
        self.positions: dict[str, str] = {}
        self.card = ""
        self.heard_at: dict[int, float] = {}
        self.acknowledged: set[str] = set()
        self.shown: set[str] = set()
        self.listening = asyncio.Event()

    async def join(self, name: str) -> None:
        await self.browser.ask(self.url)
        page = await self.browser.ask(await self.browser.ask(self.url, {"name": name}))
        self.positions = {number: position for position, _, number in SQUARE.findall(page)}
        assert len(self.positions) == 24
        self.card = re.findall(r'data-card="(\d+)"', page)[0]
        self.hall.listen(self.browser.follow(f"{self.url}events/", self.hear))
        await asyncio.wait_for(self.listening.wait(), PATIENCE_SECONDS)

    def hear(self, state: dict[str, Any]) -> None:
        self.heard_at.setdefault(state["calls"], time.perf_counter())
        self.listening.set()
        ball = re.search(r"</small> (\d+)<", state["regions"]["now"])
        if ball and ball[1] in self.positions:
            self.hall.send(self.mark(state["round"], self.positions[ball[1]]))

    async def mark(self, round_id: int, position: str) -> None:
        await asyncio.sleep(random.uniform(0.3, 2.5))
        fields = {"round_id": round_id, "card": self.card, "on": position}
        await self.browser.ask(f"{self.url}marks/", fields)
        self.acknowledged.add(position)

    async def reload(self) -> None:
        self.browser.hang_up()
        squares = SQUARE.findall(await self.browser.ask(self.url))
        self.shown = {position for position, pressed, _ in squares if pressed == "true"}
        self.browser.hang_up()


def follow_as_screen(hall: Hall, host: Browser, url: str) -> None:
    screen = Browser(host.port)
    screen.cookies = host.cookies
    hall.listen(screen.follow(f"{url}events/", lambda _: hall.send(screen.ask(url))))


async def keep_printing(browser: Browser, set_url: str) -> None:
    while True:
        await asyncio.gather(browser.ask(f"{set_url}cards.pdf?per_page=1"), asyncio.sleep(0.6))


def process_status(server: Server, name: str) -> int:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(rf"{name}:\s+(\d+)", status)[0])


async def play(server: Server, set_url: str, count: int, calls: int, busy: bool) -> dict[str, Any]:
    hall, host = Hall(), Browser(server.port)
    await host.ask(set_url)
    room = await host.ask(f"{set_url}rooms/", {})
    players = [Player(hall, server.port, room.split("/")[-2]) for _ in range(count)]

    began = time.perf_counter()
    for number, player in enumerate(players):
        hall.send(player.join(f"Player {number}"))
    await hall.settle()
    join_seconds = time.perf_counter() - began

    follow_as_screen(hall, host, room)
    follow_as_screen(hall, host, f"{room}board/")
    if busy:
        hall.listen(keep_printing(Browser(server.port), set_url))
    step = int(re.findall(r'name="step" value="(\d+)"', await host.ask(room))[0])
    called_at, threads = {}, 0
    for call in range(1, calls + 1):
        called_at[call] = time.perf_counter()
        await hall.attempt(host.ask(f"{room}moves/call/", {"step": step + call - 1}))
        await asyncio.sleep(called_at[call] + CALL_SECONDS - time.perf_counter())
        threads = max(threads, process_status(server, "Threads"))
    await hall.settle()
    peak_mb = process_status(server, "VmHWM") / 1024

    for stream in hall.streams:
        stream.cancel()
    server.kill()
    server.start()
    for player in players:
        hall.send(player.reload())
    await hall.settle()

    delays = sorted(
        1000 * (player.heard_at[call] - at)
        for player in players
        for call, at in called_at.items()
        if call in player.heard_at
    )
    return {
        "players": count,
        "calls": calls,
        "join_seconds": round(join_seconds, 1),
        "p50_ms": round(delays[len(delays) // 2], 1) if delays else None,
        "p99_ms": round(delays[len(delays) * 99 // 100], 1) if delays else None,
        "missed_calls": count * calls - len(delays),
        "marks": sum(len(player.acknowledged) for player in players),
        "lost_marks": sum(len(player.acknowledged - player.shown) for player in players),
        "errors": hall.errors,
        "peak_mb": round(peak_mb, 1),
        "threads": threads,
    }


def measure(players: int, calls: int, busy: bool) -> dict[str, Any]:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder) / "data")
        set_url = site.python(
            "from games.services.setup import prepare_site; prepare_site();"
            "from games.rules.cards import Game; from games.services.cards import *;"
            "print(create_set(draft_set(game=Game.BALL_75), count=1_000).get_absolute_url())"
        )
        server = site.serve()
        try:
            return asyncio.run(play(server, set_url, players, calls, busy))
        finally:
            server.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--players", type=int, default=1_000)
    parser.add_argument("--calls", type=int, default=20)
    parser.add_argument("--busy", action="store_true")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if not (1 <= options.players <= MAX_PLAYERS and 1 <= options.calls <= 75):
        parser.error(f"--players is from 1 to {MAX_PLAYERS}, and --calls from 1 to 75")
    figures = measure(options.players, options.calls, options.busy)
    table = "\n".join(f"{name:14}{value}" for name, value in figures.items())
    print(json.dumps(figures) if options.json else table)


if __name__ == "__main__":
    main()
