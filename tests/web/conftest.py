"""Servers on loopback, and each browser that is installed. docs/web.md says what is needed."""

import re
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

from outscope.core.choices import Choice
from outscope.core.pairs import Pairs
from outscope.models import Model
from outscope.pipeline import Pipeline

uvicorn = pytest.importorskip("uvicorn")
pytest.importorskip("fastapi")


class Torn(Model):
    """Every pair is 60 to 40 for the order of the text."""

    def score(self, sentences):
        return [Pairs.build(len(each.items), lambda a, b: (60, 40, 0.01)) for each in sentences]


class Steady(Pipeline):
    """The real tagger with fixed probabilities. The only choice is an even one, at *unread*."""

    def _score(self, sentences):
        def chosen(sentence):
            start = sentence.text.find("unread")
            choices = (Choice("modifier", start, start + 6, (45, 55)),) if start >= 0 else ()
            return replace(sentence, choices=choices)

        return super()._score(list(map(chosen, sentences)))


@pytest.fixture(scope="session")
def steady():
    nlp = Steady(Torn())
    nlp("A guard stands at every gate.").readings()  # the first call is slow
    return nlp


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


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def browser(request, tmp_path_factory):
    pytest.importorskip("selenium")
    from .browsers import Missing, Page

    try:
        page = Page(request.param, tmp_path_factory.mktemp("downloads"))
    except Missing as missing:
        pytest.skip(str(missing))
    yield page
    page.driver.quit()


@pytest.fixture
def visit(browser):
    """Open a page. A script error, or a request to anywhere else, fails the test."""
    yield browser.visit
    assert not browser.leave()
