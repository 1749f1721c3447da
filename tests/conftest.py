import gc
import os
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect, sync_playwright

from tests.support import pseudo_language
from tests.support.browser import CLICKS_WAIT_FOR_SCRIPTS, find_chromium
from tests.support.client import PASSWORD
from tests.support.clock import Clock
from tests.support.every_row import make_every_row, undone
from tests.support.server import POSTGRES_URL, Site

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
expect.set_options(timeout=15_000)
# At the default threshold, much of a run goes on collecting garbage from rendered pages.
gc.set_threshold(50_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
        if {"site", "empty_site", "server"} & set(item.fixturenames):
            item.add_marker("server")
    left_out = "sqlite_only" if POSTGRES_URL else "postgres_only"
    items[:] = [item for item in items if not item.get_closest_marker(left_out)]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI allows no skipped test: {report.longrepr}"
    return report


@pytest.fixture
def clock():
    """A time of the test's own, so that a real midnight cannot fall in the middle of it."""
    with mock.patch("django.utils.timezone.now", Clock()) as clock:
        yield clock


@pytest.fixture
def user(django_user_model):
    return django_user_model.objects.create_user("ada", password=PASSWORD)


@pytest.fixture
def stranger(django_user_model):
    return django_user_model.objects.create_user("grace", password=PASSWORD)


@pytest.fixture
def user_client(client, user):
    client.force_login(user)
    return client


@pytest.fixture
def without_ready_lists(monkeypatch):
    """A command would load them all again in every test, since each starts with empty tables."""
    monkeypatch.setattr("games.services.setup.load_starter_lists_once", lambda: None)


@pytest.fixture(scope="module")
def _module_rows(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), undone():
        yield make_every_row()


@pytest.fixture
def rows(_module_rows, db):
    """A row of every kind. They are made once, so every test of the module sees them."""
    return _module_rows


@pytest.fixture(scope="session")
def pseudo_catalogues(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locale")
    for code in (pseudo_language.CODE, pseudo_language.RIGHT_TO_LEFT):
        pseudo_language.write_catalogue(folder, code)
    return folder


@pytest.fixture(scope="session")
def prepared_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prepared") / "data"
    site = Site(folder, settings="tests.support.quick_passwords")
    site.python("from games.services.setup import prepare_site; prepare_site()")
    yield site
    site.close()


@pytest.fixture
def empty_site(tmp_path):
    """A site that has never been started."""
    site = Site(tmp_path / "empty")
    yield site
    site.close()


@pytest.fixture
def site(tmp_path, prepared_site):
    """A site of the test's own, for one that needs a clean slate or kills its server."""
    site = Site(tmp_path / "data", copy_of=prepared_site)
    yield site
    site.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory, prepared_site):
    """One running server that tests share, so each must use user names of its own."""
    site = Site(tmp_path_factory.mktemp("shared") / "data", copy_of=prepared_site)
    yield site.serve()
    site.close()


@pytest.fixture(scope="session")
def browser():
    path = find_chromium()
    if not path:
        pytest.skip("no Chromium or Chrome was found on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def new_page(browser):
    """Opens a page with cookies of its own. A script error or a policy breach fails the test."""
    contexts, faults = [], []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(**options):
        contexts.append(browser.new_context(**options))
        if options.get("java_script_enabled", True):
            contexts[-1].add_init_script(CLICKS_WAIT_FOR_SCRIPTS)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note_breach)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()
