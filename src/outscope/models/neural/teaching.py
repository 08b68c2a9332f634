"""Distilling: a teacher labels text with its probabilities, for another model to learn from."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from outscope.core.choices import Votes
from outscope.core.decoder import decode
from outscope.core.errors import LimitError
from outscope.core.sentence import Sentence
from outscope.models.neural.model import NeuralModel

__all__ = ["taught"]


def taught(teacher: NeuralModel, sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """Each text within the limits, with all that the teacher finds, and every pair graded."""
    for found in teacher.predict([Sentence(sentence.text) for sentence in sentences]):
        if not isinstance(found, LimitError):
            sentence, pairs = found
            votes = tuple(Votes(*pair) for pair in pairs)
            yield replace(sentence, scoping=decode(pairs).scoping, votes=votes)
