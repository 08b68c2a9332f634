"""Plain text: running prose, or one sentence a line."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator

from outscope.core.files import Source, Target, open_output, read_lines, source_name
from outscope.core.sentence import Sentence
from outscope.documents.stream import stream

__all__ = ["dump", "load", "load_lines", "loads"]


def load(source: Source, *, live: bool = False) -> Iterator[Sentence]:
    """Stream the sentences of running text, cut as those of any document are."""
    return stream(read_lines(source), source_name(source), live=live)


def loads(text: str) -> list[Sentence]:
    return list(load(io.StringIO(text, newline=None)))


def load_lines(source: Source) -> Iterator[Sentence]:
    """Stream each non-empty line as one sentence."""
    for number, line in enumerate(read_lines(source), 1):
        if line.strip():
            yield Sentence(line.strip(), line=number)


def dump(sentences: Iterable[Sentence], target: Target) -> None:
    """Write one sentence a line."""
    with open_output(target) as file:
        for sentence in sentences:
            file.write(" ".join(sentence.text.splitlines()) + "\n")
