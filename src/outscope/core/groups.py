"""Which sentences are related, and so must stay on one side of any split."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Sequence

from outscope.core.sentence import Sentence

__all__ = ["exact_key", "related_groups", "unrelated"]

_WORD = re.compile(r"\w+")


def exact_key(text: str) -> int:
    """A 64-bit hash of a text's words, without case, spacing or punctuation."""
    words = " ".join(_WORD.findall(text.casefold()))
    return int.from_bytes(hashlib.blake2b(words.encode(), digest_size=8).digest())


def related_groups(sentences: Sequence[Sentence]) -> list[list[int]]:
    """The positions that are linked by a group or by their words, directly or through others."""
    leaders = list(range(len(sentences)))

    def leader(position: int) -> int:
        while leaders[position] != position:
            leaders[position] = leaders[leaders[position]]
            position = leaders[position]
        return position

    first: dict[str | int, int] = {}
    for position, sentence in enumerate(sentences):
        for key in (sentence.group, exact_key(sentence.text)):
            leaders[leader(position)] = leader(first.setdefault(key, position))
    groups: dict[int, list[int]] = {}
    for position in range(len(sentences)):
        groups.setdefault(leader(position), []).append(position)
    return list(groups.values())


def unrelated(sentences: Sequence[Sentence], others: Sequence[Sentence]) -> list[Sentence]:
    """Those of `sentences`, in order, that are linked to none of `others`."""
    groups = related_groups([*sentences, *others])
    kept = sorted(each for group in groups if group[-1] < len(sentences) for each in group)
    return [sentences[position] for position in kept]
