"""The interface that every scope model has: sentences with items in, pair probabilities out."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from outscope.core.errors import ModelError
from outscope.core.pairs import Pairs
from outscope.core.sentence import Sentence

__all__ = ["Abstention", "Model", "partial_pairs", "two_way"]

_UNSCORED = (0.1, 0.1, 0.8)
_DOUBT = 0.01


@dataclass(frozen=True)
class Abstention:
    """A model's answer to a sentence that it cannot handle."""

    reason: str


class Model(ABC):
    """A scope model. One that learns also overrides `fit` and `save`."""

    name: str
    trainable = False
    training_hashes = ""
    """Its training sentences, as `seen.sentence_hashes` records them; empty if unknown."""

    @abstractmethod
    def score(self, sentences: Sequence[Sentence]) -> list[Pairs | Abstention]:
        """One answer a sentence, over its `items`. A model never reads `scoping` here."""

    def fit(self, sentences: Sequence[Sentence], *, seed: int = 0) -> Model:
        """A new model of this kind, trained from scratch on labelled sentences."""
        return self

    def save(self, folder: Path) -> None:
        """Write a folder that `outscope.load` reads."""
        raise ModelError(f"the model {self.name!r} learns nothing, so there is nothing to save")


def partial_pairs(size: int, scored: Mapping[tuple[int, int], Sequence[float]]) -> Pairs:
    """From wide, narrow and none for some pairs a < b. The others lean to no interaction."""
    return Pairs.build(size, lambda a, b: scored.get((a, b), _UNSCORED))


def two_way(x: int, y: int, over: float) -> tuple[tuple[int, int], Sequence[float]]:
    """An entry for `partial_pairs`: x and y interact, and x is wide with probability `over`."""
    wide = over if x < y else 1 - over
    return (min(x, y), max(x, y)), (wide + _DOUBT, 1 - wide + _DOUBT, _DOUBT)
