"""Scopings as one SVG picture, wide items above narrow ones. Written only."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from rich.cells import cell_len

from outscope.core.files import Target, open_output
from outscope.core.sentence import Sentence
from outscope.formats.diagram import Diagram, layers, scope_diagram

__all__ = ["draw", "draw_diagrams", "dump"]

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


def _figure(diagram: Diagram) -> _Figure:
    rows, paths = layers(diagram.order)
    names = dict(enumerate(diagram.names, 1))
    widths = {node: _LETTER * cell_len(name) + _GAP for node, name in names.items()}
    extents = [sum(widths.get(node, 0) + _GAP for node in row) for row in rows]
    title = textwrap.wrap(diagram.title, max([70, *(e // _LETTER - 2 for e in extents)]))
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
    for node, kind in enumerate(diagram.kinds, 1):
        (x, y), size = places[node], widths[node]
        parts.append(
            f'<rect x="{x - size // 2}" y="{y}" width="{size}" height="{_BOX}" rx="6" '
            f'fill="{_FILLS[kind]}" stroke="#778"/>'
            f'<text x="{x}" y="{y + 18}" text-anchor="middle">{escape(names[node])}</text>'
        )
    return _Figure("\n".join(parts), width, top + max(0, len(rows) * _ROW - _ROW + _BOX + _GAP))


def draw(sentences: Iterable[Sentence]) -> str:
    """One picture, with each sentence and its graph below the last."""
    return draw_diagrams(map(scope_diagram, sentences))


def draw_diagrams(diagrams: Iterable[Diagram]) -> str:
    groups, width, height = [], _GAP, 0
    for figure in map(_figure, diagrams):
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
