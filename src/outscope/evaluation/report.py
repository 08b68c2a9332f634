"""Scores over many sentences, and the results of each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from operator import getitem
from typing import Any

from outscope.core.metrics import Comparison, scores, tally
from outscope.core.scoping import Edge
from outscope.evaluation.matching import sentence_ids
from outscope.evaluation.resampling import group_counts, intervals, paired_test, summed
from outscope.formats.brackets import bracketed

__all__ = ["errors", "report", "reports", "score_of", "sentence_results"]

_PER_SENTENCE = {
    "acc": "acc.right",
    "acc_ez": "acc_ez.right",
    "pairs": "sigma.all",
    "pairs_right": "sigma.right",
    **{
        f"{graph}_{part}": f"{graph}.{part}"
        for graph in ("closure", "reduction")
        for part in ("gold", "found", "right")
    },
}


def report(
    comparisons: Sequence[Comparison], *, resamples: int = 1000, seed: int = 0
) -> dict[str, Any]:
    """The record that `evaluate --format jsonl` prints.

    `intervals` holds 95% bootstrap intervals, over groups of related sentences, and `counts` how
    many cases stand behind a share. Both are keyed by dotted names, such as `closure.f`.
    """
    groups = group_counts(comparisons)
    total = summed(groups)
    record = _nested(scores(total))
    record["sentences"] = len(comparisons)
    record["counts"] = {
        name: int(total[f"{name}.all"]) for name in scores({}) if f"{name}.all" in total
    }
    record["intervals"] = intervals(groups, resamples, seed)
    domains: dict[str, list[Comparison]] = {}
    for comparison in comparisons:
        domains.setdefault(comparison.gold.meta.get("domain", "(none)"), []).append(comparison)
    record["domains"] = {
        name: _nested(scores(summed(group_counts(own)))) | {"sentences": len(own)}
        for name, own in sorted(domains.items())
    }
    record["failures"] = [
        {"id": key, "line": each.gold.line, "text": each.gold.text, **each.failure._asdict()}
        for key, each in zip(_keys(comparisons), comparisons, strict=True)
        if each.failure
    ]
    return record


def reports(
    systems: Mapping[str, Sequence[Comparison]] | Iterable[tuple[str, Sequence[Comparison]]],
    *,
    resamples: int = 1000,
    permutations: int = 10_000,
    seed: int = 0,
) -> list[dict[str, Any]]:
    """A `report` for each named `system`. Each after the first has `against_first`."""
    named = list(systems.items() if isinstance(systems, Mapping) else systems)
    records = [
        {"system": name} | report(own, resamples=resamples, seed=seed) for name, own in named
    ]
    for record, (_, own) in zip(records[1:], named[1:], strict=True):
        record["against_first"] = paired_test(
            named[0][1], own, permutations=permutations, seed=seed
        )
    return records


def score_of(record: Mapping[str, Any], name: str) -> Any:
    """The value of a report under a dotted name."""
    return reduce(getitem, name.split("."), record)


def _nested(flat: Mapping[str, float | None]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for name, value in flat.items():
        *parents, last = name.split(".")
        place = record
        for parent in parents:
            place = place.setdefault(parent, {})
        place[last] = value
    return record


def _keys(comparisons: Sequence[Comparison]) -> list[str]:
    return sentence_ids([each.gold for each in comparisons])


def sentence_results(comparisons: Sequence[Comparison]) -> Iterator[dict[str, Any]]:
    """One flat record a sentence, with the counts from which the paper's scores are pooled."""
    for key, each in zip(_keys(comparisons), comparisons, strict=True):
        counts, answer = tally(each), each.predicted.scoping
        yield {
            "id": key,
            "gold": bracketed(each.gold),
            "gold_scoping": str(each.truth),
            "predicted": bracketed(each.predicted),
            "predicted_scoping": answer and str(answer),
            "failure": each.failure and each.failure.kind,
            **{field: int(counts[name]) for field, name in _PER_SENTENCE.items()},
        }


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
