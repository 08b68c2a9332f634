"""The edits for a modifier before a list. Each function gives none where none would read well."""

from __future__ import annotations

from outscope.core.items import Span
from outscope.wording.conjuncts import (
    MOST_LABELS,
    article_for,
    filled,
    labelled,
    points_back,
    stand_alone,
)
from outscope.wording.reach import DETERMINERS, Reach, ends_phrase, is_medial
from outscope.wording.words import Edit, Word, Words, insert

__all__ = ["apart", "shared"]

_ADDED = 7  # the most words that repeating a modifier may add to a series
_SWAPPED = 14  # the most words in a list that is reordered
_BEFORE_NOUN = ("amod", "nmod", "compound")
_REPEATED = ("any", "all", "each", "every", "the", "its", "their", "your", "our")
_DIRECTIONS = ("into", "onto", "before", "after", "when", "if", "unless", "within", "until")
_GOES_ON = r",? ?(?:and|or|of|to|including|such as)\b|\("
_ATTRIBUTIVE = frozenset(
    """additional further entire whole prior future former previous subsequent following certain
    sole main principal own same respective total various more many several annual daily monthly
    extra different limited corresponding third particular specific initial overall
    general advance inside outside minimum maximum single""".split()  # noqa: SIM905
)
"""Adjectives that cannot follow *whether or not*."""


def shared(words: Words, reach: Reach) -> list[Edit]:
    """The modifier again before each conjunct, or where that is too long, a label on each."""
    own, top, found, _, far = reach
    said = words.read(own)
    if _is_fronted(words, reach):
        starts = [start for start, _ in found.spans]
        return labelled(words, starts) if starts[0] >= own[1] else []
    if found.is_verbal:
        return [insert(head.start, f"{said} ") for head in found.heads[1:]]
    are_bare = not any(head.find(*DETERMINERS) for head in found.heads[1:])
    if are_bare and 1 < len(far) < MOST_LABELS and len(far) * words.length(own) > _ADDED:
        return labelled(words, [start for start, _ in (reach.near, *far)])
    places = [_place(words, *each, top) for each in zip(found.heads[1:], far, strict=True)]
    return [] if None in places else [insert(at, f"{said} ") for at in places if at]


def _is_fronted(words: Words, reach: Reach) -> bool:
    """*If it fails, stop and report*."""
    is_apart = reach.top.dep != "advmod" or words.precedes(reach.own[1], ",")
    return reach.found.is_verbal and is_apart


def _place(words: Words, head: Word, span: Span, top: Word) -> int | None:
    opening = words.at(span[0])
    if opening is head:
        return span[0]
    if opening.dep in DETERMINERS:
        if top.dep in DETERMINERS:
            return None
        opening = words.at(opening.end)
    if opening.word in ("other", "otherwise") and opening is not head and top.dep != "poss":
        return opening.end + 1
    return opening.start


def apart(words: Words, reach: Reach) -> list[Edit]:
    if is_medial(words, reach):
        first, *rest = labelled(words, [reach.own[0], *(start for start, _ in reach.far)])
        return [Edit(words.before(first.start).end, first.end, f" {first.text}"), *rest]
    if _is_fronted(words, reach):
        return [words.aside_before(reach.far[0][0], "in any case")] if len(reach.far) == 1 else []
    if reach.found.is_verbal:
        return _before_verbs(words, reach) or _in_any_manner(words, reach)
    ways = (_turned, _with_determiners, _whether_or_not, _with_labels, _as_clause, _not_only)
    return next(filter(None, (way(words, reach) for way in ways)), [])


def _before_verbs(words: Words, reach: Reach) -> list[Edit]:
    own, _, found, near, far = reach
    if not stand_alone(words, found):  # "duly signed and sealed copies" share what follows
        last = found.heads[-1]
        verbs = [*far[:-1], (far[-1][0], last.end)]
        if len(far) > 1 or any(words.length(each) > 1 for each in (near, *verbs)):
            return []
        if last.find("prt") or words.precedes(last.end, r"(?:from|to|into|with|on|of)\b"):
            return []  # that may suit only the last verb
        if last.tag != found.heads[0].tag or found.joiner.word == "and":  # one may follow the other
            return []
        spans = [(own[0], near[1]), *verbs]
        return [filled(words, spans, [words.read(each) for each in (*verbs, spans[0])])]
    if own[0]:
        starts = [own[0], *(start for start, _ in far)]
        return labelled(words, starts) if ends_phrase(words, far[-1][1]) else []
    return [Edit(0, own[1] + 1, ""), insert(near[1], f" {words.read(own)}")]


def _in_any_manner(words: Words, reach: Reach) -> list[Edit]:
    """*Knowingly use or (whether or not knowingly) pass on*."""
    is_apt = reach.top.word.endswith("ly") and len(reach.far) == 1
    is_apt &= reach.found.heads[1].tag == reach.found.heads[0].tag
    return [insert(reach.far[0][0], f"(whether or not {words.read(reach.own)}) ")] * is_apt


def _determiner(words: Words, reach: Reach) -> Word | None:
    """The one right before the modifier."""
    own = (each for each in reach.found.heads[0].find(*DETERMINERS) if each.end + 1 == reach.own[0])
    return next(own, None)


def _articles(words: Words, reach: Reach) -> list[str]:
    """What each far conjunct needs once it no longer shares an *a*."""
    found = _determiner(words, reach)
    has_article = found is not None and found.word in ("a", "an")
    return [
        article_for(words, head, span) * has_article
        for head, span in zip(reach.found.heads[1:], reach.far, strict=True)
    ]


