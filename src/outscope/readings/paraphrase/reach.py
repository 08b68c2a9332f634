"""How far a modifier reaches over a list: a note that says so, and which edits are safe."""

from __future__ import annotations

import re
from contextlib import suppress

from outscope.core.choices import Choice
from outscope.core.items import Span
from outscope.readings.paraphrase.conjuncts import Reach, brief, listed, shared_by, within_item
from outscope.readings.paraphrase.draft import Draft
from outscope.wording import Wording, Words
from outscope.wording.conjuncts import Coordination, coordinations
from outscope.wording.words import NoWordingError, Word, need

__all__ = ["is_safe_reach", "reach_note"]

_IN_CASE = re.compile(r"\bin (?:each|either|any|the latter|the last) case\b")
_LABEL = re.compile(r"\((?:[a-z]|i+|\d)\) ")
_REPEATED = 7  # the most words of a modifier that is said twice, or moved
_BRIEF = 5  # words that may be added to a list, for a modifier before it
_SURE = 0.9  # a modifier that so surely goes with a whole list still does when the list is turned
_OPENERS = ("IN", "TO", "WDT", "WP", "WRB")


def reach_note(draft: Draft, choice: Choice, option: str, wording: Wording | None) -> str:
    words, found = draft.words, _reach(draft.words, choice, wording)
    reach = shared_by(draft, choice) or (found[0] if found else within_item(words, choice))
    reach = reach or _beside(words, choice)
    if reach is None:
        where = "only to the part that follows it" if option == "near" else "to all that follows"
        return f"{brief(words, _opened(words, choice))} applies {where}"
    own, near = brief(words, _with_object(words, reach.own)), brief(words, reach.near)
    if not 0 < len(reach.far) <= 2:
        if option == "all":
            return f"{own} applies to the whole list, not just to {near}"
        return f"{own} applies only to {near}, not to the rest of the list"
    if option == "near":
        return f"{own} applies only to {near}, not to {listed(words, reach.far, 'or')}"
    every = listed(words, sorted([reach.near, *reach.far]), "and")
    return f"{own} applies to {f'{every} alike' if reach.far[1:] else f'both {every}'}"


def _with_object(words: Words, own: Span) -> Span:
    """A preposition that the tree has left bare is quoted with the noun phrase after it, and one
    that is part of a word (*on-site*) with nothing.
    """
    if words.at(own[0]).tag == "IN" and (word := re.match(r"\w+-\w+", words.read(own))):
        return own[0], own[0] + word.end()
    if words.length(own) > 1 or words.at(own[0]).tag not in ("IN", "TO"):
        return own
    return own[0], next((e.end for e in words.sentence.items if e.start == own[1] + 1), own[1])


def _beside(words: Words, choice: Choice) -> Reach | None:
    """Where no list is found, a modifier and what it touches; None if it opens a clause."""
    own = _opened(words, choice)
    with suppress(NoWordingError):
        if not _follows_list(words.at(choice.start)):
            own = words.span(words.at(own[0]), words.before(own[1]))
            after = words.within((own[1], len(words.text)))
            need(after)
            return Reach(own, words.span(after[0], after[0]), ())
        need(re.search(r"\b(?:and|n?or|but)\b|&|\w/\w", words.text[: own[0]]))
        last = words.before(own[0])
        phrases = (each.span for each in words.sentence.items if each.end == last.end)
        near = next(phrases, None) or words.span(last, last)
        if inner := re.fullmatch(r"(.+?)(?:,? (?:and|or|and/or) |/)(.+)", words.read(near)):
            far = [] if "," in inner[1] else [(near[0], near[0] + inner.end(1))]
            return Reach(own, (near[0] + inner.start(2), near[1]), far)
        return Reach(own, near, ())
    return None


def _top(anchor: Word) -> Word:
    """The head of the largest modifier that starts with a word."""
    top = anchor
    while top.head and top.head.n > anchor.n and top.head.below()[0].n >= anchor.n:
        if top.dep in ("prep", "advcl"):
            break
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
        return words.span(anchor, anchor)
    return choice.span


def _reach(
    words: Words, choice: Choice, wording: Wording | None
) -> tuple[Reach, Coordination] | None:
    """As the linter's edit takes it, or else by the tree."""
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
        others = others if others and others[-1][0] < others[-1][1] else None
        others = others or (spans[1:] if leads else spans[:-1])
        near = words.span(beside[0], beside[-1])
        need(near[1] <= own[0] or own[1] <= near[0])
        return Reach(own, near, others), lists[-1]
    return None


