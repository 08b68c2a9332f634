"""Scopings as TikZ pictures, wide items above narrow ones, for `\\input`. Written only."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable

from outscope.core.files import Target, open_output
from outscope.core.sentence import Sentence
from outscope.formats.diagram import Diagram, layers, scope_diagram
from outscope.formats.latex import escape

__all__ = ["HEADING", "draw", "draw_diagram", "dump"]

HEADING = "% Needs \\usepackage{tikz} in the preamble.\n"

_WIDTH, _NARROWEST = 66, 12  # letters in a row that fits a page, and in a box that is wrapped
_LETTER, _LINE, _PADDING, _GAP, _BETWEEN_ROWS = 0.5, 1.2, 0.9, 0.7, 1.8  # in em
_FILLS = {"np": "blue!8", "negation": "red!10", "modal": "yellow!20", "adverb": "green!10"}


def draw(sentence: Sentence) -> str:
    return draw_diagram(scope_diagram(sentence))


def draw_diagram(diagram: Diagram) -> str:
    """One `tikzpicture`. Node 2 is named `(n2)`, so that more can be drawn on it."""
    rows, paths = layers(diagram.order)
    commands, top = [], 0.0
    if diagram.title:
        title = _lines(textwrap.wrap(diagram.title, _WIDTH))
        commands.append(f"\\node[above, font=\\itshape] at (0, 0.3) {{{title}}};")
    for row in rows:
        wrapped = _wrapped({node: diagram.names[node - 1] for node in row if node > 0})
        widths = [_LETTER * max(map(len, wrapped.get(node, [""]))) + _PADDING for node in row]
        height = _LINE * max(map(len, wrapped.values())) + _PADDING / 2
        left = -(sum(widths) + _GAP * (len(row) - 1)) / 2
        for node, width in zip(row, widths, strict=True):
            place = f"({_name(node)}) at ({left + width / 2:.1f}, {top - height / 2:.1f})"
            if node > 0:
                style = f"box, fill={_FILLS[diagram.kinds[node - 1]]}"
                commands.append(f"\\node[{style}] {place} {{{_lines(wrapped[node])}}};")
            else:
                commands.append(f"\\node[minimum height={height:.1f}em] {place} {{}};")
            left += width + _GAP
        top -= height + _BETWEEN_ROWS
    for wide, *passed, narrow in paths:
        through = "".join(f" -- ({_name(n)}.north) -- ({_name(n)}.south)" for n in passed)
        end = f" -- ({_name(narrow)}.north)"
        commands.append(f"\\draw[-stealth] ({_name(wide)}.south){through}{end};")
    style = "x=1em, y=1em, align=center, box/.style={draw, rounded corners, font=\\small}"
    body = "".join(f"  {command}\n" for command in commands)
    return f"\\begin{{tikzpicture}}[{style}]\n{body}\\end{{tikzpicture}}"


def _wrapped(names: dict[int, str]) -> dict[int, list[str]]:
    fits = sum(len(name) + 3 for name in names.values()) <= _WIDTH
    width = _WIDTH if fits else max(_NARROWEST, _WIDTH // len(names) - 3)
    return {
        node: textwrap.wrap(name, width, break_long_words=False) or [""]
        for node, name in names.items()
    }


def _lines(lines: Iterable[str]) -> str:
    return "\\\\ ".join(map(escape, lines))


def _name(node: int) -> str:
    return f"n{node}" if node > 0 else f"via{-node}"


def dump(sentences: Iterable[Sentence], target: Target) -> None:
    with open_output(target) as file:
        file.write(HEADING)
        for index, sentence in enumerate(sentences):
            file.write("\n\\bigskip\n" * bool(index) + f"\\noindent\n{draw(sentence)}\n")
