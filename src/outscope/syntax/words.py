"""What the dictionary and the parser's vectors know about single words."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from outscope.syntax.model import load_parser

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["inflect", "is_person", "lemma_of", "verb_tags"]

_KEPT = 50_000
_PEOPLE = (
    "person man woman child student teacher doctor guard worker manager customer friend nurse "
    "farmer driver officer guest employee lawyer player"
)
_THINGS = (
    "thing gate table file city box car room book day machine letter tree system key company "
    "meeting report school hospital"
)
_MARGIN = 0.08


@lru_cache(maxsize=_KEPT)
def lemma_of(word: str, pos: str) -> str | None:
    """The lemma of a lower-case word as a `NOUN`, `VERB`, `ADJ` or `ADV`; None if it is not one."""
    import lemminflect

    return next(iter(lemminflect.getAllLemmas(word, pos).get(pos, ())), None)


@lru_cache(maxsize=_KEPT)
def verb_tags(word: str) -> frozenset[str]:
    """The Penn tags that a lower-case word can have as a verb."""
    import lemminflect

    return frozenset(
        tag
        for lemma in lemminflect.getAllLemmas(word, "VERB").get("VERB", ())
        for tag, forms in lemminflect.getAllInflections(lemma, "VERB").items()
        if word in forms
    )


def inflect(lemma: str, tag: str) -> str:
    """The form of a lemma that has a Penn tag."""
    import lemminflect

    return str(next(iter(lemminflect.getInflection(lemma, tag)), lemma))


def is_person(noun: str) -> bool | None:
    """Whether a noun names a person, by its vector; None if that is unclear."""
    word = load_parser().vocab[noun]
    if not word.has_vector:
        return None
    score = float(word.vector @ _personhood()) / word.vector_norm
    return None if abs(score) < _MARGIN else bool(score > 0)


@cache
def _personhood() -> NDArray[np.float32]:
    vocab = load_parser().vocab
    people, things = (
        sum(vocab[word].vector / vocab[word].vector_norm for word in words.split())
        / len(words.split())
        for words in (_PEOPLE, _THINGS)
    )
    direction: NDArray[np.float32] = people - things
    return direction
