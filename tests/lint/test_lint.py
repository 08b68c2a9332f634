import json
from dataclasses import replace
from pathlib import Path

import pytest

from outscope.core.errors import InputError
from outscope.lint import RULES, check
from outscope.lint.page import to_html

OPEN = "A supervisor shall approve all refunds."
LIST = "Delete unread letters and parcels."
DENIED = "The gateway shall not log tokens and cookies."
CLEAR = "Every car has an engine. The system shall log all errors."

pytestmark = pytest.mark.usefixtures("divided")


def rules(output):
    return [json.loads(line)["rule"] for line in output.splitlines()]


def test_a_finding_has_a_rule_and_two_rewrites_that_pass(divided):
    findings = list(check([OPEN, LIST, DENIED], divided, threshold=0))
    assert [e.rule for e in findings] == ["same-or-different", "modifier-reach", "negated-list"]
    assert findings[0].phrases == ("A supervisor", "all refunds")
    rewrites = {each.paraphrase for finding in findings for each in finding.readings}
    assert len(rewrites) == 6
    assert list(check(rewrites, divided, threshold=0)) == []
    for finding in findings:
        first, second = finding.to_record()["readings"]
        assert first["logic"] != second["logic"]
        assert first["probability"] + second["probability"] == pytest.approx(1)


@pytest.mark.parametrize("form", ["text", "github", "html", "sarif"])
def test_a_second_question_is_named_in_every_format(call, form):
    Path("spec.md").write_text(
        "A supervisor shall approve all refunds for unread letters and parcels."
    )
    (record,) = map(json.loads, call("lint spec.md --threshold 0 --format jsonl")[1].splitlines())
    assert record["further"] and record["question"] not in record["further"]
    assert (
        f"Also open: {record['further'][0][:4]}"
        in call(f"lint spec.md --threshold 0 --format {form}")[1]
    )


def test_the_page_lists_the_less_likely_findings_apart(divided):
    first, second = check([OPEN, LIST], divided, threshold=0)
    page = to_html([replace(first, score=0.25), replace(second, score=0.6)], [], "", [])
    likely, rest = page.split("<h2>Less likely to matter</h2>")
    assert ('value="2"' in likely, 'value="1"' in likely, 'value="1"' in rest) == (
        True,
        False,
        True,
    )
    assert "Less likely" not in to_html([replace(first, score=0.6)], [], "", [])


def test_formats_and_status(call):
    Path("my spec.md").write_text(f"{CLEAR}\nIt runs. {OPEN}\n")
    Path("prices.csv").write_text("item,price\nbolt,2\n")
    status, output, messages = call("lint . --threshold 0")
    first = "my spec.md:2:10: Is it the same supervisor for every refund? [same-or-different]"
    assert (status, output.splitlines()[0]) == (1, first)
    assert "skipped prices.csv" in messages
    assert messages.endswith("in 1 file. Passed over: 1 table with no such column.\n")

    record = json.loads(call("lint - --lines --format jsonl --threshold 0", f"\n{OPEN}")[1])
    assert [record[key] for key in ("path", "line", "column", "text")] == ["<stdin>", 2, 1, OPEN]

    status, output, messages = call("lint absent.md 'my spec.md' --format sarif --threshold 0")
    (run,) = json.loads(output)["runs"]
    (result,) = run["results"]
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == "same-or-different"
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20spec.md", "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": 2, "startColumn": 10, "endLine": 2, "endColumn": 49},
    }
    assert (status, "absent.md: cannot read it" in messages) == (2, True)


def test_findings_are_ranked_or_in_the_order_of_the_text(call):
    Path("spec.txt").write_text(f"{DENIED}\n\n{OPEN}\n\n{LIST}\n")

    def column(name, options=""):
        output = call(f"lint spec.txt --threshold 0 --format jsonl {options}")[1]
        return [json.loads(line)[name] for line in output.splitlines()]

    assert column("score") == sorted(column("score", "--sort place"), reverse=True)
    assert column("line", "--sort place") == [1, 3, 5]


