"""Setting aside what cannot take part in a contradiction, before a prover sees it.

A predicate that is only ever affirmed may as well hold of everything, and one that is only ever
denied of nothing. Most of a long document goes this way. What is left follows from what was given,
and has a model only if that has one, unless it limits how many things there are in all.
"""

from __future__ import annotations

from collections.abc import Mapping

from outscope.readings.logic.clauses import (
    FALSE,
    TRUE,
    Apply,
    Bind,
    Clause,
    Connect,
    Count,
    Symbol,
    both,
    either,
    map_inside,
    negated,
)
from outscope.readings.logic.signs import Signs, signs

__all__ = ["pruned"]


def pruned(clauses: Mapping[int, tuple[Clause, Signs]]) -> dict[int, Clause]:
    """Those under negative keys are Horn axioms: they only pass signs on."""
    left = dict(clauses)
    while True:
        present = _passed_on(
            {sign for key, (_, own) in left.items() if key >= 0 for sign in own},
            [own for key, (_, own) in left.items() if key < 0],
        )
        pure = {
            symbol: (symbol, True) in present
            for _, own in left.values()
            for symbol, _ in own
            if (symbol, True) not in present or (symbol, False) not in present
        }
        if not pure:
            return {key: clause for key, (clause, _) in left.items() if clause != TRUE}
        for key, (clause, own) in left.items():
            if any(symbol in pure for symbol, _ in own):
                simpler = _given(clause, pure)
                left[key] = simpler, signs(simpler)


def _passed_on(present: set[tuple[Symbol, bool]], axioms: list[Signs]) -> set[tuple[Symbol, bool]]:
    """What is affirmed affirms what it entails, and what is denied denies what entails it."""
    while True:
        before = len(present)
        for own in axioms:
            if all((symbol, True) in present for symbol, sign in own if not sign):
                present.update(each for each in own if each[1])
            if all((symbol, False) in present for symbol, sign in own if sign):
                present.update(each for each in own if not each[1])
        if len(present) == before:
            return present


def _given(node: Clause, values: Mapping[Symbol, bool]) -> Clause:
    if isinstance(node, Apply):
        return node if node.symbol not in values else TRUE if values[node.symbol] else FALSE
    node = map_inside(node, lambda part: _given(part, values))
    match node:
        case Connect("not", (part,)):
            return _not(part)
        case Connect("and", parts):
            return FALSE if FALSE in parts else both(*parts)
        case Connect("or", parts):
            return TRUE if TRUE in parts else either(*parts)
        case Connect("if", (condition, body)) if condition in (TRUE, FALSE) or body in (
            TRUE,
            FALSE,
        ):
            parts = _not(condition), body
            return TRUE if TRUE in parts else either(*parts)
        case Bind(_, _, body) if body in (TRUE, FALSE):
            return body
        case Count(_, restriction, body, None, least, most):
            if FALSE in (restriction, body):
                return TRUE if least == 0 and (most or 0) >= 0 else FALSE
            if restriction == body == TRUE:  # there are as many things as it takes
                return TRUE if most is None else node
    return node


def _not(clause: Clause) -> Clause:
    return FALSE if clause == TRUE else TRUE if clause == FALSE else negated(clause)
