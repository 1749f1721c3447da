"""Firefox and WebKit behind one small interface, in which every step waits until it can be done."""

import base64
import subprocess
import tempfile
import warnings
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

SYSTEM_PYTHON = "/usr/bin/python3"
_PATIENCE_SECONDS = 30
_CONTROLS = "button, a, label, summary"
# One script, so that a live page cannot change between finding an element and reading it.
_SHOWN = "[...document.querySelectorAll(arguments[0])].filter(e => e.getClientRects().length)"
_LOADED = "document.readyState === 'complete'"
_WORDS = "e => e.innerText.replace(/\\s+/g, ' ').trim()"


class Engine:
    def __init__(self, driver, site_url):
        self.driver, self.site_url = driver, site_url

    def visit(self, path):
        self.driver.get(self.site_url + path)

    def until(self, condition, what):
        """A step that meets a page in the middle of changing is tried again."""
        wait = WebDriverWait(self.driver, _PATIENCE_SECONDS, 0.05, [exceptions.WebDriverException])
        try:
            return wait.until(lambda _: self._has_loaded() and condition())
        except exceptions.TimeoutException:
            raise AssertionError(f"No {what} in: {self.texts('body')}") from None

    def texts(self, selector):
        # Firefox answers None if the page is left while the script is on its way.
        return self.driver.execute_script(f"return {_SHOWN}.map({_WORDS})", selector) or []

    def see(self, words, within="body"):
        self.until(lambda: any(words in text for text in self.texts(within)), repr(words))

    def press(self, name, among=_CONTROLS):
        def click():
            if control := self._control(name, among):
                control.click()
            return control

        self.until(click, f"control called {name!r}")

    @contextmanager
    def holding(self, name):
        """Presses a button, and lets go of it afterwards."""
        control = self.until(lambda: self._control(name), f"control called {name!r}")
        ActionChains(self.driver).click_and_hold(control).perform()
        yield
        ActionChains(self.driver).release().perform()

    def fill(self, name, text):
        def type_in():
            if field := self._find("document.getElementsByName(arguments[0])[0]", name):
                field.clear()
                field.send_keys(text)
            return field

        self.until(type_in, f"field called {name!r}")

    def _has_loaded(self):
        return self.driver.execute_script(f"return {_LOADED}")

    def _control(self, name, among=_CONTROLS):
        return self._find(f"{_SHOWN}.find(e => ({_WORDS})(e) === arguments[1])", among, name)

    def _find(self, expression, *arguments):
        """Asks again whether the page has loaded, since the last answer may be the last page's."""
        script = f"""
            const found = {_LOADED} ? {expression} : null;
            found?.scrollIntoView({{block: "center", behavior: "instant"}});
            return found;"""
        return self.driver.execute_script(script, *arguments)


class Firefox(Engine):
    def __init__(self, site_url, *, browser, driver):
        options = webdriver.FirefoxOptions()
        options.binary_location = browser
        options.add_argument("-headless")
        options.set_preference("print.save_as_pdf.use_page_rule_size_as_paper_size.enabled", True)
        super().__init__(webdriver.Firefox(options, webdriver.FirefoxService(driver)), site_url)

    def printout(self):
        return base64.b64decode(self.driver.print_page())


class WebKit(Engine):
    def __init__(self, site_url, *, driver, env):
        self.env = env
        service = webdriver.WebKitGTKService(driver, env=env)
        # Selenium's WebKit driver uses an argument that Selenium itself has deprecated.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            super().__init__(webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service), site_url)

    def printout(self):
        with tempfile.TemporaryDirectory() as folder:
            output = Path(folder, "printout.pdf")
            command = [SYSTEM_PYTHON, "-I", Path(__file__).with_name("webkit_print.py")]
            command += [self.driver.current_url, output]
            subprocess.run(command, env=self.env, check=True, timeout=120)
            return output.read_bytes()
