import csv
import json
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from outscope import Scoping, evaluation
from outscope.core.metrics import compare
from outscope.formats import qsd


def systems(size, seed):
    """Two systems that are right by chance, the second more often."""
    rng = random.Random(seed)
    orders = [Scoping.parse(each, 3) for each in ("1>2>3", "3>1", "2>1,3", "-", "1>3")]
    texts = (qsd.loads(f"[1/ a] [2/ b] [3/ c{n}]")[0] for n in range(size))
    gold = [replace(each, scoping=rng.choice(orders)) for each in texts]
    return [
        [
            compare(s, s if rng.random() < skill else replace(s, scoping=rng.choice(orders)))
            for s in gold
        ]
        for skill in (0.3, 0.55)
    ]


def scipy_p(first, other, resamples):
    """Closure F, worked out here from the edges."""
    results = [*first, *other]
    right = np.array([len(each.closure & each.truth.closure) for each in results])
    edges = np.array([len(each.closure) + len(each.truth.closure) for each in results])

    def difference(one, two, axis):
        one, two = (
            2 * right[own.astype(int)].sum(axis) / edges[own.astype(int)].sum(axis)
            for own in (one, two)
        )
        return two - one

    places = np.arange(len(results)).reshape(2, -1)
    return stats.permutation_test(
        places, difference, permutation_type="samples", n_resamples=resamples, random_state=0
    )


@pytest.mark.parametrize("seed", range(5))
def test_an_exact_p_is_scipys(seed):
    first, other = systems(12, seed)
    found, wanted = evaluation.paired_test(first, other), scipy_p(first, other, np.inf)
    assert found["closure.f"] == pytest.approx({"difference": wanted.statistic, "p": wanted.pvalue})
    wins = [
        b.closure == b.truth.closure
        for a, b in zip(first, other, strict=True)
        if (a.closure == a.truth.closure) != (b.closure == b.truth.closure)
    ]
    assert found["acc"]["p"] == pytest.approx(stats.binomtest(sum(wins), len(wins)).pvalue)


@pytest.mark.parametrize("seed", range(3))
def test_a_sampled_p_is_near_scipys(seed):
    first, other = systems(60, seed)
    found = evaluation.paired_test(first, other, permutations=20_000)["closure.f"]["p"]
    assert found == pytest.approx(scipy_p(first, other, 20_000).pvalue, abs=0.015)


def test_repeating_a_sentence_adds_no_evidence():
    first, other = systems(12, 0)
    once, thrice = (evaluation.paired_test(first * n, other * n)["acc"] for n in (1, 3))
    assert thrice == pytest.approx(once)
    assert evaluation.paired_test(first, first)["closure.f"] == {"difference": 0, "p": 1}
    with pytest.raises(ValueError, match="same sentences"):
        evaluation.paired_test(first, other[::-1])


def test_models_in_folds_and_a_file_make_one_table(call):
    first, other = systems(12, 1)
    qsd.dump([each.gold for each in first], "gold.qsd")
    qsd.dump([each.predicted for each in other], "other.qsd")
    line = "evaluate gold.qsd -m left-to-right --predicted other.qsd --given-items --folds 2"
    assert call(f"{line} -o table.csv --per-sentence each.csv")[0] == 0
    record = json.loads(call(f"{line} --format jsonl")[1].splitlines()[1])
    table, each = (
        list(csv.DictReader(Path(name).read_text().splitlines()))
        for name in ("table.csv", "each.csv")
    )
    test = record["against_first"]["closure.f"]
    assert float(table[1]["closure F p"]) == pytest.approx(test["p"], rel=1e-5)
    assert float(table[1]["closure F difference"]) == pytest.approx(100 * test["difference"], 1e-5)
    right = [int(row["acc"]) for row in each if row["system"] == "other.qsd"]
    assert (len(each), np.mean(right)) == (24, pytest.approx(record["acc"]))
    assert call(f"{line} --format markdown --score acc")[1].startswith("| system | Acc |\n")
    for wrong in ("-o other.qsd", "--per-sentence gold.qsd", "-o t.xlsx", "--score f1"):
        assert call(f"{line} {wrong}")[0] == 2
