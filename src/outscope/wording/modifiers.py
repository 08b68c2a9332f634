"""The edits that give a modifier to the conjunct beside it, or to all of them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from outscope.core.choices import Choice
from outscope.core.items import Span
from outscope.wording.conjuncts import (
    Coordination,
    is_labelled,
    labelled,
    labels,
    listed,
)
from outscope.wording.question import Option, Wording
from outscope.wording.reach import (
    DETERMINERS,
    Reach,
    is_closed,
    number_shown,
    reach_of,
    shared_modifiers,
)
from outscope.wording.words import SUBJECTS, Edit, Word, Words, article, insert, need

__all__ = ["modifier"]

_REPEATED = 8  # the most words that a repetition may add, where "in each case" would do
_SWAPPED = 12  # the most words in a list that is reordered without labels
_POINTING = frozenset(
    """other others another such its their his her it them those thereof thereto therein otherwise
    related associated similar same corresponding then""".split()  # noqa: SIM905
)
_FRONTED = ("within", "upon", "before", "after", "during", "until", "without", "except")

_Edits = tuple[list[Edit], list[Edit]]
"""For `near`, and for `all`."""


def modifier(words: Words, choice: Choice) -> Wording:
    reach = reach_of(words, words.at(choice.start))
    apart, every = (_leading if reach.is_leading else _trailing)(words, reach)
    own, near, far = words.quote(reach.own), words.quote(reach.near), reach.far
    return Wording(
        "modifier-reach",
        (reach.own, (far[0][0], far[-1][1])),
        f"Does {own} apply to {listed(words, far)} as well as {near}?",
        {
            "near": Option(f"No, only to {near}", apart),
            "all": Option(f"Yes, to {'both' if len(far) == 1 else 'all of them'}", every),
        },
        "all",
        reach=reach,
    )


def _leading(words: Words, reach: Reach) -> _Edits:
    own, top, found, near, far = reach
    if found.is_verbal:
        return _before_verbs(words, own, top, found)
    (first, *rest), said = found.heads, words.read(own)
    places = [_after_determiner(words, *each, top) for each in zip(rest, far, strict=True)]
    repeated = [insert(at, f"{said} ") for at in places]
    start, (opening, *_) = own[0], words.within((found.spans[0][0], first.end))
    has_article = opening.word in ("a", "an") and opening.end + 1 == own[0]
    if has_article or (opening.dep in DETERMINERS and rest[0].find(*DETERMINERS)):
        start = min(start, found.spans[0][0])
    articles = [
        f"{article(words.read(span))} " * (has_article and _lacks_article(words, head, span))
        for head, span in zip(rest, far, strict=True)
    ]
    spans = [(start, near[1]), *far]
    if start and not _can_swap(words, reach, start):
        apart = labelled(words, [span[0] for span in spans])
        apart[1:] = [e._replace(text=e.text + a) for e, a in zip(apart[1:], articles, strict=True)]
    else:
        moved = [own + words.read(span) for own, span in zip(articles, far, strict=True)]
        apart = [_filled(words, spans, [*moved, words.read(spans[0])])]
    return apart, repeated


def _lacks_article(words: Words, head: Word, span: Span) -> bool:
    is_bare = not head.find(*DETERMINERS) and words.at(span[0]).tag not in ("DT", "PRP$")
    return is_bare and head.tag in ("NN", "NNP") and not words.precedes(span[0], "other")


def _can_swap(words: Words, reach: Reach, start: int) -> bool:
    """Whether the first of two short conjuncts can go last, and take no other words with it."""
    (span, *more), last = reach.far, reach.found.heads[-1]
    if more or words.length((start, span[1])) > _SWAPPED or _points_back(words, reach.far):
        return False
    is_last = is_closed(words, span) and not words.precedes(span[1], r", (?:and|or|wh)")
    return is_last and not words.follows(start, ",") and not _has_own_modifier(words, last, span)


def _before_verbs(words: Words, own: Span, top: Word, found: Coordination) -> _Edits:
    starts = [start for start, _ in found.spans]
    if top.dep != "advmod" or words.precedes(own[1], ","):  # "If it fails, stop and report"
        need(starts[0] >= own[1])
        anyway = [words.aside((start, start), "in any case") for start in starts[-1:]]
        anyway = [edit._replace(text=f"{edit.text} ") for edit in anyway]
        need(len(starts) == 2)
        return anyway, labelled(words, starts)
    said, first = words.read(own), found.heads[0]
    repeated = [insert(head.start, f"{said} ") for head in found.heads[1:]]
    if own[0]:
        return labelled(words, [own[0], *starts[1:]]), repeated
    need(found.spans[0][1] > first.end)
    return [Edit(0, own[1] + 1, ""), insert(found.spans[0][1], f" {said}")], repeated


def _after_determiner(words: Words, head: Word, span: Span, top: Word) -> int:
    opening = words.at(span[0])
    if opening.word in ("other", "otherwise") and opening is not head and top.dep != "poss":
        return opening.end + 1
    if opening.dep not in DETERMINERS or opening is head:
        return span[0]
    need(top.dep not in DETERMINERS)
    return opening.end + 1


def _points_back(words: Words, spans: Sequence[Span]) -> bool:
    """Whether a conjunct leans on an earlier one, as *other fees* does, and so cannot go first."""
    return any(word.word in _POINTING for span in spans for word in words.within(span))


def _has_own_modifier(words: Words, head: Word, span: Span) -> bool:
    return any(word.dep not in DETERMINERS for word in words.within((span[0], head.start)))


def _filled(words: Words, spans: Sequence[Span], texts: Sequence[str]) -> Edit:
    """Other conjuncts between the same commas and conjunctions."""
    gaps = [words.read((left[1], right[0])) for left, right in pairwise(spans)]
    said = "".join(text + gap for text, gap in zip(texts, [*gaps, ""], strict=True))
    return Edit(spans[0][0], spans[-1][1], said)


def _trailing(words: Words, reach: Reach) -> _Edits:
    own, top, found, near, far = reach
    every = _repeated(words, own, top, found) or _in_case(words, own, "each")
    if found.is_verbal:
        apart = _before_last_verb(words, own, top, found, near)
    else:
        apart = _last_first(words, own, found, near)
    if not apart and words.length(own) == 1 and far[0][0]:  # "in the last case thereof"
        apart = labelled(words, [start for start, _ in found.spans])
    return apart or _in_case(words, own, "the latter" if len(far) == 1 else "the last"), every


def _in_case(words: Words, own: Span, which: str) -> list[Edit]:
    """*In each case*, or *in the latter case*, which needs nothing moved."""
    opening, said = words.at(own[0]), f"in {which} case"
    if opening.word in ("that", "which", "who") and opening.tag[0] == "W":
        return [words.aside((opening.end, opening.end), said)]
    if opening.dep in (*SUBJECTS, *DETERMINERS) and opening.tag[0] != "W":  # "firms we approve"
        return [insert(own[0], f"that, {said}, ")]
    if opening.word in ("of", "to", "whose", "whom") or not is_closed(words, own):
        return [insert(own[0], f"({said}) ")]
    return [words.aside(own, f"{said} {words.read(own)}")]


def _stand_alone(words: Words, found: Coordination) -> bool:
    """Whether the earlier verbs are whole, unlike *collect* in *collect and store data*."""
    lasts = [words.before(end) for _, end in found.spans[:-1]]
    return not any(last in found.heads or last.tag in ("IN", "TO") for last in lasts)


def _repeated(words: Words, own: Span, top: Word, found: Coordination) -> list[Edit]:
    far, is_relative = found.spans[:-1], top.dep == "relcl"
    is_tight = is_relative or words.at(own[0]).word == "of"
    fits = len(far) * words.length(own) <= _REPEATED + 3 * is_tight
    fits &= not words.follows(own[0], ",") and (not found.is_verbal or _stand_alone(words, found))
    fits &= "," not in words.read(own)
    if is_relative:
        fits &= all(number_shown(top) in (None, head.is_plural) for head in found.heads)
        fits &= is_closed(words, own)
    return [insert(end, f" {words.read(own)}") for _, end in far] if fits else []


def _before_last_verb(
    words: Words, own: Span, top: Word, found: Coordination, near: Span
) -> list[Edit]:
    said, last = words.read(own), found.heads[-1]
    taken = Edit(near[1], own[1], "")
    if top.dep == "advmod" and top.word.endswith("ly") and words.length(own) == 1:
        return [insert(last.start, f"{said} "), taken]
    is_free = top.dep == "advcl" or (top.dep == "prep" and top.word in _FRONTED)
    is_free &= words.length(near) > 1 and "," not in words.read(near)
    is_free &= top.head in found.heads and is_closed(words, own) and _stand_alone(words, found)
    if is_free and not is_labelled(words, near[0]):
        return [Edit(len(words.text[: near[0]].rstrip(" ,")), near[0], f", {said}, "), taken]
    return []


def _last_first(words: Words, own: Span, found: Coordination, near: Span) -> list[Edit]:
    """*(a) schools in rural areas and (b) clinics*, for two short phrases that share no words."""
    (first, *rest), far = found.heads, found.spans[0]
    is_simple = len(rest) == 1 and first.is_noun and words.length((far[0], own[1])) <= 2 * _REPEATED
    is_simple &= is_closed(words, own) and "," not in words.read((far[0], own[1]))
    is_simple &= not words.precedes(far[0], r"only\b")
    shares = any(far[0] <= each.start < first.start for each in shared_modifiers(words))
    if not is_simple or shares or _points_back(words, [near]) or is_labelled(words, near[0]):
        return []
    moved = words.read((near[0], own[1]))
    if first.find(*DETERMINERS) and not rest[0].find(*DETERMINERS):
        opening = words.at(far[0])
        if opening.word in ("a", "an") or opening.tag not in ("DT", "PRP$"):
            return []
        moved = f"{opening.word} {moved}"
    a, b = labels(words, 2)
    opener = "" if far[0] else "both " if found.joiner.word == "and" else "either "
    return [_filled(words, [far, (near[0], own[1])], [opener + a + moved, b + words.read(far)])]