def test_options_override_the_projects_settings(call):
    Path("spec.txt").write_text(f"{LIST} {DENIED}")
    Path("pyproject.toml").write_text(
        '[tool.outscope.lint]\nthreshold = 1\nignore = ["modifier-reach"]\n'
    )
    assert call("lint spec.txt")[0] == 0
    line = "lint spec.txt --threshold 0 --format jsonl"
    assert rules(call(line)[1]) == ["negated-list"]
    assert rules(call(f"{line} --select modifier-reach,only")[1]) == ["modifier-reach"]
    assert call(f"{line} --ignore negated-list")[:2] == (0, "")


def test_an_unknown_rule_is_named(call, divided):
    status, _, messages = call("lint - --ignore olny")
    assert (status, "there is no rule 'olny'" in messages) == (2, True)
    with pytest.raises(InputError, match="no rule"):
        list(check([OPEN], divided, select=["x"]))


def test_a_baseline_fails_only_on_new_findings(call, monkeypatch):
    Path("docs").mkdir()
    Path("docs/a.md").write_text(LIST)
    Path("docs/b.md").write_text(DENIED)
    line = "lint --threshold 0 --format jsonl --baseline known.json"
    assert "--write-baseline" in call(f"{line} docs")[2]
    assert call(f"{line} docs --write-baseline")[:2] == (0, "")
    assert call(f"{line} docs/a.md --write-baseline")[0] == 0  # which keeps what b.md has
    Path("docs/a.md").write_text("# Post\n\n" + LIST.replace(" and ", "\nand "))
    status, _, messages = call(f"{line} docs")
    assert (status, "2 more in the baseline" in messages) == (0, True)

    Path("docs/b.md").write_text(f"{DENIED} {OPEN} {DENIED}")
    monkeypatch.chdir("docs")
    status, output, _ = call(line.replace("known", "../known") + " . --sort place")
    assert (status, rules(output)) == (1, ["same-or-different", "negated-list"])


@pytest.mark.parametrize(
    "content",
    [
        "Notes",
        "[]",
        '{"format": "outscope-lint-baseline", "version": 2}',
        '{"format": "outscope-lint-baseline", "version": 1, "findings": [{"path": 1}]}',
    ],
)
def test_a_file_that_is_no_baseline_is_not_replaced(call, content):
    Path("other.json").write_text(content)
    status, _, messages = call("lint - --baseline other.json --write-baseline", LIST)
    assert (status, "other.json" in messages, Path("other.json").read_text()) == (2, True, content)


def test_github_annotations_escape_what_would_end_them(call):
    Path("a,b.md").write_text("Delete unread letters and parcels, 100% of them.")
    (line,) = call("lint a,b.md --format github --threshold 0")[1].splitlines()
    head = "file=a%2Cb.md,line=1,endLine=1,col=1,endColumn=49,title=outscope%3A modifier-reach"
    assert line.startswith(f'::warning {head}::Does "unread"')
    assert "%0A  Delete unread letters and parcels, 100%25 of them.%0A" in line


def test_the_report_shows_findings_in_their_text_and_keeps_it_text(call):
    Path("spec.txt").write_text(f"Type <script>alert(1)</script> here. {LIST}\n\n{CLEAR}\n")
    line = "lint . --format html --threshold 0 -o report.html"
    assert call(line)[:2] == (1, "")
    page = Path("report.html").read_text()
    assert "<script" not in page
    assert "&lt;script&gt;" in page
    assert "Delete <b>unread</b> letters and <b>parcels</b>." in page
    assert f"<p>{CLEAR}</p>" in page
    assert "1 of 4 sentences in 1 file." in call(line)[2]  # its own report is not checked
    assert "would replace the input" in call("lint . --format html -o spec.txt --force")[2]


def test_each_rule_has_its_entry_in_the_docs(root):
    page = (root / "docs" / "lint.md").read_text(encoding="utf-8")
    assert [name for name in RULES if f"\n### {name}\n" not in page] == []
