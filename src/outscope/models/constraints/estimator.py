"""Constraints from a small estimator over word vectors, trained on model-labelled triples."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from outscope.core.errors import ModelError
from outscope.core.sentence import Sentence
from outscope.models.card import corpus_hash, read_card, read_tensors, write_model
from outscope.models.constraints.model import ConstraintModel, labelled_questions
from outscope.models.constraints.table import TRIPLES, read_table
from outscope.models.constraints.triples import Question
from outscope.models.embedding import embed
from outscope.models.seen import sentence_hashes
from outscope.syntax.parser import load_parser

__all__ = ["EstimatorModel", "load"]

_MAX_ITEMS = 3  # in longer sentences, other things than the two nouns tend to decide the scope
_CHUNK = 1024


def _word_vectors(nouns: Sequence[str]) -> NDArray[np.float32]:
    vocab = load_parser().vocab
    vectors = np.array([vocab.get_vector(noun.split()[-1]) for noun in nouns])
    unit: NDArray[np.float32] = vectors / np.linalg.norm(vectors, axis=1)[:, None].clip(1e-6)
    return unit


def _rows(questions: Sequence[Question], device: str) -> NDArray[np.float32]:
    """The two nouns in two vector spaces, their likeness in each, and the relation by side."""
    texts = [text for q in questions for text in (q.held, q.counted, q.triple.relation)]
    embedded, vectors = embed(texts, device), _word_vectors(texts)
    side = np.array([[2 * question.side - 3] for question in questions], dtype=np.float32)
    parts = [embedded[2::3], embedded[2::3] * side, side, np.ones_like(side)]
    for space in (embedded, vectors):
        held, counted = space[0::3], space[1::3]
        parts += [held, counted, (held * counted).sum(axis=1, keepdims=True)]
    return np.hstack(parts)


class EstimatorModel(ConstraintModel):
    """Logistic regression with two rows of weights, learnt together and partly shared.

    One answers for a bare triple: can there be many? The other answers for a triple from a
    sentence, and is learnt from a corpus: is one shared by the many here?
    """

    name = "qc-estimator"
    trainable = True

    def __init__(
        self,
        weights: NDArray[Any] | None = None,
        training: Mapping[str, Any] | None = None,
        *,
        hashes: str = "",
        device: str = "cpu",
    ) -> None:
        self._weights, self.training, self.device = weights, training, device
        self.training_hashes = hashes

    @property
    def weights(self) -> NDArray[Any]:
        if self._weights is None:
            raise ModelError(f"the model {self.name!r} is not trained yet")
        return self._weights

    def many(self, questions: Sequence[Question]) -> list[float]:
        answers: list[float] = []
        for start in range(0, len(questions), _CHUNK):
            own = questions[start : start + _CHUNK]
            rows = _rows(own, self.device)
            if self.weights.shape != (2, rows.shape[1]):
                raise ModelError(f"{self.name} was trained with another parser's word vectors")
            weights = self.weights[[int(bool(question.context)) for question in own]]
            answers += expit((rows * weights).sum(axis=1)).tolist()
        return answers

    def fit(
        self,
        sentences: Sequence[Sentence],
        *,
        seed: int = 0,
        table: Mapping[Question, bool] | None = None,
    ) -> EstimatorModel:
        """Learn from `table`, by default the project's own, and from the short sentences."""
        from sklearn.linear_model import LogisticRegression

        triples = list((read_table(TRIPLES) if table is None else table).items())
        pairs = labelled_questions([each for each in sentences if len(each.items) <= _MAX_ITEMS])
        questions, answers = zip(*triples, *pairs, strict=True)
        rows = _rows(questions, self.device)
        in_sentence = np.array([[bool(question.context)] for question in questions])
        stacked = np.hstack([rows, rows * ~in_sentence, rows * in_sentence])
        fitted = LogisticRegression(C=0.7, fit_intercept=False, max_iter=500).fit(stacked, answers)
        shared, *own = fitted.coef_.reshape(3, -1)
        training = {"corpus": corpus_hash(sentences), "pairs": len(pairs), "cells": len(triples)}
        weights, hashes = np.asarray(shared + own, np.float32), sentence_hashes(sentences)
        return EstimatorModel(weights, training, hashes=hashes, device=self.device)

    def save(self, folder: Path) -> None:
        card = {"training": self.training, "training_hashes": self.training_hashes}
        write_model(folder, self.name, card, {"weights": self.weights})


def load(folder: Path, *, device: str = "cpu") -> EstimatorModel:
    card = read_card(folder)
    weights = read_tensors(folder, card).get("weights")
    hashes = card.get("training_hashes", "")
    return EstimatorModel(weights, card.get("training"), hashes=hashes, device=device)
