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

_ENDS = r"\s*(?:[^\w\s]|$)"
# Each filter's phrases, under a word that they hold, which is quick to look for. The quantifier
# is in the group `q`, or else anywhere in the match.
_PHRASES = {
    "the-most": {"most": "the most"},
    "each-other": {"other": "each other|one another"},
    "both-and": {"both": r"(?P<q>both) (?!of )(?:[^\s,;:.]+ ){1,6}?and"},
    "all-but": {"all but": "all but"},
    "nearly-all": {"nearly all": "nearly all", "almost all": "almost all"},
    "idiom": {
        " all": rf"(?:at|after|above|first of|most of|in) all(?={_ENDS})"
        r"|at all(?= (?:and|but|in|to|for|with|about|if)\b)",
        "all ": "all (?:right|over|along|too|of a sudden|the (?:time|best|same|way)"
        "|i|we|you|he|she|it|they)",
        **{
            word: rf"{word}(?={_ENDS}| (?:more|less|better|worse|too|longer)\b)"
            for word in ("a lot", "a little", "a bit", "a while")
        },
        "as a": "as a (?:result|whole|rule|matter of fact)",
        "at a time": "at a time",
        "in a row": "in a row",
        "in any": "in any (?:case|event)",
        "any more": "any more",
        "longer": "(?:any|no) longer",
        "every ": "every (?:so often|now and)",
        "either": r"(?P<q>n?either) (?!of )(?:[^\s;:.]+ ){1,8}?n?or",
    },
}
_BETWEEN = {
    "colon": r"(?<!\d):|:(?!\d)",
    "semicolon": ";",
    "quote": r"[\"“”„«»‘`]|(?<!\w)['’]|(?<=[^\Ws])['’](?!\w)",
    "conjunction": r"(?i)(?<![\w-])(?:and|or|but|nor|&)(?![\w-])",
    "dash": r"--|\s-\s|[\u2014\u2015]|(?<!\d)\u2013|\u2013(?!\d)",
    "parenthesis": r"[()\[\]{}]",
}
_PHRASE_PATTERNS = [
    (name, word, re.compile(rf"\b(?:{pattern})\b".replace(" ", r"\s+"), re.IGNORECASE))
    for name, patterns in _PHRASES.items()
    for word, pattern in patterns.items()
]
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
    lower = " ".join(text.lower().split())
    for name, word, pattern in _PHRASE_PATTERNS:
        for match in pattern.finditer(text) if word in lower else ():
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
