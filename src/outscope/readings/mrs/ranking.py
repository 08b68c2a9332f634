"""Pair probabilities for the operators of an MRS: from rules, or from a sentence's analysis."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from outscope.core.errors import InputError
from outscope.core.pairs import Pairs
from outscope.readings.mrs import lexicon
from outscope.readings.mrs.translation import Operator

if TYPE_CHECKING:
    from outscope.analysis import Analysis

__all__ = ["align", "preferences"]

# Log odds of taking wide scope, in the order of the classic preference rules. They are not fitted.
_STRENGTH = {
    "name": 6.0,
    "pronoun": 6.0,
    "the": 6.0,
    "wh": 1.5,
    "each": 2.5,
    "every": 0.8,
    "no": 0.5,
    "negation": 0.5,
    "modal": 0.5,
    "adverb": 0.5,
    "bare": -1.5,
    "any": -3.0,
}
_MODIFIER = -5.0
_LEFT = 1.4
_NO_ORDER = 0.05


def _strength(operator: Operator) -> float:
    if operator.modifier and operator.determiner != "name":
        return _MODIFIER
    keys = lexicon.lemma(operator.ep.predicate), operator.determiner, operator.kind
    return next((_STRENGTH[key] for key in keys if key in _STRENGTH), 0.0)


def align(operators: Sequence[Operator], analysis: Analysis) -> dict[int, int]:
    """For each operator's number, the item of the sentence that its characters overlap.

    An item that holds several, such as *each of the garden dogs*, goes to the quantifier that
    starts first, and then to the one whose noun ends last.
    """
    if any(operator.head.cfrom >= len(analysis.text) for operator in operators):
        raise InputError("the MRS's character spans run past the end of the sentence given for it")
    found: dict[int, int] = {}
    for item in analysis.items:
        inside = [
            (max(operator.ep.cfrom, item.start), -operator.head.cto, number)
            for number, operator in enumerate(operators, 1)
            if operator.kind == item.kind
            and number not in found
            and operator.head.cfrom < item.end
            and item.start < operator.head.cto
        ]
        if inside:
            found[min(inside)[2]] = item.id
    return found


def preferences(
    operators: Sequence[Operator], analysis: Analysis | None, items: dict[int, int]
) -> Pairs:
    """The model's view of the pairs that `items` aligns, and the rules' view of the rest."""
    strengths = [_strength(operator) for operator in operators]

    def weights(a: int, b: int) -> tuple[float, float, float]:
        if analysis is not None and a in items and b in items:
            pairs, i, j = analysis.pairs, items[a], items[b]
            return pairs.over(i, j), pairs.over(j, i), pairs.none(i, j)
        wide = 1 / (1 + math.exp(strengths[b - 1] - strengths[a - 1] - _LEFT))
        return wide, 1 - wide, _NO_ORDER

    return Pairs.build(len(operators), weights)
