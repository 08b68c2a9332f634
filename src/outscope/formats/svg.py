"""Scopings as one SVG picture, wide items above narrow ones. Written only."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable
from html import escape
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from rich.cells import cell_len

from outscope.core.files import Target, open_output
from outscope.core.scoping import Scoping
from outscope.core.sentence import Sentence
from outscope.formats.labels import label, printable

__all__ = ["draw", "dump"]

_LETTER, _LINE = 8, 18  # a cell of the 13px fixed-width font
_BOX, _ROW, _GAP = 28, 68, 16
_FILLS = {"np": "#e3edfb", "negation": "#fbe3e0", "modal": "#fdf1cf", "adverb": "#e0f3e3"}
_ARROW = (
    '<marker id="outscope-arrow" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="7" '
    'markerHeight="7" orient="auto"><path d="M0 0L8 4L0 8z" fill="#556"/></marker>'
)


class _Figure(NamedTuple):
    markup: str
    width: int
    height: int


def _rows(scoping: Scoping) -> tuple[list[list[int]], list[list[int]]]:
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


def _figure(sentence: Sentence) -> _Figure:
    rows, paths = _rows(sentence.scoping or Scoping(len(sentence.items)))
    names = {item.id: f"{item.id}: {label(item)}" for item in sentence.items}
    widths = {node: _LETTER * cell_len(name) + _GAP for node, name in names.items()}
    extents = [sum(widths.get(node, 0) + _GAP for node in row) for row in rows]
    title = textwrap.wrap(printable(sentence.text), max([70, *(e // _LETTER - 2 for e in extents)]))
    width = max([_GAP, *extents, *(_LETTER * cell_len(line) + _GAP for line in title)]) + _GAP
    top = _GAP + _LINE * len(title) + _GAP
    parts = [
        f'<text x="{_GAP}" y="{_GAP + _LINE * index - 4}">{escape(line)}</text>'
        for index, line in enumerate(title, 1)
    ]
    places = {}
    for level, (row, extent) in enumerate(zip(rows, extents, strict=True)):
        left = (width - extent + _GAP) // 2
        for node in row:
            places[node] = (left + widths.get(node, 0) // 2, top + level * _ROW)
            left += widths.get(node, 0) + _GAP
    for path in paths:
        (x, y), *rest = (places[node] for node in path)
        passing = "".join(f"L{px} {py}v{_BOX}" for px, py in rest[:-1])
        end_x, end_y = rest[-1]
        reach = widths[path[-1]] // 2 - 8  # arrows from the side land beside the middle
        end_x += max(-reach, min(reach, (places[path[-2]][0] - end_x) // 6))
        parts.append(
            f'<path d="M{x} {y + _BOX}{passing}L{end_x} {end_y}" fill="none" stroke="#556" '
            'stroke-width="1.3" marker-end="url(#outscope-arrow)"/>'
        )
    for item in sentence.items:
        (x, y), size = places[item.id], widths[item.id]
        parts.append(
            f'<rect x="{x - size // 2}" y="{y}" width="{size}" height="{_BOX}" rx="6" '
            f'fill="{_FILLS[item.kind]}" stroke="#778"/>'
            f'<text x="{x}" y="{y + 18}" text-anchor="middle">{escape(names[item.id])}</text>'
        )
    return _Figure("\n".join(parts), width, top + max(0, len(rows) * _ROW - _ROW + _BOX + _GAP))


def draw(sentences: Iterable[Sentence]) -> str:
    """One picture, with each sentence and its graph below the last."""
    groups, width, height = [], _GAP, 0
    for figure in map(_figure, sentences):
        groups.append(f'<g transform="translate(0 {height})">\n{figure.markup}\n</g>\n')
        width, height = max(width, figure.width), height + figure.height
    height = max(height, _GAP)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="monospace" font-size="13" fill="#112">\n'
        f'<defs>{_ARROW}</defs>\n<rect width="100%" height="100%" fill="#fff"/>\n'
        f"{''.join(groups)}</svg>"
    )


def dump(sentences: Iterable[Sentence], target: Target) -> None:
    with open_output(target) as file:
        file.write(draw(sentences) + "\n")
