"""Items as one tag a word: outside, an item's only word, or its first, inner or last word."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from outscope.core.items import Span

__all__ = ["IGNORED", "TAGS", "best_ranges", "to_tags"]

IGNORED = -100  # PyTorch's label for a position with no loss
TAGS = 5
_OUTSIDE, _ONLY, _FIRST, _INNER, _LAST = range(TAGS)


def to_tags(ranges: Iterable[Span], length: int) -> list[int]:
    tags = [_OUTSIDE] * length
    for start, end in ranges:
        inner = end - start - 2
        tags[start:end] = [_ONLY] if inner < 0 else [_FIRST, *[_INNER] * inner, _LAST]
    return tags


def best_ranges(scores: Sequence[Sequence[float]]) -> list[Span]:
    """The word ranges of the well-formed tag sequence with the highest total score (Viterbi)."""
    closed, inside = 0.0, float("-inf")  # the best totals with no item open, and with one open
    ranges: list[Span] = []
    before: list[Span] = []  # the best path's ranges ahead of the open item
    start = 0
    for index, (outside, only, first, inner, last) in enumerate(scores):
        best, tag = max(
            (closed + outside, _OUTSIDE), (closed + only, _ONLY), (inside + last, _LAST)
        )
        finished = ranges
        if tag == _ONLY:
            finished = [*ranges, (index, index + 1)]
        elif tag == _LAST:
            finished = [*before, (start, index + 1)]
        if closed + first > inside + inner:
            inside, before, start = closed + first, ranges, index
        else:
            inside += inner
        closed, ranges = best, finished
    return ranges
