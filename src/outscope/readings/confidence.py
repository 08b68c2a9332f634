"""How likely a form is to be free of faults: a logistic regression on signs of trouble.

`benchmarks/readings.py POOL --fit` writes the weights, from judgments of real sentences.
"""

from __future__ import annotations

import json
import math
import re
from pathlib import Path

from outscope.core.tree import PredictedTree, Tree
from outscope.readings.formula import Atom, Equals, Formula, Predicate, Term, Var, terms, walk
from outscope.readings.unscoped import UnscopedForm
from outscope.syntax.idioms import FIXED_PHRASES
from outscope.syntax.nodes import COMPLEMENTS, SUBJECTS, Node

__all__ = ["PATH", "WEIGHTS", "confidence", "signs"]

PATH = Path(__file__).with_suffix(".json")

_FITTED = json.loads(PATH.read_text(encoding="utf-8"))
INTERCEPT: float = _FITTED["intercept"]
WEIGHTS: dict[str, float] = _FITTED["weights"]

_SLIGHT = 0.1  # a tree's doubt counts in proportion below this, and by its logarithm above
_SHORT = 12  # nodes; with fewer, the doubt counts for less, so that plain sentences stay usable
_USUAL = 0.05  # the doubt of a word in a tree that has none of its own

_SYMBOLS = re.compile(r"\$[^$ ][^$]*\$|``|\b[0-9]+[./-][0-9]")
_OF_ONE = ("mention", "because", "whether", "exist", "hold")
_OF_CLAUSES = ("to", "of", "for", "that", "be")
_FUNCTION_WORDS = frozenset(
    "in on at to for with by from as than while that the and or if not it is be".split()  # noqa: SIM905
)
_FLOATED = ("all", "both", "each")  # which have no label of their own after a verb
_GRAMMAR = ("aux", "auxpass", "neg", "cc", "preconj", "case", "expl")
_GRAVE = ("lost pronoun", "odd part", "verb as noun", "respectively")


def confidence(form: UnscopedForm) -> float:
    """A form with an opaque part has a fault for certain."""
    if form.opaque:
        return 0.0
    score = INTERCEPT + sum(WEIGHTS[name] * count for name, count in signs(form).items())
    return 1 / (1 + math.exp(min(-score, 50)))


def signs(form: UnscopedForm) -> dict[str, float]:
    """How much each sign of trouble shows in a form. All but `unsure` are counts."""
    nodes = sorted(list(form.tree.walk())[1:], key=lambda each: each.start)
    grave = sum(form.doubts.get(name, 0) for name in _GRAVE)
    asked = sum(each.quantifier.determiner == "wh" for each in form.binders)
    parts = [each.formula for each in form.sites.values()]
    parts += [each.quantifier.restriction for each in form.binders]
    formulas = [each for part in parts for each in walk(part)]
    text = form.sentence.text
    size = sum(not each.is_punctuation and each.dep not in _GRAMMAR for each in nodes)
    doubt = _doubt(form.sentence.tree or (), nodes) * min(size / _SHORT, 1)
    return {
        "conjuncts": sum(map(_is_loose_conjunct, nodes)),
        "adverbs": sum(each.dep in ("advmod", "npadvmod") for each in nodes),
        "long_phrases": sum(map(_is_long, nodes)),
        "pronouns": sum(_points_back(each, nodes) for each in nodes),
        "breaks": sum(each.text in ("(", "[", ":", ";", "-", "--", "\u2014") for each in nodes),
        "symbols": len(_SYMBOLS.findall(text)),
        "equations": sum(map(_equates_phrases, formulas)),
        "guesses": sum(form.doubts.values()) - grave - form.doubts.get("free pronoun", 0),
        "oddities": grave + sum(map(_is_odd, nodes)) + (asked if form.force != "question" else 0),
        "misfits": sum(map(_is_misfit, formulas)),
        "unsure": round(math.log1p(doubt / _SLIGHT), 2),
    }


