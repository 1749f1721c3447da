import os
import time

import pytest

from games.printing import spool as spool_module
from games.printing.files import whole_file
from games.printing.jobs import PrintJob
from games.printing.options import PrintOptions
from games.printing.spool import Spool
from games.rules.errors import RefusalError
from tests.support.photos import photo_file
from tests.support.printing import lay_out, page_sizes, pictured_set
from tests.support.server import wait_until

KEY = "a" * 32
PRINTED = pictured_set([f"photo:{KEY}", *[""] * 23])
JOB = PrintJob(PRINTED, PrintOptions(), numbers=range(1, 5))
CARDS = lay_out(PRINTED, 4)[1]


def finish(spool, key):
    deadline = time.monotonic() + 120
    while spool.progress(key) != 100:
        assert time.monotonic() < deadline
        time.sleep(0.02)


def leave(path, *, size=1, age):
    path.write_bytes(b"5" * size)
    os.utime(path, (time.time() - age,) * 2)


def test_another_worker_sees_a_job_through_and_old_files_make_way(tmp_path, monkeypatch):
    monkeypatch.setattr(spool_module, "_KEPT_BYTES", 150)
    leave(tmp_path / "expired.pdf", age=4000)
    leave(tmp_path / "older.pdf", size=100, age=200)
    leave(tmp_path / "newer.pdf", size=100, age=100)
    other = Spool(tmp_path, [])
    assert other.open("expired") is None
    assert other.progress("job") is None
    Spool(tmp_path, []).start("job", JOB, CARDS, {KEY: (photo := photo_file(kind="JPEG"))})
    finish(other, "job")
    with other.open("job") as file:
        pdf = file.read()
    assert len(page_sizes(pdf)) == 2
    assert photo in pdf
    assert sorted(path.name for path in tmp_path.iterdir()) == ["job.pdf", "newer.pdf"]


def test_a_failure_is_told_once_and_leaves_no_file(tmp_path):
    spool = Spool(tmp_path, [])
    spool.start("job", JOB, {})
    with pytest.raises(RefusalError, match="could not be made"):
        finish(spool, "job")
    assert spool.progress("job") is None
    assert not list(tmp_path.iterdir())


def test_a_job_that_died_with_its_server_counts_as_not_started(tmp_path):
    leave(tmp_path / "live.progress", age=0)
    leave(tmp_path / "dead.progress", age=3)
    assert Spool(tmp_path, []).progress("live") == 5
    assert Spool(tmp_path, []).progress("dead") is None


def test_a_full_queue_refuses(tmp_path, monkeypatch):
    monkeypatch.setattr(spool_module, "_MOST_QUEUED", 0)
    with pytest.raises(RefusalError, match="Try again in a minute"):
        Spool(tmp_path, []).start("job", JOB, CARDS)


def test_a_failed_write_leaves_the_older_file(tmp_path):
    path = tmp_path / "cards.pdf"
    path.write_bytes(b"older")
    with pytest.raises(ZeroDivisionError), whole_file(path) as file:
        file.write(b"half" * (1 // file.tell()))
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"older"]


def test_a_job_that_waits_its_turn_is_not_taken_for_dead(tmp_path):
    spool = Spool(tmp_path, [])
    with spool._turn:
        spool.start("job", JOB, CARDS)
        os.utime(tmp_path / "job.progress", (0, 0))
        wait_until(lambda: Spool(tmp_path, []).progress("job") == 0)
    finish(spool, "job")
