"""The units of a sentence: each item, quoted string, path and other word is one node."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from outscope.core.determiners import read_determiner
from outscope.core.items import Item, Kind, normal_word
from outscope.core.sentence import Sentence
from outscope.syntax.parser import Parse
from outscope.syntax.phrases import (
    MNEMONIC,
    MONTHS,
    QUOTED,
    NounPhrase,
    is_literal,
    read_phrase,
    without_mnemonic,
)

__all__ = ["CLAUSES", "EXAMPLE_WORDS", "FIXED_PHRASES", "SUBJECTS", "Node", "nodes_of"]

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
EXAMPLE_WORDS = ("e.g", "e.g.", "i.e", "i.e.", "eg", "ie")
CLAUSES = ("ccomp", "xcomp", "advcl", "relcl", "acl", "pcomp", "csubj", "csubjpass", "parataxis")
FIXED_PHRASES = {
    phrase: plain
    for plain, phrases in {
        "and": "as well as",
        "to": "in order to, so as to",
        "if": "provided that, as long as, so long as",
        "when": "as soon as",
        "except": "other than, apart from",
        "without": "instead of, rather than, regardless of",
        "before": "prior to",
        "near": "next to, in front of, on top of",
        "with": "along with, together with, in accordance with, in addition to, "
        "in conjunction with",
        "for": "on behalf of, in response to",
        "by": "by means of",
        "above": "greater than or equal to, less than or equal to, equal to or greater than, "
        "equal to or less than",
        "too": "as well",
        "however": "for example, for instance, in general, of course, in fact",
        "together": "side by side, one by one, at once, in turn",
    }.items()
    for phrase in phrases.split(", ")
}
"""Phrases that work as one word, each with a plain word that has the same grammar."""

_MODALS = ("must", "shall", "should", "may", "might", "can", "could", "ca", "need", "ought")
_BOUND = re.compile(r"(?i)\b(?:at least|at most|exactly|only|(?:no )?(?:more|fewer|less) than) $")
_LIST_MARK = re.compile(r"\s*(?:[0-9]{1,2}(?:\.[0-9]{1,2})*[.)]?|[a-z][.)])\s")
_UNBROKEN = re.compile(
    rf"{QUOTED}|(?<!\w){MNEMONIC}|(?<!\w)[$~/*.%-]*\w+(?:(?!--|\.\.)[-/_.:=@\\*+]+\w+)+/?"
    r"|(?<!\S)[$~/*.-]+\w+"
)
_FIXED = re.compile(rf"(?i)\b(?:{'|'.join(FIXED_PHRASES)})\b")
_TIME = re.compile(
    r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun|to|yester|week)?day|(?:to|mid)?night|time|morning"
    r"|afternoon|evening|week|weekend|month|year|decade|hour|minute|(?:milli)?second|ms|noon"
    r"|tomorrow|[ap]\.?m\.?)s?|(?:19|20)\d\d|\d\d?:\d\d(?::\d\d)?|" + "|".join(MONTHS)
)
_LONGEST_STRING = 6  # words; a longer quotation is speech


@dataclass(eq=False)
class Node:
    """A word, or a whole noun phrase if it has `phrase`. Children are in the order of the text."""

    start: int
    end: int
    text: str
    item: Item | None = None
    phrase: NounPhrase | None = None
    lemma: str = ""
    tag: str = ""
    dep: str = ""
    parent: Node | None = field(default=None, repr=False)
    children: list[Node] = field(default_factory=list, repr=False)

    @property
    def word(self) -> str:
        return _normal(self.text)

    @property
    def operator(self) -> Kind | None:
        """Its kind, if it is an operator item, or a *not* or a modal that is in no item."""
        if self.dep == "preconj":  # "not only"
            return None
        if self.item:
            return None if self.phrase else self.item.kind
        if self.dep == "neg" and self.word in ("not", "n't", "nt", "never", "no"):
            return "negation"
        return "modal" if self.dep == "aux" and self.word in _MODALS else None

    @property
    def is_verb(self) -> bool:
        return self.phrase is None and self.tag.startswith(("VB", "MD"))

    @property
    def is_punctuation(self) -> bool:
        return self.item is None and self.text != "&" and not any(map(str.isalnum, self.text))

    @property
    def is_contraction(self) -> bool:
        return self.word in ("'s", "'re", "'m", "'ve", "'ll", "'d", "n't", "ll", "ve", "nt")

    @property
    def is_plural(self) -> bool:
        return self.phrase is not None and self.phrase.plural

    @property
    def is_universal(self) -> bool:
        marked = self.item is not None and "UNIV" in self.item.marks
        return self.phrase is not None and (marked or self.phrase.determiner.name == "every")

    @property
    def is_many(self) -> bool:
        return self.is_plural or self.is_universal

    @property
    def is_time(self) -> bool:
        """Whether it is a phrase for a date or a stretch of time."""
        if self.phrase is None:
            return False
        words = self.phrase.head.lower().split()
        return any(map(_TIME.fullmatch, words[:1] + words[-1:]))

    def ancestors(self) -> list[Node]:
        """Its parent, that node's parent, and so on up to the root."""
        return [self.parent, *self.parent.ancestors()] if self.parent else []

    def move(self, parent: Node, dep: str) -> None:
        """Attach it to another node, unless that lies below it."""
        if parent is not self and self not in parent.ancestors():
            self.attach(parent, dep)

    def find(self, *deps: str) -> list[Node]:
        return [child for child in self.children if child.dep in deps]

    def walk(self) -> Iterator[Node]:
        """This node and all below it."""
        yield self
        for child in self.children:
            yield from child.walk()

    def attach(self, parent: Node | None, dep: str) -> None:
        """Move it, with all below it, under another node, which must not be one of those."""
        if self.parent is not None:
            self.parent.children.remove(self)
        self.parent, self.dep = parent, dep
        if parent is not None:
            parent.children.append(self)
            parent.children.sort(key=lambda child: child.start)


