"""How far a modifier reaches over a list: a note that says so, and which edits are safe."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from outscope.core.choices import Choice
from outscope.core.items import Span
from outscope.readings.paraphrase.draft import Draft
from outscope.wording import Wording, Words
from outscope.wording.conjuncts import Coordination, coordinations
from outscope.wording.words import NoWordingError, Word, need

__all__ = ["brief", "is_safe_reach", "reach_note"]

_IN_CASE = re.compile(r"\bin (?:each|either|any|the latter|the last) case\b")
_LABEL = re.compile(r"\((?:[a-z]|i+|\d)\) ")
_REPEATED = 7  # the most words of a modifier that is said twice, or moved
_QUOTED = 5  # words that are quoted of a long phrase
_SURE = 0.9  # a modifier that so surely goes with a whole list still does when the list is turned
_OPENERS = ("IN", "TO", "WDT", "WP", "WRB")


class _Reach(NamedTuple):
    """A modifier, the conjunct beside it, and the others."""

    own: Span
    near: Span
    far: Sequence[Span]
    coordination: Coordination

    @property
    def leads(self) -> bool:
        return self.own[0] < self.near[0]


def reach_note(words: Words, choice: Choice, option: str, wording: Wording | None) -> str:
    reach = _reach(words, choice, wording)
    if reach is None:
        where = (
            "only to the part of the list next to it" if option == "near" else "to the whole list"
        )
        return f"{brief(words, _opened(words, choice))} applies {where}"
    own, near = brief(words, reach.own), brief(words, reach.near)
    if len(reach.far) > 2:
        if option == "all":
            return f"{own} applies to every part of the list, not just to {near}"
        return f"{own} applies only to {near}, not to the rest of the list"
    far = [brief(words, span) for span in reach.far]
    if option == "near":
        return f"{own} applies only to {near}, not to {' or '.join(far)}"
    return f"{own} applies to {' and '.join(far)} as well as to {near}"


def brief(words: Words, span: Span) -> str:
    """A phrase in quotation marks, or the start of a long one."""
    if opener := re.match("(?:both|either|neither) (?=.)", words.read(span)):
        span = span[0] + opener.end(), span[1]
    if words.length(span) <= _QUOTED + 3:
        return words.quote(span)
    end = span[0] + len(" ".join(words.read(span).split()[:_QUOTED]))
    nouns = [e for e in words.within((span[0], end)) if e.tag[:2] == "NN" and e.dep != "compound"]
    nouns = [each for each in nouns if words.precedes(each.end, "[ ,]") and each.end <= end]
    return words.quote((span[0], nouns[-1].end if nouns else end))[:-1] + ' ..."'


def _top(anchor: Word) -> Word:
    """The head of the largest phrase that starts with a word."""
    top = anchor
    while top.head and top.head.n > anchor.n and top.head.below()[0].n >= anchor.n:
        top = top.head
    return top


def _follows_list(anchor: Word) -> bool:
    leans_back = anchor.head is not None and anchor.head.n < anchor.n
    return anchor.tag in _OPENERS or (leans_back and anchor.dep not in ("conj", "case"))


def _opened(words: Words, choice: Choice) -> Span:
    """The phrase that a modifier's anchor opens, or else the anchor."""
    with suppress(NoWordingError):
        anchor = words.at(choice.start)
        if _follows_list(anchor):
            return words.span(anchor, _top(anchor).below()[-1])
    return choice.span


def _reach(words: Words, choice: Choice, wording: Wording | None) -> _Reach | None:
    lists = [run for each in coordinations(words) for run in each.runs()]
    with suppress(NoWordingError):
        if wording:
            own, far = wording.spans
            leads = own[0] < far[0]
            lists = [e for e in lists if e.spans[1 if leads else 0][0] == far[0]]
        else:
            own, leads = _opened(words, choice), not _follows_list(words.at(choice.start))
            lists = [each for each in lists if _touches(words, each, own, leads=leads)]
        need(lists and not (lists[-1].is_verbal and words.precedes(own[0], "of ")))
        if leads and words.length(own) > 1 and words.at(own[0]).word in ("the", "a", "an"):
            own = words.at(words.at(own[0]).end).start, own[1]
        spans = lists[-1].spans
        beside = words.within((own[1], spans[0][1]) if leads else (spans[-1][0], own[0]))
        need(beside)
        others = [*spans[1:-1], (spans[-1][0], far[1])] if wording and leads else None
        others = others or (spans[1:] if leads else spans[:-1])
        return _Reach(own, words.span(beside[0], beside[-1]), others, lists[-1])
    return None


