"""The word lists, and finding whole quantifiers in a sentence."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from outscope.core.determiners import NUMBER_PATTERN, NUMBER_WORDS, QUANTIFIER_PATTERN
from outscope.core.errors import InputError

__all__ = ["NUMBER", "PRESETS", "Quantifier", "WordLists"]

Type = Literal["universal", "existential"]

NUMBER = "NUMBER"
"""In a word list, this stands for any numeral."""

_UNIVERSALS = (
    "all any both each every everyone everybody everything anyone anybody anything no none neither "
    "nobody nothing"
)
_EXISTENTIALS = "a an some someone somebody something either many most several few another"
_PRESET_TYPES: dict[str, Type] = {
    **dict.fromkeys(_UNIVERSALS.split(), "universal"),
    **dict.fromkeys(_EXISTENTIALS.split(), "existential"),
}

_COUNT = NUMBER_PATTERN
_QUANTIFIER = "|".join(
    [rf"(?:all|both|every|each) (?!one ){_COUNT}", "a single", QUANTIFIER_PATTERN, *_PRESET_TYPES]
)
# Not inside all-star, a.m., -a, a/b or 5'9.
_START, _END = r"(?<![\w\-/@#$£€])(?<!\w[.,:'’])", r"(?![\w\-/@%]|[.,:]\w)"
_NUMERAL = re.compile(rf"(?<!\w){_COUNT}(?!\w)")
_BARE_NUMERAL = re.compile(_COUNT)
_NO_NOUN = (
    "a|an|the|and|or|in|on|at|to|of|for|by|with|from|as|is|was|has|had|that|which|who|every|each"
    "|all|am|pm|per|percent|cents?|dollars?|euros?|pounds?|(?:milli)?seconds?|minutes?|hours?"
    "|days?|weeks?|months?|years?|miles?|(?:kilo)?met(?:re|er)s?|degrees?"
)
_WORD = rf"\s+(?!(?:{_NO_NOUN})\b)[a-z][\w-]*"
_COUNTS_ONE = re.compile(_WORD)
_COUNTS_MANY = re.compile(rf"(?:{_WORD}){{0,2}}(?:{_WORD}(?:s|men|ren)|\s+(?:people|men))\b")
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")
_DEFINITE = re.compile(r"\b(?:the|this|that|these|those|my|your|his|its|our|their|first|last) \Z")
_LETTER = re.compile(r"\w \Z")
_NOUN_FOLLOWS = re.compile(r"\s+[^\s,.;:)]")

# Letters to lower case, digits to 0, and all else but the line end to a space.
_TO_WORDS = re.sub(rb"[^a-z0\n]", b" ", re.sub(rb"\d", b"0", bytes(range(256)).lower()))


class Quantifier(NamedTuple):
    start: int
    end: int
    text: str
    type: Type
    listed: bool
    """False for one that the lists lack, which counts only as a third quantifier."""


@dataclass(frozen=True)
class WordLists:
    """The words or phrases to look for, in any letter case. `NUMBER` stands for any numeral."""

    universal: tuple[str, ...]
    existential: tuple[str, ...]

    def __post_init__(self) -> None:
        for name in ("universal", "existential"):
            given = (" ".join(word.split()) for word in getattr(self, name))
            words = tuple(word if word == NUMBER else word.lower() for word in given if word)
            if not words:
                raise InputError(f"the list of {name} words is empty")
            if odd := [
                word for word in words if not re.fullmatch(r"[a-zA-Z][a-zA-Z0-9 '-]*", word)
            ]:
                raise InputError(f"{odd[0]!r} is not an English word or phrase")
            object.__setattr__(self, name, words)
        if both := set(self.universal) & set(self.existential):
            raise InputError(f"{min(both)!r} is listed as both universal and existential")

    def candidates(self, sentences: Sequence[str]) -> Iterator[int]:
        """Quickly, the positions of all sentences that may hold a word of each list."""
        joined = " \n ".join(["", *sentences, ""]).encode(errors="replace").translate(_TO_WORDS)
        starts = set()  # of the lines with a universal, which is the rarer type
        for word in _triggers(self.universal):
            found = joined.find(b" %b " % word)
            while found >= 0:
                starts.add(joined.rfind(b"\n", 0, found))
                found = joined.find(b" %b " % word, joined.find(b"\n", found))
        existential, position, counted = _triggers(self.existential), 0, 0
        for start in sorted(starts):
            if not existential.isdisjoint(joined[start : joined.find(b"\n", start + 1)].split()):
                position, counted = position + joined.count(b"\n", counted, start), start
                yield position

    def find(self, text: str) -> list[Quantifier]:
        """All quantifiers of a sentence, listed or not, each with all of its words."""
        lower = text.lower()
        if len(lower) != len(text):
            lower = "".join(letter.lower()[0] for letter in text)
        found = []
        for match in self._pattern.finditer(lower):
            start, end = match.span()
            if _quantifies(text, lower, start, end):
                found.append(Quantifier(start, end, text[start:end], *self._type(match[0])))
        return found

    @cached_property
    def _types(self) -> dict[str, Type]:
        return {
            **dict.fromkeys(self.universal, "universal"),
            **dict.fromkeys(self.existential, "existential"),
        }

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        own = sorted(set(self._types) - {NUMBER, *_PRESET_TYPES}, key=lambda w: (-len(w), w))
        spelt = [re.escape(word).replace("\\ ", " ") for word in own]
        # A phrase of the user's comes first, unless it is only the start of a longer quantifier.
        cut = [rf"{word}(?! {_COUNT}{_END})" for word in spelt if " " in word]
        single = [word for word in spelt if word != "exactly"]
        pattern = "|".join([*cut, _QUANTIFIER, *single])
        return re.compile(rf"\b(?=\w){_START}(?:{pattern})(?: of)?{_END}".replace(" ", r"\s+"))

    def _type(self, phrase: str) -> tuple[Type, bool]:
        """The type of the phrase's first listed word, or else what it has as an unlisted one."""
        if phrase in self._types:
            return self._types[phrase], True
        words = phrase.split()
        if words[0] in ("no", "not") and "than" in words:
            words = words[1:]  # "no more than" counts, and is no negative
        universals = [word for word in words if _PRESET_TYPES.get(word) == "universal"]
        padded = f" {' '.join(words)} "
        held = [(padded.find(f" {word} "), word) for word in self._types if f" {word} " in padded]
        if universals:  # the "one" of "no one" and the "a" of "all but a few" decide nothing
            held = [each for each in held if set(each[1].split()) & set(universals)]
        if held:
            return self._types[min(held)[1]], True
        if NUMBER in self._types and not universals and _NUMERAL.search(phrase):
            return self._types[NUMBER], True
        return "universal" if universals else "existential", False


