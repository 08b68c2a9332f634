"""Edits to the words of a clause that keep it grammatical."""

from __future__ import annotations

import re

from outscope.syntax.dictionary import inflect
from outscope.syntax.nodes import Node

__all__ = ["Edits", "extent"]

_SINGULAR = {"are": "is", "were": "was", "have": "has", "do": "does", "'re": " is", "'ve": " has"}
_DO = {"do": "VBP", "does": "VBZ", "did": "VBD"}


def extent(node: Node) -> tuple[int, int]:
    """The characters of a node with all below it, without punctuation at the edges."""
    words = [each for each in node.walk() if not each.is_punctuation or each.dep == "case"]
    return min(each.start for each in words), max(each.end for each in words)


class Edits:
    """Replacements of stretches of a sentence. A later one may swallow earlier ones."""

    def __init__(self, text: str, verb: Node) -> None:
        self.text, self.verb = text, verb
        self._new: dict[tuple[int, int], str] = {}
        self._finite = next(iter(verb.find("aux", "auxpass")), verb)

    def put(self, start: int, end: int, words: str) -> None:
        self._new = {at: new for at, new in self._new.items() if not start <= at[0] < end}
        self._new[start, end] = words

    def read(self, start: int, end: int) -> str:
        parts = []
        for (left, right), words in sorted(self._new.items()):
            if start <= left and right <= end:
                parts += [self.text[start:left], words]
                start = right
        joined = "".join([*parts, self.text[start:end]])
        return re.sub(r" +(?=[ ,])", "", joined).strip()

    def make_singular(self) -> None:
        """Make the verb agree with a subject that has become singular."""
        finite = self._finite
        written = self.read(finite.start, finite.end).lower()
        if written in _SINGULAR:
            self.put(finite.start, finite.end, _SINGULAR[written])
        elif finite is self.verb and finite.tag in ("VBP", "VB"):
            self.put(finite.start, finite.end, inflect(finite.lemma, "VBZ"))

    def drop_negation(self, word: Node) -> None:
        """*did not stir* becomes *stirred*."""
        helper, verb = self._finite, self.verb
        self.put(word.start, word.end, "")
        if helper.word == "wo":
            self.put(helper.start, helper.end, "will")
        elif helper is not verb and helper.word in _DO:
            tag = _DO[self.read(helper.start, helper.end).lower()]
            self.put(helper.start, helper.end, "")
            if tag != "VBP":
                self.put(verb.start, verb.end, inflect(verb.lemma, tag))
