"""Plain text: running prose, or one sentence a line."""

from __future__ import annotations

import io
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate

import sentencex

from outscope.core.files import Source, Target, open_output, read_lines
from outscope.core.items import Span
from outscope.core.sentence import MAX_CHARACTERS, Sentence

__all__ = ["dump", "load", "load_lines", "loads", "sentence_spans"]

_WINDOW = 4 * MAX_CHARACTERS  # a long paragraph is split this much at a time


def sentence_spans(paragraph: str) -> Iterator[Span]:
    """The sentences of one paragraph, without the space around them. Nothing else is left out."""
    start = 0
    while start < len(paragraph):
        window = paragraph[start : start + _WINDOW].replace("\n", " ")
        ends = [each["end_index"] for each in sentencex.get_sentence_boundaries("en", window)]
        ends = sorted({end for end in ends if 0 < end < len(window)})
        if start + _WINDOW >= len(paragraph) or not ends:
            ends.append(len(window))
        for first, last in zip([0, *ends], ends, strict=False):
            if kept := window[first:last].lstrip():
                yield start + last - len(kept), start + last - len(kept) + len(kept.rstrip())
        start += ends[-1]


def load(source: Source) -> Iterator[Sentence]:
    """Stream the sentences of running text. Wrapped lines are joined, up to a blank line."""
    held: list[tuple[int, str]] = []
    size = 0
    for number, line in enumerate(read_lines(source), 1):
        if line.strip():
            held.append((number, line.strip()))
            size += len(line)
        if held and (not line.strip() or size > _WINDOW):
            sentences = list(_split(held))
            held, size = [], 0
            if line.strip() and len(sentences[-1].text) <= MAX_CHARACTERS:
                unfinished = sentences.pop()
                held = [(unfinished.line or number, unfinished.text)]
            yield from sentences
    yield from _split(held)


def _split(lines: list[tuple[int, str]]) -> Iterator[Sentence]:
    paragraph = " ".join(line for _, line in lines)
    ends = list(accumulate(len(line) + 1 for _, line in lines))
    for start, end in sentence_spans(paragraph):
        yield Sentence(paragraph[start:end], line=lines[bisect_right(ends, start)][0])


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