def _start(words: Words, reach: Reach) -> int:
    """Where the first conjunct starts, with its determiner unless the others can share that."""
    found, rest = _determiner(words, reach), reach.found.heads[1:]
    is_own = found and (found.word in ("a", "an") or any(e.find(*DETERMINERS) for e in rest))
    return found.start if found and is_own else reach.own[0]


def _is_bounded(words: Words, reach: Reach) -> bool:
    """Whether the last conjunct ends with its noun, and nothing after it could go with the list."""
    last, end = reach.found.heads[-1], reach.far[-1][1]
    return words.before(end) is last and ends_phrase(words, end)


def _verb_follows(words: Words, reach: Reach) -> bool:
    """Whether the phrase after the list is no part of it, and so is unmoved by its order."""
    following = words.within((reach.far[-1][1], len(words.text)))[:1]
    return all(each.word in _DIRECTIONS and each.head and each.head.is_verb for each in following)


def _turned(words: Words, reach: Reach) -> list[Edit]:
    """*Parcels and unread letters*, where no other modifier then comes to open the list."""
    _, _, found, near, far = reach
    start, second = _start(words, reach), found.heads[1]
    is_modifier = found.heads[0].dep in (*_BEFORE_NOUN, "acomp") and words.length(far[-1]) == 1
    is_whole = words.before(far[-1][1]) is found.heads[-1] and not words.precedes(
        far[-1][1], _GOES_ON
    )
    is_whole &= ends_phrase(words, far[-1][1]) or not words.at(far[-1][1]).is_noun
    is_whole &= _is_bounded(words, reach) or _verb_follows(words, reach)
    if not (is_modifier or is_whole) or points_back(words, far):
        return []
    is_bare = all(each.dep in DETERMINERS for each in words.within((far[0][0], second.start)))
    is_bare &= words.before(near[1]) is found.heads[0]
    if start and (not is_bare or words.length((start, far[-1][1])) > _SWAPPED):
        return []
    spans = [(start, near[1]), *far]
    moved = [a + words.read(span) for a, span in zip(_articles(words, reach), far, strict=True)]
    return [filled(words, spans, [*moved, words.read(spans[0])])]


def _with_determiners(words: Words, reach: Reach) -> list[Edit]:
    """*Any written notice or any demand*."""
    found, rest = _determiner(words, reach), reach.found.heads[1:]
    if found is None or any(words.at(start).dep in DETERMINERS for start, _ in reach.far):
        return []
    if not words.precedes(words.span(rest[-1], rest[-1])[1], r",|of\b|\(") and not _is_bounded(
        words, reach
    ):
        return []  # it would cut the first conjunct off from a phrase after the list
    if found.word in ("a", "an"):
        articles = _articles(words, reach)
        places = zip(reach.far, articles, strict=True)
        return [insert(span[0], a) for span, a in places] if all(articles) else []
    if found.word not in _REPEATED or not all(head.is_noun for head in rest):
        return []
    return [insert(start, f"{words.read((found.start, found.end))} ") for start, _ in reach.far]


def _whether_or_not(words: Words, reach: Reach) -> list[Edit]:
    """*Written notices and demands (whether or not written) that ...*."""
    ends = [words.span(head, head)[1] for head in reach.found.heads[1:]]
    if len(ends) > 2 or not _are_nouns(reach) or not _is_quality(words, reach):
        return []
    if any(words.precedes(end, r"\(|of\b") or words.before(end).tag == "POS" for end in ends):
        return []
    return [insert(end, f" (whether or not {words.read(reach.own)})") for end in ends]


def _not_only(words: Words, reach: Reach) -> list[Edit]:
    """*Diesel vans and trucks (not only diesel trucks) that ...*."""
    heads, said = reach.found.heads[1:], words.read(reach.own)
    if reach.top.dep not in (*_BEFORE_NOUN, "poss") or not _are_nouns(reach):
        return []
    ends = [words.span(head, head)[1] for head in heads]
    if any(words.precedes(end, r"\(") or words.before(end).tag == "POS" for end in ends):
        return []
    if any(head.find(*DETERMINERS) for head in heads):
        return []
    nouns = [words.read((start, end)) for (start, _), end in zip(reach.far, ends, strict=True)]
    named = " or ".join(f"{said} {noun.removeprefix('other ')}" for noun in nouns)
    return [insert(ends[-1], f" (not only {named})")] if len(named.split()) <= _ADDED else []


def _as_clause(words: Words, reach: Reach) -> list[Edit]:
    """*Cracks that are visible, holes, gaps or other openings*."""
    own, _, found, near, _ = reach
    first = found.heads[0]
    is_apt = _is_quality(words, reach) and _are_nouns(reach) and words.before(near[1]) is first
    if not is_apt or not words.precedes(near[1], ","):
        return []
    clause = f" that {'are' if first.is_plural else 'is'} {words.read(own)}"
    return [Edit(own[0], near[0], ""), insert(near[1], clause)]


def _is_quality(words: Words, reach: Reach) -> bool:
    """Whether the modifier can follow *is*."""
    top, inside = reach.top, words.within(reach.own)
    is_adjective = top.dep == "amod" and top.tag in ("JJ", "VBN") and inside == top.below()
    return is_adjective and _ATTRIBUTIVE.isdisjoint(each.word for each in inside)


def _are_nouns(reach: Reach) -> bool:
    heads = reach.found.heads
    return all(head.is_noun for head in heads) and heads[0].dep not in _BEFORE_NOUN


def _with_labels(words: Words, reach: Reach) -> list[Edit]:
    start = _start(words, reach)
    if not start or len(reach.far) >= MOST_LABELS or not _is_bounded(words, reach):
        return []
    first, *rest = labelled(words, [start, *(start for start, _ in reach.far)])
    articles = _articles(words, reach)
    return [first, *(e._replace(text=e.text + a) for e, a in zip(rest, articles, strict=True))]
