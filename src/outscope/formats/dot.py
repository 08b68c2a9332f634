"""Scopings in Graphviz's DOT language, one graph a sentence. Written only."""

from __future__ import annotations

from collections.abc import Iterable

from outscope.core.files import Target, open_output
from outscope.core.sentence import Sentence
from outscope.formats.labels import label, printable

__all__ = ["draw", "dump"]

_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})  # Graphviz expands entities


def draw(sentence: Sentence) -> str:
    """The transitive reduction, with edges from wide to narrow."""
    title = printable(sentence.text).translate(_ESCAPES)
    lines = [f'label="{title}"', "labelloc=t", "node [shape=box, style=rounded]"]
    lines += [f'{i.id} [label="{i.id}: {label(i).translate(_ESCAPES)}"]' for i in sentence.items]
    if sentence.scoping is not None:
        lines += [f"{wide} -> {narrow}" for wide, narrow in sorted(sentence.scoping.reduction)]
    return "digraph scope {\n" + "".join(f"  {line};\n" for line in lines) + "}"


def dump(sentences: Iterable[Sentence], target: Target) -> None:
    with open_output(target) as file:
        for sentence in sentences:
            file.write(draw(sentence) + "\n")
