"""The closing line and the SARIF, from findings that need no model."""

from pathlib import Path

import openpyxl

import outscope
from outscope import Analysis, Scoping, Sentence, documents
from outscope.core.pairs import Pairs
from outscope.lint import Finding, Rewrite, check
from outscope.lint.coverage import Coverage
from outscope.lint.sarif import to_sarif
from outscope.lint.settings import Settings

RULE = "A technician shall inspect all valves."


def test_all_that_is_passed_over_is_counted(tmp_path, nlp):
    files = {
        "a.md": "It rains.\n\n```\ncode\n```\n\nIt snows. <!-- outscope: ignore -->",
        "b.txt": f"Jeder Gast bekommt ein Handtuch. Ogni studente ha letto un libro. {'It ' * 300}",
        "c.csv": "item,price\nbolt,2\n",
        "d.adoc": "= Title",
        "e.mdx": "It hails.",
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    coverage = Coverage(note=lambda message: None)
    passages = coverage.passages([str(tmp_path)], Settings(tmp_path))
    assert list(check(passages, nlp, on_refusal=coverage.refuse)) == []
    assert coverage.closing_line(0) == (
        "Ambiguous: 0 of 2 sentences in 3 files. Passed over: 2 sentences not in English, "
        "1 code block, 1 ignored sentence, 1 table with no such column, "
        "1 file in a format that is not read, 1 sentence too long."
    )
    assert (len(coverage.messages), coverage.is_whole) == (4, True)


def test_a_foreign_sentence_gets_no_scope_from_any_model():
    analysis = outscope.load("rules")("Jeder Gast bekommt ein Handtuch.")
    assert (analysis.abstained, list(analysis.pairs)) == ("the sentence is not English", [])


def test_a_part_that_could_not_be_read_is_a_fault(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"] = "Text", "=B2"
    book.save(tmp_path / "a.xlsx")
    coverage = Coverage(note=lambda message: None)
    assert list(coverage.passages([str(tmp_path)], Settings(tmp_path))) == []
    (invocation,) = to_sarif([], coverage)["runs"][0]["invocations"]
    assert invocation["executionSuccessful"] is False
    assert "no stored value" in invocation["toolExecutionNotifications"][0]["message"]["text"]


def results(content, name):
    reading = Rewrite(0.5, "Yes", "Either.", Analysis(Sentence(""), Pairs.certain(Scoping(0))))
    findings = [
        Finding(passage, "only", ((0, 1), (2, 3)), 1, "Which?", (reading, reading))
        for passage in documents.parse(content, name).passages
    ]
    return to_sarif(findings, Coverage(note=print))["runs"][0]["results"]


def test_sarif_places_are_whole_and_relative_to_the_repository(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    (tmp_path / "docs").mkdir()
    monkeypatch.chdir(tmp_path / "docs")
    for name in ("my spec.md", "../docs/my spec.md", str(Path("my spec.md").absolute())):
        (result,) = results("\n> 😀 A *technician*\n> shall go.", name)
        assert result["locations"][0]["physicalLocation"] == {
            "artifactLocation": {"uri": "docs/my%20spec.md", "uriBaseId": "%SRCROOT%"},
            "region": {"startLine": 2, "startColumn": 3, "endLine": 3, "endColumn": 12},
        }


def test_fingerprints_outlast_a_move_and_tell_copies_apart():
    before, after = (
        [each["partialFingerprints"]["primaryLocationLineHash"] for each in results(text, "a.txt")]
        for text in (f"{RULE} {RULE}", f"New.\n\n{RULE}\n\n" + RULE.replace(" all", "\nall"))
    )
    assert before == after[1:]
    assert len(set(after)) == 3


def test_a_message_makes_no_link_or_placeholder():
    (result,) = results(r"Open C:\[x](1) for {0}.", "a.txt")
    assert r"Open C:\\\[x\](1) for {{0}}." in result["message"]["text"]
