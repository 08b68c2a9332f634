"""Marks, directives and cells beside which a rule may be lost or garbled."""

import io

import openpyxl
import pytest

from outscope import documents
from outscope.workbench.mining.blocks import Block, sentences_of

RULE = "A technician shall inspect all valves."
WRAPPED = RULE.replace("shall ", "shall\n")
BOLD = RULE.replace("all v", "&lt;b&gt;all&lt;/b&gt; v")


@pytest.mark.parametrize(
    ("suffix", "content", "before"),
    [
        ("txt", f"It stops.\u00b9 {RULE}", ["It stops."]),
        ("txt", f"It stops.12 {RULE}", ["It stops."]),
        ("txt", f"It stops\u2026 {RULE}", ["It stops\u2026"]),
        ("txt", f"Care \uf0b7\t{RULE}", ["Care"]),
        ("txt", f"\u2192 \u202a{RULE}\u202c", []),
        ("md", f"!!! warning {RULE}", []),
        ("md", f"!!! note inline end\n    {RULE}", []),
        ("md", f"```{{note}} {WRAPPED}\n```", []),
        ("md", f":::{{note}} {WRAPPED}\n:::", []),
        ("md", f"```{{versionadded}} 1.2 {RULE}\n```", []),
        ("md", f":::success {RULE}\n:::", []),
        ("md", f"---\nREQ-1: {RULE}\n\n---", []),
        ("md", f"---\ntitle: It stops.\n---\n{RULE}", []),
        ("md", f"| Id |\n|-|\n| R | {RULE} |", ["Id", "R"]),
        ("md", f"Use `~~x~~`.<sup>1</sup> ~~No~~ {RULE}", ["Use `~~x~~`."]),
        ("md", f"```{{sql}}\nselect all\n```\n{RULE}", []),
        ("html", f"<p>It stops.<sup><a href=x>[1]</a></sup> <s>No</s> {RULE}", ["It stops."]),
        ("rst", f".. custom:: {RULE}", []),
        ("rst", ".. |x| replace:: all\n\n" + RULE.replace("all v", "|x| v"), []),
        ("csv", f"Id,Text\n1,&lt;p&gt;{BOLD}&lt;/p&gt;", []),
        ("csv", f'Id,Text\n1,"R&amp;D:\n- {RULE}"', ["R&D:"]),
    ],
)
def test_the_rule_is_read_whole(suffix, content, before):
    document = documents.parse(content, f"a.{suffix}")
    assert [each.text for each in document.passages] == [*before, RULE]
    assert document.source[slice(*document.passages[-1].source_span(2, 12))] == "technician"


@pytest.mark.parametrize("tag", ["svg", "script", "pre"])
def test_a_tag_that_hides_the_rest_is_named(tag):
    (note,) = documents.parse(f"<p>Care\n<{tag}><p>{RULE}", "a.html").notes()
    assert note.startswith(f"a.html:2:1: not read: this <{tag}> is never closed")


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_another_column_with_rules_is_named(name):
    rows = [["Text", "Acceptance", "Owner"], *[["It is a pump.", RULE, "Ann"]] * 2]
    content = workbook(rows) if name == "a.xlsx" else "\n".join(map(",".join, rows))
    (note,) = documents.parse(content, name).notes()
    assert note.endswith("the column 'Acceptance' states rules too; read it with --column")
    assert documents.parse(content, name, column="Text").notes() == []


def test_a_formulas_error_is_a_loss():
    (skip,) = documents.parse(workbook([["Text"], [RULE], ["#REF!"]]), "a.xlsx").skipped
    assert skip.is_loss and "#REF!" in skip.message


def test_a_mined_record_goes_on_past_a_page_break():
    record = f'{{"text": "{RULE[:18]}\\n\\n4\\n\\f{RULE[19:]}"}}'
    found = sentences_of(Block("a.jsonl", 1, record, is_jsonl=True), lines=False, field="text")
    assert found.texts == [RULE]
