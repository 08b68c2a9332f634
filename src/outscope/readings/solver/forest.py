"""The packed readings of a graph, with their number, total weight and ranking.

Commuting fragments are kept in one order only, by sleep sets. When a fragment is passed over for
a later one that it commutes with, it falls asleep: it may not be put on top until a fragment that
it does not commute with has been. So an entry of the chart is a subgraph and its sleepers.
"""

from __future__ import annotations

import heapq
import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from outscope.core.errors import LimitError
from outscope.readings.solver.commuting import Commuting
from outscope.readings.solver.skeleton import Skeleton, bits

__all__ = ["Forest", "Gains", "Tree", "Weights", "nodes"]

Tree: TypeAlias = "tuple[int, tuple[Tree, ...]]"
"""A fragment and the trees in its holes."""
Gains: TypeAlias = list[tuple[int, float]]
Weights: TypeAlias = list[Gains]
"""For each fragment, the log weight that it gains by being above each of some others (as masks)."""


class _Option(NamedTuple):
    best: float
    top: int
    entries: tuple[_Entry, ...]


class _Entry(NamedTuple):
    best: float
    total: float
    readings: int
    options: list[_Option]


_Agenda: TypeAlias = "tuple[_Entry, _Agenda] | None"
_Chosen: TypeAlias = "tuple[_Option, _Chosen] | None"


def nodes(tree: Tree, found: dict[int, tuple[int, ...]]) -> int:
    """The mask of a tree's fragments. `found` gets the masks in the holes of each."""
    top, subtrees = tree
    found[top] = tuple(nodes(subtree, found) for subtree in subtrees)
    return 1 << top | sum(found[top])


class Forest:
    """Raises `LimitError` after `limit` splits. With no `commuting`, nothing is merged."""

    def __init__(
        self, skeleton: Skeleton, weights: Weights, commuting: Commuting | None, limit: int
    ) -> None:
        self._skeleton, self._weights, self._commuting = skeleton, weights, commuting
        self._limit, self._work = limit, 0
        self._order = commuting.order if commuting else list(bits(skeleton.with_holes))
        self._below = skeleton.descendants()
        self._entries: dict[tuple[int, int], _Entry | None] = {}
        root = self._entry(skeleton.everything, 0)
        self._entries.clear()
        self._root = root or _Entry(-math.inf, -math.inf, 0, [])
        self.count, self.best, self.total = self._root.readings, self._root.best, self._root.total

    def _gain(self, top: int, below: int) -> float:
        return sum([gain for mask, gain in self._weights[top] if mask & below])

    def _unblocked(self, top: int, parts: tuple[int, ...]) -> bool:
        """Whether every reading of a subgraph has an equivalent with this split on top."""
        if self._commuting is None:
            return False
        for hole, part in zip(self._commuting.holes[top], parts, strict=True):
            if self._commuting.blockers[hole] & part & ~self._below[top]:
                return False
        return True

    def _entry(self, subgraph: int, asleep: int) -> _Entry | None:
        key = subgraph, asleep
        if key not in self._entries:
            options = sorted(self._options(subgraph, asleep), key=lambda each: -each[0].best)
            self._entries[key] = None
            if options:
                most = max(total for _, total, _ in options)
                self._entries[key] = _Entry(
                    options[0][0].best,
                    most + math.log(sum([math.exp(total - most) for _, total, _ in options])),
                    sum([count for _, _, count in options]),
                    [option for option, _, _ in options],
                )
        return self._entries[key]

    def _options(self, subgraph: int, asleep: int) -> list[tuple[_Option, float, int]]:
        skeleton, commuting = self._skeleton, self._commuting
        if not subgraph & skeleton.with_holes:
            leaf = subgraph.bit_length() - 1
            alone = subgraph.bit_count() == 1 and not skeleton.parents[leaf] & subgraph
            return [(_Option(0.0, leaf, ()), 0.0, 1)] if alone else []

        passed: dict[int, tuple[int, ...]] = {}
        for sleeper in bits(asleep):
            self._work += 1
            if parts := skeleton.split(subgraph, sleeper):
                if self._unblocked(sleeper, parts):
                    return []  # nothing here can wake it
                passed[sleeper] = parts

        options = []
        awake, parents = subgraph & ~asleep, skeleton.parents
        for top in self._order:
            if not awake >> top & 1 or parents[top] & subgraph:
                continue
            self._work += 1
            if self._work > self._limit:
                raise LimitError(
                    f"there are too many readings to rank: the chart is past {self._limit:,} splits"
                )
            if not (parts := skeleton.split(subgraph, top)):
                continue
            entries = []
            for hole, part in enumerate(parts):
                sleepers = 0
                if commuting:
                    for other, its_parts in passed.items():
                        if part >> other & 1 and commuting.swaps(top, hole, other, its_parts):
                            sleepers |= 1 << other
                if (entry := self._entry(part, sleepers)) is None:
                    break
                entries.append(entry)
            else:
                best = total = self._gain(top, subgraph)
                count = 1
                for entry in entries:
                    best, total = best + entry.best, total + entry.total
                    count *= entry.readings
                options.append((_Option(best, top, tuple(entries)), total, count))
            if self._unblocked(top, parts):
                break
            passed[top] = parts
        return options

    def ranked(self) -> Iterator[tuple[float, Tree]]:
        """Each tree with its log weight, best first, built only when asked for.

        A candidate is the choices so far and one more that is not the best; the rest is greedy.
        """
        if not self.count:
            return
        ticket = itertools.count()
        heap: list[tuple[float, int, int, _Agenda, _Chosen]] = []
        heap.append((-self.best, next(ticket), 0, (self._root, None), None))
        while heap:
            cost, _, index, agenda, chosen = heapq.heappop(heap)
            while agenda is not None:
                options = agenda[0].options
                option = options[index]
                if index + 1 < len(options):
                    loss = option.best - options[index + 1].best
                    heapq.heappush(heap, (cost + loss, next(ticket), index + 1, agenda, chosen))
                agenda, chosen, index = agenda[1], (option, chosen), 0
                for entry in reversed(option.entries):
                    agenda = entry, agenda
            stack: list[Tree] = []
            while chosen is not None:
                option, chosen = chosen
                stack.append((option.top, tuple(stack.pop() for _ in option.entries)))
            yield -cost, stack[0]
