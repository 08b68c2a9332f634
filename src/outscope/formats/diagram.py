"""A partial order as boxes in rows, the higher ones above: what SVG and TikZ draw."""

from __future__ import annotations

from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from outscope.core.items import Kind
from outscope.core.scoping import Scoping
from outscope.core.sentence import Sentence
from outscope.formats.labels import label, printable

__all__ = ["Diagram", "layers", "scope_diagram"]


class Diagram(NamedTuple):
    """`names` and `kinds` have an entry for each node of `order`, from node 1."""

    title: str
    names: list[str]
    kinds: list[Kind]
    order: Scoping


def scope_diagram(sentence: Sentence) -> Diagram:
    return Diagram(
        printable(sentence.text),
        [f"{item.id}: {label(item)}" for item in sentence.items],
        [item.kind for item in sentence.items],
        sentence.scoping or Scoping(len(sentence.items)),
    )


def layers(scoping: Scoping) -> tuple[list[list[int]], list[list[int]]]:
    """The nodes of each row, and each edge's path. A long edge has a negative node in each row."""
    depth = dict.fromkeys(range(1, scoping.size + 1), 0)
    for wide, narrow in sorted(
        scoping.reduction, key=lambda edge: sum(b == edge[0] for _, b in scoping.closure)
    ):
        depth[narrow] = max(depth[narrow], depth[wide] + 1)
    paths = []
    for wide, narrow in sorted(scoping.reduction):
        crossed = range(depth[wide] + 1, depth[narrow])
        passing = {-len(depth) - index: row for index, row in enumerate(crossed)}
        depth |= passing
        paths.append([wide, *passing, narrow])
    parents: dict[int, list[int]] = {}
    for path in paths:
        for above, node in pairwise(path):
            parents.setdefault(node, []).append(above)
    rows: list[list[int]] = []
    for level in range(max(depth.values(), default=-1) + 1):
        row = [node for node in depth if depth[node] == level]
        if rows:  # under their parents, so that few edges cross
            row.sort(key=lambda node: fmean(map(rows[-1].index, parents[node])))
        else:
            row.sort(key=lambda node: all(path[0] != node for path in paths))
        rows.append(row)
    return rows, paths
