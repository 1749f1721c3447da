import os
import sqlite3
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from games.services import _sqlite_files
from tests.support.client import HttpClient
from tests.support.server import POSTGRES_URL, Site

sqlite_only = pytest.mark.sqlite_only


def database(site):
    return site.folder / "bingosite.sqlite3"


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        return sorted(connection.iterdump())


def edited(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(statement)
    return path


@pytest.fixture(scope="module")
def full_site(tmp_path_factory, prepared_site):
    site = Site(tmp_path_factory.mktemp("full") / "data", copy_of=prepared_site)
    site.python("from tests.support.every_row import make_every_row; make_every_row()")
    yield site
    site.close()


@pytest.fixture(scope="module")
def backup(full_site):
    path = full_site.folder.parent / "a backup #1?.sqlite3"
    full_site.run("backup", path)
    return path


@sqlite_only
def test_restore_brings_back_every_row(full_site, backup, empty_site):
    empty_site.run("restore", backup)
    assert contents(database(empty_site)) == contents(database(full_site))


@sqlite_only
def test_data_is_replaced_only_by_force_and_is_then_kept(site, backup):
    before = contents(database(site))
    assert "--force" in site.refusal("restore", backup)
    assert contents(database(site)) == before
    site.run("restore", backup, "--force")
    assert contents(database(site)) == contents(backup)
    assert [contents(path) for path in site.folder.glob("backups/*")] == [before]


@sqlite_only
def test_a_damaged_database_can_be_restored_over(site, backup):
    database(site).write_bytes(b"wreckage" * 1000)
    site.run("restore", backup, "--force")
    assert contents(database(site)) == contents(backup)
    assert next(site.folder.glob("backups/*.sqlite3")).read_bytes() == b"wreckage" * 1000


@sqlite_only
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"owner@example.org", b"owner@example.com"),
        lambda data: data[:60] + bytes(4) + data[64:8192] + bytes(8192) + data[16384:],
    ],
    ids=["empty", "cut short", "one word changed", "blank pages and no checksum"],
)
def test_a_damaged_backup_is_refused(site, backup, tmp_path, damage):
    before = contents(database(site))
    (tmp_path / "damaged").write_bytes(damage(backup.read_bytes()))
    assert "damaged" in site.refusal("restore", tmp_path / "damaged", "--force")
    assert contents(database(site)) == before


@sqlite_only
def test_a_file_of_another_program_or_a_newer_release_is_refused(empty_site, site, tmp_path):
    foreign = edited(tmp_path / "foreign", "CREATE TABLE recipes (name)")
    newer = edited(database(site), "UPDATE django_migrations SET name = '9999' WHERE app = 'games'")
    assert "not a Bingosite backup" in empty_site.refusal("restore", foreign)
    assert "newer release" in empty_site.refusal("restore", newer)
    assert "cannot be read" in empty_site.refusal("restore", tmp_path / "missing")
    assert not database(empty_site).exists()


@sqlite_only
def test_backup_refuses_a_place_that_it_cannot_or_must_not_write(site, tmp_path):
    assert "own files" in site.refusal("backup", database(site))
    assert "cannot be written" in site.refusal("backup", tmp_path / "missing" / "backup")


@sqlite_only
def test_the_first_backup_makes_the_data_folders_own_place_for_it(site):
    site.run("backup", site.folder / "backups" / "friday.sqlite3")
    assert contents(site.folder / "backups" / "friday.sqlite3") == contents(database(site))


@sqlite_only
def test_start_up_backs_up_before_it_migrates_and_not_otherwise(site):
    site.run("migrate", "sessions", "zero")
    before = contents(database(site))
    assert "before-upgrade" in site.run("dumpdata", "sessions").stderr
    assert not site.run("dumpdata", "sessions").stderr
    assert [contents(path) for path in site.folder.glob("backups/*")] == [before]


def test_backup_refuses_an_empty_folder_or_points_to_pg_dump(empty_site, tmp_path):
    if POSTGRES_URL:
        assert "pg_dump" in empty_site.refusal("backup", tmp_path / "backup")
        assert "pg_restore" in empty_site.refusal("restore", tmp_path / "backup")
        return
    assert "Check BINGOSITE_DATA_DIR" in empty_site.refusal("backup", tmp_path / "backup")
    assert not database(empty_site).exists()
    database(empty_site).touch()
    assert "Check BINGOSITE_DATA_DIR" in empty_site.refusal("backup", tmp_path / "backup")
    assert not (tmp_path / "backup").exists()


@sqlite_only
@pytest.mark.parametrize("workers", ["1"] if sys.platform == "win32" else ["1", "2"])
def test_restore_waits_until_the_site_is_stopped(site, backup, workers):
    server = site.serve("--workers", workers)
    assert "site is running" in site.refusal("restore", backup, "--force")
    assert not list(site.folder.glob("backups/*"))
    server.stop()
    site.run("restore", backup, "--force")


@sqlite_only
@pytest.mark.parametrize("state", ["stopped", "killed", "running"])
def test_a_read_only_data_folder_can_be_backed_up(site, tmp_path, state):
    server = site.serve()
    HttpClient(server.url).sign_up("the-last-to-join")
    {"stopped": server.stop, "killed": server.kill, "running": lambda: None}[state]()
    if sys.platform == "linux" and os.geteuid() == 0:
        # Root writes anywhere, unless it gives up that power.
        site.command = ["setpriv", "--bounding-set=-dac_override", *site.command]
    for path in [*site.folder.iterdir(), site.folder]:
        path.chmod(0o500)
    try:
        site.run("backup", tmp_path / "backup")
    finally:
        site.folder.chmod(0o700)
    assert "the-last-to-join" in "".join(contents(tmp_path / "backup"))


def test_a_stopped_sites_database_is_read_on_a_full_disk(tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    path = edited(tmp_path / "db", "PRAGMA journal_mode=WAL; CREATE TABLE kept (name)")

    class NoRoomForAnIndex(sqlite3.Connection):
        def execute(self, *statement):
            error = sqlite3.OperationalError("disk I/O error")
            error.sqlite_errorcode = sqlite3.SQLITE_IOERR_SHMSIZE
            raise error

    def connect(database, **options):
        kind = NoRoomForAnIndex if database == path else sqlite3.Connection
        return kind(database, **options)

    monkeypatch.setattr(sqlite3, "connect", connect)
    with _sqlite_files.open_to_read(path, scratch=scratch) as opened:
        assert opened.execute("SELECT name FROM sqlite_master").fetchall() == [("kept",)]
    assert not list(scratch.iterdir())


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\share\a #1.db"), "file:////nas/share/a%20%231.db"),
        (PureWindowsPath(r"C:\Bingo\é.db"), "file:///C:/Bingo/%C3%A9.db"),
    ],
)
def test_a_windows_path_is_given_to_sqlite_with_no_host(path, uri):
    assert _sqlite_files.uri(path) == uri
