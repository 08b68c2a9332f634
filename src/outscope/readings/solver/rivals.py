"""The orders of one form: the one that its scoping gives, and the rivals of that one.

A rival's weight is the product of the odds that the model gives to each order in which it departs
from the first. Doubts about different items are independent, so each group of items is searched by
itself, and the groups' probabilities multiply.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Sequence
from itertools import count, permutations
from typing import NamedTuple

from outscope.core.pairs import Pairs
from outscope.core.quantifiers import is_contested
from outscope.core.scoping import Edge, Scoping
from outscope.readings.solver.dominance import NoReadingError
from outscope.readings.solver.merging import PLAUSIBLE, VARYING_DEFINITE, bar
from outscope.readings.solver.placing import Above, Placement, Placer
from outscope.readings.solver.sites import Binder, Listing, Scoper

__all__ = ["Constraints", "Orders", "Rival"]

_FLOOR, _CEILING = 0.001, 0.9  # odds; the second is for an order that the decoder had to overrule
_NEGLIGIBLE = 0.004
_INSISTED = 6  # orders of the scoping that get a second try
_WORK, _WORK_FOR_ALL = 5_000, 100_000  # orders gone through, after which no more rivals are sought
_SAME = {("some", "some"), ("every", "every"), ("every", "modal"), ("modal", "every")}

_Pair = tuple[Scoper, Scoper]


class Constraints(NamedTuple):
    """What a form says about its own scopers."""

    scopers: Sequence[Scoper]
    musts: Sequence[Above]
    preferred: Sequence[_Pair] = ()
    """These come before the scoping, unless they reverse an order of it that matters."""
    defaults: Sequence[_Pair] = ()
    """These hold where the scoping is silent."""


class Rival(NamedTuple):
    probability: float
    forced: tuple[Edge, ...]


class Orders:
    """With `exhaustive`, every order that the grammar allows is a rival, however unlikely.

    `base` has the orders of the sentence's likeliest setting, if this is another. Such a setting
    may reverse an order that the likeliest keeps, as *each* does.

    Raises `NoReadingError` if an order of `required` cannot hold.
    """

    def __init__(
        self,
        constraints: Constraints,
        pairs: Pairs,
        dag: Scoping,
        required: Iterable[Edge] = (),
        *,
        hard_islands: bool = False,
        exhaustive: bool = False,
        base: Orders | None = None,
    ) -> None:
        self._constraints, self._dag, self._exhaustive = constraints, dag, exhaustive
        self._over: list[list[float]] = pairs.matrix.tolist()
        self._placer = Placer(constraints.scopers, constraints.musts, hard_islands=hard_islands)
        self._by_item: dict[int, list[Scoper]] = {}
        self._hosts: dict[Scoper, list[Scoper]] = {}
        self._sorts = [each.sort for each in constraints.scopers]
        for each in constraints.scopers:
            self._hosts[each] = [e for e in each.home.around() if isinstance(e, Scoper)]
            if each.item:
                self._by_item.setdefault(each.item, []).append(each)
        self._links: dict[Edge, list[_Pair]] = {}
        self._alone: dict[Edge, list[_Pair]] = {}
        self._required = sorted(required)
        self._edges = sorted(dag.closure, key=lambda e: (-self._p(e), e))
        self._mattering = [
            e for e in permutations(self._by_item, 2) if self._matters(*e, exhaustive=exhaustive)
        ]
        self._placed: dict[tuple[Edge, ...], tuple[Placement, frozenset[Edge]]] = {}
        self._insisted: list[Edge] = []
        self._slips: list[Edge] = base._slips if base else self._reversed(self.place(())[1])
        self._insist()
        self._first = self.place(())[1]
        self._beyond: set[Edge] = base._beyond if base else set(self._reversed(self._first))
        """The orders of the scoping that the likeliest setting's formula cannot keep."""
        for wide, narrow in self._required:
            if (wide, narrow) in self._mattering and (wide, narrow) not in self._first:
                a, b = (self._by_item[n][0].node.text for n in (wide, narrow))
                raise NoReadingError(
                    f"there is no reading: the order {wide}>{narrow} cannot hold, as '{a}' stays "
                    f"in its own clause, or below what it depends on, and cannot outscope '{b}'"
                )

    @property
    def work(self) -> int:
        return self._placer.work + len(self._placed) * (len(self._edges) + len(self._mattering))

    def _p(self, edge: Edge) -> float:
        return self._over[edge[0] - 1][edge[1] - 1]

    def _reversed(self, held: frozenset[Edge]) -> list[Edge]:
        """The orders of the scoping that a placement goes against, likeliest first."""
        return [edge for edge in self._edges if edge[::-1] in held and edge not in held]

    def _telling(self, held: frozenset[Edge]) -> list[Edge]:
        lost = (edge for edge in self._reversed(held) if self._matters(*edge))
        return [e for e in lost if not _holds_anyway(*(self._by_item[n][0] for n in e))]

    def _insist(self) -> None:
        """Put an order that was lost to a lesser wish before all of those, wherever that gains."""
        lost = self._telling(self.place(())[1])
        for edge in [each for each in lost if each in self._slips][:_INSISTED]:
            if edge in lost:
                self._insisted.append(edge)
                trial = self._place(())
                left = self._telling(trial[1])
                if sum(map(self._p, left)) < sum(map(self._p, lost)):
                    self._placed[()], lost = trial, left
                else:
                    self._insisted.pop()

    def unmet(self, forced: tuple[Edge, ...]) -> tuple[Edge, ...]:
        """The orders of `scoping(forced)` that grammar keeps out of the formula."""
        if not self._beyond:
            return ()
        lost = self._beyond.intersection(self._telling(self.place(forced)[1]))
        return tuple(sorted(lost & self.scoping(forced).closure))

    def _matters(self, a: int, b: int, *, exhaustive: bool = False) -> bool:
        """Whether the two orders of a pair can differ in meaning."""
        one, other = self._by_item[a][0], self._by_item[b][0]
        sorts = self._sorts[one.index], self._sorts[other.index]
        if "fixed" in sorts:
            edge, sort = ((a, b), sorts[0]) if sorts[1] == "fixed" else ((b, a), sorts[1])
            if exhaustive or edge in self._required:
                return sort in ("every", "other", "negative")
            return sort in ("every", "other") and self._p(edge) >= VARYING_DEFINITE
        if sorts == ("every", "every"):
            return one in self._hosts[other] or other in self._hosts[one]
        implicit = any(isinstance(each, Binder) and each.implicit for each in (one, other))
        return sorts not in _SAME and not (implicit and "negative" in sorts)

    def _link(self, edge: Edge) -> list[_Pair]:
        """The scopers that stand for an order of items. A list takes scope for its members, and
        a member leaves it only for an order that is insisted on.
        """
        if edge not in self._links:
            found = self._links[edge] = []
            for wide in self._by_item.get(edge[0], ()):
                for narrow in self._by_item.get(edge[1], ()):
                    own = dict(wide.branch)
                    if any(own.get(key, part) != part for key, part in narrow.branch):
                        continue
                    mover, around = wide, self._hosts[narrow]
                    for host in self._hosts[wide] if self._sorts[wide.index] != "fixed" else ():
                        if host is narrow or host in around or not isinstance(host, Listing):
                            break
                        mover = host
                    found.append((mover, narrow))
                    self._alone.setdefault(edge, []).append((wide, narrow))
        if edge in self._insisted:
            return [*self._links[edge], *self._alone.get(edge, ())]
        return self._links[edge]

    def _wishes(self, edges: Iterable[Edge], forced: Sequence[Edge]) -> Iterable[_Pair]:
        for edge in edges:
            for wide, narrow in self._link(edge):
                sorts = self._sorts[wide.index], self._sorts[narrow.index]
                beside = wide.home is narrow.home and sorts[0] == sorts[1]
                if {"some", "fixed"}.issuperset(sorts) and not beside:
                    continue
                if edge in forced or not self._is_held(wide, narrow, edge[0], forced):
                    yield wide, narrow

    def _is_held(self, wide: Scoper, narrow: Scoper, item: int, forced: Sequence[Edge]) -> bool:
        """Whether it would have to pass a phrase that it describes, and does not outscope."""
        if self._sorts[wide.index] == "fixed":
            return False
        for host in self._hosts[wide]:
            if host is narrow or host in self._hosts[narrow]:
                break
            passes = (item, host.item) in self._dag.closure or (item, host.item) in forced
            alike = self._sorts[wide.index] == "some" and self._sorts[host.index] in (
                "some",
                "fixed",
            )
            if host.item and not passes and not alike:
                return True
        return False

    def place(self, forced: tuple[Edge, ...]) -> tuple[Placement, frozenset[Edge]]:
        """The placement with some orders forced, and those of its orders that matter."""
        if forced not in self._placed:
            self._placed[forced] = self._place(forced)
        return self._placed[forced]

    def _place(self, forced: tuple[Edge, ...]) -> tuple[Placement, frozenset[Edge]]:
        first = [*self._required, *forced, *self._insisted]
        wishes = [
            *self._wishes(first, first),
            *self._constraints.preferred,
            *self._wishes(self._edges, first),
            *self._constraints.defaults,
        ]
        placement = self._placer.place(wishes)
        assert placement is not None
        above = placement.above
        held = frozenset(
            edge
            for edge in self._mattering
            if any(above[b.index] >> a.index & 1 for a, b in self._link(edge))
        )
        return placement, held

    def scoping(self, forced: tuple[Edge, ...]) -> Scoping:
        """The given scoping, changed only where a rival or a setting departs from the first."""
        held, given = self.place(forced)[1], self._dag.closure
        against = {(b, a) for a, b in held if (b, a) not in held} | (self._first - held)
        against -= self._beyond
        own = sorted(e for e in held if e not in self._first or e[::-1] in given & against)
        if not own and not against & given:
            return self._dag
        order: set[Edge] = set()
        for wide, narrow in [*self._required, *own, *self._edges]:
            if (wide, narrow) not in order:
                above = [wide, *(a for a, b in order if b == wide)]
                below = [narrow, *(b for a, b in order if a == narrow)]
                new = {(a, b) for a in above for b in below}
                if not new & against and not set(above) & set(below):
                    order |= new
        return Scoping(self._dag.size, order)

    def groups(self, limit: int) -> list[list[Rival]]:
        """For each group of items in doubt, up to `limit` ways to order it, likeliest first."""
        groups: list[tuple[set[int], list[Edge]]] = []
        for edge in self._mattering:
            if edge not in self._first and edge[::-1] not in self._required and self._is_open(edge):
                touched = [each for each in groups if not each[0].isdisjoint(edge)]
                groups = [each for each in groups if each not in touched]
                items = set(edge).union(*(items for items, _ in touched))
                groups.append((items, [edge, *(e for _, edges in touched for e in edges)]))
        found = (self._search(edges, limit) for _, edges in groups)
        return [each for each in found if len(each) > 1]

    def _is_open(self, edge: Edge) -> bool:
        if self._exhaustive:
            return edge[::-1] in self._first
        least = bar(*(self._by_item[n][0] for n in edge))
        if self._p(edge) >= least:
            return edge[::-1] in self._first or edge in self._dag.closure or self._p(edge) >= 0.2
        return least == PLAUSIBLE and self._is_contested(edge)

    def _is_contested(self, edge: Edge) -> bool:
        a, b = (self._by_item[n][0] for n in edge)
        mates = a.home is b.home and edge[::-1] in self._first
        return bool(
            mates and a.node.item and b.node.item and is_contested(a.node.item, b.node.item)
        )

    def _odds(self, edge: Edge) -> float:
        p = self._p(edge)
        return _CEILING if p > 0.5 else max(p / (1 - p), _FLOOR)

    def _weight(self, held: frozenset[Edge]) -> float:
        weight = 1.0
        for edge in held - self._first:
            weight *= self._odds(edge)
        for edge in self._first - held:
            if edge[::-1] not in held and (p := self._p(edge)) > 0.5:
                weight *= max((1 - p) / p, _FLOOR)
        return weight

    def _search(self, edges: list[Edge], limit: int) -> list[Rival]:
        found: dict[frozenset[Edge], tuple[float, tuple[Edge, ...]]] = {self._first: (1.0, ())}
        ticket = count()
        agenda: list[tuple[float, int, tuple[Edge, ...]]]
        agenda = sorted((-self._odds(edge), next(ticket), (edge,)) for edge in edges)
        tried: set[frozenset[Edge]] = set()
        most = _WORK_FOR_ALL if self._exhaustive else _WORK
        while agenda and len(found) < limit and (self.work < most or not tried):
            forced = heapq.heappop(agenda)[2]
            if frozenset(forced) in tried:
                continue
            tried.add(frozenset(forced))
            held = self.place(forced)[1]
            lost = any(edge in self._first and edge not in held for edge in self._required)
            if held in found or lost or not held.issuperset(forced):
                continue
            weight = self._weight(held)
            if weight < _NEGLIGIBLE and not (self._exhaustive or self._is_contested(forced[-1])):
                continue
            found[held] = weight, forced
            for edge in edges:
                likely = weight * self._odds(edge)
                if edge not in held and (self._exhaustive or likely >= _NEGLIGIBLE):
                    heapq.heappush(agenda, (-likely, next(ticket), (*forced, edge)))
        total = sum(weight for weight, _ in found.values())
        rivals = [Rival(weight / total, forced) for weight, forced in found.values()]
        return sorted(rivals, key=lambda each: -each.probability)


def _holds_anyway(wide: Scoper, narrow: Scoper) -> bool:
    """Whether a formula with the reverse order still says this one.

    In *solely by Ann*, the graph orders the name, and the formula the *solely*. An indefinite that
    stays in a condition is as universal as one that a pronoun has raised out of it. *No guest
    shall* is labelled with the *no* wide, and forbids.
    """
    if not isinstance(wide, Binder) or wide.node.phrase is None:
        return False
    if wide.quantifier.determiner == "only":
        return not wide.node.phrase.determiner.only
    if wide.sort == "negative" and narrow.node.word in ("shall", "must", "should"):
        return wide.home is narrow.home and wide.node.start < narrow.node.start
    is_raised = isinstance(narrow, Binder) and narrow.implicit and wide.home.parent is narrow.home
    return is_raised and wide.sort == "some" and wide.home.barrier == "condition"
