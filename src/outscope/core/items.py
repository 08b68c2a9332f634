"""Items: the noun phrases and operators of a sentence."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from outscope.core.errors import InputError

__all__ = ["MARKS", "Item", "Kind", "Span", "items_from_spans", "normal_word", "operator_kind"]

Kind = Literal["np", "negation", "modal", "adverb"]
Span = tuple[int, int]

MARKS = ("UNIV", "DIST", "COLL")
"""Universal though its words don't say so; taken one by one; taken only together."""

_OPERATORS: dict[Kind, str] = {
    "negation": "not n't nt 't t never without w/o non",
    "modal": "must shall should may might can could ca sha ought",
    "adverb": "always usually often sometimes rarely seldom frequently occasionally typically "
    "normally generally regularly commonly mostly constantly routinely invariably periodically "
    "repeatedly infrequently continually consistently ever oftentimes habitually ordinarily "
    "sporadically intermittently hardly scarcely daily weekly monthly yearly hourly nightly "
    "annually quarterly",
}
_KINDS = {word: kind for kind, words in _OPERATORS.items() for word in words.split()}
_NAMES = {"May", "CA", "T", "t", "NT"}  # the month, and other names that are spelt like operators


def normal_word(text: str) -> str:
    """Lower case, with a straight apostrophe."""
    return text.lower().replace("\u2019", "'").replace("\u2018", "'")


@dataclass(frozen=True, slots=True)
class Item:
    """A noun phrase or operator. `id` counts from 1; `start` and `end` are character offsets."""

    id: int
    start: int
    end: int
    text: str
    kind: Kind = "np"
    marks: tuple[str, ...] = ()

    @property
    def span(self) -> Span:
        return self.start, self.end


def operator_kind(word: str) -> Kind | None:
    """The kind of item that a lower-case word would be as an operator."""
    return _KINDS.get(word)


def _kind(text: str, start: int, end: int) -> Kind:
    word = text[start:end]
    if word in _NAMES:
        opens_question = word == "May" and start == 0 and text.rstrip().endswith("?")
        inside_word = text[start - 1 : start].isalpha() or text[end : end + 1].isalpha()
        if not opens_question and not inside_word:
            return "np"
    return _KINDS.get(normal_word(word), "np")


def items_from_spans(
    text: str, spans: Iterable[Span], marks: Iterable[Iterable[str]] | None = None
) -> tuple[Item, ...]:
    """Number spans of `text` from left to right. `marks` runs parallel to `spans`.

    Raises `InputError` for a span that is blank, outside the text or overlaps another.
    """
    spans = list(spans)
    given = [()] * len(spans) if marks is None else [tuple(each) for each in marks]
    items: list[Item] = []
    for (start, end), own in sorted(zip(map(tuple, spans), given, strict=True)):
        if not 0 <= start < end <= len(text) or text[start:end].isspace():
            raise InputError(f"the span ({start}, {end}) is blank or lies outside the text")
        if items and start < items[-1].end:
            raise InputError(f"the spans {items[-1].span} and ({start}, {end}) overlap")
        if unknown := set(own) - set(MARKS):
            raise InputError(f"unknown mark {min(unknown)!r}; the marks are {', '.join(MARKS)}")
        kept = tuple(mark for mark in MARKS if mark in own)
        items.append(
            Item(len(items) + 1, start, end, text[start:end], _kind(text, start, end), kept)
        )
    return tuple(items)
