"""How likely a reviewer is to raise a doubt: logistic models, fitted by `benchmarks/lint.py`."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from outscope.ambiguity.doubts import Doubt
from outscope.ambiguity.features import features, register
from outscope.ambiguity.fitted import FITTED

__all__ = ["Weights", "overall", "score"]

Weights = Mapping[str, Mapping[str, float]]
"""For each `register`, the weight of each feature."""

_OTHERS = 0.5  # the doubts of one sentence overlap, so all but the best count by half


def score(doubt: Doubt, weights: Weights = FITTED["weights"]) -> float:
    own = weights[register(doubt.words)]
    total = sum(own.get(name, 0.0) * value for name, value in features(doubt).items())
    return 1 / (1 + math.exp(-total))


def overall(scores: Sequence[float]) -> float:
    """That of a sentence, from those of its doubts."""
    *others, best = sorted(scores) or [0.0]
    return 1 - (1 - best) * math.pow(math.prod(1 - each for each in others), _OTHERS)
