"""The three feature groups of Manshadi and Allen (2011), section 6."""

from __future__ import annotations

from collections.abc import Iterator

from outscope.core.items import Item, normal_word
from outscope.models.features.view import View

__all__ = ["determiner", "graph", "head", "word_tags"]

_PENN = {"PDT": "PD", "PRP$": "POS", "WP$": "POS", "CD": "CD", "DT": "D", "WDT": "D"}


def word_tags(view: View, item: Item) -> list[tuple[str, str]]:
    """An item's `(tag, word)` pairs: the corpus's if it tags the sentence, or else the parser's."""
    sentence = view.sentence
    if sentence.tags:
        return [
            (tag, normal_word(sentence.text[word.start : word.end]))
            for word in sentence.tags
            if item.start <= word.start < item.end
            for tag in word.tags
        ]
    phrase = view.phrases[item.id - 1]
    noun = normal_word(phrase.head or view.chains[item.id - 1][0].text)
    tags = [("H", noun), ("S", noun)] if phrase.plural else [("H", noun)]
    for word in view.words[item.id - 1]:
        # Penn tags call "most" and "several" adjectives.
        quantifies = word.start < item.start + phrase.determiner.length and word.lemma != "of"
        if tag := _PENN.get(word.tag, "D" if quantifies else None):
            tags.append((tag, normal_word(word.text)))
    return tags


def determiner(view: View, a: Item, b: Item) -> Iterator[str]:
    """Whether each has a predeterminer, determiner, possessive or number; the words, but not CD."""
    for side, item in (("a", a), ("b", b)):
        for tag, word in word_tags(view, item):
            if tag in ("PD", "D", "POS", "CD"):
                yield f"{side}.{tag}"
            if tag in ("PD", "D", "POS"):
                yield f"{side}.{tag}={word}"


def head(view: View, a: Item, b: Item) -> Iterator[str]:
    """Each one's semantic head, and whether it is plural."""
    for side, item in (("a", a), ("b", b)):
        for tag, word in word_tags(view, item):
            if tag == "H":
                yield f"{side}.H={word}"
            elif tag == "S":
                yield f"{side}.S"


def graph(view: View, a: Item, b: Item) -> Iterator[str]:
    """The paper's five questions about the dependency graph."""
    for side, own, other in (("a", a, b), ("b", b, a)):
        if 0 in view.targets[own.id - 1]:
            yield f"{side} immediately dominates 0"
        if other.id in view.targets[own.id - 1]:
            yield f"{side} immediately dominates the other"
        if other.id in view.reached[own.id - 1]:
            yield f"{side} dominates the other"
    if any(a.id in own and b.id in own for own in view.targets):
        yield "siblings"
    if view.targets[a.id - 1] & view.targets[b.id - 1]:
        yield "share a child"
