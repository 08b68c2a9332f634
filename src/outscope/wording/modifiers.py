"""The question on a modifier beside a list: is it for the conjunct beside it, or for all?"""

from __future__ import annotations

import re
from types import ModuleType

from outscope.core.choices import Choice
from outscope.core.items import Span
from outscope.wording import amounts, heads, leading, trailing
from outscope.wording.conjuncts import LABEL, is_labelled, listed, stand_alone
from outscope.wording.flaws import MILD, flaws
from outscope.wording.question import Key, Option, Wording
from outscope.wording.reach import CONDITIONS, Reach, reach_of
from outscope.wording.words import SUBJECTS, Words, need

__all__ = ["UNSURE", "modifier"]

UNSURE = "unsure list"
"""The `detail` of a list whose tree is suspect. Only a model's word makes it worth a question."""


def modifier(words: Words, choice: Choice) -> Wording:
    """An option for which no edit reads well is left out."""
    anchor = words.at(choice.start)
    found: set[str] = set()
    side: ModuleType
    if amounts.is_amount(anchor):
        reach, side, shape = amounts.amount_reach(words, anchor), amounts, "amount"
    elif heads.is_head(words, anchor):
        reach, side, shape = heads.head_reach(words, anchor), heads, "shared noun"
    else:
        reach = reach_of(words, anchor)
        side, shape = leading if reach.is_leading else trailing, _shape(words, reach)
        found = set(flaws(words, reach))
    is_unsure = bool(found) and found <= MILD[reach.is_leading]
    if is_unsure and not reach.is_leading:
        apart, shared = trailing.in_place(words, reach)
    else:
        apart, shared = side.apart(words, reach), side.shared(words, reach)
    own, near, far = words.quote(reach.own), words.quote(_near(words, reach)), _named(words, reach)
    options: dict[Key, Option] = {
        "near": Option(f"No, only to {near}", apart),
        "all": Option(f"Yes, to {'both' if len(far) == 1 else 'all of them'}", shared),
    }
    options = {key: option for key, option in options.items() if option.edits}
    need(options)
    return Wording(
        "modifier-reach",
        (reach.own, (far[0][0], reach.far[-1][1])),
        f"Does {own} apply to {listed(words, far)} as well as {near}?",
        options,
        "all",
        shape,
        detail=UNSURE if is_unsure else "",
        is_moot=bool(found) and not is_unsure,
        reach=reach,
    )


def _shape(words: Words, reach: Reach) -> str:
    if reach.is_leading:
        return "inner list" if reach.found.heads[0].dep == "conj" else ""
    if is_labelled(words, reach.near[0]):
        return "labelled"
    return "proviso" if words.precedes(reach.own[0], CONDITIONS) else ""


def _near(words: Words, reach: Reach) -> Span:
    """The conjunct beside the modifier, without an object that the verbs before it share."""
    found, last = reach.found, reach.found.heads[-1]
    if label := re.match(f"{LABEL} ", words.read(reach.near)):
        return reach.near[0] + label.end(), reach.near[1]
    if reach.is_leading or not last.find("dobj") or last.find(*SUBJECTS):
        return reach.near
    is_shared = words.before(reach.far[-1][1]) is found.heads[-2]
    return words.span(words.at(reach.near[0]), last) if is_shared else reach.near


def _named(words: Words, reach: Reach) -> list[Span]:
    """The far conjuncts, without words after the last one that the whole list may share."""
    (*others, (start, end)), last = reach.far, reach.found.heads[-1]
    is_shared = not stand_alone(words, reach.found) if reach.found.is_verbal else True
    if reach.is_leading and is_shared and not words.precedes(last.end, r"of\b|\S*\d|[A-Z]\b"):
        end = min(end, words.span(words.at(start), last)[1])
    return [*others, (start, end)]