def _touches(words: Words, found: Coordination, own: Span, *, leads: bool) -> bool:
    if leads:
        return own[1] <= found.heads[0].start and found.spans[0][0] <= words.at(own[1]).start
    return found.heads[-1].end <= own[0] and words.before(own[0]).end <= found.spans[-1][1]


def is_safe_reach(draft: Draft, choice: Choice, wording: Wording, option: str) -> bool:
    """Whether the edit repeats or moves a few words within a plain list."""
    words, edits = draft.words, wording.options[option].edits
    reach, added = _reach(words, choice, wording), " ".join(each.text for each in edits)
    if reach is None:
        return False
    heads = reach.coordination.heads
    if _IN_CASE.search(added):
        is_loose = reach.coordination.is_verbal or words.at(reach.own[0]).tag in ("VBN", "VBG")
        is_long = words.length(reach.own) > _QUOTED
        return added.startswith(", in each case") and is_loose and is_long
    if _LABEL.search(added):
        start = min(reach.own, reach.near, *reach.far)[0]
        if (reach.leads and not draft.is_short) or (start > 0 and words.before(start).is_noun):
            return False
    if option == "all" and reach.leads:
        is_bare = not any(head.find("amod", "nummod") for head in heads[1:])
        is_brief = len(edits) * words.length(reach.own) <= _QUOTED
        return is_bare and is_brief and len(edits) <= 3 and not heads[-1].find("conj")
    if _is_crowded(words, reach):
        return False
    return _can_repeat(words, reach) if option == "all" else _can_move(words, reach)


def _is_crowded(words: Words, reach: _Reach) -> bool:
    """Whether an edit could change what another modifier, or a bracket, goes with."""
    heads, spans = reach.coordination.heads, [reach.own, reach.near, *reach.far]
    start, end = min(spans)[0], max(span[1] for span in spans)
    anchors = [e for e in words.sentence.choices or () if e.kind in ("modifier", "grouping")]
    anchors = [e for e in anchors if e.start < end or e.probabilities.get("all", 0) < _SURE]
    if sum(start <= each.start <= end + 2 * reach.leads for each in anchors) > 1:
        return True
    is_chained = heads[0].dep == "conj" or bool(heads[-1].find("conj"))
    is_alike = len({(each.is_noun, each.is_verb) for each in heads}) == 1
    shares_head = heads[0].dep in ("amod", "compound", "nmod")
    is_bracketed = "(" in words.text[start : end + 2]
    return is_chained or not is_alike or shares_head or is_bracketed


def _can_repeat(words: Words, reach: _Reach) -> bool:
    """Not after a phrase of a conjunct's own, nor between nouns that share an article."""
    heads, length = reach.coordination.heads, words.length(reach.own)
    shares_article = heads[0].is_noun and heads[0].find("det") and not heads[-1].find("det")
    own = (each for head in heads for each in head.find("prep", "acl", "relcl", "advcl"))
    has_own = any(each.n < heads[-1].n for each in own)
    is_brief = 1 < length <= _REPEATED and length * len(reach.far) <= _REPEATED + 3
    return is_brief and not has_own and (not shares_article or words.precedes(reach.own[0], "of "))


def _can_move(words: Words, reach: _Reach) -> bool:
    heads = reach.coordination.heads
    if not reach.leads:
        return len(heads) == 2 and words.length(reach.own) <= _REPEATED + 1
    is_described = any(e.n > heads[-1].n for head in heads for e in head.find("acl", "relcl"))
    is_bare = len(heads) == 3 and not any(head.find("det", "poss") for head in heads[1:])
    return (
        (len(heads) == 2 or is_bare) and not is_described and max(map(words.length, reach.far)) <= 3
    )
