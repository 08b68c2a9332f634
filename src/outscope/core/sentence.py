"""A sentence with whatever is known about it: the record that every format reads and writes."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from outscope.core.choices import Choice, Votes
from outscope.core.errors import LimitError, ScopeError
from outscope.core.items import Item
from outscope.core.scoping import Edge, Scoping
from outscope.core.tree import Tree

__all__ = ["MAX_CHARACTERS", "MAX_ITEMS", "MAX_WORDS", "Sentence", "WordTags", "check_limits"]

MAX_WORDS = 200
MAX_CHARACTERS = 4000
MAX_ITEMS = 64

_SURROGATE = re.compile("[\ud800-\udfff]")


class WordTags(NamedTuple):
    """Manshadi and Allen's tags (`PD`, `D`, `POS`, `CD`, `H`, `S`) on one word of the text."""

    start: int
    end: int
    tags: tuple[str, ...]


@dataclass(frozen=True)
class Sentence:
    """Text, and optionally its items and labels. `scoping` is None while it is unlabelled."""

    text: str
    items: tuple[Item, ...] = ()
    scoping: Scoping | None = None
    refs: tuple[Edge, ...] = ()
    """`(pronoun, antecedent)` item ids."""
    open_pairs: tuple[Edge, ...] = ()
    """Pairs on which two careful readers could act differently."""
    meta: Mapping[str, str] = field(default_factory=dict, hash=False)
    """`id`, `domain`, `source`, `group`, and any other keys."""
    extra: tuple[tuple[str, str], ...] = ()
    """Unknown `NAME: value` lines, kept as they came."""
    tags: tuple[WordTags, ...] = ()
    graph: tuple[Edge, ...] | None = None
    """The paper's dependency graph, in which 0 is the main predicate."""
    line: int | None = field(default=None, compare=False)
    """The line of the source on which the sentence starts."""
    votes: tuple[Votes, ...] = ()
    """How readers divide on some of the pairs."""
    choices: tuple[Choice, ...] | None = None
    """Its ambiguities that are not orders of items. None says nothing; `()` says it has none."""
    tree: Tree | None = field(default=None, compare=False, repr=False)
    """From the pass of the model that found or scored the items. No format stores it."""
    faint_choices: tuple[Choice, ...] = field(default=(), compare=False, repr=False)
    """Those that the model which found `choices` thought possible but unlikely. Nor are these."""

    def __post_init__(self) -> None:
        size = len(self.items)
        if self.scoping is not None and self.scoping.size != size:
            raise ScopeError(f"the scoping has {self.scoping.size} items, the sentence {size}")
        voted = [(each.a, each.b) for each in self.votes]
        if len(set(map(frozenset, voted))) < len(voted):
            raise ScopeError("a pair has votes twice; add them up")
        for choice in self.choices or ():
            if not 0 <= choice.start < choice.end <= len(self.text):
                raise ScopeError(f"the anchor {choice.start}-{choice.end} lies outside the text")
        paired = (*self.refs, *self.open_pairs, *voted)
        for pairs, lowest in ((paired, 1), (self.graph or (), 0)):
            for a, b in pairs:
                for item in (a, b):
                    if not lowest <= item <= size:
                        raise ScopeError(f"there is no item {item}: the sentence has {size}")
                if a == b:
                    raise ScopeError(f"item {a} is paired with itself")

    @property
    def has_items(self) -> bool:
        """Whether its items are settled. A labelled sentence may rightly have none."""
        return bool(self.items) or self.scoping is not None

    def settled(self) -> Sentence:
        """The sentence with its items taken as final, even if it has none."""
        return self if self.has_items else replace(self, scoping=Scoping(0))

    @property
    def group(self) -> str:
        """What related sentences share: the `group` key, or else the text itself."""
        return self.meta.get("group") or self.text

    @property
    def operators_only(self) -> bool:
        """Whether the items are just two operator words, and not all of the sentence's items."""
        return self.meta.get("items") == "operators"


def check_limits(sentence: Sentence) -> None:
    """Raise `LimitError` for a sentence too long to analyse, or one that is not Unicode."""
    _check(len(sentence.text), MAX_CHARACTERS, "characters")
    _check(len(sentence.text.split()), MAX_WORDS, "words")
    _check(len(sentence.items), MAX_ITEMS, "items")
    if found := _SURROGATE.search(sentence.text):
        raise LimitError(f"the sentence has half of a surrogate pair at offset {found.start()}")


def _check(count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise LimitError(f"the sentence has {count} {unit}, and the limit is {limit}; split it")
