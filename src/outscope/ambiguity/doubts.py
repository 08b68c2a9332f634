"""The places in a sentence that may be read in two ways, and have a plain question."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from outscope.ambiguity.critic import Point, Verdict
from outscope.ambiguity.sites import sites
from outscope.core.choices import Choice
from outscope.core.decoder import decode
from outscope.core.items import Item
from outscope.core.scoping import Edge, Scoping
from outscope.models.neural.calibration import logistic
from outscope.models.neural.model import with_trees
from outscope.wording import Key, Wording, Words, word_choice, word_pair
from outscope.wording.modifiers import UNSURE
from outscope.wording.reach import Reach

if TYPE_CHECKING:
    from outscope.analysis import Analysis

__all__ = ["Doubt", "doubts", "meaning"]

_PLAUSIBLE = 0.02  # the less likely option needs this probability


class Doubt(NamedTuple):
    words: Words
    wording: Wording
    shares: dict[Key, float]
    """The probabilities of its two likeliest options, the likelier first."""
    choice: Choice | None = None
    """None for a pair of items. One that only the tree shows has no presence, and even votes."""
    openness: float | None = None
    verdict: Verdict | None = None

    @property
    def point(self) -> Point:
        reach = self.wording.reach
        parts = (reach.own, reach.near, *reach.far) if reach else self.wording.spans
        return Point(self.words.sentence.text, self.wording.rule, parts)

    def with_verdict(self, verdict: Verdict) -> Doubt:
        """Where only the tree shows it, the critic also gives its options' probabilities."""
        if self.choice is None or self.choice.presence != 0:
            return self._replace(verdict=verdict)
        yes = float(np.clip(logistic(np.array(verdict.yes)), _PLAUSIBLE, 1 - _PLAUSIBLE))
        first = self.wording.yes or next(iter(self.wording.options))
        shares = {key: yes if key == first else 1 - yes for key in self.shares}
        return self._replace(verdict=verdict, shares=_likeliest(shares))


def doubts(analysis: Analysis) -> list[Doubt]:
    """One for each question. A pair whose order is required, or follows from that, has none."""
    if analysis.sentence.scoping is None:
        return []
    words = Words(with_trees([analysis.sentence])[0])
    if words.is_heading:
        return []
    found = list(_of_choices(words))
    for pair in _of_pairs(words, analysis):
        twin = next((n for n, each in enumerate(found) if _ask_the_same(each, pair)), None)
        if twin is None:
            found.append(pair)
        elif found[twin].choice and pair.wording.rule == "same-or-different":  # it is plainer
            known = [each.openness for each in (found[twin], pair) if each.openness is not None]
            found[twin] = pair._replace(openness=max(known, default=None))
    return found


def _ask_the_same(doubt: Doubt, pair: Doubt) -> bool:
    """A plural's choice and its order with what it is set against are one matter."""
    edge = next(iter(pair.shares))
    is_same_pair = doubt.choice is not None and set(doubt.wording.group or ()) == set(edge)
    return is_same_pair or doubt.wording.question == pair.wording.question


def _of_choices(words: Words) -> Iterator[Doubt]:
    sentence, asked = words.sentence, set()
    seen = [*(sentence.choices or ()), *sentence.faint_choices]
    seen.sort(key=lambda each: -(each.presence or 2))  # one that was given, or answered, is first
    anchors = {(each.kind, each.start) for each in seen}
    unseen = [
        Choice(kind, word.start, word.end, (1, 1), presence=0.0)
        for kind, word in sites(words)
        if (kind, word.start) not in anchors
    ]
    answered: list[Reach] = []
    for choice in (*seen, *unseen):
        wording = word_choice(words, choice)
        if wording is None or wording.is_moot or wording.question in asked:
            continue
        if wording.detail == UNSURE and choice not in (sentence.choices or ()):
            continue
        if reach := wording.reach:
            if any(each.covers(reach) for each in answered):
                continue
            if choice.presence is None and max(choice.probabilities.values()) == 1:
                answered.append(reach)
        asked.add(wording.question)
        shares = _likeliest({key: choice.probabilities[str(key)] for key in wording.options})
        if len(shares) > 1 and min(shares.values()) >= _PLAUSIBLE:
            yield Doubt(words, wording, shares, choice, choice.openness)


def _of_pairs(words: Words, analysis: Analysis) -> Iterator[Doubt]:
    pairs = analysis.pairs
    divided = np.argwhere(np.triu(np.minimum(pairs.matrix, pairs.matrix.T) >= _PLAUSIBLE)) + 1
    settled = Scoping(pairs.size, analysis.require).closure
    for a, b in divided.tolist():
        if not settled & {(a, b), (b, a)} and (wording := word_pair(words, a, b)):
            shares = _likeliest({(a, b): pairs.over(a, b), (b, a): pairs.over(b, a)})
            openness = None if pairs.openness is None else float(pairs.openness[a - 1, b - 1])
            yield Doubt(words, wording, shares, None, openness)


def _likeliest(shares: dict[Key, float]) -> dict[Key, float]:
    return dict(sorted(shares.items(), key=lambda each: -each[1])[:2])


def meaning(analysis: Analysis, doubt: Doubt, key: Key) -> Analysis:
    """The analysis with one option taken. A plural's choice and its order are settled as one."""
    sentence, choice = doubt.words.sentence, doubt.choice
    option, edge = (key, None) if isinstance(key, str) else (None, key)
    items = sentence.items
    if doubt.wording.group is not None:
        many, other = doubt.wording.group
        is_each = option == "each" if edge is None else edge[0] == many
        start, end = items[many - 1].span
        plurals = (c for c in sentence.choices or () if c.kind == "plural")
        choice = next((c for c in plurals if start <= c.start < end), choice)
        option = "each" if is_each else "together"
        items = tuple(_marked(item, is_each) if item.id == many else item for item in items)
        if other is not None:
            edge = (many, other) if is_each else (other, many)
    elif doubt.wording.rule == "same-or-different" and isinstance(doubt.wording.yes, tuple):
        one = items[doubt.wording.yes[0] - 1]  # either answer says that it is no rule for all
        items = tuple(replace(e, marks=()) if e is one else e for e in items)
    if edge is not None and doubt.wording.group is None:  # what is wide is taken singly
        wide = items[edge[0] - 1]
        items = tuple(_marked(e, True) if e is wide and "COLL" in e.marks else e for e in items)
    choices = sentence.choices
    if choice is not None and option is not None:
        taken = Choice.of(choice.kind, choice.start, choice.end, {option: 1})
        kept = (each for each in choices or () if each != choice)
        choices = tuple(sorted((*kept, taken), key=lambda each: each.start))
    analysis = replace(analysis, sentence=replace(sentence, items=items, choices=choices))
    return analysis if edge is None else _required(analysis, edge)


def _marked(item: Item, is_each: bool) -> Item:
    kept = tuple(mark for mark in item.marks if mark == "UNIV")
    return replace(item, marks=(*kept, "DIST" if is_each else "COLL"))


def _required(analysis: Analysis, edge: Edge) -> Analysis:
    if Scoping(analysis.pairs.size, analysis.require).outscopes(*edge[::-1]):
        return analysis
    require = (*analysis.require, edge)
    scoping, exact = decode(analysis.pairs, require)
    sentence = replace(analysis.sentence, scoping=scoping)
    return replace(analysis, sentence=sentence, exact=exact, require=require)
