import shutil

from axe_playwright_python.sync_playwright import Axe

from tests.support.client import PASSWORD

PHONE = {"width": 360, "height": 740}
_NAMES = (
    # The same engine without the browser's own interface, so the tests take less time.
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
_WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def find_chromium():
    return next(filter(None, map(shutil.which, _NAMES)), None)


def sign_up(page, server, username):
    page.goto(f"{server.url}/accounts/signup/")
    page.fill("[name=username]", username)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    page.get_by_role("button", name="Log out").wait_for()


def assert_accessible(page):
    """The page as it stands meets WCAG 2.2 AA, light and dark, and fits a 360 px phone."""
    size = page.viewport_size
    for scheme, viewport in (("light", size), ("dark", PHONE)):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        page.set_viewport_size(viewport)
        results = Axe().run(page, options={"runOnly": _WCAG_22_AA, "resultTypes": ["violations"]})
        assert not results.violations_count, f"{page.url}, {scheme}:\n{results.generate_report()}"
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= PHONE["width"], f"{page.url} is {width} px wide on a phone"
    page.emulate_media(color_scheme="light")
    page.set_viewport_size(size)
