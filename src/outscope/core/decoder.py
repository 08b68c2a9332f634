"""From pair probabilities to the partial order with the highest total log probability.

The pairwise best choices are usually transitive already. Where they are not, a short best-first
search mends the few broken triples, and what that cannot settle goes to an integer program.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from outscope.core.pairs import Pairs
from outscope.core.scoping import Edge, Scoping

__all__ = ["Decoded", "decode"]

Gains = NDArray[np.float64]
Order = NDArray[np.bool_]

_FLOOR = 1e-9  # a probability of zero must still lose to the user's constraints
_SEARCH_STEPS = 150
# The integer program is capped by work and not by time, so that results are repeatable.
_ROUNDS, _NODES, _TRIPLES = 12, 100, 2500


class Decoded(NamedTuple):
    """`exact` is false where the work cap was reached: a valid order, maybe not the best."""

    scoping: Scoping
    exact: bool


def decode(pairs: Pairs, require: Iterable[Edge] = ()) -> Decoded:
    """The best partial order that holds each `(wide, narrow)` edge of `require`.

    Raises `ScopeError` if those edges have a cycle or name an unknown item.
    """
    forced = Pairs.certain(Scoping(pairs.size, require)).matrix > 0
    none = np.maximum(1 - pairs.matrix - pairs.matrix.T, _FLOOR)
    gains = np.log(np.maximum(pairs.matrix, _FLOOR) / none)  # of each edge, over no interaction
    np.fill_diagonal(gains, -np.inf)
    gains[forced.T] = -np.inf
    order = _search(gains, forced)
    if order is None:
        order = _integer_program(gains, forced)
    exact = order is not None
    if order is None:
        order = _greedy(gains, forced)
    edges = [(wide + 1, narrow + 1) for wide, narrow in np.argwhere(order).tolist()]
    return Decoded(Scoping(pairs.size, edges), exact)


def _pairwise_best(gains: Gains, forced: Order) -> Order:
    earlier = ~np.tri(len(gains), dtype=bool)  # a tie goes to the order of the text
    wins = (gains > gains.T) | ((gains == gains.T) & earlier)
    best: Order = forced | ((gains > 0) & wins & ~forced.T)
    return best


def _broken(order: Order) -> NDArray[np.intp]:
    """The triples (a, b, c) with a>b and b>c but not a>c."""
    return np.argwhere(order[:, :, None] & order[None, :, :] & ~order[:, None, :])


def _search(gains: Gains, forced: Order) -> Order | None:
    """Best-first search. Ignoring transitivity bounds a branch, so the first valid one is best."""
    ties = count()
    frontier = [(0.0, next(ties), _pairwise_best(gains, forced), gains, forced)]
    for _ in range(_SEARCH_STEPS):
        _, _, order, allowed, fixed = heapq.heappop(frontier)
        missing = (order @ order) & ~order
        if not missing.any():
            return order
        a, c = divmod(int(missing.argmax()), len(order))
        b = int((order[a] & order[:, c]).argmax())
        triple = [(a, b), (b, c), (a, c)]
        # Three ways out: not a>b; a>b but not b>c; all three edges.
        for kept, dropped in (([], triple[:1]), (triple[:1], triple[1:2]), (triple, [])):
            branch, held = allowed.copy(), fixed.copy()
            for wide, narrow in kept:
                held[wide, narrow], branch[narrow, wide] = True, -np.inf
            for edge in dropped:
                branch[edge] = -np.inf
            best = _pairwise_best(branch, held)
            bound = branch[best].sum()
            if bound > -np.inf:
                heapq.heappush(frontier, (-bound, next(ties), best, branch, held))
    return None


def _integer_program(gains: Gains, forced: Order) -> Order | None:
    """One 0/1 variable an edge. Transitivity is added only for triples that a solution broke."""
    import highspy

    size, possible = len(gains), np.isfinite(gains).ravel()
    edges = np.arange(size * size, dtype=np.int32)
    solver = highspy.Highs()
    for option, value in {
        "output_flag": False,
        "mip_max_nodes": _NODES,
        "mip_rel_gap": 0.0,
    }.items():
        solver.setOptionValue(option, value)
    solver.addVars(len(edges), forced.ravel().astype(float), possible.astype(float))
    solver.changeColsCost(len(edges), edges, -np.where(possible, gains.ravel(), 0))
    solver.changeColsIntegrality(len(edges), edges, np.ones(len(edges), dtype=np.uint8))

    def at_most_one(columns: list[NDArray[np.intp]], signs: list[float]) -> None:
        height, entries = len(columns[0]), np.stack(columns, 1).ravel().astype(np.int32)
        starts = np.arange(0, len(entries), len(signs), dtype=np.int32)
        bounds = np.full(height, -np.inf), np.ones(height)
        solver.addRows(height, *bounds, len(entries), starts, entries, np.tile(signs, height))

    a, b = np.triu_indices(size, 1)
    at_most_one([a * size + b, b * size + a], [1.0, 1.0])
    broken = _broken(_pairwise_best(gains, forced))
    triples = 0
    for _ in range(_ROUNDS):
        triples += len(broken)
        if triples > _TRIPLES:
            break
        a, b, c = broken.T
        at_most_one([a * size + b, b * size + c, a * size + c], [1.0, 1.0, -1.0])
        solver.run()
        if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            break
        order: Order = np.reshape(solver.getSolution().col_value, (size, size)) > 0.5
        broken = _broken(order)
        if not len(broken):
            return order
    return None


def _greedy(gains: Gains, forced: Order) -> Order:
    """Add edges, best first, wherever an edge and all that follows from it gain."""
    order, itself = forced.copy(), np.eye(len(gains), dtype=bool)
    for index in np.argsort(-gains, axis=None, kind="stable")[: int((gains > 0).sum())]:
        a, b = divmod(int(index), len(gains))
        added = np.outer((order | itself)[:, a], (order | itself)[b]) & ~order
        if gains[added].sum() > 0:  # a cycle would add an item over itself, at minus infinity
            order |= added
    return order
