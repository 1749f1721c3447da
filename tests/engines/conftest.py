"""A test that takes `engine` runs once in Firefox and once in WebKit."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.support.engines import SYSTEM_PYTHON, Firefox, WebKit

# Selenium is always given its driver. Even so, it must never fetch one or report its use.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")


def _program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"{names[0]} was not found on PATH")


@contextmanager
def _firefox(site_url):
    browser = _program("firefox-esr", "firefox")
    yield Firefox(site_url, browser=browser, driver=_program("geckodriver"))


@contextmanager
def _webkit(site_url):
    driver = _program("WebKitWebDriver")
    bindings = "import gi; gi.require_version('WebKit2', '4.1')"
    if subprocess.run([_program(SYSTEM_PYTHON), "-Ic", bindings], capture_output=True).returncode:
        pytest.skip("WebKit prints through python3-gi and gir1.2-webkit2-4.1")
    # WebKit has no headless mode. Xvfb picks a free display, and names it once it is ready.
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1366x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
            # In English, since the printer is chosen by its name.
            yield WebKit(site_url, driver=driver, env={**os.environ, **display, "LANGUAGE": "en"})
        finally:
            screen.terminate()


@pytest.fixture(scope="module", params=[_firefox, _webkit], ids=["firefox", "webkit"])
def _running(request, server):
    with request.param(server.url) as engine, engine.driver:
        yield engine


@pytest.fixture
def engine(_running):
    """A browser with nobody logged in."""
    _running.visit("/play/")
    _running.driver.delete_all_cookies()
    return _running
