"""Finding sentences that repeat earlier ones: exactly, nearly, or with other names and numbers."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from zlib import crc32

from outscope.core.groups import exact_key

__all__ = ["NearIndex", "fingerprint", "near_duplicates"]

_SHARED = 0.75
_KEYS = 4  # a changed word alters three trigrams, so one of the lowest four hashes stays
_WORD = re.compile(r"\w+")
_NUMBERS = frozenset(
    str.split(
        "two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty "
        "fifty hundred thousand million billion"
    )
)
_DETERMINERS = frozenset(
    str.split(
        "a an the every each all any both some no this that these those my your his her its our "
        "their either neither many most several exactly one"
    )
)
_NEVER_NAMES = _DETERMINERS | frozenset(
    str.split(
        "everyone everybody everything someone somebody something nobody none i you he she it we "
        "they there in on at for if when not"
    )
)


def fingerprint(text: str) -> list[int]:
    """The sorted hashes of a text's word trigrams, with names and numbers masked."""
    words = ["", "", *_masked(_WORD.findall(text)), "", ""]
    trigrams = map(" ".join, zip(words, words[1:], words[2:], strict=False))
    return sorted(set(map(crc32, map(str.encode, trigrams))))


def _masked(words: list[str]) -> list[str]:
    """Lower case, with one `#` for each run of names and numbers."""
    # In a title or in capitals, case says nothing about names.
    cased = 3 * sum(map(str.islower, words)) > len(words)
    if len(words) > 1 and words[1] in _DETERMINERS:
        words[0] = words[0].lower()  # the verb of a command
    kept: list[str] = []
    for word in words:
        lower = word.lower()
        is_name = cased and word != lower and lower not in _NEVER_NAMES
        if not (is_name or lower in _NUMBERS or word[0].isdigit()):
            kept.append(lower)
        elif kept[-1:] != ["#"]:
            kept.append("#")
    return kept


class NearIndex:
    """Fingerprints seen so far. Each is compared with at most four, so adding takes fixed time."""

    def __init__(self) -> None:
        self._latest: dict[int, int] = {}
        self._hashes = array("I")
        self._ends = array("Q", [0])

    def add(self, hashes: Sequence[int]) -> int | None:
        """The position of an earlier fingerprint that this one repeats, or else None."""
        keys, own = hashes[:_KEYS], set(hashes)
        for earlier in sorted({self._latest[key] for key in keys if key in self._latest}):
            other = self._hashes[self._ends[earlier] : self._ends[earlier + 1]]
            if 2 * len(own.intersection(other)) >= _SHARED * (len(own) + len(other)):
                self._ends.append(self._ends[-1])
                return earlier
        self._latest.update(dict.fromkeys(keys, len(self._ends) - 1))
        self._hashes.extend(hashes)
        self._ends.append(len(self._hashes))
        return None


def near_duplicates(texts: Iterable[str]) -> Iterator[tuple[int, int]]:
    """`(earlier, later)` positions, for each text that repeats or nearly repeats an earlier one.

    Near means that, with names and numbers masked, the two share three quarters of their word
    trigrams: about one changed word in ten. A near pair is missed, rarely, where all its
    sampled trigrams are common ones.
    """
    exact: dict[int, int] = {}
    index = NearIndex()
    for position, text in enumerate(texts):
        near = index.add(fingerprint(text))
        first = exact.setdefault(exact_key(text), position)
        if first != position:
            yield first, position
        elif near is not None:
            yield near, position
