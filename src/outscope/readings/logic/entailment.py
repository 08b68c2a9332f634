"""Which readings entail which, by Z3."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import permutations

from outscope.readings.formula import Formula
from outscope.readings.logic.export import SORT, smtlib_parts
from outscope.readings.logic.first_order import NotFirstOrderError, first_order

__all__ = ["entailments", "entails"]

# Left alone, Z3 can search for ever past a counter-model of two individuals, so some rounds bound
# the domain. Each round has its size, if any, its share of the time that is left, and the most
# seconds that it spends on one pair.
_ROUNDS = ((2, 0.5, 1.0), (None, 0.4, 0.2), (4, 0.4, 2.0), (8, 0.3, 2.0), (None, 1.0, 1e6))

_Pair = tuple[int, int]


def entails(premise: Formula, conclusion: Formula, *, seconds: float = 2.0) -> bool | None:
    """True if proved, False if there is a counter-model, None if Z3 cannot tell in time.

    Raises `NotFirstOrderError` if either has no first-order form.
    """
    return _decide({0: premise, 1: conclusion}, [(0, 1)], seconds).get((0, 1))


def entailments(formulas: Sequence[Formula], *, seconds: float = 2.0) -> dict[_Pair, bool | None]:
    """For each pair of positions (i, j), whether formula i entails formula j.

    `seconds` is for all pairs together. A pair gets None if Z3 cannot tell in that time, or if one
    of the two has no first-order form.
    """
    usable = {}
    for position, formula in enumerate(formulas):
        with suppress(NotFirstOrderError):
            first_order([formula])
            usable[position] = formula
    found = _decide(usable, list(permutations(usable, 2)), seconds)
    return {pair: found.get(pair) for pair in permutations(range(len(formulas)), 2)}


def _decide(formulas: dict[int, Formula], pairs: list[_Pair], seconds: float) -> dict[_Pair, bool]:
    import z3

    declarations, terms = smtlib_parts(list(formulas.values()))
    found: dict[_Pair, bool] = {}
    deadline = time.monotonic() + seconds
    for size, share, most in _ROUNDS:
        waiting = [pair for pair in pairs if pair not in found]
        if not waiting or time.monotonic() >= deadline:
            break
        context = z3.Context()  # not the global one, which threads cannot share
        script = declarations.replace(SORT, _finite(size)) if size else declarations
        script += "".join(f"(assert {term})" for term in terms)
        parsed = dict(zip(formulas, z3.parse_smt2_string(script, ctx=context), strict=True))
        now = time.monotonic()
        end = now + (deadline - now) * share
        for done, (i, j) in enumerate(waiting):
            if (left := end - time.monotonic()) <= 0:
                break
            solver = z3.SimpleSolver(ctx=context)
            limit = min(most, left / min(len(waiting) - done, 4))  # most pairs take milliseconds
            solver.set(timeout=int(limit * 1000) + 1, ematching=not size)
            solver.add(parsed[i], z3.Not(parsed[j]))
            answer = solver.check()
            if answer == z3.sat or (answer == z3.unsat and not size):
                found[i, j] = bool(answer == z3.unsat)
    return found


def _finite(size: int) -> str:
    individuals = " ".join(f"(individual{n})" for n in range(size))
    return f"(declare-datatypes ((Entity 0)) (({individuals})))"
