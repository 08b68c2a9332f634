"""Scores over many sentences, with bootstrap intervals, and the list of errors."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from outscope.core.groups import related_groups
from outscope.core.metrics import Comparison, Counts, scores, tally
from outscope.core.scoping import Edge
from outscope.formats.brackets import bracketed

__all__ = ["errors", "report", "total_counts"]


def report(
    comparisons: Sequence[Comparison], *, resamples: int = 1000, seed: int = 0
) -> dict[str, Any]:
    """The record that `evaluate --format jsonl` prints.

    `intervals` holds 95% bootstrap intervals, over groups of related sentences, and `counts` how
    many cases stand behind a share. Both are keyed by dotted names, such as `closure.f`.
    """
    groups = _group_counts(comparisons)
    total = _sum(groups)
    record = _nested(scores(total))
    record["sentences"] = len(comparisons)
    record["counts"] = {
        name: int(total[f"{name}.all"]) for name in scores({}) if f"{name}.all" in total
    }
    record["intervals"] = _intervals(groups, resamples, seed)
    domains: dict[str, list[Comparison]] = {}
    for comparison in comparisons:
        domains.setdefault(comparison.gold.meta.get("domain", "(none)"), []).append(comparison)
    record["domains"] = {
        name: _nested(scores(total_counts(own))) | {"sentences": len(own)}
        for name, own in sorted(domains.items())
    }
    return record


def total_counts(comparisons: Iterable[Comparison]) -> Counts:
    """The counts that `core.metrics.scores` turns into fractions, summed over sentences."""
    return _sum(_group_counts(comparisons))


def _sum(counts: Iterable[Mapping[str, float]]) -> Counts:
    total: Counts = defaultdict(float)
    for each in counts:
        for name, value in each.items():
            total[name] += value
    return total


def _group_counts(comparisons: Iterable[Comparison]) -> list[Counts]:
    every = list(comparisons)
    groups = [[every[n] for n in own] for own in related_groups([each.gold for each in every])]
    return [_sum([*map(tally, members), *_contrast_counts(members)]) for members in groups]


def _contrast_counts(comparisons: Iterable[Comparison]) -> Iterator[Mapping[str, float]]:
    pairs: dict[str, list[Comparison]] = {}
    for each in comparisons:
        if each.gold.meta.get("set") == "contrast":
            pairs.setdefault(each.gold.group, []).append(each)
    for one, other in (pair for pair in pairs.values() if len(pair) == 2):
        if flipped := [(a, b) for a, b in one.truth.closure if other.truth.outscopes(b, a)]:
            right = all(one.chooses(a, b) and other.chooses(b, a) for a, b in flipped)
            yield {"contrast_pairs.all": 1, "contrast_pairs.right": right}


def _intervals(groups: Sequence[Counts], resamples: int, seed: int) -> dict[str, list[float]]:
    if not groups:
        return {}
    names = sorted({name for counts in groups for name in counts})
    table = np.array([[counts.get(name, 0) for name in names] for counts in groups], dtype=float)
    rng = np.random.default_rng(seed)
    samples: dict[str, list[float]] = {}
    for _ in range(resamples):
        drawn = np.bincount(rng.integers(len(groups), size=len(groups)), minlength=len(groups))
        for name, value in scores(dict(zip(names, (drawn @ table).tolist(), strict=True))).items():
            if value is not None:
                samples.setdefault(name, []).append(value)
    return {name: np.percentile(own, [2.5, 97.5]).tolist() for name, own in samples.items()}


def _nested(flat: Mapping[str, float | None]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for name, value in flat.items():
        *parents, last = name.split(".")
        place = record
        for parent in parents:
            place = place.setdefault(parent, {})
        place[last] = value
    return record


def errors(comparisons: Iterable[Comparison]) -> Iterator[dict[str, Any]]:
    """One record for each sentence whose scoping is not exactly the gold's."""
    for each in comparisons:
        gold, truth = each.gold, each.truth.closure
        if each.closure != truth or each.predicted.scoping is None:
            yield {
                "id": gold.meta.get("id"),
                "line": gold.line,
                "gold": bracketed(gold),
                "gold_scoping": str(each.truth),
                "predicted": bracketed(each.predicted),
                "predicted_scoping": each.predicted.scoping and str(each.predicted.scoping),
                "missing": _in_words(each, truth - each.closure),
                "spurious": _in_words(each, each.closure - truth),
            }


def _in_words(comparison: Comparison, edges: Iterable[Edge]) -> list[list[str]]:
    gold, predicted = comparison.gold.items, comparison.predicted.items
    return [
        [(gold[item - 1] if item > 0 else predicted[-item - 1]).text for item in edge]
        for edge in sorted(edges)
    ]
