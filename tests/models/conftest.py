import io
import sys

import pytest

from outscope.cli import main
from outscope.formats import qsd


@pytest.fixture(scope="session")
def read():
    """One sentence in the corpus notation, with any lines that follow it."""
    return lambda *lines: next(iter(qsd.load(io.StringIO("\n".join(lines)))))


@pytest.fixture
def command(monkeypatch, capsys):
    """Run the command in this process, so that the parser loads once: status, output, errors."""

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["outscope", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return (stopped.value.code, *capsys.readouterr())

    return command


@pytest.fixture
def small_corpus(tmp_path):
    """Sentences in which *every* is wide over *a* wherever it stands, and two singles are apart."""
    blocks = []
    for one, verb, other in [
        ("clerk", "signed", "form"),
        ("pilot", "checked", "gauge"),
        ("nurse", "washed", "tray"),
        ("child", "painted", "stone"),
    ]:
        blocks += [
            f"[1/ Every {one}] {verb} [2/ a {other}].\nQSD: 1>2",
            f"[1/ A {one}] {verb} [2/ every {other}].\nQSD: 2>1",
            f"[1/ A {one}] {verb} [2/ a {other}].\nQSD: -",
        ]
    path = tmp_path / "small.qsd"
    path.write_text("\n\n".join(blocks) + "\n")
    return path
