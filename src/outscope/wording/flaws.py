"""Signs that a list is misparsed, or that one reach of its modifier would make no sense."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from outscope.core.items import Span
from outscope.syntax.dictionary import lemma, lemma_of
from outscope.wording.conjuncts import LABEL
from outscope.wording.reach import CONDITIONS, DETERMINERS, Reach
from outscope.wording.words import SUBJECTS, Word, Words

__all__ = ["flaws"]

_Checks = Iterator[tuple[str, object]]

_GAP = re.compile(rf"(?i)(?:,|,? (?:and|n?or|and/or|&)) (?:{LABEL} )?")
_BRACKETED = re.compile(r"\([^()]*\)")
_LONGEST = 16  # words of a conjunct
_MOST = 5  # conjuncts after a modifier
_RELATING = (
    r"(?:related|associated|similar|separate|corresponding|multiple|several|various|such|its|their"
    r"|his|her|\w+'s)\b"
)
_BACK = r"\b(?:thereof|thereto|therefor|therein|thereunder|thereon|the foregoing)\b"
_CONTINUING = r"(?:(?:at|in) which (?:time|point|case|event)|whereupon|so that|because|since)\b"


def flaws(words: Words, reach: Reach) -> Iterator[str]:
    """The name of each that the reach has."""
    side = _of_leading if reach.is_leading else _of_trailing
    for checks in (_of_list, side):
        yield from (name for name, is_there in checks(words, reach) if is_there)


def _of_list(words: Words, reach: Reach) -> _Checks:
    own, _, found, near, far = reach
    spans, heads = sorted([near, *far]), found.heads
    gaps = [words.read((left[1], right[0])) for left, right in pairwise(spans)]
    bounded = [near, *far[:-1]] if reach.is_leading else spans
    plain = [_BRACKETED.sub("", words.read(span)) for span in bounded]
    breaks = "; " if found.is_verbal and not reach.is_leading else "[,;] "
    yield "odd conjunction", not all(map(_GAP.fullmatch, gaps))
    yield "comma in a conjunct", any(re.search(breaks, each) for each in plain)
    yield "long conjunct", any(len(each.split()) > _LONGEST for each in plain)
    yield "two lists", reach.is_leading and found.is_tangled
    yield "unlike conjuncts", len({_sort(head) for head in heads} - {None}) > 1
    yield "cut word", any(_is_cut(words, span) for span in spans)
    yield "cut modifier", _is_cut(words, own) and not words.precedes(own[1], "[.;]|$")
    if found.is_verbal:
        yield "clause and verb", len({bool(head.find(*SUBJECTS)) for head in heads[1:]}) > 1
    else:
        yield "clause in a phrase", any(_has_clause(words, span) for span in bounded)
    first, last = heads[0], heads[-1]
    is_compound = first.tag == "NN" and last.is_plural and bool(last.find("compound"))
    is_quality = first.tag == "NN" and last.find("amod") and lemma_of(first.word, "ADJ")
    yield "shared noun", (is_compound or is_quality) and words.before(spans[0][1]) is first
    is_twice = lemma(first.word, first.tag) == lemma(last.word, last.tag)
    is_twice &= words.at(spans[-1][0]) is last and words.before(spans[0][1]) is first
    yield "one noun twice", is_twice
    yield "quoted words", any(re.search(',["\u201d]$', words.read(span)) for span in spans)


def _sort(head: Word) -> str | None:
    """None for a participle, which goes with several sorts."""
    if head.tag in ("VBG", "VBN"):
        return None
    return "noun" if head.is_noun else head.tag[:2].replace("TO", "IN").replace("MD", "VB")


def _is_cut(words: Words, span: Span) -> bool:
    """Whether it ends with a preposition or an *only* that belongs to what follows."""
    last = words.before(span[1])
    return last.word == "only" or last.tag in ("IN", "TO", "CC", "MD")


def _has_clause(words: Words, span: Span) -> bool:
    """Whether it holds a finite verb that no word of its own brings in."""
    inside = words.within(span)
    finite = (each for each in inside if each.tag in ("MD", "VBZ", "VBP"))
    clauses = (each.head if each.dep.startswith("aux") and each.head else each for each in finite)
    return any(each.head not in inside for each in clauses)


def _of_leading(words: Words, reach: Reach) -> _Checks:
    own, top, found, near, far = reach
    if found.is_verbal:
        is_adverb = top.dep == "advmod" and words.length(own) == 1 and top.word.endswith("ly")
        is_fronted = words.precedes(own[1], ",") and words.precedes(own[0], CONDITIONS)
        yield "no manner or condition", not (is_adverb or is_fronted)
        yield "own subject", found.heads[-1].find(*SUBJECTS) and not is_fronted
        yield "own auxiliary", any(e.find("aux", "auxpass", "neg") for e in found.heads[1:])
        yield "own adverb", is_adverb and any(words.at(at).tag == "RB" for at, _ in far)
        return
    before = [words.within((s[0], h.start)) for h, s in zip(found.heads[1:], far, strict=True)]
    yield (
        "determiner",
        any(each.word in ("such", "other", "the") for each in words.within(own)[:1])
        and top.dep != "poss",
    )
    yield "list in the modifier", top.is_noun and any(e.tag == "CC" for e in words.within(own))
    yield "describes a shared noun", top.head not in found.heads and top.dep != "advmod"
    yield "two ends", words.follows(found.spans[0][0], r"\bbetween")
    yield "each has its own", len(far) > 1 and all(head.find("amod") for head in found.heads)
    yield "long list", len(found.heads) > _MOST
    yield "own determiner", any(e.dep in DETERMINERS for each in before for e in each)
    yield "own relation", any(words.precedes(start, _RELATING) for start, _ in far)
    yield "list in a conjunct", any(e.tag == "CC" for each in before for e in each)
    yield "phrase before the others", any(e.tag in ("IN", "TO", "RP") for e in words.within(near))
    yield "number", top.tag == "CD" and not all(head.is_plural for head in found.heads)
    yield "name", top.tag == "NNP" and top.dep != "poss" and _is_capital(words, near[0])
    yield "said twice", _content(words, own) & _content(words, (far[0][0], found.heads[-1].end))


def _of_trailing(words: Words, reach: Reach) -> _Checks:
    own, top, found, near, far = reach
    opening, heads = words.at(own[0]), found.heads
    objects = [lemma(e.word, e.tag) for e in words.within(own) if e.dep in ("pobj", "nsubj")]
    yield (
        "circular",
        not found.is_verbal and any(lemma(e.word, e.tag) in objects[:2] for e in heads[:-1]),
    )
    yield "points back", re.search(_BACK, words.read(own)) and words.length(own) <= 3
    yield "goes on", words.precedes(own[0], _CONTINUING)
    phrases = [e for head in heads[:-1] for e in head.children if head.n < e.n < heads[-1].n]
    yield "own phrase", any(words.at(e.below()[0].start).word == opening.word for e in phrases)
    two = " ".join(words.read(own).split()[:2])
    yield "inside its like", " " in two and words.follows(far[0][0], re.escape(two))
    three = " ".join(words.read(own).split()[:3])
    yield "said twice", words.read(own).count(three) > 1
    is_infinitive = opening.tag == "TO" and not words.precedes(own[0], r"to be\b")
    yield "complement", top.dep == "acl" and (is_infinitive or opening.dep == "mark")
    is_outside = top.head not in (*heads, *words.within(near)) and not words.precedes(
        own[0], CONDITIONS
    )
    yield "one circumstance of several", is_outside and heads[0].tag == "IN"
    yield "describes something else", is_outside and top.dep in ("acl", "amod")
    is_inside = top.head not in heads and top.head in words.within(near)
    yield "each has its own", is_inside and phrases and top.dep in ("acl", "prep")
    is_clause = found.is_verbal and heads[-1].find(*SUBJECTS)
    yield (
        "part of a clause",
        is_clause
        and top.dep == "prep"
        and not words.follows(own[0], ",")
        and not words.precedes(own[0], rf"{CONDITIONS}|with(?:in|out)\b"),
    )
    yield "dash", words.follows(own[0], "[\u2013\u2014-]")
    yield "list of modifiers", heads[0].dep in ("amod", "compound", "nmod", "advmod")
    yield "only before the list", words.precedes(far[0][0], r"only\b")


def _is_capital(words: Words, at: int) -> bool:
    return words.text[at].isupper()


def _content(words: Words, span: Span) -> set[str]:
    return {lemma(each.word, each.tag) for each in words.within(span) if each.tag[0] in "NJ"}