@lru_cache(maxsize=4096)
def _normal(text: str) -> str:
    return normal_word(without_mnemonic(text))


def nodes_of(sentence: Sentence, parse: Parse) -> list[Node]:
    """The nodes from left to right. Items that share one path or string become one node."""
    text = sentence.text
    nodes: list[Node] = []
    for item in sentence.items:
        start = _with_bound(text, nodes[-1].end if nodes else 0, item)
        nodes.append(Node(start, item.end, "", item))
    for match in _UNBROKEN.finditer(text):
        start, end = match.span()
        cut = [node for node in nodes if node.start < end and start < node.end]
        speech = len(match[0].split()) > (_LONGEST_STRING if not cut else 1)
        if not speech and all(node.item and node.item.kind == "np" for node in cut):
            _fuse(nodes, cut, start, end)
    taken = {n for node in nodes for n in range(node.start, node.end)}
    for match in _FIXED.finditer(text):
        if taken.isdisjoint(span := range(*match.span())):
            nodes.append(Node(*match.span(), ""))
            taken.update(span)
    for word in parse.words:
        if free := [n for n in range(word.start, word.end) if n not in taken]:
            nodes.append(Node(free[0], free[-1] + 1, ""))
    mark = _LIST_MARK.match(text)
    kept: list[Node] = []
    for node in sorted(nodes, key=lambda node: node.start):
        node.text = text[node.start : node.end]
        after_example = node.text in (".", ",") and kept and kept[-1].word in EXAMPLE_WORDS
        if not node.item and (after_example or (mark and node.end <= mark.end())):
            continue
        if node.item.kind == "np" if node.item else _is_value(node):
            node.phrase = read_phrase(parse, node.start, node.end)
        for part in node.children:
            part.text, part.phrase = node.text, node.phrase
        kept.append(node)
    return kept


def _fuse(nodes: list[Node], cut: list[Node], start: int, end: int) -> None:
    """Make one node of a stretch and of the items that overlap it."""
    if not cut:
        nodes.append(Node(start, end, ""))
        return
    first = min(cut, key=lambda node: node.start)
    first.start, first.end = min(first.start, start), max(end, *(node.end for node in cut))
    for node in cut:
        if node is not first:
            nodes.remove(node)
            for part in [*node.children, node]:
                part.attach(first, "merged")


def _with_bound(text: str, free: int, item: Item) -> int:
    """Where a phrase starts if the *at least* or *only* before it was left out of its item."""
    bound = _BOUND.search(text, free, item.start)
    if bound and read_determiner(item.text).name == "numeral":
        return bound.start()
    return item.start


def _is_value(node: Node) -> bool:
    if node.is_punctuation or node.is_contraction or node.word in ("&", *FIXED_PHRASES):
        return False
    return is_literal(node.text) and not re.fullmatch(r"[a-zA-Z]+(?:[/.][a-zA-Z]+)?\.?", node.text)
