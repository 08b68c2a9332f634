import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from outscope import documents
from outscope.core.errors import InputError


def found(path, content, **options):
    path.write_bytes(content.encode())
    return [
        (each.line, each.column, each.text) for each in documents.read(path, **options).passages
    ]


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
    passages = [
        (p.text, p.line, p.column, p.cell) for p in documents.read(tmp_path / "a.xlsx").passages
    ]
    assert passages == [("One.", 4, 2, "Specs!B4"), ("Two.", 4, 2, "Specs!B4")]
    with pytest.raises(InputError, match="as an Excel workbook"):
        found(tmp_path / "b.xlsx", "not a workbook")
