"""Servers on loopback, and Chromium. The browser tests skip if `chromium` is not on PATH."""

import re
import shutil
import subprocess
import sys
import threading

import pytest

uvicorn = pytest.importorskip("uvicorn")
pytest.importorskip("fastapi")

QUIET = "gpu quic background-networking component-update sync"


@pytest.fixture
def start():
    """Serve an app from a thread, and give its address."""
    from outscope.web import server

    running = []

    def start(app):
        listener = server.listen("127.0.0.1", 0)
        own = uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none"))
        thread = threading.Thread(target=own.run, args=([listener],))
        running.append((own, thread))
        thread.start()
        return server.address(listener)

    yield start
    for own, thread in running:
        own.should_exit = True
        thread.join()


@pytest.fixture
def launch():
    """Run a serving command as a user would, and give its process and address."""
    processes = []

    def launch(*arguments):
        command = [sys.executable, "-m", "outscope", *map(str, arguments), "--port", "0"]
        process = subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8")
        processes.append(process)
        said = ""
        for line in process.stderr:
            if found := re.search(r"http://\S+", said := said + line):
                return process, found[0]
        pytest.fail(said)

    yield launch
    for process in processes:
        process.kill()
        process.communicate()


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    api.expect.set_options(timeout=60_000)
    with api.sync_playwright() as playwright:
        flags = [f"--disable-{name}" for name in QUIET.split()]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def visit(browser):
    """Open a page. A script error, or a request to anywhere else, fails the test."""
    pages, faults = [], []

    def visit(address, width=1100):
        page = browser.new_page(viewport={"width": width, "height": 800})
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda r: r.url.startswith(address) or faults.append(r.url))
        page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        page.goto(address)
        pages.append(page)
        return page

    yield visit
    for page in pages:
        page.close()
    assert not faults
