"""What an item's own words say about its quantifier. Metrics, baselines and balancing use this."""

from __future__ import annotations

from typing import Literal

from outscope.core.determiners import read_determiner
from outscope.core.items import Item, normal_word
from outscope.core.sentence import Sentence

__all__ = [
    "CELLS",
    "QuantifierClass",
    "cell",
    "first_word",
    "force",
    "is_contested",
    "operator_pair",
]

QuantifierClass = Literal["universal", "negative", "indefinite", "numeral"]

CELLS = ("first-universal", "first-existential", "second-universal", "second-existential")
"""Which of two operators is wide, and of which type that one is."""

_CLASSES: dict[str, QuantifierClass] = {
    "every": "universal",
    "all_and_only": "universal",
    "all_but": "universal",
    "no": "negative",
    "not_numeral": "negative",
    "a": "indefinite",
    "some": "indefinite",
    "several": "indefinite",
}
_EXISTENTIAL = ("indefinite", "numeral")


def first_word(item: Item) -> str:
    return normal_word(item.text).split()[0]


def force(item: Item) -> QuantifierClass | None:
    """The explicit quantifier that opens an item; None for definites, bare nouns and modals.

    It is None too for *any* and *either*, which may be universal or indefinite.
    """
    word = first_word(item)
    if item.kind != "np" or word in ("any", "anyone", "anybody", "anything", "anywhere", "either"):
        return "negative" if word in ("not", "n't", "never") else None
    determiner = read_determiner(" ".join(item.text.split()))
    name = determiner.name.removeprefix("almost_")
    if name not in _CLASSES and determiner.number is not None:
        return "numeral"
    return _CLASSES.get(name)


def is_contested(a: Item, b: Item) -> bool:
    """Whether one is an explicit universal or negative, and the other an indefinite or numeral."""
    forces = {force(a), force(b)}
    return bool(forces & {"universal", "negative"}) and bool(forces.intersection(_EXISTENTIAL))


def operator_pair(sentence: Sentence) -> tuple[Item, Item] | None:
    """A two-operator sentence's operators: its only two items, or its only two explicit ones."""
    items = sentence.items
    if len(items) != 2:
        items = tuple(item for item in items if force(item))
    return (items[0], items[1]) if len(items) == 2 else None


def cell(sentence: Sentence) -> str | None:
    """Which of `CELLS` a sentence with one universal and one existential, ordered, falls in."""
    pair = operator_pair(sentence)
    if pair is None or sentence.scoping is None:
        return None
    first, second = pair
    relation = sentence.scoping.relation(first.id, second.id)
    types = [_type(first), _type(second)]
    if relation == "none" or set(types) != {"universal", "existential"}:
        return None
    return f"first-{types[0]}" if relation == "wide" else f"second-{types[1]}"


def _type(item: Item) -> str | None:
    if "UNIV" in item.marks:
        return "universal"
    return "existential" if force(item) in _EXISTENTIAL else force(item)
