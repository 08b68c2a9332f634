"""scikit-learn's classifiers, each reduced to a matrix of weights, so that none is pickled."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC

__all__ = ["LEARNERS", "best_scale", "learn"]

Floats = NDArray[np.float64]

LEARNERS: dict[str, Callable[[float, int], Any]] = {
    "crammer-singer": lambda c, seed: LinearSVC(
        multi_class="crammer_singer", C=c, tol=0.1, random_state=seed
    ),
    "svm": lambda c, seed: LinearSVC(C=c, random_state=seed),
    "logistic": lambda c, seed: LogisticRegression(C=c, max_iter=300),
    "bayes": lambda c, seed: MultinomialNB(),
    "perceptron": lambda c, seed: SGDClassifier(
        "perceptron",
        penalty=None,
        learning_rate="constant",
        eta0=1,
        average=True,
        max_iter=20,
        tol=None,
        random_state=seed,
    ),
}

_UNSEEN = -1e4  # the score of a label that training never showed


def learn(
    learner: str, rows: Any, labels: NDArray[np.int_], size: int, *, c: float, seed: int
) -> tuple[Floats, Floats]:
    """Weights and biases such that `rows @ weights + biases` scores each of `size` labels."""
    weights, biases = np.zeros((rows.shape[1], size)), np.full(size, _UNSEEN)
    seen = np.unique(labels)
    if len(seen) == 1 or not rows.shape[1]:
        biases[seen] = np.log(np.bincount(labels)[seen])
        return weights, biases
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # the last steps change no decision
        fitted = LEARNERS[learner](c, seed).fit(rows, labels)
    if isinstance(fitted, MultinomialNB):
        weights[:, seen], biases[seen] = fitted.feature_log_prob_.T, fitted.class_log_prior_
    elif len(seen) == 2:  # one row of weights, for the second label against the first
        weights[:, seen[1]], biases[seen] = fitted.coef_[0], (0, np.ravel(fitted.intercept_)[0])
    else:
        weights[:, seen], biases[seen] = fitted.coef_.T, fitted.intercept_
    return weights, biases


def best_scale(scores: Floats, labels: NDArray[np.int_]) -> float:
    """The factor on held-out scores whose softmax is the most faithful probability."""
    own = np.arange(len(labels)), labels
    learnt = scores[own] > _UNSEEN / 2

    def loss(log_scale: float) -> float:
        return -float(log_softmax(scores * np.exp(log_scale), axis=1)[own][learnt].sum())

    return float(np.exp(minimize_scalar(loss, bounds=(-4, 2), method="bounded").x))
