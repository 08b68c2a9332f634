"""Which readings entail which, by Z3."""

from __future__ import annotations

import math
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import permutations

from outscope.readings.formula import Formula
from outscope.readings.logic.clauses import Clause, Count, NotFirstOrderError, negated, nodes
from outscope.readings.logic.counting import MAX_NUMBER, counted_out, needed
from outscope.readings.logic.first_order import first_order
from outscope.readings.logic.prover import Problem
from outscope.readings.logic.situations import refuted

__all__ = ["entailments", "entails"]

_GLANCE = 0.1  # seconds for a first try at a proof; most take a tenth of that

_Pair = tuple[int, int]


def entails(premise: Formula, conclusion: Formula, *, seconds: float = 2.0) -> bool | None:
    """True if proved, False if there is a counter-model, None if Z3 cannot tell in time.

    Raises `NotFirstOrderError` if either has no first-order form.
    """
    deadline = time.monotonic() + seconds
    clauses = {0: first_order(premise), 1: first_order(conclusion)}
    for each in clauses.values():
        counted_out(each)
    return _verdicts(clauses, [(0, 1)], deadline)[0, 1]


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
    return found | _verdicts(clauses, list(permutations(clauses, 2)), deadline)


def _verdicts(
    clauses: Mapping[int, Clause], pairs: list[_Pair], deadline: float
) -> dict[_Pair, bool | None]:
    """Two rounds. In each, a search of finite models leaves the prover few pairs to look at."""
    counts = {n: [e for e in nodes(each) if isinstance(e, Count)] for n, each in clauses.items()}
    countable = {
        n: clauses[n]
        for n, own in counts.items()
        if all(each.word is None and needed(each) <= MAX_NUMBER for each in own)
    }
    largest = max((needed(each) for n in countable for each in counts[n]), default=1)
    found: dict[_Pair, bool | None] = dict.fromkeys(pairs)
    for size, patience in (largest + 2, _GLANCE), (2 * largest + 2, math.inf):
        if sought := [p for p in pairs if found[p] is None and set(p) <= countable.keys()]:
            found |= dict.fromkeys(refuted(countable, sought, size, _share(deadline, 2)), False)
        waiting = [pair for pair in pairs if found[pair] is None]
        for done, (i, j) in enumerate(waiting):
            until = min(_share(deadline, len(waiting) - done), time.monotonic() + patience)
            found[i, j] = _decide(clauses[i], clauses[j], until)
    return found


def _share(deadline: float, parts: int) -> float:
    """When one of so many equal parts of the remaining time will be up."""
    now = time.monotonic()
    return now + (deadline - now) / parts


def _decide(premise: Clause, conclusion: Clause, deadline: float) -> bool | None:
    answer = Problem([premise, negated(conclusion)]).check([0, 1], deadline)
    if answer.satisfiable and not answer.exact:
        with suppress(NotFirstOrderError):
            exact = [counted_out(premise), negated(counted_out(conclusion))]
            answer = Problem(exact).check([0, 1], deadline)
    if answer.satisfiable is None or (answer.satisfiable and not answer.exact):
        return None
    return not answer.satisfiable
