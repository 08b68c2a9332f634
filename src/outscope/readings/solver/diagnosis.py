"""Why a dominance graph has no reading."""

from __future__ import annotations

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from outscope.readings.solver.skeleton import Link, Skeleton, bits

__all__ = ["diagnose"]


def diagnose(skeleton: Skeleton, added: Sequence[Link]) -> str:
    """Name the fault in a graph that has no reading once the user's constraints are `added`."""
    if (subgraph := skeleton.stuck()) is not None:
        return _fault(skeleton, subgraph)
    for link in added:
        skeleton = skeleton.with_links([link])
        if (subgraph := skeleton.stuck()) is not None:
            return f"{link.reason} cannot hold: {_fault(skeleton, subgraph)}"
    return "the constraints cannot all hold"


def _fault(skeleton: Skeleton, subgraph: int) -> str:
    if not subgraph:
        return "there is nothing to scope"
    links = [each for each in skeleton.links if subgraph >> each.above & subgraph >> each.below & 1]
    tops = [i for i in bits(subgraph) if not skeleton.parents[i] & subgraph]
    if fault := _cycle(skeleton, links) or _loose_end(skeleton, subgraph, tops):
        return fault
    for top in tops:
        if fault := _torn(skeleton, subgraph, top, links):
            return fault
    for top in tops:
        rest = subgraph ^ 1 << top
        for hole, wanted in zip(skeleton.holes[top], skeleton.wanted[top], strict=True):
            elsewhere = skeleton.connected(sum(skeleton.wanted[top]) & ~wanted, rest)
            if elsewhere == rest:
                return f"nothing is left to go in the hole {hole} of {skeleton.name(top)}"
    spare = skeleton.spare_holes(subgraph)
    names = ", ".join(skeleton.name(i) for i in tops[:6])
    if spare:
        problem = "holes would stay empty" if spare > 0 else "fragments would have no hole to go in"
        return f"{abs(spare)} of the {problem}, among or below {names}"
    return f"whichever of {names} is put on top, one of its holes cannot be filled"


def _says(skeleton: Skeleton, link: Link) -> str:
    reason = f" ({link.reason})" if link.reason else ""
    return f"{skeleton.name(link.above)} must be above {skeleton.name(link.below)}{reason}"


def _cycle(skeleton: Skeleton, links: list[Link]) -> str | None:
    by_ends = {(link.above, link.below): link for link in links}
    sorter: TopologicalSorter[int] = TopologicalSorter()
    for above, below in by_ends:
        sorter.add(below, above)
    try:
        sorter.prepare()
    except CycleError as error:
        return ", and ".join(_says(skeleton, by_ends[ends]) for ends in pairwise(error.args[1]))
    return None


def _loose_end(skeleton: Skeleton, subgraph: int, tops: list[int]) -> str | None:
    for i in bits(subgraph & ~skeleton.with_holes):
        if skeleton.daughters[i] & subgraph:
            below = next(bits(skeleton.daughters[i] & subgraph))
            return f"{skeleton.name(i)} has no hole, so it cannot be above {skeleton.name(below)}"
    loose = [skeleton.name(i) for i in tops if not skeleton.holes[i]]
    if loose and skeleton.spare_holes(subgraph) < 0:
        return f"no hole is left for {' or for '.join(loose[:6])}"
    return None


def _torn(skeleton: Skeleton, subgraph: int, top: int, links: list[Link]) -> str | None:
    """Two constraints that pull one connected piece into different holes of `top`."""
    own = [link for link in links if link.above == top and link.holes]
    for first in own:
        piece = skeleton.connected(1 << first.below, subgraph ^ 1 << top)
        for second in own:
            if piece >> second.below & 1 and set(first.holes or ()).isdisjoint(second.holes or ()):
                joints = {
                    link.reason
                    for link in links
                    if link.reason and piece >> link.above & piece >> link.below & 1
                }
                cause = ", ".join(sorted(joints)[:6]) or "other constraints"
                return (
                    f"{skeleton.name(first.below)} and {skeleton.name(second.below)} belong in "
                    f"different holes of {skeleton.name(top)}, but are tied together by {cause}"
                )
    return None
