"""A question about a sentence, with its answers."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from outscope.core.items import Span
from outscope.core.scoping import Edge
from outscope.wording.reach import Reach
from outscope.wording.words import Edit

__all__ = ["Key", "Option", "Wording"]

Key = str | Edge
"""An option of a choice, or the `(wide, narrow)` order of a pair."""


class Option(NamedTuple):
    answer: str
    edits: list[Edit]


class Wording(NamedTuple):
    rule: str
    spans: tuple[Span, Span]
    """The two phrases that the question is about."""
    question: str
    options: Mapping[Key, Option]
    yes: Key | None = None
    """The option that *yes* means, if it is a yes/no question."""
    shape: str = ""
    """Which of its rule's constructions it is, where readers doubt some more than others."""
    group: tuple[int, int | None] | None = None
    """The ids of a plural that is taken together or singly, and of what then varies with it."""
    detail: str = ""
    """A finer sort within its `shape`."""
    is_moot: bool = False
    """Whether it is not worth asking: the words settle it, or it rests on an unlikely tree."""
    reach: Reach | None = None
    """The parts of a `modifier-reach`."""
