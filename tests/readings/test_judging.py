"""The benchmark that draws formulas for a judge, and scores the verdicts."""

import json
import runpy
from pathlib import Path

import pytest

from outscope.readings.confidence import WEIGHTS

BENCHMARK = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "readings.py"))


@pytest.fixture
def drawn(tmp_path):
    judged = BENCHMARK["read"](BENCHMARK["JUDGED"])[0]["key"]
    texts = {judged: "Ann sings.", "0" * 12: "Every owl hoots.", "1" * 12: "Page 4 of 9"}
    lines = (json.dumps({"key": key, "text": text}) + "\n" for key, text in texts.items())
    (tmp_path / "pool.jsonl").write_text("".join(lines), encoding="utf-8")
    BENCHMARK["draw"](BENCHMARK["sample"](tmp_path, 100, 0), tmp_path / "out")
    return tmp_path / "out"


def test_the_judge_sees_fresh_sentences_and_no_confidence(drawn):
    shown = (drawn / "formulas.txt").read_text(encoding="utf-8")
    assert "Every owl hoots.\n   every(x, owl(x), hoot(x))\n" in shown
    assert "Ann sings." not in shown
    assert "confidence" not in shown


def test_verdicts_give_a_table_and_rows_without_text(drawn, capsys):
    (drawn / "verdicts.tsv").write_text("1\tright\n2\tskip\tno sentence\n", encoding="utf-8")
    BENCHMARK["score"](drawn)
    assert capsys.readouterr().out.endswith("| 1 | 1 |\n")
    rows = (drawn / "judged.tsv").read_text(encoding="utf-8")
    assert [row.split("\t")[1] for row in rows.splitlines()] == ["right", "skip"]
    assert "owl" not in rows


def test_a_missing_verdict_is_named(drawn):
    (drawn / "verdicts.tsv").write_text("1\tright\n", encoding="utf-8")
    with pytest.raises(SystemExit, match="number 2"):
        BENCHMARK["score"](drawn)


def test_the_stored_verdicts_have_every_sign():
    assert set(WEIGHTS) < set(BENCHMARK["read"](BENCHMARK["JUDGED"])[0])


def test_signs_are_renewed_only_where_the_judged_formula_stands():
    def row(key, formula, unsure, breaks):
        return {"key": key, "formula": formula, "unsure": unsure, "breaks": breaks}

    stored = [row("a", "f", "1.0", "0"), row("b", "g", "3.0", "0")]
    now = [row("a", "f", "0.5", "1"), row("b", "h", "0.1", "1")]
    assert BENCHMARK["renewed"](stored, now) == [now[0], row("b", "g", "2.5", "0")]
