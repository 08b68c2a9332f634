"""Scores for predicted scopings. docs/evaluation.md defines each.

`tally` counts for one sentence, counts add up, and `scores` turns any sum into fractions.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from math import comb
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from outscope.core.items import Item
from outscope.core.pairs import Pairs
from outscope.core.quantifiers import CELLS, cell, is_contested, operator_pair
from outscope.core.scoping import Edge, Scoping
from outscope.core.sentence import Sentence

__all__ = [
    "BINS",
    "Comparison",
    "Counts",
    "Failure",
    "compare",
    "match_items",
    "score_arrays",
    "scores",
    "tally",
]

BINS = 10
"""Equal bins of confidence, for the calibration error."""

Counts = defaultdict[str, float]

_SIDES = ("first", "second", "universal", "existential")


def match_items(predicted: Sequence[Item], gold: Sequence[Item]) -> dict[int, int]:
    """Predicted ids to gold ids, one to one, greatest overlap first. Any overlap counts."""
    overlaps = sorted(
        (max(p.start, g.start) - min(p.end, g.end), p.id, g.id) for p in predicted for g in gold
    )
    matched: dict[int, int] = {}
    for overlap, predicted_id, gold_id in overlaps:
        if overlap < 0 and predicted_id not in matched and gold_id not in matched.values():
            matched[predicted_id] = gold_id
    return matched


class Failure(NamedTuple):
    """Why a file of answers gives a sentence no scoping."""

    kind: Literal["missing", "cyclic", "unreadable"]
    reason: str


class Comparison(NamedTuple):
    """A prediction in the gold sentence's ids. An unmatched item has its own id, negated."""

    gold: Sentence
    predicted: Sentence
    pairs: Pairs | None
    to_predicted: dict[int, int]
    closure: set[Edge]
    reduction: set[Edge]
    failure: Failure | None = None

    @property
    def truth(self) -> Scoping:
        return self.gold.scoping or Scoping(len(self.gold.items))

    def over(self, a: int, b: int) -> float:
        """The predicted probability that gold item a outscopes b: zero if either was missed."""
        if self.pairs is None or a not in self.to_predicted or b not in self.to_predicted:
            return float((a, b) in self.closure)
        return self.pairs.over(self.to_predicted[a], self.to_predicted[b])

    def chooses(self, wide: int, narrow: int) -> bool:
        """Whether, forced to order the two, the prediction puts `wide` above."""
        return self.over(wide, narrow) > self.over(narrow, wide)


def compare(gold: Sentence, predicted: Sentence, pairs: Pairs | None = None) -> Comparison:
    """Align a prediction with its gold sentence. With no `pairs`, its scoping counts as certain."""
    to_gold = match_items(predicted.items, gold.items)
    scoping = predicted.scoping or Scoping(len(predicted.items))
    closure, reduction = (
        {(to_gold.get(a, -a), to_gold.get(b, -b)) for a, b in edges}
        for edges in (scoping.closure, scoping.reduction)
    )
    if gold.operators_only:  # the gold says nothing of the other items
        closure = reduction = {edge for edge in closure if min(edge) > 0}
    return Comparison(
        gold, predicted, pairs, {g: p for p, g in to_gold.items()}, closure, reduction
    )


def tally(comparison: Comparison) -> Counts:
    """The counts behind every score, for one sentence."""
    gold, predicted, truth = comparison.gold, comparison.predicted, comparison.truth
    counts: Counts = defaultdict(float)
    answered = predicted.scoping is not None
    _hit(counts, "coverage", answered)
    _hit(counts, "acc", answered and comparison.closure == truth.closure)
    _hit(counts, "acc_ez", answered and comparison.closure >= truth.closure)
    _overlap(counts, "closure", comparison.closure, truth.closure)
    _overlap(counts, "reduction", comparison.reduction, truth.reduction)
    wrong = {frozenset(edge) for edge in comparison.closure ^ truth.closure if min(edge) > 0}
    counts["sigma.all"] = comb(truth.size, 2)
    counts["sigma.right"] = comb(truth.size, 2) - len(wrong)
    for wide, narrow in truth.closure:
        if is_contested(gold.items[wide - 1], gold.items[narrow - 1]):
            _hit(counts, "contested", (wide, narrow) in comparison.closure)
    if not gold.operators_only:
        _overlap(counts, "items", [i.span for i in predicted.items], [i.span for i in gold.items])
        _tally_marks(counts, comparison)
    _tally_forced_choice(counts, comparison)
    if comparison.pairs is not None:
        _tally_calibration(counts, comparison)
    return counts


