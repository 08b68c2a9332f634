"""Features of the words: the quantifiers, their tags, and what stands between them."""

from __future__ import annotations

from collections.abc import Iterator

from outscope.core.items import Item
from outscope.models.features.view import View

__all__ = ["between", "quantifier", "quantifier_class", "tag"]

_LINKS = ("PUNCT", "CCONJ", "SCONJ")


def quantifier(view: View, a: Item, b: Item) -> Iterator[str]:
    yield f"a.quantifier={view.quantifier(a)}"
    yield f"b.quantifier={view.quantifier(b)}"


def quantifier_class(view: View, a: Item, b: Item) -> Iterator[str]:
    """Each one's class and number, alone and together."""
    one, other = (
        view.quantifier_class(item) + " plural" * view.phrases[item.id - 1].plural
        for item in (a, b)
    )
    yield from (f"a.class={one}", f"b.class={other}", f"classes={one}|{other}")


def tag(view: View, a: Item, b: Item) -> Iterator[str]:
    """The part of speech of each one's first word and of its head."""
    for side, item in (("a", a), ("b", b)):
        yield f"{side}.tag={view.words[item.id - 1][0].tag}"
        yield f"{side}.head tag={view.chains[item.id - 1][0].tag}"


def between(view: View, a: Item, b: Item) -> Iterator[str]:
    """The punctuation, conjunctions and negation between the two, and how far apart they are."""
    words = view.parse.words[view.words[a.id - 1][-1].i + 1 : view.words[b.id - 1][0].i]
    yield f"distance={len(words).bit_length()}"
    for word in words:
        if word.pos in _LINKS or word.dep == "neg":
            yield f"between={word.lemma.lower()}"
