"""Choices as labels on words: which words anchor each kind, and the shares of its options."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from outscope.core.choices import OPTIONS, Choice
from outscope.core.grades import PAIR, grades, raised_share
from outscope.core.items import Span
from outscope.core.sentence import Sentence
from outscope.models.neural.calibration import logistic
from outscope.models.neural.words import Encoded

__all__ = ["KIND_COLUMNS", "OPTION_COUNT", "ChoiceLogits", "choice_labels", "with_choices"]

_ENDS = dict(zip(OPTIONS, accumulate(map(len, OPTIONS.values())), strict=True))
KIND_COLUMNS = {kind: slice(end - len(OPTIONS[kind]), end) for kind, end in _ENDS.items()}
"""Where each kind's options stand in the row of a word."""
OPTION_COUNT = max(_ENDS.values())

_KINDS = list(OPTIONS)
_FAINT = -4.0  # the least logit of an anchor that is kept: one chance in 55
_CLEAR, _DIVIDED = 0.05, 0.25  # the second option's share of the votes; in between is partly each
_GRADED_WEIGHT = 5  # against a target from votes, which say much less of what a reviewer raises


class ChoiceLogits(NamedTuple):
    """A row for the start mark and for each word, in NumPy or PyTorch."""

    anchors: Any
    """Whether it anchors each kind of choice."""
    options: Any
    divided: Any | None
    """Whether a reviewer would raise each kind. Not every model says."""


def choice_labels(sentence: Sentence, encoded: Encoded) -> dict[str, NDArray[np.float32]]:
    """The targets of `ChoiceLogits`, and where they count. A model's own choices are soft ones."""
    rows = 1 + len(encoded.words)
    anchors, divided, graded = np.zeros((3, rows, len(OPTIONS)), dtype=np.float32)
    options = np.zeros((rows, OPTION_COUNT), dtype=np.float32)
    for choice in (*(sentence.choices or ()), *sentence.faint_choices):
        ((first, end),) = encoded.word_ranges([choice.span])
        if first < end:
            row, column = 1 + first, _KINDS.index(choice.kind)
            anchors[row, column] = weight = choice.presence or 1
            options[row, KIND_COLUMNS[choice.kind]] = weight * _shares(choice)
            if (openness := _openness(choice)) is not None:
                divided[row, column], graded[row, column] = openness, weight
    for (kind, start, stop), grade in grades(sentence).items():
        ((first, end),) = encoded.word_ranges([(start, stop)])
        if kind != PAIR and first < end:
            place = 1 + first, _KINDS.index(kind)
            divided[place], graded[place] = raised_share(grade), _GRADED_WEIGHT
    judged = np.full(rows, sentence.choices is not None, dtype=np.float32)
    targets = {"anchors": anchors, "options": options, "divided": divided}
    return targets | {"judged": judged, "graded": graded}


def _shares(choice: Choice) -> NDArray[np.float64]:
    return np.array(list(choice.probabilities.values()))


def _openness(choice: Choice) -> float | None:
    if choice.presence is not None:  # a model's shares are its own doubt, and no votes
        return choice.openness
    return float(np.interp(np.sort(_shares(choice))[-2], (_CLEAR, _DIVIDED), (0, 1)))


def with_choices(sentence: Sentence, logits: ChoiceLogits, words: Sequence[Span]) -> Sentence:
    """With the choices that are likelier there than not, and the faint ones."""
    likely: list[Choice] = []
    faint: list[Choice] = []
    for word, column in np.argwhere(logits.anchors[1:] > _FAINT).tolist():
        kind, place = _KINDS[column], (1 + word, column)
        own = logits.options[1 + word, KIND_COLUMNS[kind]].astype(np.float64)
        odds = np.exp(own - own.max())
        votes = tuple((odds / odds.sum()).round(4).tolist())
        presence = float(logistic(logits.anchors[place]))
        openness = None if logits.divided is None else float(logistic(logits.divided[place]))
        choice = Choice(kind, *words[word], votes, presence, openness)
        (likely if logits.anchors[place] > 0 else faint).append(choice)
    return replace(sentence, choices=tuple(likely), faint_choices=tuple(faint))
