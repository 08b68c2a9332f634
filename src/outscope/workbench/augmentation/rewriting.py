"""A sentence as a row of pieces that can be moved, and the labels that go along with them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from outscope.core.items import Item, items_from_spans, normal_word
from outscope.core.quantifiers import first_word, force
from outscope.core.scoping import Edge, Scoping
from outscope.core.sentence import Sentence
from outscope.syntax.parser import Parse, Word

__all__ = ["Declined", "Draft", "Piece", "require"]

_BOUND_WORDS = re.compile(
    r"\b(?:any\w*|ever|either|same|different|separate|own|respective\w*|another|others?|only|what"
    r"|^(?:which|whose|how)|\w+sel(?:f|ves)|its|his|her|their|it|them|him|apiece"
    r"|each(?= (?:to|for|in|a)\b|\W*$))\b"
)
_ONE = re.compile(r"(?:an?|(?:exactly |at least |at most )?one) (?!of |few|number|lot|couple)")
_COUNTED_ONE = re.compile(r"(?:exactly )?one ")
_PLAIN_ONE = re.compile(r"an? (?!few|number|lot|couple)|some(?:one|body|thing)\b")


class Declined(Exception):
    """The sentence cannot be transformed safely."""


def require(condition: object) -> None:
    if not condition:
        raise Declined


class Piece(NamedTuple):
    text: str
    space: str = " "
    """What stands before it."""
    item: int | None = None
    """The id, in the original, of the item that it is part of."""


class Draft:
    """A parsed sentence, with one piece a word."""

    def __init__(self, sentence: Sentence, parse: Parse) -> None:
        self.sentence, self.parse, self.words = sentence, parse, parse.words
        owners = {word.i: item.id for item in sentence.items for word in parse.within(item)}
        starts = [0, *(word.end for word in parse.words)]
        self.pieces = [
            Piece(word.text, sentence.text[starts[word.i] : word.start], owners.get(word.i))
            for word in parse.words
        ]

    def extent(self, word: Word) -> range:
        """The positions of a word and all below it, which must have no gap."""
        below = self.parse.subtree(word)
        require(below[-1].i - below[0].i + 1 == len(below))
        return range(below[0].i, below[-1].i + 1)

    def text(self, places: range) -> str:
        return " ".join(normal_word(self.words[i].text) for i in places)

    def take(self, places: range) -> list[Piece]:
        """These words, ready to stand elsewhere: after a space, with no sentence capital."""
        pieces = [self.pieces[i] for i in places]
        if not pieces:
            return []
        first, word = pieces[0], self.words[places[0]]
        if word.i == 0 and word.pos != "PROPN" and word.text[1:] == word.text[1:].lower():
            first = first._replace(text=word.text.lower())
        return [first._replace(space=" "), *pieces[1:]]

    def check_crossing(self, before: range, after: range) -> None:
        """Decline unless the words `after` can move ahead of `before` and still mean the same.

        A pronoun or *any* depends on what precedes it. And an item that moves ahead of one that
        outscopes it is often read as wide.
        """
        require(not _BOUND_WORDS.search(self.text(before)))
        require(not _BOUND_WORDS.search(self.text(after)))
        passed, moved = self._items(before), self._items(after)
        require(not any(force(item) == "negative" for item in moved))
        require(all(map(_is_fixed, moved)) or not any(force(i) == "negative" for i in passed))
        pairs = {frozenset((a.id, b.id)) for a in passed for b in moved}
        require(pairs.isdisjoint(map(frozenset, self.sentence.refs)))
        for a, b in self.ranges_over(before, after):
            require(_stays_wide(a, b))

    def ranges_over(self, wide: range, narrow: range) -> list[tuple[Item, Item]]:
        """The pairs in which an item of `wide` that is not fixed outscopes one of `narrow`."""
        scoping = self.sentence.scoping
        return [
            (a, b)
            for a in self._items(wide)
            for b in self._items(narrow)
            if scoping and scoping.outscopes(a.id, b.id) and not _is_fixed(a)
        ]

    def _items(self, places: range) -> list[Item]:
        ids = {self.pieces[i].item for i in places}
        return [item for item in self.sentence.items if item.id in ids]

    def rebuilt(self, pieces: Sequence[Piece]) -> Sentence:
        """The sentence that the pieces spell, with the original's items and labels renumbered."""
        old = self.sentence
        text, spans, order = "", [], []
        if pieces[0] != self.pieces[0] and not self.pieces[0].text[0].islower():
            first = pieces[0].text
            require(first[0].isalnum() and first[1:] in (first[1:].lower(), first[1:].upper()))
            pieces = [pieces[0]._replace(text=first[0].upper() + first[1:]), *pieces[1:]]
        for item, run in groupby(pieces, key=lambda piece: piece.item):
            joined = "".join(piece.space + piece.text for piece in run)
            text = (text + joined).lstrip()
            if item is not None:
                spans.append((len(text) - len(joined.lstrip()), len(text)))
                order.append(item)
        require(sorted(order) == [item.id for item in old.items])  # none is lost or cut in two
        new = {item: n for n, item in enumerate(order, 1)}

        def renumbered(edges: Iterable[Edge]) -> list[Edge]:
            return [(new[a], new[b]) for a, b in edges]

        return Sentence(
            text,
            items_from_spans(text, spans, [old.items[item - 1].marks for item in order]),
            old.scoping and Scoping(len(order), renumbered(old.scoping.closure)),
            refs=tuple(renumbered(old.refs)),
            open_pairs=tuple((min(pair), max(pair)) for pair in renumbered(old.open_pairs)),
        )


def _stays_wide(wide: Item, narrow: Item) -> bool:
    """Whether `wide` is still readily taken as wide once `narrow` stands before it."""
    if force(wide) == "universal":
        is_one = _ONE.match(normal_word(narrow.text))
        can_vary = is_one or (first_word(wide) == "each" and " of " not in narrow.text)
        return first_word(wide) in ("each", "every") and bool(can_vary)
    if "UNIV" in wide.marks or force(narrow) != "universal" or first_word(narrow) == "each":
        return False
    words = normal_word(wide.text)
    counted = first_word(narrow) != "every" and _COUNTED_ONE.match(words)
    return bool(counted or _PLAIN_ONE.match(words))


def _is_fixed(item: Item) -> bool:
    """A definite or a name that does not range, so it is wide wherever it stands."""
    return (
        not item.marks and force(item) is None and first_word(item) not in ("most", "many", "few")
    )
