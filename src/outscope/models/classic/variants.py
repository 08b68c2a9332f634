"""The classic models: each is a learner, some feature groups and a choice of pairs and labels."""

from __future__ import annotations

from typing import NamedTuple

__all__ = ["VARIANTS", "Variant"]


class Variant(NamedTuple):
    learner: str
    """One of `learners.LEARNERS`."""
    groups: tuple[str, ...]
    """Keys of `features.GROUPS`."""
    c: float = 1.0
    """The inverse strength of regularisation, for the learners that have one."""
    two_quantifiers: bool = False
    """Whether it scores only the pair in a sentence with exactly two quantifiers."""
    four_labels: bool = False
    """Whether no interaction is learnt as *equivalent*, in one clause, and *independent*."""
    embedding: bool = False
    min_count: int = 1
    """Features seen in fewer pairs are dropped."""


_HIGGINS = ("tag", "quantifier", "phrase-structure", "between")
_ANDREW = ("quantifier", "class", "between", "function")
_ANDERBOIS = ("quantifier", "function")  # the intercepts stand for linear order
_ALL = ("determiner", "head", "graph", "class", *_HIGGINS, "function", "preposition", "path")

VARIANTS = {
    "svm": Variant("crammer-singer", ("determiner", "head", "graph"), c=0.1),
    "hs-bayes": Variant("bayes", _HIGGINS, two_quantifiers=True),
    "hs-maxent": Variant("logistic", _HIGGINS, two_quantifiers=True),
    "hs-perceptron": Variant("perceptron", _HIGGINS, two_quantifiers=True),
    "am-bayes": Variant("bayes", _ANDREW, two_quantifiers=True, four_labels=True),
    "am-logistic": Variant("logistic", _ANDREW, two_quantifiers=True, four_labels=True),
    "am-svm": Variant("svm", _ANDREW, two_quantifiers=True, four_labels=True),
    "anderbois": Variant("logistic", _ANDERBOIS, two_quantifiers=True),
    "preposition": Variant(
        "svm", (*_ANDERBOIS, "preposition"), c=0.3, two_quantifiers=True, embedding=True
    ),
    "logistic": Variant("logistic", _ALL, c=0.2, min_count=4),
}
