"""Temperatures and an offset, which make a model's probabilities as sure as it is right."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from outscope.core.pairs import Pairs

__all__ = ["CARD_KEYS", "fit_temperatures", "logistic", "tempered"]

Floats = NDArray[np.float64]

CARD_KEYS = ("temperature", "order_temperature", "short_order_temperature", "offset")

_CANDIDATES = np.round(np.arange(0.6, 4, 0.025), 3).tolist()
_OFFSETS = sorted((step / 20 for step in range(-20, 21)), key=abs)
_ROUNDS = 4
_SHORT = 3  # items; such sentences have graded labels, and so make a model less oversure


def logistic(logits: NDArray[Any]) -> NDArray[Any]:
    """Probabilities, in a form that no logit overflows."""
    probabilities: NDArray[Any] = (1 + np.tanh(logits / 2)) / 2
    return probabilities


def tempered(over: Floats, card: Mapping[str, Any]) -> Floats:
    """`[a, b]`: the probability that a outscopes b, from logits against zero for no interaction.

    The card's `temperature` is for whether two items interact, and the others for which is wide.
    In longer sentences, where labels most often leave an order out, `offset` favours interaction.
    """
    order = card.get(_order_key(len(over)), card["temperature"])
    offset = card.get("offset", 0) * (len(over) > _SHORT)
    return _first_wide(over, over.T, card["temperature"], order, offset)


def _order_key(size: int) -> str:
    return "short_order_temperature" if size <= _SHORT else "order_temperature"


def _first_wide(
    wide: Floats, narrow: Floats, temperature: float, order: float, offset: Floats | float
) -> Floats:
    odds = np.logaddexp(wide / temperature, narrow / temperature) + offset
    probability: Floats = np.exp(-np.logaddexp(0, -odds) - np.logaddexp(0, (narrow - wide) / order))
    return probability


def fit_temperatures(answers: Sequence[tuple[Pairs, Pairs]]) -> dict[str, float]:
    """Those that make the labels likeliest, from each sentence's untempered and wanted pairs."""
    rows = [(*a[2:], *b[2:]) for own, wanted in answers for a, b in zip(own, wanted, strict=True)]
    if not rows:
        return {}
    keys = np.array([_order_key(own.size) for own, _ in answers for _ in own])
    is_long = keys == _order_key(_SHORT + 1)
    predicted, targets = np.hsplit(np.array(rows), 2)
    logs = np.log(predicted.clip(min=1e-12))
    wide, narrow = logs[:, 0] - logs[:, 2], logs[:, 1] - logs[:, 2]

    def losses(temperature: float = 1, offset: float = 0, order: float = 1) -> Floats:
        first = _first_wide(wide, narrow, temperature, order, offset * is_long)
        second = _first_wide(narrow, wide, temperature, order, offset * is_long)
        shares = np.stack([first, second, 1 - first - second], -1)
        each: Floats = -(targets * np.log(shares.clip(min=1e-12))).sum(-1)
        return each

    def best_order(key: str) -> float:
        return float(min(_CANDIDATES, key=lambda each: losses(order=each)[keys == key].sum()))

    # The loss is a sum of a term for interaction and one for each order, to be chosen in turn.
    fitted = {"temperature": 1.0, "offset": 0.0}
    for _ in range(_ROUNDS):
        fitted["temperature"] = min(_CANDIDATES, key=lambda at: losses(at, fitted["offset"]).sum())
        fitted["offset"] = min(_OFFSETS, key=lambda at: losses(fitted["temperature"], at).sum())
    return fitted | {key: best_order(key) for key in sorted(set(keys.tolist()))}
