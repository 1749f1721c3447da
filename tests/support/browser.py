import shutil

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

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
# To preload a stylesheet's imports axe adds an inline style, which the site's policy forbids.
_AXE_OPTIONS = {"runOnly": _WCAG_22_AA, "resultTypes": ["violations"], "preload": False}

# A preview is dimmed while it is fetched, and a pause in typing can start that at any moment. So a
# page that changed under axe is judged again. The whole report is too slow to send back.
_VIOLATIONS = """async (options) => {
    const isBusy = () => document.querySelector(".htmx-request, [aria-busy=true]");
    for (let tries = 5; ; tries--) {
        for (let waits = 300; waits && isBusy(); waits--) {
            await new Promise((resume) => setTimeout(resume, 50));
        }
        let hasChanged = false;
        const watcher = new MutationObserver(() => { hasChanged = true; });
        watcher.observe(document.body, {subtree: true, childList: true, attributes: true});
        const {violations} = await axe.run(options);
        watcher.disconnect();
        if (violations.length && hasChanged && tries) continue;
        return violations.flatMap(({id, nodes}) =>
            nodes.map(({html, failureSummary}) => `${id}: ${html} ${failureSummary}`));
    }
}"""

# Many buttons do nothing until their page's script has run, which a click could race.
CLICKS_WAIT_FOR_SCRIPTS = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("main { pointer-events: none }");
    document.adoptedStyleSheets.push(sheet);
    addEventListener("DOMContentLoaded", () => sheet.replaceSync(""));
}"""


def find_chromium():
    return next(filter(None, map(shutil.which, _NAMES)), None)


def sign_up(page, server, username):
    page.goto(f"{server.url}/accounts/signup/")
    page.fill("[name=username]", username)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    page.get_by_role("button", name="Log out").wait_for()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def start_game(page, server, set_url, mode=None):
    page.goto(server.url + set_url)
    button(page, "Start a game").click()
    button(page, "Call next").wait_for()
    page.wait_for_load_state()
    code = page.url.split("/")[-2]
    if mode:
        page.get_by_role("link", name="Settings").click()
        page.get_by_label(mode).check()
        button(page, "Save").click()
    return code


def join(phone, server, code, name):
    phone.goto(f"{server.url}/play/")
    phone.get_by_label("Room code").fill(code.lower())
    button(phone, "Join").click()
    phone.get_by_label("Your name").fill(name)
    button(phone, "Join").click()
    button(phone, "Bingo!").wait_for()
    phone.wait_for_load_state()
    return phone


def expect_call(number, *pages):
    for page in pages:
        expect(page.locator("#now")).to_contain_text(f"Call {number} of")


def assert_accessible(page):
    """The page as it stands meets WCAG 2.2 AA, light and dark, and fits a 360 px phone."""
    size = page.viewport_size
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"{Axe().axe_script};null")
    for scheme, viewport in (("light", size), ("dark", PHONE)):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        page.set_viewport_size(viewport)
        violations = page.evaluate(_VIOLATIONS, _AXE_OPTIONS)
        assert not violations, f"{page.url}, {scheme}: {violations}"
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= PHONE["width"], f"{page.url} is {width} px wide on a phone"
    page.emulate_media(color_scheme="light")
    page.set_viewport_size(size)
