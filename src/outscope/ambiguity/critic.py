"""The critic: a second set of adapters on the encoder, which reads a doubt in its sentence.

The default model sees a sentence once, and not the question that is made of it. The critic is shown
the phrases at issue. `scripts/train_critic.py` trains it.
"""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from outscope.ambiguity.rules import RULES
from outscope.core.items import Span
from outscope.models.card import read_card, read_tensors
from outscope.models.neural.encoder import Encoder, like_lengths, thread_count
from outscope.models.neural.words import SHAPES, Encoded, WordPieces

__all__ = ["FOLDER", "ROLES", "Critic", "Point", "Verdict", "pooling", "shipped_critic", "shown"]

FOLDER = Path(__file__).with_name("weights")
ROLES = 4
"""A piece is in no phrase, in the first, in the second, or in a later one. Each has its shapes."""

_WINDOW = 48  # the most pieces of a sentence that are shown
_ECHOED = 5  # pieces of a modifier, and of a far conjunct, that are shown again side by side


class Point(NamedTuple):
    """What a question is about."""

    text: str
    rule: str
    parts: tuple[Span, ...]
    """Two phrases; or a modifier, the conjunct beside it, and the other conjuncts."""


class Verdict(NamedTuple):
    """Each is in log odds."""

    raised: float
    """That a reviewer would raise it."""
    sensible: float
    """That both readings make sense."""
    malformed: float
    """That the question misreads the sentence."""
    yes: float
    """That a reader answers yes, or takes the first alternative."""


def shown(point: Point, pieces: WordPieces) -> Encoded:
    """The pieces nearest to its phrases, with their roles. The start mark's shape is the rule."""
    whole = pieces.encode(point.text)
    places = [range(whole.firsts[a], whole.firsts[b]) for a, b in whole.word_ranges(point.parts)]
    shapes = np.array(whole.shapes)
    for role, place in reversed(list(enumerate(places, 1))):
        shapes[place] = shapes[place] % SHAPES + SHAPES * min(role, ROLES - 1)
    shapes[0] = SHAPES * ROLES + list(RULES).index(point.rule)
    edges = [edge for place in places for edge in (place.start, place.stop - 1)]
    distances = np.abs(np.arange(len(shapes))[:, None] - edges).min(axis=1)
    distances[:3] = distances[-2:] = 0  # how a sentence opens and ends tells its kind
    kept = sorted(np.argsort(distances, kind="stable")[:_WINDOW].tolist())
    if len(places) > 2:
        own, near, *far = places
        left, right = (own, far[-1]) if own.start < near.start else (far[0], own)
        kept += [*left[-_ECHOED:], *right[:_ECHOED], kept[-1]]
    return Encoded([whole.ids[n] for n in kept], shapes[kept].tolist(), [], [])


def pooling(shapes: Sequence[int]) -> NDArray[np.float32]:
    """The weights that take the start mark's state, and the mean state of each phrase."""
    chosen = np.array(shapes) // SHAPES == np.array([ROLES, *range(1, ROLES)])[:, None]
    chosen[0, 0] = True
    return np.asarray(chosen / chosen.sum(axis=1, keepdims=True).clip(min=1), dtype=np.float32)


class Critic:
    def __init__(self, folder: Path) -> None:
        card = read_card(folder)
        tensors = {name: e.astype(np.float32) for name, e in read_tensors(folder, card).items()}
        self._encoder = Encoder(card, tensors, "cpu")
        self._weight, self._bias = tensors["head.weight"], tensors["head.bias"]

    def __call__(self, points: Sequence[Point]) -> list[Verdict]:
        encoded = dict(enumerate(shown(each, self._encoder.pieces) for each in points))
        found = {}

        def judge(batch: list[int]) -> None:
            for n, states in zip(batch, self._encoder([encoded[n] for n in batch]), strict=True):
                pooled = (pooling(encoded[n].shapes) @ states).ravel()
                found[n] = Verdict(*(pooled @ self._weight + self._bias).tolist())

        with ThreadPoolExecutor(thread_count()) as pool:
            list(pool.map(judge, like_lengths(encoded)))
        return [found[n] for n in range(len(points))]


@cache
def shipped_critic() -> Critic:
    return Critic(FOLDER)
