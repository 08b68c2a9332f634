"""The filters that drop a sentence although it has a word of each list."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from outscope.workbench.mining.words import Quantifier

if TYPE_CHECKING:
    from outscope.syntax.parser import Parse, Word

__all__ = ["DEFAULT_FILTERS", "FILTERS", "Pair", "in_subject_and_object", "pairs_of", "screen"]

Pair = tuple[Quantifier, Quantifier]

# A listed quantifier overlaps the group `q`, or else the whole match.
_PHRASES = {
    "the-most": r"the most",
    "each-other": r"each other|one another",
    "both-and": r"(?P<q>both) (?!of )(?:[^\s,;:.]+ ){1,6}?and",
    "all-but": r"all but",
    "nearly-all": r"(?:nearly|almost) all",
    "idiom": r"(?:at|after|above|first of|most of|all in) all(?=\s*(?:[^\w\s]|$))|at all(?= (?:and"
    r"|but|in|to|for|with|about|if)\b)|all (?:right|over|along|too|of a sudden|the time|the best"
    r"|the same|the way)|a (?:lot|little|bit|while)(?! of )(?=\s*(?:[^\w\s]|$)| (?:more|less|better"
    r"|worse|too|longer)\b)|as a (?:result|whole|rule|matter of fact)|at a time|in a row|in any "
    r"(?:case|event)|any (?:more|longer)|no longer|every (?:so often|now and)"
    r"|all (?:i|we|you|he|she|it|they)|in all(?=,)|(?P<q>n?either) (?!of )(?:[^\s;:.]+ ){1,8}?n?or",
}
_BETWEEN = {
    "colon": r"(?<!\d):|:(?!\d)",
    "semicolon": ";",
    "quote": r"[\"“”„«»‘`]|(?<!\w)['’]|(?<=[^\Ws])['’](?!\w)",
    "conjunction": r"(?i)(?<![\w-])(?:and|or|but|nor|&)(?![\w-])",
    "dash": r"--|\s-\s|[\u2014\u2015]|(?<!\d)\u2013|\u2013(?!\d)",
    "parenthesis": r"[()\[\]{}]",
}
_PHRASE_PATTERNS = {
    name: re.compile(rf"\b(?:{pattern})\b".replace(" ", r"\s"), re.IGNORECASE)
    for name, pattern in _PHRASES.items()
}
_BETWEEN_PATTERNS = {name: re.compile(pattern) for name, pattern in _BETWEEN.items()}

FILTERS = (*_PHRASES, *_BETWEEN, "third", "subject-object", "duplicate", "near-duplicate")
"""All filters, in the order in which they apply."""
DEFAULT_FILTERS = tuple(name for name in FILTERS if name != "subject-object")


def pairs_of(quantifiers: Sequence[Quantifier]) -> list[Pair]:
    """Each listed universal with each listed existential, in the order of the text."""
    listed = [each for each in quantifiers if each.listed]
    return [(a, b) for n, a in enumerate(listed) for b in listed[n + 1 :] if a.type != b.type]


def screen(
    text: str, quantifiers: list[Quantifier], filters: Collection[str]
) -> str | tuple[list[Quantifier], list[Pair]]:
    """The first filter on words that drops a sentence; else its quantifiers and passing pairs."""
    pairs = pairs_of(quantifiers)
    for name, pattern in _PHRASE_PATTERNS.items():
        for match in pattern.finditer(text):
            start, end = match.span("q" if match.groupdict().get("q") else 0)
            inside = [each for each in quantifiers if each.start < end and start < each.end]
            if name in filters and any(each.listed for each in inside):
                return name
            quantifiers = [each for each in quantifiers if each.listed or each not in inside]
    for name, pattern in _BETWEEN_PATTERNS.items():
        if name in filters:
            pairs = [(a, b) for a, b in pairs if not pattern.search(text, a.end, b.start)]
            if not pairs:
                return name
    return "third" if "third" in filters and len(quantifiers) > 2 else (quantifiers, pairs)


def in_subject_and_object(parse: Parse, pair: Pair) -> bool:
    """Whether one is in the subject of a verb, and the other in its direct or indirect object."""

    def verbs(quantifier: Quantifier, roles: Collection[str]) -> set[int]:
        own = [word for word in parse.words if word.start < quantifier.end <= word.end]
        above: list[Word] = [*own, *parse.ancestors(own[0])]
        return {word.head for word in above if word.dep in roles}

    return any(
        verbs(a, ("nsubj", "nsubjpass")) & verbs(b, ("dobj", "dative"))
        for a, b in (pair, pair[::-1])
    )
