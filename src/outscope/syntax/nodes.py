"""The tree of a sentence in which each noun phrase, and each fixed phrase, is one node."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from outscope.core.items import Item, Kind, Span, operator_kind
from outscope.syntax.phrases import NounPhrase

__all__ = ["COMPLEMENTS", "SUBJECTS", "Node", "head_after"]

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
COMPLEMENTS = ("attr", "acomp")

_NEGATIONS = ("not", "n't", "nt", "never", "no longer", "without", "w/o")
_MODALS = ("must", "shall", "should", "may", "might", "can", "could", "ca", "sha", "need", "ought")


@dataclass(eq=False, slots=True)
class Node:
    """A word, or a whole noun phrase if it has `phrase`. Children are in the order of the text."""

    start: int
    end: int
    text: str
    word: str = ""
    """`text` in lower case."""
    lemma: str = ""
    tag: str = ""
    dep: str = ""
    item: Item | None = None
    phrase: NounPhrase | None = None
    parent: Node | None = field(default=None, repr=False)
    children: list[Node] = field(default_factory=list, repr=False)

    @property
    def operator(self) -> Kind | None:
        """Its kind, if it is an operator item, or a *not* or a modal that is in no item."""
        if self.phrase or self.dep == "preconj" or self.word == "ever":
            return None
        if self.item and self.item.kind != "np" and self.item.text == self.text:
            return self.item.kind
        if self.word in _NEGATIONS:
            return "negation"
        if self.dep == "advmod" and self.parent and self.parent.is_verb:
            return "adverb" if operator_kind(self.word) == "adverb" else None
        return "modal" if (self.dep == "aux" or self.tag == "MD") and self.word in _MODALS else None

    @property
    def is_verb(self) -> bool:
        return self.phrase is None and self.tag.startswith(("VB", "MD"))

    @property
    def is_punctuation(self) -> bool:
        if self.item or self.phrase or self.dep == "cc" or self.lemma == "be":
            return False
        return not any(map(str.isalnum, self.text))

    @property
    def is_plural(self) -> bool:
        return self.phrase is not None and self.phrase.plural

    @property
    def is_universal(self) -> bool:
        return self.determiner == "every" or (self.phrase is not None and self.has_mark("UNIV"))

    @property
    def is_many(self) -> bool:
        return self.is_plural or self.is_universal

    @property
    def determiner(self) -> str | None:
        """The name of a common noun phrase's determiner."""
        common = self.phrase is not None and self.phrase.kind == "common"
        return self.phrase.determiner.name if self.phrase and common else None

    @property
    def first_conjunct(self) -> Node:
        """The node that holds the label of the coordination that this one is in, or itself."""
        return self.parent.first_conjunct if self.dep == "conj" and self.parent else self

    def has_mark(self, mark: str) -> bool:
        return self.item is not None and mark in self.item.marks

    def extent(self) -> Span:
        """Its characters with those of all below it, without punctuation at the edges."""
        words = [each for each in self.walk() if not each.is_punctuation or each.dep == "case"]
        words = words or [self]
        return min(each.start for each in words), max(each.end for each in words)

    def ancestors(self) -> list[Node]:
        """Its parent, that node's parent, and so on up to the root."""
        found, node = [], self.parent
        while node is not None:
            found.append(node)
            node = node.parent
        return found

    def find(self, *deps: str) -> list[Node]:
        return [child for child in self.children if child.dep in deps]

    def walk(self) -> Iterator[Node]:
        """This node and all below it."""
        stack = [self]
        while stack:
            yield (node := stack.pop())
            stack.extend(reversed(node.children))

    def attach(self, parent: Node, dep: str) -> None:
        """Move it, with all below it, under another node, unless that is one of those."""
        if parent is self or self in parent.ancestors():
            return
        if self.parent is not None:
            self.parent.children.remove(self)
        self.parent, self.dep = parent, dep
        parent.children.append(self)
        parent.children.sort(key=lambda child: child.start)


def head_after(node: Node) -> Node | None:
    """The head of the longest phrase that starts right after a word."""
    root = [node, *node.ancestors()][-1]
    later = (each for each in root.walk() if each.start >= node.end and not each.is_punctuation)
    head = min(later, key=lambda each: each.start, default=None)
    while head and head.parent and head.parent.start > head.start:
        opening = head.dep in ("advmod", "aux", "auxpass", "neg", "preconj")
        if not opening and head.parent.extent()[0] < node.start:
            break
        head = head.parent
    return head