def _triggers(words: Sequence[str]) -> frozenset[bytes]:
    """A word from each entry, as `candidates` sees it."""
    entries = [word for word in words if word != NUMBER]
    if NUMBER in words:
        entries += [*NUMBER_WORDS, *("0" * length for length in range(1, 20))]
    return frozenset(max(word.encode().translate(_TO_WORDS).split(), key=len) for word in entries)


def _quantifies(text: str, lower: str, start: int, end: int) -> bool:
    """False for the letter A, a year, a room number, a measure, *the two* and their like."""
    phrase = lower[start:end]
    if phrase in ("a", "an"):
        is_letter = text[start:end] == "A" and _LETTER.search(text, max(0, start - 2), start)
        return bool(_NOUN_FOLLOWS.match(text, end)) and not (is_letter and not text.isupper())
    is_numeral = phrase not in _PRESET_TYPES and _BARE_NUMERAL.fullmatch(phrase)
    counted = _COUNTS_ONE if phrase in ("one", "1") else _COUNTS_MANY
    if is_numeral and (_YEAR.fullmatch(phrase) or not counted.match(text, end)):
        return False
    if is_numeral or phrase in ("few", "many"):
        return not _DEFINITE.search(lower, max(0, start - 7), start)
    return True


PRESETS = {
    "first": WordLists(
        ("all", "any", "both", "each", "no", "none", "neither", "every"),
        ("exactly", "some", "a", "an", "either", "many", "most"),
    ),
    "later": WordLists(
        ("all", "any", "both", "each", "every", "everyone"),
        ("some", "a", "an", "either", "someone"),
    ),
}
"""The two pairs of lists of Tsiolis (2020)."""
