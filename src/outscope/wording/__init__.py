"""An ambiguity in plain words: one question, and for each answer the edits that say only that.

It needs a sentence's items and tree, and no formula. There is no wording where the sentence's own
words already settle the matter, or where no safe edit is known.
"""

from __future__ import annotations

from outscope.core.choices import Choice
from outscope.wording import denials, focus, grouping, modifiers, nouns, orders, plurals
from outscope.wording.question import Key, Option, Wording
from outscope.wording.words import Edit, NoWordingError, Word, Words, overlap

__all__ = [
    "Edit",
    "Key",
    "Option",
    "Word",
    "Wording",
    "Words",
    "overlap",
    "word_choice",
    "word_pair",
]

_BY_KIND = {
    "modifier": modifiers.modifier,
    "grouping": grouping.grouping,
    "negation": denials.negation,
    "because": denials.because,
    "only": focus.only,
    "attitude": nouns.attitude,
    "plural": plurals.plural,
}


def word_choice(words: Words, choice: Choice) -> Wording | None:
    """Its options are keyed by the choice's. Of an *only* or a modifier, some may be missing."""
    try:
        return _BY_KIND[choice.kind](words, choice)
    except NoWordingError:
        return None


def word_pair(words: Words, a: int, b: int) -> Wording | None:
    """Its two options are keyed by `(wide, narrow)`. Orders that mean the same have no wording."""
    try:
        return orders.pair(words, *(words.sentence.items[n - 1] for n in sorted((a, b))))
    except NoWordingError:
        return None
