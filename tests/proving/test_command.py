"""The command, on sentences so plain that any model reads them."""

import json
from pathlib import Path

import pytest

import outscope

RULES = "# Dogs\n\n- Every dog barks.\n- Some cat sleeps.\n- No dog barks.\n"


@pytest.fixture(autouse=True)
def one_model(nlp, monkeypatch):
    monkeypatch.setattr(outscope, "load", lambda *_, **__: nlp)


def test_a_clash_names_its_lines_and_ends_with_1(call):
    Path("rules.md").write_text(RULES)
    status, out, _ = call("prove rules.md")
    assert status == 1
    assert "cannot all hold\n  line 3: Every dog barks.\n  line 5: No dog barks.\n" in out
    assert call("prove rules.md --without cases")[0] == 0


def test_the_readme_shows_what_happens(call, root):
    shown = (root / "README.md").read_text().partition("$ cat policy.txt\n")[2].partition("```")[0]
    policy, _, verdict = shown.partition("$ outscope prove policy.txt\n")
    Path("policy.txt").write_text(policy)
    assert call("prove policy.txt")[:2] == (1, verdict)


def test_each_conclusion_gets_a_verdict(call):
    line = "prove - --ask 'Some cat sleeps.' --ask 'No cat sleeps.' --ask 'Every dog barks.'"
    status, out, _ = call(f"{line} --format jsonl", "Some black cat sleeps.")
    records = list(map(json.loads, out.splitlines()))
    assert (status, [r["verdict"] for r in records]) == (0, ["follows", "contradicts", "unknown"])
    assert records[0]["used"][0]["line"] == 1
    assert any(each.endswith("dog.") for each in records[2]["counter_model"])


def test_problems_come_back_in_order(call):
    problems = [
        {
            "id": "a",
            "premises": ["No dog barks.", "Some dog barks."],
            "conclusion": "A cat sleeps.",
        },
        {"premises": ["word " * 300, "No dog barks."], "conclusion": "No big dog barks."},
        {"premises": ["No dog barks."], "conclusion": None},
    ]
    status, out, _ = call("prove --problems - --format jsonl", "\n".join(map(json.dumps, problems)))
    first, second, third = map(json.loads, out.splitlines())
    assert (status, first["id"], first["verdict"]) == (0, "a", "inconsistent")
    assert (second["verdict"], second["depends_on"]) == ("follows", [])
    assert [each["line"] for each in second["used"] + second["left_out"]] == [2, 1]
    assert third["verdict"] == "consistent"


def test_an_export_is_one_whole_problem(call):
    status, out, _ = call("prove - --ask 'No big dog barks.' --format tptp", "No dog barks.")
    assert (status, out.count("fof(")) == (0, 2)
    assert "fof(conclusion, conjecture, " in out


@pytest.mark.parametrize(
    ("line", "given", "message"),
    [
        ("prove", "", "give either a FILE"),
        ("prove --problems - --ask Hello", "", "give either a FILE"),
        ("prove -", " \n", "it holds no sentence"),
        ("prove - --ask ' '", "A dog barks.", "it takes a sentence"),
        ("prove - --without logic", "A dog barks.", "no assumption is called 'logic'"),
        ("prove - --seconds 0", "A dog barks.", "more than 0 seconds"),
        ("prove - --ask A --ask B --format smtlib", "A dog barks.", "holds one problem"),
        ("prove - --lines", "A dog barks.\n" * 2001, "past the limit of 2,000"),
        ("prove --problems -", '\n{"premises": "A."}', '<stdin>:2: "premises" must be a list'),
        ("prove --problems -", '{"premises": []}', '<stdin>:1: "conclusion" must be'),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_call_says_why(call, line, given, message):
    status, out, err = call(line, given)
    assert (status, out) == (2, "")
    assert message in err


def test_the_input_is_never_replaced(call):
    Path("rules.md").write_text(RULES)
    assert call("prove rules.md -o rules.md --force")[0] == 2
    assert Path("rules.md").read_text() == RULES


def test_the_function(nlp):
    found = outscope.prove(["A cat sleeps.", "No dog barks."], "No big dog barks.", nlp=nlp)
    assert (found.verdict, [each.text for each in found.used]) == ("follows", ["No dog barks."])
    with pytest.raises(TypeError, match="many premises"):
        outscope.prove("No dog barks.", nlp=nlp)
