"""Choices as labels on words: which words anchor each kind, and the shares of its options."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from outscope.core.choices import OPTIONS, Choice
from outscope.core.items import Span
from outscope.models.neural.words import Encoded

__all__ = ["KIND_COLUMNS", "OPTION_COUNT", "best_choices", "choice_labels"]

_ENDS = dict(zip(OPTIONS, accumulate(map(len, OPTIONS.values())), strict=True))
KIND_COLUMNS = {kind: slice(end - len(OPTIONS[kind]), end) for kind, end in _ENDS.items()}
"""Where each kind's options stand in the row of a word."""
OPTION_COUNT = max(_ENDS.values())

_KINDS = list(OPTIONS)


def choice_labels(
    choices: Sequence[Choice] | None, encoded: Encoded
) -> dict[str, NDArray[np.float32]]:
    """A row for the start mark and for each word. None judges no word."""
    rows = 1 + len(encoded.words)
    anchors = np.zeros((rows, len(OPTIONS)), dtype=np.float32)
    options = np.zeros((rows, OPTION_COUNT), dtype=np.float32)
    for choice in choices or ():
        ((first, end),) = encoded.word_ranges([choice.span])
        if first < end:
            anchors[1 + first, _KINDS.index(choice.kind)] = 1
            options[1 + first, KIND_COLUMNS[choice.kind]] = list(choice.probabilities.values())
    judged = np.full(rows, choices is not None, dtype=np.float32)
    return {"anchors": anchors, "options": options, "judged": judged}


def best_choices(
    anchors: NDArray[np.float32], options: NDArray[np.float32], words: Sequence[Span]
) -> tuple[Choice, ...]:
    """The choices that are likelier there than not, from the logits of each word."""
    found = []
    for word, column in np.argwhere(anchors > 0).tolist():
        logits = options[word, KIND_COLUMNS[_KINDS[column]]].astype(np.float64)
        odds = np.exp(logits - logits.max())
        votes = tuple((odds / odds.sum()).round(4).tolist())
        found.append(Choice(_KINDS[column], *words[word], votes))
    return tuple(found)
