"""Coordinations, with the stretch of text that each conjunct takes up."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from outscope.core.items import Span
from outscope.wording.words import SUBJECTS, Edit, NoWordingError, Word, Words, insert, need

__all__ = ["LABEL", "Coordination", "coordinations", "is_labelled", "labelled", "labels", "listed"]

LABEL = r"(?<!\S)\(?(?:[a-z]|[ivx]+|\d\d?)\)"

_SERIES = ("a b c d e f g h", "i ii iii iv v vi vii viii", "1 2 3 4 5 6 7 8", "A B C D E F G H")


class Coordination(NamedTuple):
    heads: list[Word]
    joiners: list[Word | None]
    """The conjunction after each conjunct but the last; None for a comma."""
    spans: list[Span]

    @property
    def joiner(self) -> Word:
        return next(each for each in reversed(self.joiners) if each)

    def runs(self) -> list[Coordination]:
        """The lists that each conjunction closes: *A, B and C*, and *C or D*."""
        cuts = [n + 1 for n, joiner in enumerate(self.joiners) if joiner]
        return [
            Coordination(self.heads[a : b + 1], self.joiners[a:b], self.spans[a : b + 1])
            for a, b in pairwise([0, *cuts])
        ]

    @property
    def is_verbal(self) -> bool:
        return self.heads[0].is_verb and self.heads[0].dep != "amod"


def coordinations(words: Words) -> list[Coordination]:
    """Those with a conjunction, in the order of their last one."""
    found = []
    for word in words.all:
        if word.dep != "conj" and word.find("conj"):
            with suppress(NoWordingError):
                found.append(_coordination(words, word))
    return sorted(found, key=lambda each: each.joiner.n)


def _coordination(words: Words, first: Word) -> Coordination:
    heads = [first]
    for head in heads:
        heads += head.find("conj")
    heads.sort(key=lambda head: head.n)
    conjunctions = sorted((cc for head in heads for cc in head.find("cc")), key=lambda cc: cc.n)
    starts, ends, joiners = [_opening(words, heads)], [], []
    for left, right in pairwise(heads):
        between = [each for each in conjunctions if left.n < each.n < right.n]
        joiners.append(between[0] if between else None)
        if between:
            edge, after = words.span(between[0].below()[0], between[-1].below()[-1])
            rest = words.within((after, right.end))
        else:
            rest = [word for word in right.below() if word.n > left.n]
            edge = rest[0].start
        need(rest)
        starts.append(rest[0])
        ends.append(words.before(edge))
    need(any(joiners))
    ends.append(heads[-1].below()[-1])
    spans = [words.span(*each) for each in zip(starts, ends, strict=True)]
    need(all(left[1] < right[0] for left, right in pairwise(spans)))
    gaps = "".join(words.read((left[1], right[0])) for left, right in pairwise(spans))
    need(gaps.count("(") <= gaps.count(")"))  # "one copy (or two)"
    return Coordination(heads, joiners, spans)


def _opening(words: Words, heads: Sequence[Word]) -> Word:
    """The first conjunct's first word. A subject or auxiliary that the next lacks is shared."""
    first, second = heads[:2]
    if not first.is_verb:
        return first.below(without=("preconj", "conj", "cc"))[0]
    if second.find(*SUBJECTS) and first.find(*SUBJECTS):
        return first.find(*SUBJECTS)[0].below()[0]
    own = len(second.find("aux", "auxpass"))
    helpers = [each for each in first.find("aux", "auxpass") if each.n < first.n]
    if helpers and (own or second.tag in ("VBZ", "VBP")):
        return helpers[-min(own, len(helpers))]
    before = words.all[first.n - 1]
    return before if first.n and before.dep == "advmod" and before.tag == "RB" else first


def is_labelled(words: Words, start: int) -> bool:
    """Whether a conjunct that starts here has a label such as *(b)*."""
    return words.follows(start, LABEL) or words.precedes(start, LABEL)


def labels(words: Words, count: int) -> list[str]:
    """Labels of a series that the sentence does not use."""
    for series in map(str.split, _SERIES):
        own = [f"({each}) " for each in series]
        if count <= len(own) and not any(each.strip() in words.text for each in own):
            return own[:count]
    raise NoWordingError


def labelled(words: Words, starts: Sequence[int]) -> list[Edit]:
    """A label at each place. One that opened the sentence would pass for the number of a clause."""
    need(starts[0] > 0)
    return list(map(insert, starts, labels(words, len(starts))))


def listed(words: Words, spans: Sequence[Span], joiner: str = "and") -> str:
    """Conjuncts as a question quotes them."""
    if len(spans) > 2:
        return words.quote((spans[0][0], spans[-1][1]))
    return f" {joiner} ".join(map(words.quote, spans))
