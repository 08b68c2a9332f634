"""Which readings entail which, by Z3."""

from __future__ import annotations

import time
from collections.abc import Sequence
from itertools import permutations

from outscope.readings.formula import Formula
from outscope.readings.logic.export import smtlib_parts
from outscope.readings.logic.first_order import NotFirstOrderError

__all__ = ["entailments", "entails"]

_LONGEST = 2**31 - 1  # milliseconds


def entails(premise: Formula, conclusion: Formula, *, seconds: float = 2.0) -> bool | None:
    """True if proved, False if there is a counter-model, None if Z3 cannot tell in time.

    Raises `NotFirstOrderError` if either has no first-order form.
    """
    declarations, (given, asked) = smtlib_parts([premise, conclusion])
    if seconds <= 0:
        return None
    import z3

    solver = z3.Solver(ctx=z3.Context())  # a context of its own, so that threads can share this
    solver.set(timeout=int(min(seconds * 1000 + 1, _LONGEST)))
    solver.from_string(f"{declarations}\n(assert {given})\n(assert (not {asked}))")
    answer = solver.check()
    return None if answer == z3.unknown else bool(answer == z3.unsat)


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
