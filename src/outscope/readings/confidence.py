"""How likely a form is to be free of faults: a logistic regression on signs of trouble.

`benchmarks/readings.py --fit` gives the weights, from judgments of real sentences.
"""

from __future__ import annotations

import math

from outscope.readings.unscoped import UnscopedForm
from outscope.syntax.nodes import SUBJECTS, Node

__all__ = ["WEIGHTS", "confidence", "signs"]

INTERCEPT = 1.83
WEIGHTS = {
    "attachments": -0.19,
    "conjuncts": -0.47,
    "clauses": -0.34,
    "long_phrases": -0.48,
    "pronouns": -0.25,
    "breaks": -0.54,
    "guesses": -0.5,
    "oddities": -1.53,
}

_CLAUSES = ("advcl", "ccomp", "xcomp", "relcl", "acl", "pcomp", "csubj", "parataxis")
_MODIFIERS = ("prep", "relcl", "acl", "advcl", "npadvmod", "appos")
_GRAVE = ("lost pronoun", "odd part", "verb as noun", "respectively")


def confidence(form: UnscopedForm) -> float:
    """A form with an opaque part has a fault for certain."""
    if form.opaque:
        return 0.0
    score = INTERCEPT + sum(WEIGHTS[name] * count for name, count in signs(form).items())
    return 1 / (1 + math.exp(min(-score, 50)))


def signs(form: UnscopedForm) -> dict[str, int]:
    """How often each sign of trouble shows in a form."""
    nodes = sorted(list(form.tree.walk())[1:], key=lambda each: each.start)
    grave = sum(form.doubts.get(name, 0) for name in _GRAVE)
    asked = sum(each.quantifier.determiner == "wh" for each in form.binders)
    return {
        "attachments": sum(map(_has_other_hosts, nodes)),
        "conjuncts": sum(map(_is_loose_conjunct, nodes)),
        "clauses": sum(map(_is_loose_clause, nodes)),
        "long_phrases": sum(len(each.text.split()) > 3 for each in nodes if each.phrase),
        "pronouns": sum(map(_points_back, nodes)),
        "breaks": sum(each.text in ("(", "[", ":", ";", "-", "--", "\u2014") for each in nodes),
        "guesses": sum(form.doubts.values()) - grave - form.doubts.get("free pronoun", 0),
        "oddities": grave + sum(map(_is_odd, nodes)) + (asked if form.force != "question" else 0),
    }


def _has_other_hosts(node: Node) -> bool:
    """Whether it is a modifier that could as well hang on an earlier or a later word."""
    host = node.parent
    if node.dep not in _MODIFIERS or node.word == "of" or host is None or host.start > node.start:
        return False
    passed = any(host.start < e.start < node.start and e.phrase for e in host.children)
    return passed or bool(host.phrase and host.dep in ("pobj", "dobj", "conj"))


def _is_loose_conjunct(node: Node) -> bool:
    """Whether it is no name, and no *either* or *both* shows where its list begins."""
    earlier = [node.first_conjunct, node.parent] if node.dep == "conj" else []
    named = node.phrase is not None and node.determiner is None
    return (
        bool(earlier) and not named and not any(each and each.find("preconj") for each in earlier)
    )


def _is_loose_clause(node: Node) -> bool:
    """Conditions, and the relative clauses of subjects, have few places to go."""
    if node.dep not in _CLAUSES or any(e.word in ("if", "unless", "when") for e in node.children):
        return False
    return not (node.dep == "relcl" and node.parent and node.parent.dep.startswith("nsubj"))


def _points_back(node: Node) -> bool:
    phrase = node.phrase
    word = (phrase.pronoun or phrase.determiner.owner) if phrase else None
    return word in ("it", "its", "they", "their", "this", "that", "these", "those")


def _is_odd(node: Node) -> bool:
    """Whether the tree has a shape here that a well-formed sentence seldom has."""
    if node.is_punctuation:
        return False
    if node.dep == "dep" or node.find("dobj")[1:] or node.find("ccomp", "xcomp")[1:]:
        return True
    if node.dep == "cc":
        return node.parent is not None and node.start > node.parent.start and not _joins(node)
    if node.dep == "conj" and node.parent is not None:
        unlike = node.is_verb != node.parent.is_verb and bool(node.phrase or node.parent.phrase)
        return unlike and node.first_conjunct.dep != "attr"
    if node.dep == "ROOT" and node.is_verb and not node.find(*SUBJECTS):
        return any(each.phrase for each in node.children if each.start < node.start)
    alone = node.dep == "prep" and not node.phrase and not node.children
    return alone and all(each.dep != "relcl" for each in node.ancestors())


def _joins(conjunction: Node) -> bool:
    """Whether a conjunct follows it, at its own level or one above or below."""
    host = conjunction.parent
    near = [host, *host.ancestors()[:1], *host.find("attr", "acomp")] if host else []
    return any(each.start > conjunction.start for first in near for each in first.find("conj"))
