"""A sentence's dependency tree as the model gives it: plain data, with offsets into the text."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

__all__ = ["Arc", "PredictedTree", "Tree"]


class Arc(NamedTuple):
    """The word `text[start:end]`, with its Penn tag and its label in spaCy's English scheme.

    `head` is a position in the tree. The one root is its own head, and has the label `ROOT`.
    """

    start: int
    end: int
    tag: str
    dep: str
    head: int


Tree = tuple[Arc, ...]
"""The words from left to right. None crosses the edge of an item."""


class PredictedTree(tuple[Arc, ...]):
    """A tree with the model's doubts. It equals the plain tree, and any edit gives a plain one."""

    doubts: tuple[float, ...]
    """For each word, the chance that its head, its label or its place in an item is wrong."""

    @classmethod
    def of(cls, arcs: Iterable[Arc], doubts: Iterable[float]) -> PredictedTree:
        tree = cls(arcs)
        tree.doubts = tuple(doubts)
        return tree
