"""Temperatures, which make a model's probabilities as sure as it is right."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

__all__ = ["fit_temperatures", "tempered"]

Floats = NDArray[np.float64]

_CANDIDATES = np.round(np.arange(0.6, 4, 0.025), 3).tolist()


def tempered(wide: Floats, narrow: Floats, temperature: float, order: float | None) -> Floats:
    """The probability of `wide`, from logits against zero for no interaction.

    `temperature` is for whether two items interact, and `order`, if given, for which is wide.
    """
    odds = np.logaddexp(wide / temperature, narrow / temperature)
    lead = (wide - narrow) / (order or temperature)
    probability: Floats = np.exp(-np.logaddexp(0, -odds) - np.logaddexp(0, -lead))
    return probability


def fit_temperatures(
    predicted: Sequence[Sequence[float]], wanted: Sequence[Sequence[float]]
) -> dict[str, float]:
    """Those that make the labels likeliest, from each pair's wide, narrow and none."""
    logs, targets = np.log(np.maximum(predicted, 1e-12)), np.array(wanted)
    wide, narrow = logs[:, 0] - logs[:, 2], logs[:, 1] - logs[:, 2]

    def loss(temperature: float, order: float) -> float:
        first = tempered(wide, narrow, temperature, order)
        second = tempered(narrow, wide, temperature, order)
        shares = np.stack([first, second, 1 - first - second], -1)
        return float(-(targets * np.log(shares.clip(min=1e-12))).sum())

    # The loss is a sum of one term for each, so that they can be chosen in turn.
    return {
        "temperature": min(_CANDIDATES, key=lambda each: loss(each, 1)),
        "order_temperature": min(_CANDIDATES, key=lambda each: loss(1, each)),
    }
