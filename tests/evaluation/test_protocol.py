import json
from pathlib import Path

import pytest

NOUNS = ["clerk", "pilot", "nurse", "child", "baker", "judge", "actor", "miner", "rider", "poet"]


def corpus(nouns):
    """*Every* is wide wherever it stands, which is first in half of the sentences."""
    Path("c.qsd").write_text(
        "".join(
            f"[1/ Every {noun}] saw [2/ a bird].\nQSD: 1>2\n\n"
            f"[1/ A {noun}] saw [2/ every bird].\nQSD: 2>1\n\n"
            for noun in nouns
        )
    )


def test_the_papers_tables(call):
    corpus(NOUNS)
    records = map(json.loads, call("protocol c.qsd --format jsonl")[1].splitlines())
    tables = {record["table"]: record["rows"] for record in records}
    assert list(tables) == ["corpus", "constraints", "sentences", "two-items", "ablation", "cycles"]
    f = {row["system"]: row["F"] for row in tables["constraints"]}
    assert (f["SVM-MC (TC)"], f["Baseline (TC)"]) == (100, pytest.approx(50, abs=13))
    assert tables["two-items"][0]["σ"] == 50
    ablation = {row["system"]: row["Acc"] for row in tables["ablation"]}
    assert ablation["determiner"] == 100 > ablation["head, graph"]


def test_too_small_a_corpus(call):
    corpus(NOUNS[:2])
    status, shown, said = call("protocol c.qsd")
    assert (status, shown, "at least 10 unrelated sentences" in said) == (2, "", True)
