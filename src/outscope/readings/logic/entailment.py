"""Which readings entail which, by Z3."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import permutations

from outscope.readings.formula import Formula
from outscope.readings.logic.clauses import Clause, NotFirstOrderError, negated
from outscope.readings.logic.counting import counted_out
from outscope.readings.logic.first_order import first_order
from outscope.readings.logic.prover import Problem

__all__ = ["entailments", "entails"]

_Pair = tuple[int, int]


def entails(premise: Formula, conclusion: Formula, *, seconds: float = 2.0) -> bool | None:
    """True if proved, False if there is a counter-model, None if Z3 cannot tell in time.

    Raises `NotFirstOrderError` if either has no first-order form.
    """
    deadline = time.monotonic() + seconds
    clauses = first_order(premise), first_order(conclusion)
    for each in clauses:
        counted_out(each)
    return _decide(*clauses, deadline)


def entailments(formulas: Sequence[Formula], *, seconds: float = 2.0) -> dict[_Pair, bool | None]:
    """For each pair of positions (i, j), whether formula i entails formula j.

    `seconds` is for all pairs together. A pair gets None if Z3 cannot tell in that time. Where a
    formula has no first-order form, an entailment may be proved, but seldom refuted.
    """
    deadline = time.monotonic() + seconds
    clauses = {}
    for position, formula in enumerate(formulas):
        with suppress(NotFirstOrderError):
            clauses[position] = first_order(formula)
    found: dict[_Pair, bool | None] = dict.fromkeys(permutations(range(len(formulas)), 2))
    pairs = list(permutations(clauses, 2))
    for done, (i, j) in enumerate(pairs):
        now = time.monotonic()
        share = (deadline - now) / min(len(pairs) - done, 4)  # most pairs take milliseconds
        found[i, j] = _decide(clauses[i], clauses[j], now + share)
    return found


def _decide(premise: Clause, conclusion: Clause, deadline: float) -> bool | None:
    answer = Problem([premise, negated(conclusion)]).check([0, 1], deadline)
    if answer.satisfiable and not answer.exact:
        with suppress(NotFirstOrderError):
            exact = [counted_out(premise), negated(counted_out(conclusion))]
            answer = Problem(exact).check([0, 1], deadline)
    if answer.satisfiable is None or (answer.satisfiable and not answer.exact):
        return None
    return not answer.satisfiable
