"""One way to drive Chromium and Firefox as they come, with waiting built into each step."""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException, TimeoutException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

AXE = Path(__file__).parent / "node_modules" / "axe-core" / "axe.min.js"
QUIET = "gpu quic background-networking component-update sync"

# The server's policy forbids requests to anywhere else, so one of those is a violation too.
WATCH = """() => {
  const note = (fault) => sessionStorage.faults = `${sessionStorage.faults ?? ""}${fault}\\n`;
  addEventListener("error", (event) => note(`${event.message} ${event.filename}:${event.lineno}`));
  addEventListener("unhandledrejection", (event) => note(event.reason.stack + event.reason));
  addEventListener("securitypolicyviolation", (event) => note(event.blockedURI));
}"""
VISIBLE = """
const words = (node) => (node.value ?? "") && node.matches("textarea, input[type=text]")
  ? node.value : (node.innerText ?? node.textContent).replace(/\\s+/g, " ").trim();
const visible = [...document.querySelectorAll(arguments[0])].filter((e) => e.checkVisibility());
const busy = document.querySelector("[aria-busy]");
"""


class Missing(Exception):
    pass


def _found(*names):
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    raise Missing(f"{names[0]} is not on PATH")


def _chromium(downloads):
    options = webdriver.ChromeOptions()
    options.binary_location = _found("chromium", "chromium-browser")
    for flag in [
        "headless",
        "force-prefers-reduced-motion",
        *(f"disable-{name}" for name in QUIET.split()),
    ]:
        options.add_argument(f"--{flag}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    options.enable_bidi = True
    return webdriver.Chrome(options, webdriver.ChromeService(_found("chromedriver")))


def _firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = _found("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    options.set_preference("fission.autostart", False)  # fewer processes
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    options.enable_bidi = True
    return webdriver.Firefox(options, webdriver.FirefoxService(_found("geckodriver")))


class Page:
    """A browser's one tab. Elements are named by a CSS selector and some of their words."""

    def __init__(self, browser, downloads):
        self.driver = {"chromium": _chromium, "firefox": _firefox}[browser](downloads)
        self.downloads, self.run = downloads, self.driver.execute_script
        self.driver.script.add_preload_script(WATCH)

    def resize(self, width, height, **options):
        self.driver.browsing_context.set_viewport(
            self.driver.current_window_handle, {"width": width, "height": height}, **options
        )

    def visit(self, address, width=1100, **options):
        self.resize(width, 800, **options)
        self.driver.get(address)
        return self

    def leave(self):
        """The script errors and forbidden requests since `visit`."""
        faults = self.run("return location.host && sessionStorage.faults")
        self.driver.get("about:blank")
        return faults

    def until(self, condition, describe=str):
        stale = [StaleElementReferenceException]
        try:
            return WebDriverWait(self.driver, 30, 0.1, stale).until(lambda _: condition())
        except TimeoutException:
            pytest.fail(
                f"{describe()}; the page says: {self.run('return document.body.innerText')}"
            )

    def texts(self, selector):
        """The words of each visible match, once the page is not busy."""
        script = f"{VISIBLE} return busy ? null : [visible.map(words)];"
        return self.until(lambda: self.run(script, selector), lambda: "it stays busy")[0]

    def shows(self, selector, *words):
        """Wait until there is one visible match for each of `words`, which it holds."""

        def holds():
            texts = self.texts(selector)
            return len(texts) == len(words) and all(map(str.__contains__, texts, words))

        self.until(holds, lambda: f"{selector} has {self.texts(selector)}, and not {words}")

    def find(self, selector, words=""):
        script = f"{VISIBLE} return !busy && visible.find((e) => words(e).includes(arguments[1]));"
        return self.until(
            lambda: self.run(script, selector, words), lambda: f"no {selector} has {words!r}"
        )

    def click(self, selector, words=""):
        self.until(lambda: self.find(selector, words).click() is None)

    def choose(self, selector, value):
        self.find(selector).find_element("css selector", f"[value={value}]").click()

    def press(self, *keys):
        ActionChains(self.driver, 0).send_keys(*keys).perform()

    def enter(self, selector, text):
        """Put text in a box as pasting does, and press Enter."""
        script = "const box = arguments[0]; box.focus(); box.value = arguments[1];"
        self.run(script, self.find(selector), text)
        self.press(Keys.ENTER)

    def has_copied(self, text):
        """Wait until pasting gives this text."""

        def pasted():
            box = self.run("return document.body.appendChild(document.createElement('textarea'))")
            box.send_keys(Keys.CONTROL, "v")
            return self.run("arguments[0].remove(); return arguments[0].value", box)

        self.until(lambda: pasted() == text, lambda: f"{pasted()!r} was copied, not {text!r}")

    def overflows(self):
        return self.run("const e = document.documentElement; return e.scrollWidth > e.clientWidth")

    def barriers(self):
        """What axe-core finds against WCAG 2.2 AA and its own best practices."""
        if not AXE.exists():
            pytest.skip("axe-core is missing: npm install --prefix tests/web")
        self.texts("body")
        if not self.run("return !!window.axe"):
            self.run(AXE.read_text(encoding="utf-8"))
        script = """const rules = { "target-size": { enabled: true } };
          const fault = (node) => node.failureSummary + node.html;
          axe.run({ preload: false, rules }).then(({ violations }) =>
            arguments[0](violations.map(({ id, nodes }) => `${id}: ${nodes.map(fault)}`)))"""
        return self.driver.execute_async_script(script)
