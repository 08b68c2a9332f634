"""Conditions that seem to speak of one thing, and are meant of any."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from outscope.proving.descriptions import conjuncts
from outscope.proving.names import is_name
from outscope.proving.wording import Worded, kinds_of
from outscope.readings.formula import (
    TRUE,
    Const,
    Formula,
    If,
    Predicate,
    Quantifier,
    Role,
    Term,
    Var,
    substitute,
    terms,
    walk,
)

__all__ = ["generalise"]

_YOU = Const("you", "speaker")


def generalise(sentences: Sequence[Worded]) -> None:
    """Only if no sentence speaks of that thing in any other way."""
    own = {each: _placeholders(each) for each in sentences}
    fixed = {term for each in sentences for term in _terms(each.formula) - set(own[each])}
    for each in sentences:
        for n, term in enumerate(own[each] if fixed.isdisjoint(own[each]) else ()):
            x = Var(f"any{n}")
            kind = Predicate("person", "noun", (Role("subject", x),)) if term == _YOU else TRUE
            said = Quantifier("every", x.name, kind, substitute(each.formula, {term: x}))
            each.replace(said, "general", f"'{term.name}' stands for any")
    supposed = {each: list(_supposed(each.formula)) for each in sentences}
    ranged, single = set(), set()
    for each in sentences:
        for node in (e for e in walk(each.formula) if isinstance(e, Quantifier)):
            if node.plural or node.determiner in ("every", "no"):
                ranged |= _kind(node)
            elif node not in supposed[each] and (node.determiner == "the" or node is each.formula):
                single |= _kind(node)
    for each in sentences:
        for node in supposed[each]:
            if (words := _kind(node)) and words <= ranged - single:
                why = f"'the {' '.join(sorted(words))}' is any"
                each.replace(_with_every(each.formula, node.variable), "general", why)


def _terms(formula: Formula) -> set[Term]:
    return {term for node in walk(formula) for term in terms(node)}


def _kind(node: Quantifier) -> set[str]:
    return {each.word for each in kinds_of(node)}


def _conditional(formula: Formula) -> If | None:
    while isinstance(formula, Quantifier) and formula.determiner == "the":
        formula = formula.body
    return formula if isinstance(formula, If) else None


def _placeholders(sentence: Worded) -> list[Term]:
    """The *you* of *if you run, you sweat*, and the letters of *if A heads B, B reports to A*."""
    rule = _conditional(sentence.formula)
    if rule is None or not sentence.states:
        return []
    given, said = _terms(rule.condition), _terms(rule.body)
    letters = {e for e in given | said if is_name(e) and len(e.name) == 1 and e.name.isalpha()}
    varies = len(letters) > 1 and letters <= given and letters & said
    return [*[_YOU] * (_YOU in given & said), *sorted(letters if varies else (), key=str)]


def _supposed(formula: Formula) -> Iterator[Quantifier]:
    """The plain definites that both a condition and its consequence are about."""
    rule = _conditional(formula)
    while rule and isinstance(formula, Quantifier):
        x, parts = Var(formula.variable), conjuncts(formula.restriction)
        plain = all(isinstance(each, Predicate) and terms(each) == (x,) for each in parts)
        if plain and not formula.plural and x in _terms(rule.condition) & _terms(rule.body):
            yield formula
        formula = formula.body


def _with_every(formula: Formula, variable: str) -> Formula:
    assert isinstance(formula, Quantifier)
    if formula.variable == variable:
        return replace(formula, determiner="every")
    return replace(formula, body=_with_every(formula.body, variable))
