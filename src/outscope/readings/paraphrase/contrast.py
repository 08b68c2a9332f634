"""The choice between the two orders of a pair of items, in plain words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import tee

from outscope.core.errors import ScopeError
from outscope.core.scoping import Edge, Scoping
from outscope.core.sentence import Sentence
from outscope.readings.paraphrase import paraphrase, question
from outscope.readings.unscoped import UnscopedForm, unscoped_forms

__all__ = ["Contrast", "contrast", "contrasts"]


@dataclass(frozen=True)
class Contrast:
    """How to ask which of items `a` and `b` outscopes the other, and how to state each answer."""

    a: int
    b: int
    question: str
    """A yes/no question: *Is it the same guard for every gate?*"""
    yes: Edge
    """The `(wide, narrow)` order that *yes* means; *no* means the reverse."""
    wide: str
    """The sentence as it reads if a outscopes b."""
    narrow: str
    """The sentence as it reads if b outscopes a."""
    rewritten: bool
    """True if both are full rewrites; otherwise one or both are the sentence with a gloss."""


def contrast(sentence: Sentence, a: int, b: int) -> Contrast:
    """The contrast for two item ids. Raises `ScopeError` unless they are two different items."""
    return next(contrasts([(sentence, a, b)]))


def contrasts(pairs: Iterable[tuple[Sentence, int, int]]) -> Iterator[Contrast]:
    """The same for a stream of `(sentence, a, b)`, which is parsed in batches."""
    jobs, ahead = tee(pairs)
    forms = unscoped_forms(sentence for sentence, _, _ in ahead)
    for (_, a, b), form in zip(jobs, forms, strict=True):
        yield _contrast(form, a, b)


def _contrast(form: UnscopedForm, a: int, b: int) -> Contrast:
    if a == b:
        raise ScopeError(f"item {a} is paired with itself")
    Scoping(len(form.sentence.items), [(a, b)])  # refuses an unknown item
    wide, narrow = (paraphrase(form, [edge], stress=[edge]) for edge in ((a, b), (b, a)))
    text, yes = question(form, a, b)
    return Contrast(a, b, text, yes, wide.text, narrow.text, wide.rewritten and narrow.rewritten)
