"""Without the research extra, the main jobs run and the others name it."""

import subprocess
import sys

import pytest

WITHOUT = (
    "import sys; from outscope.core.errors import _RESEARCH; "
    "sys.modules.update(dict.fromkeys([*_RESEARCH, 'torch'])); "
    "from outscope.cli import main; main()"
)


@pytest.fixture
def plain(tmp_path):
    (tmp_path / "rules.txt").write_text("Every cat has a toy.\n")
    (tmp_path / "gold.qsd").write_text("[1/ Every cat] has [2/ a toy].\nQSD: 1>2\n")

    def run(line):
        command = [sys.executable, "-c", WITHOUT, *line.split()]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    return run


@pytest.mark.parametrize(
    "line", ["analyze --file rules.txt", "lint rules.txt", "prove rules.txt", "evaluate gold.qsd"]
)
def test_the_main_jobs_run(plain, line):
    result = plain(line)
    assert result.returncode in (0, 1) and "Error" not in result.stderr


@pytest.mark.parametrize("line", ["analyze Hello --model svm", "mrs rules.txt", "augment gold.qsd"])
def test_side_jobs_name_the_extra(plain, line):
    result = plain(line)
    assert (result.returncode, 'pip install ".[research]"' in result.stderr) == (2, True)
