"""The chart: all readings of a dominance graph, counted and ranked without listing them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from outscope.core.errors import LimitError
from outscope.core.pairs import Pairs
from outscope.core.scoping import Edge, Scoping
from outscope.readings.formula import Formula, Hole, map_children
from outscope.readings.solver.commuting import Commuting
from outscope.readings.solver.counting import count_trees
from outscope.readings.solver.diagnosis import diagnose
from outscope.readings.solver.dominance import Graph, NoReadingError
from outscope.readings.solver.forest import Forest, Tree, Weights, nodes
from outscope.readings.solver.skeleton import Link, Skeleton, bits

__all__ = ["MAX_SPLITS", "Chart", "Solution", "count_readings"]

MAX_SPLITS = 100_000
"""The largest chart that is built."""
MAX_SUBGRAPHS = 100_000
"""The most subgraphs that `count_readings` visits."""

_SPLITS_WHEN_STUCK = 5_000  # to search a graph that most likely has no reading
_ISLAND = math.log(0.25)  # for each fragment that leaves an island
_AGAINST_TEXT = 0.3  # for a pair that most likely has no order, which keeps that of the text
_FLOOR_ABOVE, _FLOOR_APART = 0.001, 0.05


@dataclass(frozen=True)
class Solution:
    """One reading of a graph."""

    formula: Formula
    probability: float
    top: str
    """The label of the outermost fragment."""
    plugging: Mapping[str, str]
    """The label of the fragment in each hole."""
    dominance: frozenset[Edge]
    """Every pair of items of which the first lies above the second in the formula."""
    outscopes: frozenset[Edge]
    """The closure of the part of `dominance` that matters or is forced."""


class Chart:
    """The readings of a graph, weighted by the pair probabilities of its items.

    A reading's weight is a product over pairs: P(a>b) + P(none) where a is above b, and a smoothed
    P(none) where neither is above the other. `require` lists `(wide, narrow)` items; one without a
    fragment is passed over. With `merge`, readings that differ only in the order of commuting
    fragments count as one.

    Raises `NoReadingError`, naming the cause, or `LimitError` past `MAX_SPLITS`.
    """

    def __init__(
        self,
        graph: Graph,
        pairs: Pairs | None = None,
        *,
        require: Iterable[Edge] = (),
        hard_islands: bool = False,
        merge: bool = True,
    ) -> None:
        bare = Skeleton(graph)
        self._pairs = pairs
        self._items = {i: each.item for i, each in enumerate(graph.fragments) if each.item}
        self._fragment_of = {item: i for i, item in self._items.items()}
        islands = [bare.link(each) for each in graph.constraints if each.island]
        added = self._links(require)
        if hard_islands:
            added += [
                link._replace(reason=link.reason or f"the island around {bare.name(link.below)}")
                for link in islands
            ]
        self._skeleton = skeleton = bare.with_links(added)
        self._commuting = commuting = Commuting(skeleton, pairs)
        weights = self._weigh(islands)

        stuck = skeleton.stuck() is not None
        try:
            limit = _SPLITS_WHEN_STUCK if stuck else MAX_SPLITS
            self._forest = Forest(skeleton, weights, commuting if merge else None, limit)
        except LimitError:
            if not stuck:
                raise
            raise NoReadingError(f"no reading was found: {diagnose(bare, added)}") from None
        if not self._forest.count:
            raise NoReadingError(f"there is no reading: {diagnose(bare, added)}")

    def count(self) -> int:
        return self._forest.count

    def __iter__(self) -> Iterator[Solution]:
        """All readings, best first, each built only when it is asked for."""
        for weight, tree in self._forest.ranked():
            yield self._solution(tree, math.exp(weight - self._forest.total))

    def best(self, k: int) -> list[Solution]:
        """The `k` likeliest readings, best first."""
        return list(islice(self, max(k, 0)))

    def _links(self, edges: Iterable[Edge]) -> list[Link]:
        at = self._fragment_of
        return [
            Link(at[wide], None, at[narrow], f"the order {wide}>{narrow}")
            for wide, narrow in sorted(edges)
            if wide in at and narrow in at
        ]

    def _weigh(self, islands: list[Link]) -> Weights:
        """Each pair's log weight for being nested, over its weight for lying apart."""
        weights: Weights = [[] for _ in range(self._skeleton.size)]
        if self._pairs is not None:
            over = self._pairs.matrix.tolist()
            for i, a in self._items.items():
                for j in bits(self._commuting.matters(i)):
                    if b := self._items.get(j):
                        gain = _gain(over[a - 1][b - 1], over[b - 1][a - 1], in_text_order=a < b)
                        weights[i].append((1 << j, gain))
        for link in islands:
            if self._commuting.matters(link.below) >> link.above & 1:
                weights[link.below].append((1 << link.above, _ISLAND))
        return weights

    def _solution(self, tree: Tree, probability: float) -> Solution:
        skeleton, item = self._skeleton, self._items
        plugging: dict[str, str] = {}

        def build(tree: Tree) -> Formula:
            top, subtrees = tree
            filling = {}
            for hole, subtree in zip(skeleton.holes[top], subtrees, strict=True):
                plugging[hole] = skeleton.fragments[subtree[0]].label
                filling[hole] = build(subtree)
            formula = skeleton.fragments[top].formula
            return _fill(formula, filling) if filling else formula

        found: dict[int, tuple[int, ...]] = {}
        nodes(tree, found)
        dominance, kept = set(), set()
        for i, wide in item.items():
            matters = self._commuting.matters(i) | skeleton.daughters[i]
            for j in bits(sum(found[i])):
                if narrow := item.get(j):
                    dominance.add((wide, narrow))
                    if matters >> j & 1:
                        kept.add((wide, narrow))
        closure = Scoping(max(item.values()), kept).closure if kept else frozenset()
        top = skeleton.fragments[tree[0]].label
        return Solution(
            build(tree), min(probability, 1.0), top, plugging, frozenset(dominance), closure
        )


def count_readings(graph: Graph) -> int:
    """How many readings a graph has when none are merged. This is quicker than a `Chart`."""
    skeleton = Skeleton(graph)
    if skeleton.stuck() is not None:
        return Chart(graph, merge=False).count()
    return count_trees(skeleton, MAX_SUBGRAPHS)


def _gain(wide: float, narrow: float, *, in_text_order: bool) -> float:
    """Lying apart is never taken to be worse than the less likely of the two orders."""
    none = max(1 - wide - narrow, 0)
    unordered = none > max(wide, narrow)
    above = wide + none * (_AGAINST_TEXT if unordered and not in_text_order else 1)
    apart = none + min(wide, narrow)
    return math.log((_FLOOR_ABOVE + above) / (_FLOOR_APART + (1 - _FLOOR_APART) * apart))


def _fill(formula: Formula, filling: dict[str, Formula]) -> Formula:
    if isinstance(formula, Hole):
        return filling[formula.name]
    return map_children(formula, lambda child: _fill(child, filling))
