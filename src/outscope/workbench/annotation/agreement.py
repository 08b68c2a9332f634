"""How far annotators agree. docs/annotation.md defines each score."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, compress
from math import comb, fsum
from statistics import fmean
from typing import Any

from outscope.core.items import Item
from outscope.core.scoping import Edge
from outscope.workbench.annotation.judgments import (
    INVALID,
    Judgment,
    Study,
    Task,
    pair_labels,
    voted_items,
)

__all__ = ["agreement"]

_Unit = Mapping[str, str]
"""What each annotator said about one pair of items, in the order of their names."""

_SHARED = 20  # two annotators get scores of their own once they share this many pairs


def agreement(study: Study) -> dict[str, Any]:
    """The record that `agreement --format jsonl` prints. A score that is undefined is None."""
    units: list[_Unit] = []
    points: list[_Unit] = []
    same_answer, same_items, sizes = Counter[bool](), Counter[bool](), Counter[int]()
    for sentence, judgments in study.judged():
        items = voted_items(sentence, judgments)
        labels = [_labels(study.task, each, items) for each in judgments]
        pairs: dict[Edge, dict[str, str]] = {}
        for judgment, own in zip(judgments, labels, strict=True):
            for pair, label in own.items():
                pairs.setdefault(pair, {})[judgment.annotator] = label
        units += pairs.values()
        if study.task == "scale":
            answered = compress(judgments, labels)
            points.append({each.annotator: each.answer for each in answered})
        sizes[len(judgments)] += 1
        for (one, said), (other, replied) in combinations(zip(judgments, labels, strict=True), 2):
            valid = [each.answer != INVALID for each in (one, other)]
            same_answer[valid[0] == valid[1] and said == replied] += 1
            if all(valid):
                same_items[[i.span for i in one.items] == [i.span for i in other.items]] += 1
    tables = _tables(units)
    pooled = Counter[tuple[str, str]]()
    for table in tables.values():
        pooled.update(table)
    annotators = len({each.annotator for each in study.judgments})
    return {
        "task": study.task,
        "sentences": sizes.total(),
        "compared": sizes.total() - sizes[1],
        "judgments": len(study.judgments),
        "annotators": annotators,
        "suggested": sum(each.suggestion is not None for each in study.judgments),
        "pairs": sum(len(unit) > 1 for unit in units),
        **_scores(pooled),
        **({"kappa": _fleiss(units)} if annotators > 2 else {}),
        "kappa_kind": "fleiss" if annotators > 2 else "cohen",
        "sentence_agreement": _share(same_answer),
        "item_agreement": _share(same_items),
        "alpha": _alpha(units),
        "alpha_ordinal": _alpha(points, ordinal=True),
        "between": [
            {"annotators": list(names), "pairs": table.total(), **_scores(table)}
            for names, table in sorted(tables.items())
            if table.total() >= _SHARED
        ],
    }


def _labels(task: Task, judgment: Judgment, items: Sequence[Item]) -> dict[Edge, str]:
    """Among the four labels, `invalid` is a label like the others."""
    if task == "labels" and judgment.answer == INVALID:
        return {(1, 2): INVALID}
    return pair_labels(task, judgment, items)


def _share(counts: Counter[bool]) -> float | None:
    return counts[True] / counts.total() if counts else None


def _tables(units: Iterable[_Unit]) -> dict[tuple[str, str], Counter[tuple[str, str]]]:
    """For each two annotators, how often one gave this label where the other gave that."""
    tables: dict[tuple[str, str], Counter[tuple[str, str]]] = {}
    for unit in units:
        for one, other in combinations(unit, 2):
            tables.setdefault((one, other), Counter())[unit[one], unit[other]] += 1
    return tables


def _scores(table: Counter[tuple[str, str]]) -> dict[str, float | None]:
    from sklearn.metrics import cohen_kappa_score

    kappa = None
    if len({label for cell in table for label in cell}) > 1:
        first, second = zip(*table, strict=True)
        kappa = float(cohen_kappa_score(first, second, sample_weight=list(table.values())))
    same = sum(count for (one, other), count in table.items() if one == other)
    return {"kappa": kappa, "sigma": same / table.total() if table else None}


def _fleiss(units: Sequence[_Unit]) -> float | None:
    """Each unit counts once, however many judged it: Fleiss's κ where all have equally many."""
    tallies = [Counter(unit.values()) for unit in units if len(unit) > 1]
    labels = {label for tally in tallies for label in tally}
    if len(labels) < 2:
        return None
    observed = fmean(sum(comb(n, 2) for n in t.values()) / comb(t.total(), 2) for t in tallies)
    chance = fsum(fmean(t[label] / t.total() for t in tallies) ** 2 for label in labels)
    return (observed - chance) / (1 - chance)


def _alpha(units: Sequence[_Unit], *, ordinal: bool = False) -> float | None:
    from nltk.metrics import AnnotationTask, binary_distance, interval_distance

    units = [unit for unit in units if len(unit) > 1]
    counts = Counter(label for unit in units for label in unit.values())
    if len(counts) < 2:
        return None
    # Krippendorff's ordinal distance is the interval distance between middle ranks.
    ranks = {
        label: sum(n for other, n in counts.items() if other < label) + count / 2
        for label, count in counts.items()
    }
    data = [
        (annotator, number, ranks[label])
        for number, unit in enumerate(units)
        for annotator, label in unit.items()
    ]
    return float(AnnotationTask(data, interval_distance if ordinal else binary_distance).alpha())
