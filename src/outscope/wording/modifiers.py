"""The question on a modifier beside a list: is it for the conjunct beside it, or for all?"""

from __future__ import annotations

from outscope.core.choices import Choice
from outscope.core.items import Span
from outscope.wording import leading, trailing
from outscope.wording.conjuncts import listed, stand_alone
from outscope.wording.flaws import flaws
from outscope.wording.question import Key, Option, Wording
from outscope.wording.reach import Reach, reach_of
from outscope.wording.words import Words, need

__all__ = ["modifier"]


def modifier(words: Words, choice: Choice) -> Wording:
    """An option for which no edit reads well is left out."""
    reach = reach_of(words, words.at(choice.start))
    side = leading if reach.is_leading else trailing
    own, near, far = words.quote(reach.own), words.quote(reach.near), _named(words, reach)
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
        is_moot=any(flaws(words, reach)),
        reach=reach,
    )


def _named(words: Words, reach: Reach) -> list[Span]:
    """The far conjuncts, without words after the last one that the whole list may share."""
    (*others, (start, end)), last = reach.far, reach.found.heads[-1]
    is_shared = not stand_alone(words, reach.found) if reach.found.is_verbal else True
    if reach.is_leading and is_shared and not words.precedes(last.end, r"of\b|\S*\d|[A-Z]\b"):
        end = min(end, words.span(words.at(start), last)[1])
    return [*others, (start, end)]