def _touches(words: Words, found: Coordination, own: Span, *, leads: bool) -> bool:
    if leads:
        return own[1] <= found.heads[0].start and found.spans[0][0] <= words.at(own[1]).start
    return found.heads[-1].end <= own[0] and words.before(own[0]).end <= found.spans[-1][1]


def is_safe_reach(draft: Draft, choice: Choice, wording: Wording, option: str) -> bool:
    """Whether the edit repeats or moves a few words within a plain list."""
    words, edits = draft.words, wording.options[option].edits
    found, added = _reach(words, choice, wording), " ".join(each.text for each in edits)
    if found is None or draft.keeps_lists or re.search(r"\w[.,;:!?]{2,}\w", added):
        return False
    (reach, coordination), built = found, shared_by(draft, choice)
    if built and (built.own[0], len(built.far)) != (reach.own[0], len(reach.far)):
        return False  # the edit is about another list than the formula is
    if any(e.text[:1].isalpha() and words.text[e.start - 1 : e.start] == "-" for e in edits):
        return False
    if words.precedes(reach.own[1], r"(?:to|of)\b") and words.length(reach.own) == 1:
        return False  # "prior" of "prior to"
    heads = coordination.heads
    if _IN_CASE.search(added):
        is_participle = words.at(reach.own[0]).tag in ("VBN", "VBG")
        is_loose = coordination.is_verbal or (is_participle and not words.is_request)
        is_long = words.length(reach.own) > _BRIEF and not words.text.endswith("?")
        return added.startswith(", in each case") and is_loose and is_long
    if _LABEL.search(added):
        start = min(reach.own, reach.near, *reach.far)[0]
        if (reach.leads and not draft.is_short) or (start > 0 and words.before(start).is_noun):
            return False
    if option == "all" and reach.leads:
        is_bare = not any(head.find("amod", "nummod") for head in heads[1:])
        is_bare &= not _is_in_compound(words.before(reach.own[1]), heads)
        is_brief = len(edits) * words.length(reach.own) <= _BRIEF
        return is_bare and is_brief and len(edits) <= 3 and not heads[-1].find("conj")
    if _is_crowded(words, reach, heads):
        return False
    return (_can_repeat if option == "all" else _can_move)(words, reach, heads)


def _is_in_compound(word: Word, heads: list[Word]) -> bool:
    """*Third* of *third party tools and services*."""
    return word.head is not None and word.head.dep == "compound" and word.head not in heads


def _is_crowded(words: Words, reach: Reach, heads: list[Word]) -> bool:
    """Whether an edit could change what another modifier, or a bracket, goes with."""
    spans = [reach.own, reach.near, *reach.far]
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


def _can_repeat(words: Words, reach: Reach, heads: list[Word]) -> bool:
    """Not after a phrase of a conjunct's own, a name or a shared article, and with no pronoun."""
    length = words.length(reach.own)
    if any(each.tag == "PRP" for each in words.within(reach.own)):
        return False
    if any(head.tag.startswith("NNP") and not head.find("det") for head in heads[:-1]):
        return False
    shares_article = heads[0].is_noun and heads[0].find("det") and not heads[-1].find("det")
    own = (each for head in heads for each in head.find("prep", "acl", "relcl", "advcl"))
    has_own = any(each.n < heads[-1].n for each in own)
    is_brief = 1 < length <= _REPEATED and length * len(reach.far) <= _REPEATED + 3
    return is_brief and not has_own and (not shares_article or words.precedes(reach.own[0], "of "))


def _can_move(words: Words, reach: Reach, heads: list[Word]) -> bool:
    if not reach.leads:
        if heads[0].is_verb and 1 < words.length(reach.own) < 3:
            return False  # "or, to collect, taking action"
        return len(heads) == 2 and words.length(reach.own) <= _REPEATED + 1
    if any(head.dep == "poss" or head.find("case") for head in heads):
        return False
    if words.precedes(reach.far[-1][1], r"\w") and words.at(reach.far[-1][1]).tag.startswith("NN"):
        return False  # the last conjunct goes on
    if heads[0].is_verb and reach.own[0] == 0 and not words.read(reach.own).endswith("ly"):
        return False  # only an adverb of manner can go after its verb
    is_described = any(e.n > heads[-1].n for head in heads for e in head.find("acl", "relcl"))
    is_bare = len(heads) == 3 and not any(head.find("det", "poss") for head in heads[1:])
    return (
        (len(heads) == 2 or is_bare) and not is_described and max(map(words.length, reach.far)) <= 3
    )
