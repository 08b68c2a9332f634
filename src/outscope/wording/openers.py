"""What the later conjuncts of a list share with the first, and would lose if they were parted."""

from __future__ import annotations

from outscope.wording.conjuncts import article_for, is_labelled, is_mass, stand_alone
from outscope.wording.reach import DETERMINERS, Reach
from outscope.wording.words import SUBJECTS, Words

__all__ = ["shared_openers", "shares_owner"]

_SHARED = ("the", "any", "all", "each", "every", "such", "its", "their", "your", "our")


def shared_openers(words: Words, reach: Reach) -> list[str] | None:
    """What each later conjunct shares with the first, and must repeat to stand apart from it.

    None if that is unsure: the first has an adjective or an owner, or follows one.
    """
    (first, *rest), start = reach.found.heads, reach.far[0][0]
    spans, before = [*reach.far[1:], reach.near], words.within((start, first.start))
    later = list(zip(rest, spans, strict=True))
    if is_labelled(words, reach.near[0]) or words.precedes(start, r"only\b"):
        return None
    if not first.is_noun:
        return [""] * len(rest) if _are_whole(words, reach) else None
    is_inside = start and not words.follows(start, r"[,;:(]|\beither")
    if is_inside and words.before(start).tag.startswith(("NN", "JJ", "CD", "DT", "P")):
        return None
    are_own = [head.find(*DETERMINERS) or words.at(span[0]).tag == "DT" for head, span in later]
    if all(are_own) or not before:
        return [""] * len(rest)
    if are_own[-1]:  # those between may share the first one's, or not
        return None
    opening = before[0].word if before[0].dep in DETERMINERS else ""
    is_described = len(before) > bool(opening)
    if is_described and words.at(reach.near[0]) is rest[-1]:
        return None
    if first.find("poss") and opening not in _SHARED:
        return None
    if opening in ("a", "an"):
        return [article_for(words, *each) for each in later]
    if opening and opening not in _SHARED:
        return None
    if opening and words.precedes(spans[-1][0], r"similar\b") and opening != "any":
        return None
    if opening in ("each", "every") and any(map(is_mass, rest)):
        return None
    return [
        f"{opening} " * bool(opening and not head.find(*DETERMINERS, "nummod")) for head in rest
    ]


def _are_whole(words: Words, reach: Reach) -> bool:
    """Whether verbs or prepositions have all that they need, with no object in common."""
    found = reach.found
    if not found.is_verbal:
        return all(head.find("pobj", "pcomp") for head in found.heads)
    opening = words.within((found.spans[0][0], found.heads[0].start))
    if any(e.dep in ("neg", *SUBJECTS) for e in opening) and not found.heads[-1].find(*SUBJECTS):
        return False
    if found.heads[-1].find("aux") and not any(each.dep == "aux" for each in opening):
        return False
    if any(e.dep == "aux" for e in opening) and not found.heads[-1].find("aux"):
        return False
    if found.heads[0].tag == "VBN" and found.heads[-1].tag != "VBN" and not opening:
        return False
    are_passive = all(head.tag == "VBN" and not head.find("dobj") for head in found.heads)
    are_passive &= bool(found.heads[0].find("auxpass")) and words.length(reach.near) == 1
    return are_passive or stand_alone(words, found)


def shares_owner(words: Words, reach: Reach) -> bool:
    """Whether all conjuncts seem to share the first one's: *the firm's (a) plans and (b) maps*."""
    first, *rest = reach.found.heads
    if not first.is_noun or first.start == reach.far[0][0] or is_labelled(words, reach.near[0]):
        return False
    spans, before = [*reach.far[1:], reach.near], words.within((reach.far[0][0], first.start))
    if not before or any(words.at(e[0]) is not h for e, h in zip(spans, rest, strict=True)):
        return False
    return before[0].word not in ("a", "an") and before[-1].dep in ("poss", "case")
