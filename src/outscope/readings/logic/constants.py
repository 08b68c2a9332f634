"""Names and pronouns, which take no scope, as constants."""

from __future__ import annotations

from dataclasses import replace

from outscope.readings.formula import (
    And,
    Atom,
    Const,
    Equals,
    Formula,
    Hole,
    Quantifier,
    Term,
    Var,
    conjoin,
    map_children,
)

__all__ = ["with_constants"]


def with_constants(formula: Formula, known: dict[Term, Term] | None = None) -> Formula:
    """Turn `name(x, x = Mara, write(x))` into `write(Mara)`."""
    known = known or {}
    match formula:
        case Equals(left, right):
            return Equals(known.get(left, left), known.get(right, right))
        case Atom(arguments=arguments):
            own = tuple(known.get(a, a) if isinstance(a, Var) else a for a in arguments)
            formula = replace(formula, arguments=own)
        case Quantifier(determiner, variable, restriction, body):
            known = {term: value for term, value in known.items() if term != Var(variable)}
            parts = restriction.parts if isinstance(restriction, And) else (restriction,)
            if determiner in ("name", "pronoun") and not isinstance(body, Hole):
                for part in parts:
                    match part:
                        case Equals(Var() as left, Const() as value) if left.name == variable:
                            rest = conjoin(*(each for each in parts if each is not part), body)
                            return with_constants(rest, known | {left: value})
    return map_children(formula, lambda child: with_constants(child, known))