def _doubt(tree: Tree, nodes: list[Node]) -> float:
    """How many nodes the model expects to have wrong, each by its least certain word.

    A fixed phrase like *such that* is placed by rule, whatever the tree makes of it.
    """
    doubts = tree.doubts if isinstance(tree, PredictedTree) else [_USUAL] * len(tree)
    words = [(e.start, doubt) for e, doubt in zip(tree, doubts, strict=True) if e.dep != "punct"]
    return sum(
        max((doubt for start, doubt in words if node.start <= start < node.end), default=0.0)
        for node in nodes
        if node.word not in FIXED_PHRASES
    )


def _is_long(node: Node) -> bool:
    """Whether it is a noun phrase with three or more words after its determiner."""
    phrase = node.phrase
    if phrase is None or phrase.kind == "name":
        return False
    return len(node.text[phrase.determiner.length :].split()) > 2 and len(node.text.split()) > 3


def _is_loose_conjunct(node: Node) -> bool:
    """Whether it is no name, and no *either* or *both* shows where its list begins."""
    earlier = [node.first_conjunct, node.parent] if node.dep == "conj" else []
    named = node.phrase is not None and node.determiner is None
    return (
        bool(earlier) and not named and not any(each and each.find("preconj") for each in earlier)
    )


def _points_back(node: Node, nodes: list[Node]) -> bool:
    """*They* is safe where the sentence opens with a plural subject, and has no other."""
    phrase = node.phrase
    if node.tag == "WDT":  # a relative *that*
        return False
    word = (phrase.pronoun or phrase.determiner.owner) if phrase else None
    if word in ("they", "their"):
        plurals = [e for e in nodes if e.is_plural and e.determiner and e.dep in SUBJECTS]
        if plurals == [next(each for each in nodes if each.phrase)]:
            return False
    return word in ("it", "its", "they", "their", "this", "that", "these", "those")


def _is_odd(node: Node) -> bool:
    """Whether the tree has a shape here that a well-formed sentence seldom has."""
    if node.is_punctuation or (node.dep == "dep" and node.word in _FLOATED and not node.children):
        return False
    if node.dep == "dep" or node.find("dobj")[1:] or node.find("ccomp", "xcomp")[1:]:
        return True
    if node.dep == "cc":
        return node.parent is not None and node.start > node.parent.start and not _joins(node)
    if node.dep == "conj" and node.parent is not None:
        unlike = node.is_verb != node.parent.is_verb and bool(node.phrase or node.parent.phrase)
        return unlike and node.first_conjunct.dep not in COMPLEMENTS
    if node.dep == "ROOT" and node.is_verb and not node.find(*SUBJECTS):
        return any(each.phrase for each in node.children if each.start < node.start)
    alone = node.dep == "prep" and not node.phrase and not node.children
    return alone and all(each.dep != "relcl" for each in node.ancestors())


def _joins(conjunction: Node) -> bool:
    """Whether a conjunct follows it, at its own level or one above or below."""
    host = conjunction.parent
    near = [host, *host.ancestors()[:1], *host.find("attr", "acomp")] if host else []
    return any(each.start > conjunction.start for first in near for each in first.find("conj"))


def _equates_phrases(formula: Formula) -> bool:
    """That something is *Ann* is safer than that it is *the cause*."""
    return isinstance(formula, Equals) and isinstance(formula.right, Var)


def _is_misfit(formula: Formula) -> bool:
    """Whether it has a shape that sound formulas seldom have."""
    if isinstance(formula, Atom):
        clausal = any(not isinstance(each, Term) for each in formula.arguments)
        if formula.name in _OF_ONE or (clausal and formula.name in _OF_CLAUSES):
            return False
        return clausal or len(set(formula.arguments)) < 2
    if not isinstance(formula, Predicate):
        return False
    words = formula.modifiers if formula.category == "verb" else formula.word.split("_")
    names = [role.name for role in formula.roles if role.name in ("subject", "object", "as", "to")]
    repeated = len(set(names)) < len(names) or len(set(terms(formula))) < len(terms(formula))
    return repeated or not _FUNCTION_WORDS.isdisjoint(words)
