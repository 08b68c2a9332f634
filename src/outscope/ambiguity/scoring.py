"""How likely a reviewer is to raise a doubt: logistic models, fitted by `benchmarks/lint.py`."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from itertools import islice

from outscope.ambiguity.critic import shipped_critic
from outscope.ambiguity.doubts import Doubt
from outscope.ambiguity.features import features, register
from outscope.ambiguity.fitted import FITTED

__all__ = ["FLOOR", "Weights", "criticised", "each_criticised", "overall", "score"]

Weights = Mapping[str, Mapping[str, Mapping[str, float]]]
"""The weight of each feature, `alone` and `with critic`, for each `register`."""

FLOOR = 0.08
"""A doubt that scores less without the critic is not worth its time."""

_OTHERS = 0.5  # the doubts of one sentence overlap, so all but the best count by half


def score(doubt: Doubt, weights: Weights = FITTED["weights"]) -> float:
    own = weights["with critic" if doubt.verdict else "alone"][register(doubt.words)]
    total = sum(own.get(name, 0.0) * value for name, value in features(doubt).items())
    return 1 / (1 + math.exp(-total))


def criticised(doubts: Sequence[Doubt], floor: float = FLOOR) -> list[Doubt]:
    """The same, with the critic's verdict on each whose score reaches the floor without it."""
    result = list(doubts)
    if chosen := [n for n, each in enumerate(doubts) if not floor or score(each) >= floor]:
        verdicts = shipped_critic()([doubts[n].point for n in chosen])
        for n, verdict in zip(chosen, verdicts, strict=True):
            result[n] = doubts[n].with_verdict(verdict)
    return result


def each_criticised(found: Sequence[Sequence[Doubt]], floor: float) -> list[list[Doubt]]:
    """The doubts of several sentences, which the critic reads side by side."""
    judged = iter(criticised([each for own in found for each in own], floor))
    return [list(islice(judged, len(own))) for own in found]


def overall(scores: Sequence[float]) -> float:
    """That of a sentence, from those of its doubts."""
    *others, best = sorted(scores) or [0.0]
    return 1 - (1 - best) * math.pow(math.prod(1 - each for each in others), _OTHERS)
