"""A dominance graph as bit masks, and the one step of solving it: the split.

Fragments are numbered, and a subgraph is the mask of its fragments. A split puts one fragment on
top of a subgraph and deals the rest out to its holes (Koller and Thater's chart solver). Nothing
here assumes that the graph is hypernormally connected.
"""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from outscope.core.errors import LimitError
from outscope.readings.formula import Formula, Hole, Quantifier, children, free_variables, walk
from outscope.readings.solver.dominance import Dominance, Graph, NoReadingError

__all__ = ["MAX_FRAGMENTS", "Link", "Skeleton", "bits"]

MAX_FRAGMENTS = 200


class Link(NamedTuple):
    """Fragment `below` lies under one of the `holes` of fragment `above`; if None, under any."""

    above: int
    holes: tuple[int, ...] | None
    below: int
    reason: str


def bits(mask: int) -> Iterator[int]:
    """The numbers of the bits that are set, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def _holes(formula: Formula) -> list[str]:
    return [node.name for node in walk(formula) if isinstance(node, Hole)]


class Skeleton:
    """The hard constraints of a graph, those that keep its variables bound included.

    Raises `NoReadingError` if a name is unknown or doubled, or a variable has no quantifier.
    """

    def __init__(self, graph: Graph) -> None:
        self.fragments = graph.fragments
        self.size = size = len(graph.fragments)
        if size > MAX_FRAGMENTS:
            raise LimitError(f"there are {size} fragments to scope; the limit is {MAX_FRAGMENTS}")
        self.everything = (1 << size) - 1
        self.holes = [_holes(fragment.formula) for fragment in graph.fragments]
        self._labels = {fragment.label: i for i, fragment in enumerate(graph.fragments)}
        self._places = {h: (i, n) for i, own in enumerate(self.holes) for n, h in enumerate(own)}
        if len(self._labels) < size or len(self._places) < sum(map(len, self.holes)):
            raise NoReadingError("two fragments have the same label, or two holes the same name")
        self.with_holes = sum(1 << i for i in range(size) if self.holes[i])
        self._by_holes: dict[int, int] = {}
        for i in bits(self.with_holes):
            count = len(self.holes[i])
            self._by_holes[count] = self._by_holes.get(count, 0) | 1 << i

        self.links: list[Link] = []
        self.parents, self.daughters, self._neighbours = [0] * size, [0] * size, [0] * size
        self.wanted = [(0,) * len(own) for own in self.holes]
        self._barred = list(self.wanted)
        self._add(self.link(each) for each in graph.constraints if not each.island)
        self._add(self._bindings())

    def name(self, i: int) -> str:
        """What messages call a fragment."""
        fragment = self.fragments[i]
        return f"'{fragment.words}'" if fragment.words else fragment.label

    def link(self, constraint: Dominance) -> Link:
        try:
            below = self._labels[constraint.below]
            if isinstance(constraint.above, Hole):
                above, hole = self._places[constraint.above.name]
                holes = (hole,)
            else:
                above, holes = self._labels[constraint.above], None
        except KeyError as error:
            raise NoReadingError(f"a constraint names {error}, which does not exist") from None
        return Link(above, holes, below, constraint.reason)

    def with_links(self, links: Iterable[Link]) -> Skeleton:
        """A copy with more constraints."""
        other = copy.copy(self)
        for name in ("links", "parents", "daughters", "_neighbours", "wanted", "_barred"):
            setattr(other, name, list(getattr(self, name)))
        other._add(links)
        return other

    def _add(self, links: Iterable[Link]) -> None:
        for link in links:
            above, holes, below, _ = link
            self.links.append(link)
            self.parents[below] |= 1 << above
            self.daughters[above] |= 1 << below
            self._neighbours[below] |= 1 << above
            self._neighbours[above] |= 1 << below
            if holes is not None:
                self.wanted[above] = tuple(
                    mask | (holes == (n,)) << below for n, mask in enumerate(self.wanted[above])
                )
                self._barred[above] = tuple(
                    mask | (n not in holes) << below for n, mask in enumerate(self._barred[above])
                )

    def _bindings(self) -> Iterator[Link]:
        binders: dict[str, list[tuple[int, tuple[int, ...]]]] = {}
        for i, fragment in enumerate(self.fragments):
            for node in walk(fragment.formula):
                if isinstance(node, Quantifier):
                    reach = (self._places[h][1] for part in children(node) for h in _holes(part))
                    binders.setdefault(node.variable, []).append((i, tuple(reach)))
        for i, fragment in enumerate(self.fragments):
            for variable in sorted(free_variables(fragment.formula)):
                found = binders.get(variable, [])
                if len(found) != 1 or not found[0][1]:
                    many = "more than one quantifier" if len(found) > 1 else "no quantifier"
                    raise NoReadingError(f"{many} binds the variable {variable} of {self.name(i)}")
                yield Link(*found[0], i, f"the variable {variable}")

    def connected(self, seeds: int, within: int) -> int:
        """All that constraints join to `seeds`, in either direction, without leaving `within`."""
        found = frontier = seeds & within
        neighbours = self._neighbours
        while frontier:
            lowest = frontier & -frontier
            new = neighbours[lowest.bit_length() - 1] & within & ~found
            found |= new
            frontier ^= lowest | new
        return found

    def descendants(self) -> list[int]:
        """For each fragment, all that constraints put below it."""
        below = list(self.daughters)
        for middle in bits(self.with_holes):
            for i in bits(self.with_holes):
                if below[i] >> middle & 1:
                    below[i] |= below[middle]
        return below

    def spare_holes(self, subgraph: int) -> int:
        """How many holes would stay empty in a tree of this subgraph; negative if it lacks some."""
        holes = 1 - subgraph.bit_count()
        for count, mask in self._by_holes.items():
            holes += count * (subgraph & mask).bit_count()
        return holes

    def split(self, subgraph: int, top: int) -> tuple[int, ...] | None:
        """What goes in each hole if `top` is put on top of the subgraph; None if it cannot be."""
        if self.parents[top] & subgraph:
            return None
        rest = subgraph ^ 1 << top
        wanted, barred = self.wanted[top], self._barred[top]
        if not wanted:
            return None if rest else ()
        parts = []
        for hole in range(len(wanted) - 1):
            part = self.connected(wanted[hole], rest)
            if not part:
                part = rest & ~self.connected(barred[hole], rest)
            if part & barred[hole] or self.spare_holes(part):
                return None
            parts.append(part)
            rest ^= part
        return None if not rest or rest & barred[-1] else (*parts, rest)

    def stuck(self) -> int | None:
        """Solve without backtracking: a subgraph that has no split, or None if a reading is found.

        In a hypernormally connected graph, one such subgraph proves that there is no reading.
        """
        agenda = [self.everything]
        while agenda:
            subgraph = agenda.pop()
            tops = bits(subgraph & self.with_holes or subgraph)
            splits = (self.split(subgraph, top) for top in tops)
            parts = next((parts for parts in splits if parts is not None), None)
            if parts is None:
                return subgraph
            agenda.extend(parts)
        return None
