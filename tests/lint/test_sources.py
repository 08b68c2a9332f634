from pathlib import Path

import pytest

from outscope.core.errors import InputError
from outscope.lint import read_passages
from outscope.lint.settings import read_settings
from outscope.lint.sources import files_in, is_excluded


@pytest.mark.parametrize(
    ("name", "content", "kept"),
    [
        ("a.md", "One. <!-- outscope: ignore -->\n\nTwo.", ["Two."]),
        ("a.md", "<!-- outscope: ignore -->\n\nOne\nwraps.\nTwo.", ["Two."]),
        ("a.txt", "One\nwraps. # Outscope:ignore\nTwo.", ["Two."]),
        ("a.md", "One.\n\n<!-- outscope: ignore-file -->", []),
        ("a.rst", ".. outscope: ignore\n\nOne.\n\nTwo.", ["Two."]),
        ("a.html", "<p>One.</p> <!-- outscope: ignore -->\n<p>Two.</p>", ["Two."]),
        ("a.mdx", "{/* outscope: ignore */}\nOne.\n\nTwo.", ["Two."]),
        ("a.csv", "outscope: ignore-file,\nText,Note\nOne.,", []),
        ("a.csv", "Text,Note\nOne.,outscope: ignore\nTwo.,", ["Two."]),
    ],
)
def test_ignore_comments(tmp_path, name, content, kept):
    (tmp_path / name).write_text(content)
    assert [each.text for each in read_passages(tmp_path / name)] == kept


def test_folders_and_exclusions(tmp_path):
    for name in ("a.md", "b.py", ".git/c.txt", "old/d.txt", "docs/~$e.xlsx", "docs/f.csv"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert [path.name for path in files_in(tmp_path)] == ["a.md", "f.csv", "d.txt"]
    kept = [p.name for p in files_in(tmp_path) if not is_excluded(p, ["old/", "*.csv"], tmp_path)]
    assert kept == ["a.md"]


@pytest.mark.parametrize(
    ("table", "message"),
    [("treshold = 1", "unknown lint setting"), ("threshold = 30", "from 0 to 1"), ("x", "line 2")],
)
def test_bad_settings(tmp_path, table, message):
    Path(tmp_path, "pyproject.toml").write_text(f"[tool.outscope.lint]\n{table}\n\n")
    with pytest.raises(InputError, match=message):
        read_settings(tmp_path / "below")
