"""The question on a modifier beside a list: is it for the conjunct beside it, or for all?"""

from __future__ import annotations

import re

from outscope.core.choices import Choice
from outscope.core.items import Span
from outscope.wording import amounts, leading, trailing
from outscope.wording.conjuncts import LABEL, is_labelled, listed, stand_alone
from outscope.wording.flaws import flaws
from outscope.wording.question import Key, Option, Wording
from outscope.wording.reach import CONDITIONS, Reach, reach_of
from outscope.wording.words import SUBJECTS, Words, need

__all__ = ["modifier"]


def modifier(words: Words, choice: Choice) -> Wording:
    """An option for which no edit reads well is left out."""
    anchor = words.at(choice.start)
    is_amount = amounts.is_amount(anchor)
    reach = (amounts.amount_reach if is_amount else reach_of)(words, anchor)
    side = amounts if is_amount else leading if reach.is_leading else trailing
    own, near, far = words.quote(reach.own), words.quote(_near(words, reach)), _named(words, reach)
    every = f"Yes, to {'both' if len(far) == 1 else 'all of them'}"
    options: dict[Key, Option] = {
        "near": Option(f"No, only to {near}", side.apart(words, reach)),
        "all": Option(every, side.shared(words, reach)),
    }
    options = {key: option for key, option in options.items() if option.edits}
    need(options)
    return Wording(
        "modifier-reach",
        (reach.own, (far[0][0], reach.far[-1][1])),
        f"Does {own} apply to {listed(words, far)} as well as {near}?",
        options,
        "all",
        _shape(words, reach, is_amount=is_amount),
        is_moot=not is_amount and any(flaws(words, reach)),
        reach=reach,
    )


def _shape(words: Words, reach: Reach, *, is_amount: bool) -> str:
    if is_amount:
        return "amount"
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