def _hit(counts: Counts, name: str, right: bool) -> None:
    counts[f"{name}.all"] += 1
    counts[f"{name}.right"] += right


def _overlap(
    counts: Counts, name: str, found: Collection[object], gold: Collection[object]
) -> None:
    counts[f"{name}.found"] += len(found)
    counts[f"{name}.gold"] += len(gold)
    counts[f"{name}.right"] += len(set(found) & set(gold))


def _tally_marks(counts: Counts, comparison: Comparison) -> None:
    gold, predicted, ids = comparison.gold, comparison.predicted, comparison.to_predicted
    for mark in ("UNIV", "DIST", "COLL"):
        found = [item.id for item in predicted.items if mark in item.marks]
        wanted = [ids.get(item.id, -item.id) for item in gold.items if mark in item.marks]
        _overlap(counts, f"marks.{mark}", found, wanted)
    _overlap(counts, "marks.REF", predicted.refs, [(ids.get(a), ids.get(b)) for a, b in gold.refs])


def _tally_forced_choice(counts: Counts, comparison: Comparison) -> None:
    pair = operator_pair(comparison.gold)
    if pair is None or comparison.truth.relation(pair[0].id, pair[1].id) == "none":
        return
    edge = (pair[0].id, pair[1].id)
    surface = edge in comparison.truth.closure
    wide, narrow = edge if surface else edge[::-1]
    right = comparison.chooses(wide, narrow)
    _hit(counts, "forced_choice", right)
    _hit(counts, f"forced_choice_by.{'surface' if surface else 'inverse'}", right)
    if own := cell(comparison.gold):
        _hit(counts, f"forced_choice_by.{own}", right)
        sides = set(own.split("-"))
        chosen = sides if right else set(_SIDES) - sides if comparison.chooses(narrow, wide) else ()
        for side in _SIDES:
            _overlap(counts, f"wide_side.{side}", {side}.intersection(chosen), {side} & sides)


def _tally_calibration(counts: Counts, comparison: Comparison) -> None:
    for a, b in combinations(sorted(comparison.to_predicted), 2):
        wide, narrow = comparison.over(a, b), comparison.over(b, a)
        confidence, label = max((wide, "wide"), (narrow, "narrow"), (1 - wide - narrow, "none"))
        name = f"bin{min(int(confidence * BINS), BINS - 1)}"
        _hit(counts, name, label == comparison.truth.relation(a, b))
        counts[f"{name}.confidence"] += confidence


def scores(counts: Mapping[str, float]) -> dict[str, float | None]:
    """Every score, under a dotted name such as `closure.f`. None where nothing was counted."""
    return {
        name: None if np.isnan(own) else float(own) for name, own in score_arrays(counts).items()
    }


def score_arrays(counts: Mapping[str, Any]) -> dict[str, NDArray[np.float64]]:
    """The same where each count is an array, one entry a resample. NaN stands for None."""

    def count(name: str) -> Any:
        return counts.get(name, 0)

    def ratio(part: Any, whole: Any, counted: Any) -> NDArray[np.float64]:
        return np.where(counted > 0, part / np.where(whole > 0, whole, np.inf), np.nan)

    def share(name: str) -> dict[str, NDArray[np.float64]]:
        return {name: ratio(count(f"{name}.right"), count(f"{name}.all"), count(f"{name}.all"))}

    def f_score(name: str) -> dict[str, NDArray[np.float64]]:
        right, found, gold = (count(f"{name}.{part}") for part in ("right", "found", "gold"))
        totals = {"precision": found, "recall": gold, "f": (found + gold) / 2}
        return {f"{name}.{part}": ratio(right, own, found + gold) for part, own in totals.items()}

    result = share("sigma") | f_score("closure") | f_score("reduction")
    result |= share("acc") | share("acc_ez") | f_score("items")
    for name in ("contested", "forced_choice", "coverage", "contrast_pairs"):
        result |= share(name)
    for name in ("surface", "inverse", *CELLS):
        result |= share(f"forced_choice_by.{name}")
    for side in _SIDES:
        result |= f_score(f"wide_side.{side}")
    for mark in ("UNIV", "DIST", "COLL", "REF"):
        result |= f_score(f"marks.{mark}")
    bins = [f"bin{index}" for index in range(BINS)]
    gap = sum(abs(count(f"{name}.confidence") - count(f"{name}.right")) for name in bins)
    total = sum(count(f"{name}.all") for name in bins)
    return result | {"calibration_error": ratio(gap, total, total)}
