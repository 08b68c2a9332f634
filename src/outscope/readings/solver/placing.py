"""Putting scopers in an order: each stays at home, unless it has to rise above something."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from outscope.readings.solver.sites import Scoper, Site

__all__ = ["Above", "Placement", "Placer"]

Above = tuple[Scoper, Scoper | Site]
"""A scoper, and what it is to stand above: another, or the formula of a site."""

_ATTEMPTS = 40  # to sort out wishes that conflict, after which the remaining ones are given up


class Placement(NamedTuple):
    stacks: dict[Site, list[Scoper]]
    """The scopers at each site, outermost first."""
    above: list[int]
    """For each scoper's index, the mask of those that stand above it."""


class Placer:
    """Every placement keeps `musts`. With `hard_islands`, only what is fixed leaves a clause."""

    def __init__(
        self, scopers: Sequence[Scoper], musts: Iterable[Above], *, hard_islands: bool = False
    ) -> None:
        self._scopers, self._musts, self._hard_islands = scopers, list(musts), hard_islands
        self.work = 0
        """How many orders it has gone through, in all placements."""
        self._below = [0] * len(scopers)
        for wide, narrow in self._musts:
            owner = narrow.parent if isinstance(narrow, Site) else narrow
            if isinstance(owner, Scoper) and (owner is narrow or owner not in wide.home.around()):
                _add(self._below, wide.index, owner.index)

    def place(self, wishes: Iterable[tuple[Scoper, Scoper]] = ()) -> Placement | None:
        """With as many of the wishes as can hold, earlier ones first. None if `musts` cannot."""
        below = list(self._below)
        kept: list[Above] = [(a, b) for a, b in wishes if _add(below, a.index, b.index)]
        if (found := self._attempt(kept)) is not None or not kept:
            return found
        granted: list[Above] = []
        found, agenda = self._attempt(granted), [kept[len(kept) // 2 :], kept[: len(kept) // 2]]
        for _ in range(_ATTEMPTS):
            if found is None or not agenda:
                break
            batch = agenda.pop()
            if (better := self._attempt([*granted, *batch])) is not None:
                found, granted = better, [*granted, *batch]
            elif len(batch) > 1:
                agenda += [batch[len(batch) // 2 :], batch[: len(batch) // 2]]
        return found

    def _attempt(self, wishes: Sequence[Above]) -> Placement | None:
        """A wish that a barrier stops is passed over."""
        where = [each.home for each in self._scopers]
        edges = [*self._musts, *wishes]
        moved = True
        while moved:
            moved = False
            self.work += len(edges)
            before = [0] * len(where)  # within one site
            paths: dict[Scoper | Site, dict[Site, Scoper | None]] = {}
            for n, (wide, narrow) in enumerate(edges):
                if narrow is where[wide.index]:
                    continue
                own = paths.get(wide) or paths.setdefault(wide, _path(wide, where))
                other = paths.get(narrow) or paths.setdefault(narrow, _path(narrow, where))
                site = next(each for each in own if each in other)
                if site is not where[wide.index]:
                    if not self._can_rise(wide, own, site):
                        if n < len(self._musts):
                            return None
                        continue
                    where[wide.index], moved = site, True
                    paths.clear()
                if (through := other[site]) is not None and through is not wide:
                    before[through.index] |= 1 << wide.index
        return self._stack(where, before)

    def _can_rise(self, scoper: Scoper, path: Iterable[Site], goal: Site) -> bool:
        for site in path:
            if site is goal:
                break
            island = self._hard_islands and site.barrier == "clause" and scoper.sort != "fixed"
            if island or not scoper.leaves(site.barrier):
                return False
        return True

    def _stack(self, where: list[Site], before: list[int]) -> Placement | None:
        """Each scoper in its turn, after those that have to come before it. None for a cycle."""
        stacks: dict[Site, list[Scoper]] = {}
        done = 0

        def put(index: int, pending: int) -> bool:
            nonlocal done
            pending |= 1 << index
            while wanted := before[index] & ~done:
                if wanted & pending or not put((wanted & -wanted).bit_length() - 1, pending):
                    return False
            stacks.setdefault(where[index], []).append(self._scopers[index])
            done |= 1 << index
            return True

        if not all(done >> index & 1 or put(index, 0) for index in range(len(where))):
            return None
        above = [0] * len(where)
        inside: dict[Site, int] = {}

        def over(site: Site) -> int:
            """The mask of all that stands above the site's own formula."""
            if site not in inside:
                parent, mask = site.parent, 0
                if isinstance(parent, Site):
                    mask = over(parent)
                elif parent is not None:
                    over(where[parent.index])
                    mask = above[parent.index] | 1 << parent.index
                for each in stacks.get(site, ()):
                    above[each.index] = mask
                    mask |= 1 << each.index
                inside[site] = mask
            return inside[site]

        for site in stacks:
            over(site)
        return Placement(stacks, above)


def _path(start: Scoper | Site, where: Sequence[Site]) -> dict[Site, Scoper | None]:
    """The sites from here to the top, each with the scoper there that the way leads through."""
    path: dict[Site, Scoper | None] = {}
    at: Scoper | Site | None = start
    while at is not None:
        site, through = (at, None) if isinstance(at, Site) else (where[at.index], at)
        path[site] = through
        at = site.parent
    return path


def _add(below: list[int], wide: int, narrow: int) -> bool:
    """Add an order to a transitive one. False if it is there already, or its reverse is."""
    if wide == narrow or below[wide] >> narrow & 1 or below[narrow] >> wide & 1:
        return False
    new = below[narrow] | 1 << narrow
    for index, mask in enumerate(below):
        if index == wide or mask >> wide & 1:
            below[index] = mask | new
    return True
