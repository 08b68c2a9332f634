import io
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def shared():
    """The outside data beside the checkout. Tests that need it skip without it."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the outside data is not present")
    return folder


@pytest.fixture(scope="session")
def nlp():
    import outscope

    return outscope.load()


@pytest.fixture(scope="session")
def run():
    """Run the command as a user would, and check that it shows no traceback."""

    def run(*arguments, stdin="", **options):
        result = subprocess.run(
            [sys.executable, "-m", "outscope", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            **options,
        )
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return run


@pytest.fixture
def typeset(tmp_path):
    """Compile a document's body, or a whole file, with pdfLaTeX, and give the text of its pages."""
    if not (shutil.which("pdflatex") and shutil.which("pdftotext")):
        pytest.skip("pdflatex or pdftotext is not installed")

    def typeset(body=None, preamble="", name="page"):
        if body is not None:
            opening = f"\\documentclass{{article}}{preamble}\\begin{{document}}"
            (tmp_path / f"{name}.tex").write_text(f"{opening}\n{body}\n\\end{{document}}\n")
        options = {
            "cwd": tmp_path,
            "capture_output": True,
            "encoding": "utf-8",
            "errors": "replace",
        }
        made = subprocess.run(["pdflatex", "-interaction=nonstopmode", name], **options)
        assert made.returncode == 0, made.stdout[-2000:]
        assert "Overfull" not in made.stdout, made.stdout[-2000:]
        return subprocess.run(["pdftotext", "-layout", f"{name}.pdf", "-"], **options).stdout

    return typeset


@pytest.fixture
def call(tmp_path, tmp_path_factory, monkeypatch, capsys):
    """The command, in this process and in an empty folder: its status, output and messages."""
    from outscope.cli import main, outputs

    monkeypatch.chdir(tmp_path)
    records = tmp_path_factory.mktemp("records")
    monkeypatch.setattr(outputs, "cache_folder", lambda: records)

    def call(line, stdin=""):
        monkeypatch.setattr(sys, "argv", ["outscope", *shlex.split(line)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin) if isinstance(stdin, str) else stdin)
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return call
