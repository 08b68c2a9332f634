"""Which readings entail which, by Z3."""

from __future__ import annotations

import time
from collections.abc import Sequence
from itertools import permutations

from outscope.readings.formula import Formula
from outscope.readings.logic.export import SORT, smtlib_parts
from outscope.readings.logic.first_order import NotFirstOrderError

__all__ = ["entailments", "entails"]

_ATTEMPTS = ((2, 0.15), (None, 0.3), (4, 0.4), (None, 1.0))
"""The size of the domain, if it is bounded, and the share of the time that is left."""
_LONGEST = 2**31 - 1  # milliseconds


def entails(premise: Formula, conclusion: Formula, *, seconds: float = 2.0) -> bool | None:
    """True if proved, False if there is a counter-model, None if Z3 cannot tell in time.

    Raises `NotFirstOrderError` if either has no first-order form.
    """
    declarations, (given, asked) = smtlib_parts([premise, conclusion])
    import z3

    context = z3.Context()  # its own, so that threads can share this
    problem = f"{declarations}\n(assert {given})\n(assert (not {asked}))"
    deadline = time.monotonic() + seconds
    # Left alone, Z3 can search for ever past a counter-model of two individuals.
    for size, share in _ATTEMPTS:
        if (left := deadline - time.monotonic()) <= 0:
            break
        solver = z3.Solver(ctx=context)
        solver.set(timeout=int(min(left * share * 1000 + 1, _LONGEST)))
        solver.from_string(problem.replace(SORT, _finite(size), 1) if size else problem)
        answer = solver.check()
        if answer == z3.sat or (answer == z3.unsat and not size):
            return bool(answer == z3.unsat)
    return None


def _finite(size: int) -> str:
    return f"(declare-datatypes ((Entity 0)) (({' '.join(f'(one_{n})' for n in range(size))})))"


def entailments(
    formulas: Sequence[Formula], *, seconds: float = 2.0
) -> dict[tuple[int, int], bool | None]:
    """For each pair of positions (i, j), whether formula i entails formula j.

    `seconds` is for all pairs together. A pair gets None if its share of that runs out, or if one
    of the two has no first-order form.
    """
    pairs = list(permutations(range(len(formulas)), 2))
    found: dict[tuple[int, int], bool | None] = dict.fromkeys(pairs)
    if pairs:
        import z3  # noqa: F401 (loaded before the clock starts)
    deadline = time.monotonic() + seconds
    for done, (i, j) in enumerate(pairs):
        if (left := deadline - time.monotonic()) <= 0:
            break
        share = left / min(len(pairs) - done, 4)  # most pairs take milliseconds
        try:
            found[i, j] = entails(formulas[i], formulas[j], seconds=share)
        except NotFirstOrderError:
            continue
    return found
