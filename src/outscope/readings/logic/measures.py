"""Amounts of a unit, such as *at most 30 days*."""

from __future__ import annotations

import re
from dataclasses import replace
from fractions import Fraction

from outscope.readings.formula import (
    And,
    Atom,
    Const,
    Formula,
    Not,
    Predicate,
    Quantifier,
    Var,
    conjoin,
    map_children,
    terms,
    walk,
)

__all__ = ["MEASURES", "measure", "with_limits"]

# For each comparison, the least and the most: whether the number itself is passed.
MEASURES: dict[str, tuple[bool | None, bool | None]] = {
    "amount": (False, True),
    "at_least": (False, None),
    "more_than": (True, None),
    "at_most": (None, True),
    "fewer_than": (None, False),
}


def measure(atom: Formula) -> Fraction | None:
    """The number of an atom such as `at_least(x, 30)`."""
    match atom:
        case Atom(name, (Var() | Const(), Const(digits, "number")), False) if name in MEASURES:
            if re.fullmatch(r"-?\d{1,30}(\.\d{1,30})?", digits):
                return Fraction(digits)
    return None


def with_limits(formula: Formula) -> Formula:
    """*For at most 30 days* also rules out any longer time. *Within 30 days* is 30 or fewer."""
    formula = map_children(formula, with_limits)
    match formula:
        case Quantifier("a" | "some" | "bare", variable, And(parts), body):
            x = Var(variable)
            own = [each for each in parts if measure(each) is not None and terms(each)[0] == x]
            bounds = [each for each in own if isinstance(each, Atom)]
            unit = [each for each in parts if each not in bounds]
            if bounds and any(_is_within(each, x) for each in walk(body)):
                loose = (replace(e, name="at_most") if e.name == "amount" else e for e in bounds)
                return replace(formula, restriction=conjoin(*unit, *loose))
            if limits := [each for each in bounds if MEASURES[each.name][0] is None]:
                past = conjoin(*unit, Not(conjoin(*limits)))
                return conjoin(formula, Not(replace(formula, restriction=past)))
    return formula


def _is_within(node: Formula, x: Var) -> bool:
    if isinstance(node, Predicate):
        return ("within", x) in node.roles
    return isinstance(node, Atom) and node.name == "within" and x in node.arguments
