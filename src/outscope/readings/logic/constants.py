"""Names and pronouns, which take no scope, as constants."""

from __future__ import annotations

from outscope.readings.formula import (
    And,
    Const,
    Equals,
    Formula,
    Hole,
    Quantifier,
    Var,
    conjoin,
    map_children,
    substitute,
)

__all__ = ["with_constants"]


def with_constants(formula: Formula) -> Formula:
    """Turn `name(x, x = Mara, write(x))` into `write(Mara)`."""
    match formula:
        case Quantifier("name" | "pronoun", variable, restriction, body) if not isinstance(
            body, Hole
        ):
            parts = restriction.parts if isinstance(restriction, And) else (restriction,)
            for part in parts:
                match part:
                    case Equals(Var() as left, Const() as value) if left.name == variable:
                        rest = conjoin(*(each for each in parts if each is not part), body)
                        return with_constants(substitute(rest, {left: value}))
    return map_children(formula, with_constants)
