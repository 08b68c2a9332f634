"""What a reader of one format gives: blocks of prose, which are then cut into sentences."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from typing import NamedTuple

from outscope.documents.document import Place, Reason
from outscope.documents.traced import Piece, Traced

__all__ = [
    "IGNORE",
    "Block",
    "Extract",
    "Gap",
    "Options",
    "code_name",
    "line_places",
    "line_starts",
]

IGNORE = re.compile(
    r"(?:<!--|\{/\*|\.\.|#|//|[(\[])? ?outscope: ?ignore(-file)?\b(?: ?-->| ?\*/\}|[)\]])?", re.I
)
"""The comment that keeps sentences, or a whole file, from the linter."""

_LINE_END = re.compile(r"\r\n?|\n")


class Options(NamedTuple):
    name: str
    column: str | None = None
    lines: bool = False


class Block(NamedTuple):
    """A paragraph, list item, heading or cell, with its line ends. No sentence runs past it."""

    traced: Traced
    ignored: bool = False


class Gap(NamedTuple):
    """A part that is not read, at an offset of the source."""

    reason: Reason
    offset: int
    message: str | None = None


class Extract(NamedTuple):
    """The text that was taken out of a binary file, its blocks, and the place of each offset."""

    source: str
    blocks: Iterable[Block | Gap]
    locate: Callable[[int], Place]


def code_name(code: str, start: int, end: int) -> Piece:
    """Inline code is a name to the sentence around it, and never prose itself."""
    return Piece("`\u2026`" if len(code.split()) != 1 else f"`{code.strip()}`", start, end)


def line_starts(source: str) -> list[int]:
    return [int(source.startswith("\ufeff")), *(end.end() for end in _LINE_END.finditer(source))]


def line_places(source: str) -> Callable[[int], Place]:
    starts = line_starts(source)

    def locate(offset: int) -> Place:
        line = max(1, bisect_right(starts, offset))
        return Place(line, max(0, offset - starts[line - 1]) + 1)

    return locate
