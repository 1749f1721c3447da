"""A stream of writes, with the server killed or backed up in the middle of it."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from http.client import HTTPException

import pytest

from tests.support.client import HttpClient

WRITERS = 4


class Crowd:
    """Players who keep joining a room. A join writes several rows: a player, and their card."""

    def __init__(self, site):
        code = site.python(
            "from games.services.cards import *\n"
            "from games.services.rooms import open_room\n"
            "cards = create_set(draft_set(game=Game('75')), count=1)\n"
            "print(open_room(cards, host=Keeper()).code)"
        )
        self.server, self.path = site.serve(), f"/play/{code}/"
        self.acknowledged = []
        self._joined, self._stopping = threading.Semaphore(0), threading.Event()

    @contextmanager
    def joining(self):
        with ThreadPoolExecutor(WRITERS) as pool:
            writers = [pool.submit(self._join, writer) for writer in range(WRITERS)]
            try:
                yield
            finally:
                self._stopping.set()
        for writer in writers:
            writer.result()

    def wait_for(self, joins):
        assert all(self._joined.acquire(timeout=60) for _ in range(joins))

    def _join(self, writer):
        with suppress(OSError, HTTPException):
            for number in range(400):
                if self._stopping.is_set():
                    return
                name = f"player-{writer}-{number}"
                reply = HttpClient(self.server.url).post(self.path, {"name": name})
                assert reply.status == 200
                self.acknowledged.append(name)
                self._joined.release()


def stored_players(site):
    """Their names, having checked that no join was left half done."""
    return set(
        site.python(
            "from games.models import Player\n"
            "assert not Player.objects.filter(cards=None)\n"
            "print(*Player.objects.all())"
        ).split()
    )


def test_every_acknowledged_write_outlives_a_kill(site):
    crowd = Crowd(site)
    with crowd.joining():
        crowd.wait_for(30)
        crowd.server.kill()
    crowd.server.start()
    assert set(crowd.acknowledged) <= stored_players(site)


@pytest.mark.sqlite_only
def test_a_backup_of_a_busy_site_is_whole_and_fails_no_write(site, empty_site, tmp_path):
    crowd = Crowd(site)
    with crowd.joining():
        crowd.wait_for(10)
        before = set(crowd.acknowledged)
        site.run("backup", tmp_path / "backup")
    empty_site.run("restore", tmp_path / "backup")
    assert before <= stored_players(empty_site)
