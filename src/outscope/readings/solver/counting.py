"""Counting all readings of a graph, with nothing merged and nothing kept."""

from __future__ import annotations

from outscope.core.errors import LimitError
from outscope.readings.solver.skeleton import Skeleton, bits

__all__ = ["count_trees"]


def count_trees(skeleton: Skeleton, limit: int) -> int:
    """Raises `LimitError` after `limit` subgraphs."""
    counts = {1 << leaf: 1 for leaf in bits(skeleton.everything & ~skeleton.with_holes)}
    tops = [(top, 1 << top, skeleton.parents[top]) for top in bits(skeleton.with_holes)]

    def count(subgraph: int) -> int:
        if len(counts) > limit:
            raise LimitError(f"there are too many readings to count: past {limit:,} subgraphs")
        total = 0
        for top, bit, parents in tops:
            if (
                bit & subgraph
                and not parents & subgraph
                and (parts := skeleton.split(subgraph, top))
            ):
                product = 1
                for part in parts:
                    product *= counts[part] if part in counts else count(part)
                total += product
        counts[subgraph] = total
        return total

    return counts.get(skeleton.everything) or count(skeleton.everything)
