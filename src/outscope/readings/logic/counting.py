"""Numbers, counted out with equality."""

from __future__ import annotations

import itertools

from outscope.readings.logic.clauses import (
    FALSE,
    TRUE,
    Bind,
    Clause,
    Connect,
    Count,
    Fresh,
    NotFirstOrderError,
    Same,
    both,
    either,
    map_inside,
    negated,
    some,
    variables,
)
from outscope.readings.logic.proportions import Share, claims_of

__all__ = ["MAX_NUMBER", "counted_out", "needed", "witnessed"]

MAX_NUMBER = 20
"""The largest number that is counted out. It takes n variables and n(n - 1)/2 inequalities."""


def needed(count: Count) -> int:
    """How many variables it takes."""
    return count.least if count.most is None else count.most


def counted_out(clause: Clause) -> Clause:
    """The same in plain first-order logic. Raises `NotFirstOrderError`, which says why not."""
    fresh = Fresh(variables(clause))

    def spell(node: Clause) -> Clause:
        node = map_inside(node, spell)
        if not isinstance(node, Count):
            return node
        if node.word is not None:
            why = "how many it takes depends on the context"
            if isinstance(claims_of(node.word)[0][0], Share):
                why = "it compares the sizes of two sets, which first-order logic cannot do"
            raise NotFirstOrderError(f"'{node.word}' has no first-order form: {why}")
        if needed(node) > MAX_NUMBER:
            raise NotFirstOrderError(
                f"counting to {needed(node)} takes that many variables; the limit is {MAX_NUMBER}"
            )
        return witnessed(node, fresh)

    return spell(clause)


def witnessed(count: Count, fresh: Fresh) -> Clause:
    """The counted formula is written once, so nesting adds and never doubles."""
    x, least, most = count.variable, count.least, count.most
    case = both(count.restriction, count.body)
    if most is not None and most < least:
        return FALSE
    if most == 0:
        return negated(some(x, case))
    if most is None and least <= 1:
        return some(x, case) if least == 1 else TRUE
    witnesses = tuple(fresh(x[0]) for _ in range(needed(count)))
    distinct = [negated(Same(a, b)) for a, b in itertools.combinations(witnesses[:least], 2)]
    listed = either(*(Same(x, witness) for witness in witnesses))
    if most is None:
        tie = Connect("if", (listed, case))
    else:
        tie = Connect("iff" if least else "if", (case, listed))
    return Bind("exists", witnesses, both(*distinct, Bind("all", (x,), tie)))
