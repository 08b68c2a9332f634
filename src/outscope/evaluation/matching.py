"""Which gold sentence an outside answer is for, and where its items lie in that sentence."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from outscope.core.errors import InputError
from outscope.core.items import items_from_spans
from outscope.core.sentence import Sentence, check_limits
from outscope.formats.brackets import bracketed

__all__ = ["Index", "aligned", "same_text", "sentence_ids"]

_QUOTES = "'\"`\u00b4\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb\u2032\u2033"
_PLAIN = str.maketrans(
    dict.fromkeys(_QUOTES, "'") | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-")
)
_IGNORED = re.compile(r"[\s'\u200b]+")


def sentence_ids(gold: Sequence[Sentence]) -> list[str]:
    """Each one's `id`. Where it has none or shares it, a hash of its text and items stands in."""
    uses = Counter(each.meta.get("id") for each in gold)
    return [
        own
        if (own := each.meta.get("id")) and uses[own] == 1
        else "s" + hashlib.sha256(bracketed(each).encode()).hexdigest()[:11]
        for each in gold
    ]


def _loose(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text.translate(_PLAIN)).casefold()
    return _IGNORED.sub("", plain).rstrip(".")


def same_text(one: str, other: str) -> bool:
    """Whether they differ only in quotes, dashes, spaces, letter case or a last full stop."""
    return _loose(one) == _loose(other)


class Index:
    """Finds gold sentences by id or by text."""

    def __init__(self, gold: Sequence[Sentence]) -> None:
        self._places: dict[tuple[str, str | None], list[int]] = {}
        for place, (each, key) in enumerate(zip(gold, sentence_ids(gold), strict=True)):
            keys = {("id", key), ("id", each.meta.get("id", key))}
            for name in keys | {("text", each.text.strip()), ("loose", _loose(each.text))}:
                self._places.setdefault(name, []).append(place)

    def find(self, key: str | None, text: str | None) -> list[int]:
        """The places that an answer may be for. An id gives way to another sentence's text."""
        by_id = self._places.get(("id", key), [])
        if not text:
            return by_id
        alike = self._places.get(("loose", _loose(text)), [])
        both = [place for place in by_id if place in alike]
        return both or self._places.get(("text", text.strip())) or alike or by_id


def aligned(predicted: Sentence, text: str) -> Sentence:
    """The prediction with its items moved into `text`. Raises `InputError` if one is not there."""
    if predicted.text == text:
        return predicted
    check_limits(predicted)
    own, target = (
        [letter.lower() for letter in t.translate(_PLAIN)] for t in (predicted.text, text)
    )
    blocks = SequenceMatcher(None, own, target, autojunk=False).get_matching_blocks()
    places = {
        a + n: b + n for a, b, size in blocks for n in range(size) if not own[a + n].isspace()
    }
    spans = []
    for item in predicted.items:
        found = [places[n] for n in range(item.start, item.end) if n in places]
        if not found or len(found) < len(_loose(item.text)) / 2:
            raise InputError(f"its item {item.text!r} is not in the sentence")
        spans.append((found[0], found[-1] + 1))
    items = items_from_spans(text, spans, [item.marks for item in predicted.items])
    return replace(predicted, text=text, items=items, tags=(), choices=None)
