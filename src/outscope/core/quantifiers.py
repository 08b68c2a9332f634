"""What an item's own words say about its quantifier. Metrics, baselines and balancing use this."""

from __future__ import annotations

import re
from typing import Literal

from outscope.core.items import Item, normal_word
from outscope.core.sentence import Sentence

__all__ = ["CELLS", "Force", "cell", "first_word", "force", "is_contested", "operator_pair"]

Force = Literal["universal", "negative", "indefinite", "numeral"]

CELLS = ("first-universal", "first-existential", "second-universal", "second-existential")
"""Which of two operators is wide, and of which type that one is."""

_NUMBER = (
    r"(?:\d[\d,.]*(?![\w:/-])|(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|(?:dozen|hundred|thousand|million)s?)\b)"
)
_BOUND = (
    r"(?:(?:exactly|precisely|only|just|about|around|nearly|almost|roughly|over|under|up to"
    r"|at least|at most|(?:no )?(?:more|fewer|less) than|as (?:many|few) as) )"
)
_FORCES: dict[Force, re.Pattern[str]] = {
    "numeral": re.compile(rf"{_BOUND}?{_NUMBER}"),
    "universal": re.compile(
        r"(?:(?:almost|nearly|virtually) )?(?:every(?:one|body|thing|where)?|each|all|both|per)\b"
    ),
    "negative": re.compile(r"(?:no|none|neither|nobody|nothing|nowhere|not|n't|never)(?!\S)"),
    "indefinite": re.compile(rf"{_BOUND}?(?:an?|another|several|some(?:one|body|thing)?)(?!\S)"),
}
_EXISTENTIAL = ("indefinite", "numeral")


def first_word(item: Item) -> str:
    return normal_word(item.text).split()[0]


def force(item: Item) -> Force | None:
    """The explicit quantifier that opens an item; None for definites, bare nouns and modals."""
    words = " ".join(normal_word(item.text).split())
    return next((name for name, pattern in _FORCES.items() if pattern.match(words)), None)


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
