"""Coordinations, with the stretch of text that each conjunct takes up."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

from outscope.core.items import Span
from outscope.wording.words import (
    SUBJECTS,
    Edit,
    NoWordingError,
    Word,
    Words,
    article,
    insert,
    need,
)

__all__ = [
    "LABEL",
    "MOST_LABELS",
    "OPENED",
    "Coordination",
    "article_for",
    "conjunction",
    "coordinations",
    "filled",
    "is_inside",
    "is_labelled",
    "is_mass",
    "is_whole",
    "joined_by",
    "labelled",
    "labels",
    "listed",
    "points_back",
    "stand_alone",
]

LABEL = r"(?<!\S)\(?(?:[a-z]|[ivx]+|\d\d?)\)"
MOST_LABELS = 8
OPENED = r"\b(?:either|both|neither|between|(?:any|all|each|both|either) of(?: the)?)"
"""Words that show where a list starts."""

_JOINERS = ("and", "or", "nor", "but")
_DOUBLETS = frozenset(
    """terms/conditions term/condition terms/provisions rules/regulations laws/regulations
    costs/expenses cost/expense force/effect power/authority null/void representations/warranties
    policies/procedures rights/remedies rights/privileges books/records
    successors/assigns ways/means""".split()  # noqa: SIM905
)
_POINTING = frozenset(
    """other others another such its their his her it them those thereof thereto therein thereon
    otherwise related associated similar equivalent same corresponding then""".split()  # noqa: SIM905
)
_MASSES = re.compile(
    r"advice|data|equipment|evidence|information|material|money|property|waste|work|interest|cash"
    r"|credit|insurance|compensation|damage|assistance|access|documentation|content"
    r"|know-how|support|coverage|conduct|\w*(?:ware|ness|ing)"
)
_SERIES = ("a b c d e f g h", "i ii iii iv v vi vii viii", "1 2 3 4 5 6 7 8", "A B C D E F G H")
_KNOWN: WeakKeyDictionary[Words, list[Coordination]] = WeakKeyDictionary()


class Coordination(NamedTuple):
    heads: list[Word]
    joiners: list[Word | None]
    """The conjunction after each conjunct but the last; None for a comma."""
    spans: list[Span]

    @property
    def joiner(self) -> Word:
        return next(each for each in reversed(self.joiners) if each)

    def runs(self) -> list[Coordination]:
        """The lists that each conjunction closes: *A, B and C*, and *A, B and C or D*."""
        cuts = [n + 1 for n, joiner in enumerate(self.joiners) if joiner]
        return [
            Coordination(self.heads[: cut + 1], self.joiners[:cut], self.spans[: cut + 1])
            for cut in cuts
        ]

    def inner_pairs(self) -> list[Coordination]:
        """Those that a conjunction joins within a list of several: *A, B or C, and D*."""
        return [
            Coordination(self.heads[n : n + 2], [joiner], self.spans[n : n + 2])
            for n, joiner in enumerate(self.joiners)
            if n and joiner and self.is_tangled
        ]

    @property
    def is_verbal(self) -> bool:
        return self.heads[0].is_verb and self.heads[0].dep != "amod"

    @property
    def is_tangled(self) -> bool:
        """Whether it has several conjunctions, so that its members are unsure."""
        return sum(map(bool, self.joiners)) > 1

    @property
    def is_doublet(self) -> bool:
        """Whether it is a set phrase for one thing, as *terms and conditions* is."""
        first, last = self.heads[-2:]
        if len(self.heads) > 2 and not self.is_tangled:
            return False
        return last.n == first.n + 2 and f"{first.word}/{last.word}" in _DOUBLETS

    @property
    def is_parallel(self) -> bool:
        """Whether the conjuncts are of one sort. Where they are not, the tree is mostly wrong."""
        return bool(set.intersection(*map(_sorts, self.heads)))


def _sorts(head: Word) -> set[str]:
    """What a conjunct can pass for. Participles and adjectives go with several."""
    if head.tag in ("VBG", "VBN"):
        return {"verb", "quality"} | ({"noun"} if head.tag == "VBG" else set())
    if head.tag.startswith("JJ") or head.dep in ("nmod", "compound"):
        return {"noun", "quality"}
    if head.is_noun or head.is_verb:
        return (
            {"noun"} if head.is_noun else {"verb", "circumstance"} if head.find("aux") else {"verb"}
        )
    return {"circumstance"} if head.tag.startswith("RB") else {"circumstance", "quality"}


def is_whole(words: Words, span: Span) -> bool:
    """Whether a stretch can be quoted as a phrase: it leaves no conjunction or article hanging."""
    inside = words.within(span)
    if not inside or inside[0].word in _JOINERS or inside[-1].word in (*_JOINERS, "as", "than"):
        return False
    is_owner = words.follows(span[1], "s['\u2019]")
    return inside[-1].dep not in ("det", "poss", "mark") or len(inside) == 1 or is_owner


def is_inside(words: Words, start: int) -> bool:
    """Whether a list starts after an article or adjective, where *either* and *both* cannot."""
    return bool(start) and words.before(start).dep in ("det", "poss", "case", "amod", "compound")


def conjunction(words: Words, word: Word) -> str:
    """The word, or *and/or* if it is a part of that."""
    is_double = words.precedes(word.start, "and/or") or words.follows(word.end, "and/or")
    return "and/or" if is_double else word.word


def joined_by(words: Words, anchor: Word) -> tuple[Coordination, int]:
    """The coordination of an *and*, *or* or *and/or*, and the number of conjuncts before it."""
    need(conjunction(words, anchor) in ("and", "or", "and/or"))
    start, end = words.span(anchor, anchor)
    need(words.read((start, end)).lower() == conjunction(words, anchor))
    for found in coordinations(words):
        for n, joiner in enumerate(found.joiners, 1):
            if joiner and start <= joiner.start < end:
                return found, n
    raise NoWordingError


def coordinations(words: Words) -> list[Coordination]:
    """Those with a conjunction, in the order of their last one."""
    if words not in _KNOWN:
        _KNOWN[words] = _coordinations(words)
    return _KNOWN[words]


def _coordinations(words: Words) -> list[Coordination]:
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
        opening = next(word for word in right.below() if word.n > left.n)
        if not between and words.before(opening.start).tag == "CC":  # it hangs elsewhere
            between = [words.before(opening.start)]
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
    has_subject = any(word.dep in SUBJECTS for word in second.below() if word.n < second.n)
    if has_subject and first.find(*SUBJECTS):
        return first.find(*SUBJECTS)[0].below()[0]
    own = len(second.find("aux", "auxpass"))
    helpers = [each for each in first.find("aux", "auxpass") if each.n < first.n]
    if helpers and (own or second.tag in ("VBZ", "VBP")):
        return helpers[-min(own, len(helpers))]
    before = words.all[first.n - 1]
    is_adverb = before.dep == "advmod" and before.tag == "RB" and before.head is first
    return before if first.n and is_adverb and "here" not in before.word else first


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


def filled(words: Words, spans: Sequence[Span], texts: Sequence[str]) -> Edit:
    """Other conjuncts between the same commas and conjunctions."""
    gaps = [words.read((left[1], right[0])) for left, right in pairwise(spans)]
    said = "".join(text + gap for text, gap in zip(texts, [*gaps, ""], strict=True))
    return Edit(spans[0][0], spans[-1][1], said)


def is_mass(noun: Word) -> bool:
    return bool(_MASSES.fullmatch(noun.word))


def article_for(words: Words, head: Word, span: Span) -> str:
    """The *a* and space that a conjunct needs once it shares that of the first no longer."""
    is_bare = not head.find("det", "poss") and words.at(span[0]).tag not in ("DT", "PRP$")
    is_counted = head.tag in ("NN", "NNP") and not is_mass(head)
    if not is_bare or not is_counted:
        return ""
    return "any " if words.precedes(span[0], r"other\b") else f"{article(words.read(span))} "


def points_back(words: Words, spans: Sequence[Span]) -> bool:
    """Whether a conjunct leans on an earlier one, as *other fees* does, and so cannot go first."""
    return any(word.word in _POINTING for span in spans for word in words.within(span))


def stand_alone(words: Words, found: Coordination) -> bool:
    """Whether the earlier verbs are whole, unlike *collect* in *collect and store data*."""
    lasts = [words.before(end) for _, end in found.spans[:-1]]
    first, final = found.heads[0], found.heads[-1]
    if final.find("dobj") and not first.find("dobj") and words.follows(final.start, "otherwise"):
        return False
    return not any(last in found.heads or last.tag in ("IN", "TO") for last in lasts)


def listed(words: Words, spans: Sequence[Span], joiner: str = "and") -> str:
    """Conjuncts as a question quotes them."""
    if len(spans) > 2:
        return words.quote((spans[0][0], spans[-1][1]))
    return f" {joiner} ".join(map(words.quote, spans))
