"""The edits for a modifier after a list. Each function gives none where none would read well."""

from __future__ import annotations

import re

from outscope.wording.conjuncts import (
    LABEL,
    MOST_LABELS,
    article_for,
    conjunction,
    filled,
    is_labelled,
    is_mass,
    labelled,
    labels,
    points_back,
    stand_alone,
)
from outscope.wording.openers import shared_openers, shares_owner
from outscope.wording.reach import (
    CONDITIONS,
    Reach,
    ends_phrase,
    hangs_outside,
    is_closed,
    number_shown,
)
from outscope.wording.words import Edit, Words, insert

__all__ = ["apart", "in_place", "shared"]

_REPEATED = 8  # the most words that a repetition may add, where "in each case" would do
_NEEDED = 14  # and where it would not
_SWAPPED = 20  # the most words in a list that is reordered
_FRONTED = ("within", "upon", "before", "after", "during", "until", "without", "except")
_PLACING = ("in", "on", "at", "under", "within", "from", "outside", "inside", "during")
_BOUND = r"(?:of|to|that|than|there\w+|here\w+|(?:\w+ ){0,2}(?:which|whom?|whose))\b"


def shared(words: Words, reach: Reach) -> list[Edit]:
    if _must_stay(words, reach):
        return in_place(words, reach)[1]
    found, far = reach.found, reach.far
    are_bare = found.is_verbal or all(words.before(end) in found.heads for _, end in far)
    most = are_bare * (_REPEATED if len(far) == 1 else _REPEATED // 2)
    most = _REPEATED + 3 if _is_bound(words, reach) else most
    has_list = any(each.tag == "CC" for each in words.within(reach.own))  # twice, it would blur
    is_ended = is_closed(words, reach.own) or _is_bound(words, reach)
    is_long = any(words.length(each) > _NEEDED for each in far)
    return (
        (not has_list and not is_long and is_ended and _repeated(words, reach, most))
        or (_has_other_list(words, reach) and _by_label(words, reach)[1])
        or _in_case(words, reach, "each")
        or _with_prepositions(words, reach)
        or _in_clause(words, reach, "in each case")
        or (not has_list and _repeated(words, reach, _NEEDED))
        or _in_brackets(words, reach, "in each case")
        or _repeated(words, reach, _NEEDED)
    )


def apart(words: Words, reach: Reach) -> list[Edit]:
    moved = _before_last_verb if reach.found.is_verbal else _before_last_noun
    if _must_stay(words, reach):
        return in_place(words, reach)[0]
    return (
        moved(words, reach)
        or _last_first(words, reach)
        or _whether_or_not(words, reach)
        or _with_labels(words, reach)
        or _set_off(words, reach)
        or in_place(words, reach)[0]
    )


def _must_stay(words: Words, reach: Reach) -> bool:
    """Whether moving or repeating words could part a conjunct from others that it shares.

    In *an officer or agent of the bank who ...*, the officer may be the bank's too.
    """
    found = reach.found
    are_bare = all(words.before(end) in found.heads for _, end in reach.far)
    shares = are_bare and found.heads[-1].is_noun and found.heads[-1].end < reach.near[1]
    shares = shares and words.precedes(found.heads[-1].end, r"(?:of|to)\b")
    return found.is_tangled or words.follows(reach.own[0], r"\(") or shares


def _has_other_list(words: Words, reach: Reach) -> bool:
    """Whether *each case* could be taken for the items of a list in, or around, this one."""
    is_inner = reach.found.heads[0].dep == "conj"
    return is_inner or any(each.tag == "CC" for each in words.within(reach.near))


def _by_label(words: Words, reach: Reach) -> tuple[list[Edit], list[Edit]]:
    """*(a) Inspect and (b) treat the flat and the hall, in case (b) within a week*."""
    own, _, found, near, far = reach
    starts = [start for start, _ in (*far, near)]
    if _is_bound(words, reach) or len(starts) > MOST_LABELS or found.is_tangled:
        return [], []
    if any(is_labelled(words, start) for start in starts):
        return [], []
    openers = shared_openers(words, reach)
    if openers is None:
        first, *rest = found.heads
        if any(words.at(start) is not head for start, head in zip(starts[1:], rest, strict=True)):
            return [], []
        if first.find("amod", "compound", "nmod"):
            return [], []
        starts[0], openers = first.start, [""] * len(rest)
    if not starts[0]:
        return [], []
    edits = labelled(words, starts)
    last = edits[-1].text.strip()
    edits[1:] = [e._replace(text=e.text + own) for e, own in zip(edits[1:], openers, strict=True)]
    cases = f"in case {last}", "in each case"
    if words.follows(own[0], r"\("):
        near_only, each = (insert(own[0], f"{said}, ") for said in cases)
    elif is_closed(words, own):
        near_only, each = (words.aside(own, f"{said} {words.read(own)}") for said in cases)
    else:  # an aside would part the modifier from its word, so the labels must do alone
        comma = insert(far[-1][1], "" if words.follows(found.joiner.start, ",") else ",")
        near_only = insert(own[0], f"{cases[0]} ") if words.follows(own[0], "[,;]") else comma
        each = insert(own[0], f"({cases[1]}) ")
    return [*edits, near_only], [*edits, each]


def in_place(words: Words, reach: Reach) -> tuple[list[Edit], list[Edit]]:
    """For the last conjunct and for all, edits that need not know where the conjuncts start."""
    which = "the latter" if len(reach.far) == 1 else "the last"
    only, start = f"in {which} case only", reach.own[0]
    labelling = _by_label(words, reach)
    if _has_other_list(words, reach) and all(labelling):
        return labelling
    if words.follows(start, r"\("):
        return [insert(start, f"{only}, ")], [insert(start, "in each case, ")]
    return (
        _in_case(words, reach, which)
        or _only_those(words, reach, which)
        or _in_clause(words, reach, only)
        or labelling[0]
        or _in_brackets(words, reach, only),
        _in_case(words, reach, "each")
        or _in_clause(words, reach, "in each case")
        or _in_brackets(words, reach, "in each case"),
    )


def _is_bound(words: Words, reach: Reach) -> bool:
    """Whether no comma can part it from its noun, as with *of* and relative clauses."""
    own, top = reach.own, reach.top
    if words.precedes(own[0], r"to the extent|in order\b") or top.dep == "advcl":
        return words.precedes(own[0], r"(?:that|which)\b")
    is_clause = top.dep == "relcl" and not words.precedes(own[0], r"as\b")
    return is_clause or words.precedes(own[0], _BOUND) or words.length(own) == 1


def _repeated(words: Words, reach: Reach, most: int) -> list[Edit]:
    own, top, found, _, far = reach
    fits = len(far) * words.length(own) <= most and "," not in words.read(own)
    fits &= not words.follows(own[0], "[,;]") and (not found.is_verbal or stand_alone(words, found))
    clauses = (each for head in found.heads[:-1] for each in head.find("acl", "relcl"))
    fits &= not any(each.start < far[-1][1] for each in clauses)
    if top.dep == "relcl":
        fits &= all(number_shown(top) in (None, head.is_plural) for head in found.heads)
        fits &= is_closed(words, own)
    fits &= not found.heads[0].find("nummod") or bool(found.heads[-1].find("nummod"))
    edits = [insert(end, f" {words.read(own)}") for _, end in far]
    if found.heads[0].is_noun and words.precedes(far[0][0], r"an?\b"):
        later = zip(found.heads[1:], (*far[1:], reach.near), strict=True)
        edits += [
            insert(span[0], a) for head, span in later if (a := article_for(words, head, span))
        ]
    return edits if fits else []


def _in_case(words: Words, reach: Reach, which: str) -> list[Edit]:
    """*In each case*, or *in the latter case*, which needs nothing moved."""
    own = reach.own
    if _is_bound(words, reach) or not is_closed(words, own) or words.precedes(own[0], "in case"):
        return []
    return [words.aside(own, f"in {which} case {words.read(own)}")]


def _with_prepositions(words: Words, reach: Reach) -> list[Edit]:
    """*The sale of, or the lease of, a boat*."""
    own, top, found, near, far = reach
    is_plain = top.dep == "prep" and top.start == own[0] and top.word in ("of", "to")
    is_plain &= len(far) == 1 and words.before(far[0][1]) is found.heads[0]
    is_plain &= not any(head.find("amod", "compound") for head in found.heads)
    if not is_plain or words.follows(own[0], ",") or words.length(own) < 2:
        return []
    joiner = words.read((far[0][1], near[0])).lstrip(",")
    return [Edit(far[0][1], near[0], f" {top.word},{joiner}"), insert(top.end, ",")]


def _in_clause(words: Words, reach: Reach, said: str) -> list[Edit]:
    """*Pumps or valves that, in each case, leak*."""
    opening = words.at(reach.own[0])
    is_relative = reach.top.dep == "relcl" and opening.word in ("that", "which", "who")
    is_relative &= not words.precedes(opening.end, ",")
    return [words.aside((opening.end, opening.end), said)] if is_relative else []


def _before_last_verb(words: Words, reach: Reach) -> list[Edit]:
    own, top, found, near, _ = reach
    if top.dep == "advmod" and top.word.endswith("ly") and words.length(own) == 1:
        return [insert(found.heads[-1].start, f"{words.read(own)} "), Edit(near[1], own[1], "")]
    is_free = top.dep == "advcl" or (top.dep == "prep" and top.word in _FRONTED)
    is_free |= words.precedes(own[0], rf"{CONDITIONS}|(?:at|by) [^,;]* (?:expense|cost|request)\b")
    is_free &= words.length(near) > 1 and "," not in words.read(near)
    is_free &= top.head in found.heads and ends_phrase(words, own[1]) and stand_alone(words, found)
    is_free &= words.precedes(own[0], CONDITIONS) or not words.precedes(own[0], r"(?:to|as|so)\b")
    is_free &= not words.precedes(own[0], r"provided\b") or words.length(own) <= _SWAPPED
    return _before_last(words, reach) if is_free else []


def _before_last_noun(words: Words, reach: Reach) -> list[Edit]:
    """*Manuals and, if required, drawings*."""
    own, near = reach.own, reach.near
    is_aside = words.follows(own[0], ",") and words.precedes(own[0], CONDITIONS)
    is_aside &= words.length(own) <= _REPEATED and not words.precedes(own[0], r"except\b")
    is_aside &= "," not in words.read(near) and ends_phrase(words, own[1])
    return _before_last(words, reach) if is_aside else []


def _before_last(words: Words, reach: Reach) -> list[Edit]:
    own, near, said = reach.own, reach.near, words.read(reach.own)
    is_aside = words.follows(own[0], ",") and words.precedes(own[1], ",")
    goes_on = is_aside and words.at(own[1] + 1).is_verb  # then its second comma goes too
    taken = Edit(near[1], own[1] + goes_on, "")
    if is_labelled(words, near[0]):
        label = re.match(rf"{LABEL} ", words.read(near))
        return [insert(near[0] + (label.end() if label else 0), f"{said}, "), taken]
    return [Edit(len(words.text[: near[0]].rstrip(" ,")), near[0], f", {said}, "), taken]


def _last_first(words: Words, reach: Reach) -> list[Edit]:
    """*(a) schools in rural areas and (b) clinics*."""
    own, _, _, near, (far, *more) = reach
    whole, openers = (far[0], own[1]), shared_openers(words, reach)
    is_simple = not more and words.length(whole) <= _SWAPPED and "," not in words.read(whole)
    is_simple &= ends_phrase(words, own[1]) and not points_back(words, [near, own])
    is_simple &= reach.found.heads[0].is_noun and not hangs_outside(words, reach)
    if not is_simple or openers is None:
        return []
    last = near[0], own[1]
    moved, first = openers[0] + words.read(last), words.read(far)
    if not far[0]:  # a label there would pass for the number of a clause
        closing = "" if words.precedes(own[1], r"[,.;:?!]|$") else ","
        return [filled(words, [far, last], [f"{moved},", first + closing])]
    a, b = labels(words, 2)
    return [filled(words, [far, last], [a + moved, b + first])]


def _set_off(words: Words, reach: Reach) -> list[Edit]:
    """*Photographs that show nests, or maps, on the web*: what follows still goes with both."""
    own, _, found, near, far = reach
    openers = shared_openers(words, reach) if found.heads[0].is_noun else None
    if openers is None or points_back(words, [near, own]) or hangs_outside(words, reach):
        return []
    if re.search("[,;]", words.read((near[0], own[1]))):
        return []
    if words.precedes(own[1], rf"{_BOUND}|(?:by|and|or|in|, such as)\b|\("):
        return []
    if any(word.is_noun and word.start == own[1] + 1 for word in words.all):  # it is cut short
        return []
    joiner = conjunction(words, found.joiner)
    if words.follows(far[0][0], "either|both|neither") or (far[1:] and joiner != "and"):
        return []
    *others, last = (a + words.read(span) for a, span in zip(["", *openers], far, strict=False))
    rest = f"as well as {', '.join(others)} and {last}" if others else f"{joiner} {last}"
    closing = "" if words.precedes(own[1], r"[,.;:?!)]|$") else ","
    moved = openers[-1] + words.read((near[0], own[1]))
    return [Edit(far[0][0], own[1], f"{moved}, {rest}{closing}")]


def _whether_or_not(words: Words, reach: Reach) -> list[Edit]:
    """*Maps (whether or not kept on file) and charts kept on file*."""
    own, top, found, _, far = reach
    is_state = top.start == own[0] and (top.tag in ("VBN", "VBG", "JJ") or top.word in _PLACING)
    is_state &= not words.follows(own[0], ",") and not found.heads[0].find("nummod")
    if found.is_verbal:
        is_state &= top.dep == "prep" and not ends_phrase(words, own[1])  # else labels read better
    else:
        is_state &= words.before(far[0][1]) is found.heads[0] and found.heads[0].is_noun
    if not is_state or len(far) > 1 or words.length(own) > _REPEATED or "(" in words.read(own):
        return []
    return [insert(far[0][1], f" (whether or not {words.read(own)})")]


def _with_labels(words: Words, reach: Reach) -> list[Edit]:
    """*(a) maps, or (b) charts that are out of date*."""
    own, _, found, near, far = reach
    starts, openers = [start for start, _ in (*far, near)], shared_openers(words, reach)
    if openers is None and shares_owner(words, reach):
        starts[0], openers = found.heads[0].start, [""] * len(far)
    if (
        openers is None
        or not starts[0]
        or len(starts) > MOST_LABELS
        or not ends_phrase(words, own[1])
    ):
        return []
    if words.follows(starts[0], r"\w (?:and|or)") or words.precedes(starts[0], r"not\b"):
        return []  # its first item starts earlier
    first, *rest = labelled(words, starts)
    rest = [each._replace(text=each.text + own) for each, own in zip(rest, openers, strict=True)]
    comma = [] if words.follows(found.joiner.start, ",") else [insert(far[-1][1], ",")]
    return [] if words.follows(own[0], "[,;]") else [first, *comma, *rest]


def _only_those(words: Words, reach: Reach, which: str) -> list[Edit]:
    """*Maps or charts, in the latter case only those that are out of date*."""
    own, top, found, near, _ = reach
    last = found.heads[-1]
    is_relative = top.dep == "relcl" and last.is_noun and not words.follows(own[0], ",")
    if not is_relative or not is_closed(words, own) or is_mass(last):
        return []
    if words.precedes(near[0], r"(?:no|those|such)\b"):
        return []
    return [
        words.aside(
            own, f"in {which} case only {'those' if last.is_plural else 'one'} {words.read(own)}"
        )
    ]


def _in_brackets(words: Words, reach: Reach, said: str) -> list[Edit]:
    """For a modifier whose end is unsure, so that no comma can close it."""
    if _is_bound(words, reach) or words.follows(reach.own[0], r"\)"):
        return []
    is_apart = words.follows(reach.own[0], "[,;]")
    return [insert(reach.own[0], f"{said} " if is_apart else f"({said}) ")]
