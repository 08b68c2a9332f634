"""The `accurate` model: the default one, corrected by parse features."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from outscope.core.pairs import Pairs
from outscope.core.sentence import Sentence
from outscope.models import load_model
from outscope.models.base import Abstention, Model

__all__ = ["WEIGHTS", "AccurateModel", "combine"]

WEIGHTS = {"default": 1.02, "logistic": 0.16}
"""The exponent of each member. benchmarks/ensemble.py fits them on the validation split."""

_FLOOR = 1e-6


def combine(answers: Sequence[Pairs | Abstention], weights: Sequence[float]) -> Pairs | Abstention:
    """The weighted product of the members' answers, in the order of `WEIGHTS`."""
    neural = answers[0]
    if isinstance(neural, Abstention):
        return neural
    odds = np.ones_like(neural.matrix)  # of each order, against no interaction
    for answer, weight in zip(answers, weights, strict=True):
        if isinstance(answer, Pairs):
            none = 1 - answer.matrix - answer.matrix.T
            odds *= (answer.matrix.clip(_FLOOR) / none.clip(_FLOOR)) ** weight
    return Pairs(odds / (1 + odds + odds.T), openness=neural.openness)


class AccurateModel(Model):
    """Needs the parser, and so is several times slower than the default model."""

    name = "accurate"

    def __init__(self, *, device: str = "cpu") -> None:
        self.members = [load_model(name, device=device) for name in WEIGHTS]
        self.training_hashes = "".join(member.training_hashes for member in self.members)

    def score(self, sentences: Sequence[Sentence]) -> list[Pairs | Abstention]:
        answers = zip(*(member.score(sentences) for member in self.members), strict=True)
        return [combine(own, list(WEIGHTS.values())) for own in answers]
