"""Text that remembers, through every cut and replacement, where it stood in its source."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from outscope.core.items import Span

__all__ = ["Piece", "Traced"]


class Piece(NamedTuple):
    """Text, and the span that it stands for. If their lengths differ, it maps only as a whole."""

    text: str
    start: int
    end: int


class Traced:
    """A source, or text that was made of pieces of another `Traced`."""

    __slots__ = ("_base", "_offsets", "_spans", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self._base: Traced | None = None
        self._offsets: list[int] = []
        self._spans: list[Span] = []

    def span(self, start: int = 0, end: int | None = None) -> Span:
        """The span of the source that `text[start:end]` stands for, with any markup inside it."""
        end = len(self.text) if end is None else end
        if self._base is None:
            return start, end
        if start < end:
            return self._base.span(self._origin(start)[0], self._origin(end - 1)[1])
        at = self.span(start - 1, start)[1] if start else self._base.span(*self._origin(0))[0]
        return at, at

    def start(self) -> int:
        """Where the text starts in the source: `span()[0]`, for a fraction of its cost."""
        traced, offset = self, 0
        while traced._base is not None:
            traced, offset = traced._base, traced._origin(offset)[0]
        return offset

    def _origin(self, offset: int) -> Span:
        index = min(bisect_right(self._offsets, offset), len(self._spans)) - 1
        first, last = self._spans[index]
        if last - first != self._offsets[index + 1] - self._offsets[index] or first == last:
            return first, last
        first += offset - self._offsets[index]
        return first, first + 1

    def piece(self, start: int, end: int) -> Piece:
        return Piece(self.text[start:end], start, end)

    def made_of(self, pieces: Iterable[Piece]) -> Traced:
        kept = [piece for piece in pieces if piece.text] or [Piece("", 0, 0)]
        made = Traced("".join([piece.text for piece in kept]))
        made._base, made._offsets = self, [0]
        for text, start, end in kept:
            made._offsets.append(made._offsets[-1] + len(text))
            made._spans.append((start, end))
        return made

    def cut(self, start: int, end: int) -> Traced:
        if end - start == len(self.text):
            return self
        made = Traced(self.text[start:end])
        made._base, made._offsets, made._spans = self, [0, end - start], [(start, end)]
        return made

    def sub(self, pattern: re.Pattern[str], new: str | Callable[[re.Match[str]], str]) -> Traced:
        """Like `pattern.sub`, but a string is put in as it is."""

        def pieces() -> Iterator[Piece]:
            at = 0
            for found in pattern.finditer(self.text):
                yield self.piece(at, found.start())
                yield Piece(new if isinstance(new, str) else new(found), *found.span())
                at = found.end()
            yield self.piece(at, len(self.text))

        return self.made_of(pieces()) if pattern.search(self.text) else self

    def on_one_line(self) -> Traced:
        made = Traced(self.text.replace("\n", " "))
        made._base, made._offsets, made._spans = self._base, self._offsets, self._spans
        return made

    def blank(self, pattern: re.Pattern[str]) -> Traced:
        """Each match as spaces, so that lines and columns stay as they are."""
        return self.sub(pattern, lambda found: re.sub(r"[^\n]", " ", found[0]))

    def lines(self) -> list[Piece]:
        pieces, at = [], 0
        for line in self.text.split("\n"):
            pieces.append(Piece(line, at, at + len(line)))
            at += len(line) + 1
        return pieces
