import json

import outscope
from outscope.core.pairs import Pairs
from outscope.lint import check
from outscope.models import Model

OPEN = "A supervisor shall approve all refunds."
CLEAR = "Every car has an engine. The system shall log all errors."


class Undecided(Model):
    name = "undecided"

    def score(self, sentences):
        return [Pairs.build(len(each.items), lambda a, b: (5, 4, 1)) for each in sentences]


def test_orders_that_mean_the_same_are_not_reported():
    texts = ["Every pump feeds every tank.", "A pump feeds a tank.", "Every pump feeds a tank."]
    assert [each.passage.text for each in check(texts, outscope.load(Undecided()))] == texts[2:]


def test_a_finding_has_two_rewrites_that_pass(nlp):
    (finding,) = check([OPEN], nlp)
    assert finding.phrases == ("A supervisor", "all refunds")
    rewrites = {each.paraphrase for each in finding.readings if each.rewritten}
    assert len(rewrites) == 2
    assert list(check(rewrites, nlp)) == []


def test_formats_and_status(run, tmp_path):
    (tmp_path / "my spec.md").write_text(f"{CLEAR}\nIt runs. {OPEN}\n")
    (tmp_path / "prices.csv").write_text("item,price\nbolt,2\n")
    (tmp_path / "pyproject.toml").write_text("[tool.outscope.lint]\nthreshold = 0.15\n")
    shown = run("lint", ".", cwd=tmp_path)
    assert (shown.returncode, shown.stdout.split(': "')[0]) == (1, "my spec.md:2:10")
    assert "skipped prices.csv" in shown.stderr
    assert shown.stderr.endswith("in 1 file. Passed over: 1 table with no such column.\n")

    piped = run("lint", "-", "--lines", "--format", "jsonl", stdin=f"\n{OPEN}", cwd=tmp_path)
    record = json.loads(piped.stdout)
    assert [record[key] for key in ("path", "line", "column", "text")] == ["<stdin>", 2, 1, OPEN]
    assert len(record["readings"]) == 2

    broken = run("lint", "absent.md", "my spec.md", "--format", "sarif", cwd=tmp_path)
    (result,) = json.loads(broken.stdout)["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20spec.md", "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": 2, "startColumn": 10, "endLine": 2, "endColumn": 49},
    }
    assert (broken.returncode, "absent.md: cannot read it" in broken.stderr) == (2, True)


def test_options_override_the_projects_settings(run, tmp_path):
    (tmp_path / "spec.txt").write_text(OPEN)
    (tmp_path / "pyproject.toml").write_text("[tool.outscope.lint]\nthreshold = 1\n")
    assert run("lint", "spec.txt", cwd=tmp_path).returncode == 0
    assert run("lint", "spec.txt", "--threshold", 0.1, cwd=tmp_path).returncode == 1
