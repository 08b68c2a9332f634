"""How likely a reviewer is to raise a doubt: a logistic model, fitted by `benchmarks/lint.py`."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from pathlib import Path

from outscope.ambiguity.doubts import Doubt

__all__ = ["ASKING", "FITTED", "THRESHOLD", "WEIGHTS", "features", "score"]

FITTED = Path(__file__).with_name("scoring.json")

_FITTED = json.loads(FITTED.read_text(encoding="utf-8"))

WEIGHTS: dict[str, float] = _FITTED["weights"]
THRESHOLD: float = _FITTED["threshold"]
"""The least score that is reported by default."""
ASKING: float = _FITTED["asking"]
"""The same for a question that interrupts a user, which has to be worth it more often."""


def features(doubt: Doubt) -> dict[str, float]:
    weaker, rule = min(doubt.shares.values()), doubt.wording.rule
    sort = "pair" if doubt.choice is None else "choice"
    length = math.log(len(doubt.words.all) / 20)
    found = {"bias": 1.0, sort: 1.0, rule: 1.0, f"{sort} evenness": 2 * math.log(4 * weaker)}
    found[f"{sort} length"] = length
    if doubt.words.is_request:
        found[f"{rule}: in a request"] = 1.0
    if doubt.wording.shape:
        found[f"{rule}: {doubt.wording.shape}"] = 1.0
    if doubt.choice is None:
        found["openness"] = 4 * (weaker if doubt.openness is None else doubt.openness)
    return found


def score(doubt: Doubt, weights: Mapping[str, float] = WEIGHTS) -> float:
    total = sum(weights.get(name, 0.0) * value for name, value in features(doubt).items())
    return 1 / (1 + math.exp(-total))
