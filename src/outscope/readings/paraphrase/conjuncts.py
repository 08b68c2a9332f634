"""The words that a choice is about: a modifier with its conjuncts, or those of a conjunction.

They are read from the coordinations that the formula is built from, so a note cannot contradict it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from outscope.core.choices import Choice
from outscope.core.items import Span
from outscope.readings.paraphrase.draft import Draft
from outscope.syntax.coordination import units
from outscope.syntax.nodes import SUBJECTS
from outscope.syntax.setting import Setting
from outscope.syntax.units import Unit
from outscope.wording import Words
from outscope.wording.conjuncts import coordinations
from outscope.wording.words import NoWordingError

__all__ = ["Reach", "brief", "joined_by", "listed", "shared_by", "within_item"]

_WHOLE = 10  # words of a phrase that is quoted whole
_FEWEST, _MOST = 4, 8  # words that are quoted of a longer one
_GAP = re.compile(r",? (?:and/or|and|or) |, |(?<=[a-z]{3})/(?=[a-z]{3})")
_WITHIN = ("compound", "amod", "aux", "auxpass")
_NO_MODIFIERS = (*SUBJECTS, "dobj", "pobj", "attr", "aux", "auxpass", "mark")


class Reach(NamedTuple):
    """A modifier, the conjunct beside it, and the others."""

    own: Span
    near: Span
    far: Sequence[Span]

    @property
    def leads(self) -> bool:
        return self.own[0] < self.near[0]


def shared_by(draft: Draft, choice: Choice) -> Reach | None:
    """None for a modifier inside a noun phrase, or where the conjuncts have no words apart."""
    found = []
    for unit in _coordinations(draft, choice, "all"):
        spans = _spans(draft.words, unit)
        for each in unit.dependents if spans else ():
            own = _balanced(draft.words, each.node.extent())
            if each.dep in _NO_MODIFIERS or own is None or not own[0] <= choice.start < own[1]:
                continue
            if own[1] <= spans[0][0]:
                found.append(Reach(own, spans[0], spans[1:]))
            elif own[0] >= spans[-1][1] and draft.words.length((own[0], choice.end)) == 1:
                found.append(Reach(own, spans[-1], spans[:-1]))
    return min(found, key=lambda each: each.own[1] - each.own[0], default=None)


def within_item(words: Words, choice: Choice) -> Reach | None:
    """For a word before a list that is part of its own noun phrase: *a fresh lock and key*."""
    item = next((e for e in words.sentence.items if e.start <= choice.start < e.end), None)
    if item is None or not (start := words.text.find(" ", choice.end, item.end) + 1):
        return None
    gaps = list(_GAP.finditer(words.text, start, item.end))
    if not gaps or gaps[-1][0] == ", ":
        return None
    edges = [start, *(edge for gap in gaps for edge in gap.span()), item.end]
    near, *far = zip(edges[::2], edges[1::2], strict=True)
    return Reach((choice.start, start - 1), near, far)


def joined_by(draft: Draft, choice: Choice, option: str) -> list[Span]:
    """The conjuncts of the conjunction at a choice; none if they are not found."""
    for unit in _coordinations(draft, choice, option):
        at_choice = unit.joiner is not None and unit.joiner.start == choice.start
        if at_choice and (spans := _spans(draft.words, unit)):
            return spans
    for each in (run for found in coordinations(draft.words) for run in found.runs()):
        if each.joiner.start == choice.start:
            return each.spans
    return []


def _coordinations(draft: Draft, choice: Choice, option: str) -> Iterator[Unit]:
    form = draft.form
    setting = Setting(form.sentence.choices or (), {**form.choices, choice: option})
    for head in form.tree.children:
        yield from (e for e in _walk(units(head, form.sentence.text, setting)) if e.parts)


def _walk(unit: Unit) -> Iterator[Unit]:
    yield unit
    for each in (*unit.parts, *unit.dependents):
        yield from _walk(each)


def _spans(words: Words, unit: Unit) -> list[Span]:
    """Its conjuncts, without what they share; none if they overlap."""
    spans = []
    for part in unit.parts:
        nodes, head = [each.node for each in _walk(part)], part.node
        whole = min(each.start for each in nodes), max(each.end for each in nodes)
        spans.append(_balanced(words, whole) or (head.start, head.end))
    return spans if all(a[1] < b[0] for a, b in pairwise(spans)) else []


def _balanced(words: Words, span: Span) -> Span | None:
    with suppress(NoWordingError):
        return words.span(words.at(span[0]), words.before(span[1]))
    return None


def brief(words: Words, span: Span) -> str:
    """A phrase in quotation marks, or the start of a long one, up to the end of a noun phrase."""
    if re.fullmatch(r"\([^()]{5,}\)", words.read(span)):
        span = span[0] + 1, span[1] - 1
    span = span[0], span[0] + len(re.split(r"(?<=\w)---?(?=\w)", words.read(span))[0])
    start, end = span
    if opener := re.match(r"(?:both|either|neither|no|\(?\w{1,3}\)|\w+:) (?=.)", words.read(span)):
        start += opener.end()
    if words.length((start, end)) > _WHOLE:
        end = _cut(words, start, end)
    said = re.sub("(?:,? (?:and|or)|[,;:])$", "", words.read((start, end))) + " ..." * (
        end < span[1]
    )
    if re.fullmatch('"[^"]*"|\u201c[^\u201c]*\u201d', said):
        return said
    return '"' + re.sub('["\u201c\u201d]', "'", said) + '"'


def _cut(words: Words, start: int, end: int) -> int:
    """Where the quote of a long phrase ends: after an item, or else after a noun or verb."""
    items = [each for each in words.sentence.items if each.kind == "np"]
    items = [each for each in items if words.at(each.end - 1).tag != "PRP"]
    heads = [e for e in words.all if e.tag[:2] in ("NN", "VB") and e.dep not in _WITHIN]
    for places, most in ((items, _MOST), (items, _WHOLE + 3), (heads, _MOST)):
        ends = [e.end for e in places if start < e.end < end and words.text[e.end] in " ,"]
        ends = [each for each in ends if _FEWEST <= words.length((start, each)) <= most]
        if ends := [each for each in ends if _balanced(words, (start, each))]:
            return ends[-1] if most == _MOST else ends[0]
    opening = " ".join(words.read((start, end)).split(" ")[:_MOST])
    return start + len(re.sub(r" \([^)]*$", "", opening))


def listed(words: Words, spans: Sequence[Span], joiner: str) -> str:
    """*"maps", "pens" or "books"*."""
    *rest, last = (brief(words, span) for span in spans)
    return f"{', '.join(rest)} {joiner} {last}" if rest else last
