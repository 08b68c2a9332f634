from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from outscope.core.errors import InputError
from outscope.lint import read_passages
from outscope.lint.settings import read_settings
from outscope.lint.sources import files_in, is_excluded


def found(path, content, **options):
    path.write_bytes(content.encode())
    return [(each.line, each.column, each.text) for each in read_passages(path, **options)]


def test_wrapped_text_and_lists(tmp_path):
    content = (
        "\ufeffIt starts. Each pump\r\n  has a valve. It ends\r\n- One more\r\nREQ-7: The last\r\n"
    )
    assert found(tmp_path / "a.txt", content) == [
        (1, 1, "It starts."),
        (1, 12, "Each pump has a valve."),
        (2, 16, "It ends"),
        (3, 3, "One more"),
        (4, 8, "The last"),
    ]


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
@pytest.mark.parametrize(
    "marker",
    ["", "REQ-001 ", "FR3. ", "R4\t", "3.1\t", "(iv) ", "B. ", "NFR-2 - ", "- [x] ", "- R-1: "],
)
def test_a_list_with_no_full_stops(tmp_path, name, marker):
    content = f"Pumps\n{marker}Each pump has\na valve\n{marker}The RS-232\nS3 Link is up\n"
    assert found(tmp_path / name, content) == [
        (1, 1, "Pumps"),
        (2, len(marker) + 1, "Each pump has a valve"),
        (4, len(marker) + 1, "The RS-232 S3 Link is up"),
    ]


def test_an_id_before_any_capital(tmp_path):
    content = "REQ-1 Users sign in over\nRS-232 lines\nFR2. Étapes count\n"
    assert found(tmp_path / "a.txt", content) == [
        (1, 7, "Users sign in over RS-232 lines"),
        (3, 6, "Étapes count"),
    ]


def test_markdown_by_lines_still_skips_code(tmp_path):
    content = "One. **Two**\nthree<br>four\n```\ncode\n```\n"
    assert found(tmp_path / "a.md", content, lines=True) == [
        (1, 1, "One. Two"),
        (2, 1, "three"),
        (2, 10, "four"),
    ]


def test_one_column_may_hold_commas_and_lists(tmp_path):
    content = 'Requirement\nIf so, go; or stop.\n"It has\n- a lid\n- a tap"\n'
    assert found(tmp_path / "a.tsv", content) == [
        (2, 1, "If so, go; or stop."),
        (3, 2, "It has"),
        (4, 3, "a lid"),
        (5, 3, "a tap"),
    ]


def test_lines(tmp_path):
    assert found(tmp_path / "a.txt", "One. Two.\n\n three", lines=True) == [
        (1, 1, "One. Two."),
        (3, 2, "three"),
    ]


MARKDOWN = """\
---
title: Not prose.
---
# A *heading*

> See [the list](http://127.0.0.1/Each). Each **pump** runs
> `a b c` &amp; `x`. Then\\* stop.

```
Not prose.
```

    Not prose.

| Cell | Cell |
| --- | --- |
| Same. | Same. |
"""


def test_markdown(tmp_path):
    assert found(tmp_path / "a.MD", MARKDOWN) == [
        (4, 3, "A heading"),
        (6, 3, "See the list."),
        (6, 42, "Each pump runs `…` & `x`."),
        (7, 22, "Then* stop."),
        (15, 3, "Cell"),
        (15, 10, "Cell"),
        (17, 3, "Same."),
        (17, 11, "Same."),
    ]


@given(st.lists(st.sampled_from([*"*`[]()>-|#\\\n", "\n\n", " ", "Go on. ", "<b>"]), max_size=20))
def test_any_markdown_has_places_inside_the_file(tmp_path_factory, pieces):
    lines = "".join(pieces).split("\n")
    for line, column, _ in found(tmp_path_factory.getbasetemp() / "any.md", "".join(pieces)):
        assert 1 <= column <= len(lines[line - 1]) + 1


@pytest.mark.parametrize(
    ("name", "content", "kept"),
    [
        ("a.md", "One. <!-- outscope: ignore -->\n\nTwo.", ["Two."]),
        ("a.md", "<!-- outscope: ignore -->\n\nOne\nwraps.\nTwo.", ["Two."]),
        ("a.txt", "One\nwraps. # Outscope:ignore\nTwo.", ["Two."]),
        ("a.md", "One.\n\n<!-- outscope: ignore-file -->", []),
        ("a.csv", "outscope: ignore-file,\nText,Note\nOne.,", []),
        ("a.csv", "Text,Note\nOne.,outscope: ignore\nTwo.,", ["Two."]),
    ],
)
def test_ignore_comments(tmp_path, name, content, kept):
    assert [text for _, _, text in found(tmp_path / name, content)] == kept


def test_csv(tmp_path):
    content = (
        'Requirement;;\nID;Title;REQUIREMENT\n1;Go.;Go.\n;;\n2;;"Say ""hi"" now. It\nwraps. End."\n'
    )
    assert found(tmp_path / "a.csv", content) == [
        (3, 7, "Go."),
        (5, 5, 'Say "hi" now.'),
        (5, 21, "It wraps."),
        (6, 8, "End."),
    ]
    assert found(tmp_path / "a.csv", content, column="title") == [(3, 3, "Go.")]
    with pytest.raises(InputError, match="no column is headed 'body'"):
        found(tmp_path / "a.csv", content, column="body")


def test_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Cover sheet"])
    sheet = book.create_sheet("Specs")
    for row in (["Text"], [], ["ID", "Text"], [1, "One. Two."], [2, 7], [3]):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    passages = [(p.text, p.line, p.column, p.cell) for p in read_passages(tmp_path / "a.xlsx")]
    assert passages == [("One.", 4, 2, "Specs!B4"), ("Two.", 4, 2, "Specs!B4")]
    with pytest.raises(InputError, match="as an Excel workbook"):
        found(tmp_path / "b.xlsx", "not a workbook")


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
