"""Baselines that look only at the order of the items and at their first words."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from outscope.core.items import Item
from outscope.core.pairs import Pairs
from outscope.core.quantifiers import first_word, force
from outscope.core.scoping import Relation
from outscope.core.sentence import Sentence
from outscope.models.base import Abstention, Model

__all__ = ["RULES", "Baseline"]

_WEIGHTS = {"wide": (98, 1, 1), "narrow": (1, 98, 1), "none": (1, 1, 98)}
_DEFINITE = re.compile(
    r"the|this|that|these|those|my|your|his|her|its|our|their|i|me|you|he|him|she|it|we|us|they|them"
)


def _is_definite(item: Item) -> bool:
    """A definite, a pronoun, or what looks like a name: a quotation, or a capital mid-sentence."""
    if item.kind != "np" or force(item):
        return False
    named = item.text[0] in "\"'`\u201c\u2018/" or (item.start > 0 and item.text[0].isupper())
    return named or bool(_DEFINITE.fullmatch(first_word(item)))


def _definite_wide(a: Item, b: Item) -> Relation:
    if _is_definite(b):
        return "none" if _is_definite(a) else "narrow"
    return "wide"


def _universal_wide(a: Item, b: Item) -> Relation:
    return "narrow" if force(b) == "universal" and force(a) != "universal" else "wide"


def _first_if_strong(a: Item, _: Item) -> Relation:
    strong = force(a) == "universal" or first_word(a) in ("some", "many", "most", "another")
    return "wide" if strong else "narrow"


RULES: dict[str, Callable[[Item, Item], Relation]] = {
    "left-to-right": lambda a, b: "wide",
    "no-interaction": lambda a, b: "none",
    "definite-wide": _definite_wide,
    "first-wide": lambda a, b: "wide",  # what the two-quantifier literature calls left to right
    "universal-wide": _universal_wide,
    "first-if-strong": _first_if_strong,
}


class Baseline(Model):
    """One of `RULES`, applied to every pair, the earlier item first."""

    def __init__(self, name: str) -> None:
        self.name = name

    def score(self, sentences: Sequence[Sentence]) -> list[Pairs | Abstention]:
        return [self._pairs(sentence.items) for sentence in sentences]

    def _pairs(self, items: Sequence[Item]) -> Pairs:
        rule = RULES[self.name]
        return Pairs.build(len(items), lambda a, b: _WEIGHTS[rule(items[a - 1], items[b - 1])])
