"""What the English Resource Grammar's predicates mean for scope."""

from __future__ import annotations

__all__ = [
    "ADVERBS",
    "BOUNDS",
    "CONDITIONALS",
    "MODIFIERS",
    "NEGATIONS",
    "QUANTITIES",
    "determiner",
    "lemma",
]

_DETERMINERS = {
    "every": "every each all both",
    "a": "a another either",
    "some": "some any",
    "bare": "udef idiom",
    "the": "the this that these those def free",
    "no": "no neither",
    "wh": "which what",
    "name": "proper number",
    "pronoun": "pronoun",
}
_BY_LEMMA = {word: name for name, words in _DETERMINERS.items() for word in words.split()}

NEGATIONS = {"neg", "_never_a_1"}
MODIFIERS = {"compound", "measure"}
CONDITIONALS = {"_if_x_then"}
ADVERBS = {
    "always",
    "frequently",
    "generally",
    "normally",
    "occasionally",
    "often",
    "rarely",
    "seldom",
    "sometimes",
    "usual",
    "usually",
}
QUANTITIES = {"_several_a_1": "several", "much-many_a": "many", "little-few_a": "few"}
"""Determiners that the grammar writes as adjectives under `udef_q`."""
BOUNDS = {
    "_at+least_x_deg": "at_least",
    "_at+most_x_deg": "at_most",
    "_exactly_x_deg": "exactly",
    "_more+than_x_deg": "more_than",
    "_over_x_deg": "more_than",
    "_less+than_x_deg": "fewer_than",
    "_fewer+than_x_deg": "fewer_than",
    "_up+to_x_deg": "at_most",
}
"""Modifiers of a numeral."""


def lemma(predicate: str) -> str:
    """`every` for `_every_q`, and `def` for `def_explicit_q`."""
    return predicate.lstrip("_").split("_")[0].replace("+", "_")


def determiner(predicate: str) -> str:
    word = lemma(predicate)
    return _BY_LEMMA.get(word, word)
