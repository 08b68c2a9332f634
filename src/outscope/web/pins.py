"""Which orders a user can pin, and a plain reason for one that cannot hold."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from outscope.analysis import Analysis
from outscope.core.errors import ScopeError
from outscope.core.scoping import Edge
from outscope.readings import Reading

__all__ = ["PinError", "impossible_orders", "pinned_readings"]

MAX_TRIALS = 132
"""How many orders are tried: all those of 12 items."""


class PinError(ScopeError):
    """The sentence has readings, and none has all of the required orders."""


def pinned_readings(analysis: Analysis, k: int) -> list[Reading]:
    """The likeliest readings under `analysis.require`. Raises `PinError` if that leaves none."""
    pins = analysis.require
    if readings := _readings(analysis, pins, k):
        return readings
    analysis = replace(analysis, require=())
    analysis.readings(1)  # raises if the fault is the sentence's own
    alone = next((pin for pin in pins if not _readings(analysis, [pin])), None)
    wide, narrow = (analysis.items[item - 1].text for item in alone or pins[-1])
    if alone is None:
        reason = "no reading has that together with the other pinned orders"
    elif any(alone == ref for ref in analysis.sentence.refs):
        reason = f"“{wide}” refers back to it, and so depends on it"
    else:
        reason = "the way the sentence is built allows no such reading"
    raise PinError(f"“{wide}” cannot be put over “{narrow}”: {reason}")


def impossible_orders(analysis: Analysis, readings: Sequence[Reading]) -> list[Edge]:
    """The orders that no reading has together with the pins on other pairs.

    `readings` are some that keep the pins. The closest calls are tried first.
    """
    over = analysis.pairs.over
    possible = {edge for reading in readings for edge in reading.outscopes}
    edges = permutations(range(1, len(analysis.items) + 1), 2)
    impossible = []
    for edge in sorted(edges, key=lambda e: -min(over(*e), over(*e[::-1])))[:MAX_TRIALS]:
        if edge in possible:
            continue
        others = [pin for pin in analysis.require if set(pin) != set(edge)]
        if not (found := _readings(analysis, [*others, edge])):
            impossible.append(edge)
        elif len(others) == len(analysis.require):
            possible.update(found[0].outscopes)
    return sorted(impossible)


def _readings(analysis: Analysis, pins: Sequence[Edge], k: int = 1) -> list[Reading]:
    try:
        readings = replace(analysis, require=tuple(pins)).readings(k)
    except ScopeError:
        return []
    return [reading for reading in readings if reading.scoping.closure.issuperset(pins)]
