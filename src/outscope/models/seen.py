"""A model's record of its training sentences: short hashes, which hold none of their text."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence

from outscope.core.groups import exact_key, related_groups
from outscope.core.sentence import Sentence

__all__ = ["sentence_hashes", "unseen_positions"]

_HASH = re.compile(r".{8}")  # 48 bits in base64: one false match in 3e14 pairs of sentences


def sentence_hashes(sentences: Iterable[Sentence], earlier: str = "") -> str:
    """The record of these sentences, joined to that of an earlier stage of training."""
    return "".join(sorted({*map(_hash, sentences), *_HASH.findall(earlier)}))


def unseen_positions(sentences: Sequence[Sentence], hashes: str) -> list[int]:
    """Of the sentences that are neither in the record nor related to one here that is."""
    seen = set(_HASH.findall(hashes))
    return sorted(
        position
        for group in related_groups(sentences)
        if seen.isdisjoint(_hash(sentences[each]) for each in group)
        for position in group
    )


def _hash(sentence: Sentence) -> str:
    return b64encode(exact_key(sentence.text).to_bytes(8)[:6]).decode()
