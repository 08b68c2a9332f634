"""What depends on whether a part of a sentence is affirmed or denied."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from outscope.proving.descriptions import IT, has_verb, in_words
from outscope.readings.formula import (
    TRUE,
    Adverb,
    And,
    Formula,
    If,
    Modal,
    Not,
    Or,
    Predicate,
    Quantifier,
    Role,
    Var,
    children,
    conjoin,
    map_children,
    terms,
    walk,
)
from outscope.readings.logic.first_order import NECESSITY
from outscope.readings.logic.terms import put

__all__ = ["GIVEN", "Case", "accommodated", "cases", "is_denied_of"]

GIVEN = "given"
"""A determiner that binds nothing. Its restriction is what a definite in its body presupposes."""

_EXISTENTIAL = ("a", "some", "bare")
_UPWARD = (*_EXISTENTIAL, "numeral", "several", "at_least", "more_than")
_DOWNWARD = ("no", "at_most", "fewer_than", "few")


def accommodated(node: Formula, affirmed: bool | None) -> Formula:
    """Without `GIVEN`: a presupposition joins its clause where that is affirmed, or else goes.

    So *every guest left his coat* says that each has a coat, and *no guest left his coat* is not
    made true by a guest who has none. To get a goal, start from False.
    """
    denied = None if affirmed is None else not affirmed
    match node:
        case Quantifier(determiner, _, restriction, body):
            if determiner == GIVEN:
                parts = (restriction, body) if affirmed else (body,)
                return conjoin(*(accommodated(each, affirmed) for each in parts))
            ways: tuple[bool | None, bool | None] = None, None
            if determiner in _UPWARD or (determiner == "the" and not node.plural):
                ways = affirmed, affirmed
            elif determiner in _DOWNWARD:
                ways = denied, denied
            elif determiner in ("every", "the") and not node.collective:
                ways = denied, affirmed
            restriction, body = map(accommodated, (restriction, body), ways)
            return replace(node, restriction=restriction, body=body)
        case If(condition, body):
            return If(accommodated(condition, denied), accommodated(body, affirmed))
        case Not(body):
            return Not(accommodated(body, denied))
        case And() | Or() | Modal():
            return map_children(node, lambda part: accommodated(part, affirmed))
    return map_children(node, lambda part: accommodated(part, None))


def is_denied_of(node: Formula, x: Var) -> bool:
    """Whether a thing is spoken of only under one *not*, and is the subject of nothing there."""
    match node:
        case Not(body):
            inside = list(walk(body))
            acts = any(isinstance(e, Predicate) and Role("subject", x) in e.roles for e in inside)
            return not acts and not any(isinstance(each, Not) for each in inside)
        case And() | Modal() | Quantifier("the"):
            return all(is_denied_of(each, x) for each in children(node))
    return all(x not in terms(each) for each in walk(node))


class Case(NamedTuple):
    """That there is something for a rule to apply to."""

    formula: Formula
    words: str
    is_event: bool
    """Whether it takes more than that a kind of thing exists: a condition, or a deed."""


_ANY = Case(TRUE, "", False)


def _and(first: str, second: str) -> str:
    return f"{first} and {second}" if second else first


def cases(node: Formula, affirmed: bool = True) -> Iterator[Case]:
    """One for each run of universals and conditions from the top of a formula."""
    match node:
        case And(parts) | Or(parts) if isinstance(node, And) == affirmed:
            for part in parts:
                yield from cases(part, affirmed)
        case Not(body):
            yield from cases(body, not affirmed)
        case Modal(word, body) if (word in NECESSITY) == affirmed:
            yield from cases(body, affirmed)
        case Adverb("always" | "never" as word, body) if affirmed:
            yield from cases(body, word == "always")
        case If(condition, body) if affirmed:
            for inner in list(cases(body)) or [_ANY]:
                words = _and("the condition can hold", inner.words)
                yield Case(conjoin(condition, inner.formula), words, True)
        case Quantifier(determiner, x, restriction, body) if _is_universal(node, affirmed):
            own = f"there is some {in_words(put(restriction, Var(x), IT))}"
            for inner in list(cases(body, affirmed and determiner != "no")) or [_ANY]:
                yield Case(
                    Quantifier("a", x, restriction, inner.formula),
                    _and(own, inner.words),
                    has_verb(restriction) or inner.is_event,
                )


def _is_universal(node: Quantifier, affirmed: bool) -> bool:
    if node.collective or node.body == TRUE or node.number is not None:
        return False
    if not affirmed:
        return node.determiner in _EXISTENTIAL
    return node.determiner in ("every", "no") or (node.determiner == "the" and node.plural)
