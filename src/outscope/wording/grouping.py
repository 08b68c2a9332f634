"""How *and* groups with *or*."""

from __future__ import annotations

import re

from outscope.core.choices import Choice
from outscope.core.items import Span
from outscope.wording.conjuncts import (
    OPENED,
    article_for,
    conjunction,
    coordinations,
    is_inside,
    is_labelled,
    is_mass,
    is_whole,
    joined_by,
    labelled,
    listed,
)
from outscope.wording.question import Key, Option, Wording
from outscope.wording.reach import CONDITIONS
from outscope.wording.words import SUBJECTS, Edit, Word, Words, insert, need

__all__ = ["grouping"]

_OPENERS = ("det", "poss", "aux", "auxpass", "neg", "mark", *SUBJECTS)
_SET_PAIRS = r"\b(?:(?:he|his|him) or|or (?:equal|not|after|before|more|less)|and (?:all|only))\b"


def _parts(words: Words, later: Word) -> tuple[list[Span], Span, Span, bool]:
    """What stands before, between and after two conjunctions that the words leave ungrouped.

    The first may be several conjuncts, with commas between. Last comes whether they open alike.
    """
    found, cut = joined_by(words, later)
    others = [
        (each, n)
        for each in coordinations(words)
        for n, joiner in enumerate(each.joiners)
        if joiner and joiner.n < later.n and conjunction(words, joiner) in ("and", "or", "and/or")
        if each is not found or n < cut - 1
    ]
    need(others)
    outer, n = max(others, key=lambda pair: pair[0].spans[pair[1]][1])
    a = outer.spans[0][0], outer.spans[n][1]
    b = outer.spans[n + 1][0], found.spans[cut - 1][1]
    c = found.spans[cut][0], found.spans[-1][1]
    firsts = [a] if any(outer.joiners[:n]) else outer.spans[: n + 1]
    need(a[1] < b[0] < b[1] and not any(is_labelled(words, start) for start, _ in (b, c)))
    need(not any(words.follows(at, OPENED) or words.precedes(at, OPENED) for at, _ in (a, b)))
    need(all(is_whole(words, each) for each in (a, b, c)))
    need(not re.search(rf"(?i)[(;:]|{_SET_PAIRS}", words.read((a[0], words.at(c[0]).end))))
    need("respectively" not in words.text and not words.read(b)[0].isdigit())
    need(not any("," in words.read(each) for each in (*firsts, b)))
    need(len(firsts) == 1 or "," not in words.read((a[1], c[0])))  # the commas group it
    heads = [outer.heads[n], found.heads[cut - 1], found.heads[cut]]
    need(found._replace(heads=heads).is_parallel)
    need(outer is found or outer.heads[0].dep not in ("amod", "nmod"))  # "old and new maps or"
    need(len({head.is_noun for head in heads}) == 1 and words.read(c) != "other")
    is_bare = heads[0].is_verb and words.length(a) == 1  # "issue or refuse the permit and ..."
    need(not (is_bare and heads[1].find("dobj", "agent")))
    are_alike = True
    if not all(any(e.dep in SUBJECTS for e in words.within(span)[:5]) for span in (a, b, c)):
        need(not any(words.before(end).tag in ("IN", "TO") for _, end in (a, b)))
        middle, last = ({e.dep[:3] for e in h.find(*_OPENERS) if e.n < h.n} for h in heads[1:])
        is_counted = heads[2].tag == "NN" and not is_mass(heads[2]) and words.length(c) <= 2
        is_inner = "neg" in middle or (is_counted and not heads[2].word.endswith("ion"))
        need(not (is_inner and middle and not last))  # "each claim and any lawsuit or proceeding"
        need("nsu" in last or "nsu" not in middle or later.word == "or")  # it is the middle's own
        are_alike = middle <= last and last - middle <= {"det", "pos", "aux"}
    need(are_alike or (len(firsts) == 1 and "," not in words.read((a[1], c[0]))))
    return firsts, b, c, are_alike


def grouping(words: Words, choice: Choice) -> Wording:
    anchor = words.at(choice.start)
    firsts, b, c, are_alike = _parts(words, anchor)
    a = firsts[0][0], firsts[-1][1]
    earlier, later = conjunction(words, words.before(b[0])), conjunction(words, anchor)
    need((earlier == "and") != (later == "and"))

    helper = _helper(words, a, c)

    def divided(starts: list[int], end: int, start: int, joiner: str) -> list[Edit]:
        is_either = joiner == "or" and len(starts) == 1
        if not a[0]:
            need(len(starts) == 1 and joiner != "and/or")
            if not is_either and words.at(0).is_verb:
                return [Edit(end, start, ", and in either case ")]
            opener, link = ("either ", ", or else ") if is_either else ("both ", ", and also ")
            return [insert(0, opener), Edit(end, start, link + _opener(words, a, start))]
        if later == "and" and earlier == "or" and len(firsts) == 1 and _is_governed(words, a[0]):
            if is_either:
                return [Edit(end, start, ", or else " + _opener(words, a, start))]
            return [insert(a[0], "either "), Edit(end, start, ", and ")]
        starts = [helper.start if helper else a[0], *starts[1:]]
        either = [insert(starts[0], "either ")] * (is_either and not is_inside(words, a[0]))
        *others, last = labelled(words, [*starts, start])
        is_bare = helper and start == b[0] and not _is_finite(words.at(start))
        own = f"{helper.word} " if helper and is_bare else _opener(words, a, start)
        last = last._replace(text=last.text + own)
        return [*either, *others, last, Edit(end, start - 1, f", {joiner}")]

    right = [insert(b[0], "either "), Edit(b[1], c[0], " or ")]
    if are_alike:
        left = divided([a[0]], b[1], c[0], later)
        if later != "or":
            right = divided([start for start, _ in firsts], a[1], b[0], earlier)
    else:  # labels would set unlike things side by side
        need("/" not in earlier + later)
        left = [Edit(b[1], c[0], ", or else " if later == "or" else ", and in either case ")]
        if later != "or":
            right = [Edit(a[1], b[0], ", or else ")]
        if any(map(_is_finite, words.within((c[1], len(words.text)))[:1])):  # it is a subject
            closing = [] if words.precedes(c[1], ",") else [insert(c[1], ",")]
            left, right = left + closing, right + closing * (later != "or")
    second, third = words.quote(b), words.quote(_bare(words, c))
    if later == "and":
        question = f"Does {third} go with {listed(words, firsts, 'or')} as well as {second}?"
        answers = (
            f"Yes, with {'any of them' if firsts[1:] else 'either'}",
            f"No, only with {second}",
        )
    else:
        whole = words.quote((a[0], b[1]))
        whole = f"all of {whole}" if firsts[1:] else f"both {words.quote(a)} and {second}"
        question = f"Can {third} take the place of {whole}?"
        answers = f"Yes, of {'them all' if firsts[1:] else 'both'}", f"No, only of {second}"
    options: dict[Key, Option] = {
        "left": Option(answers[0], left),
        "right": Option(answers[1], right),
    }
    commas = words.read((a[1], c[0])).count(",")
    shape = (
        "comma" if commas else "and/or" if "/" in earlier + later else "unlike" * (not are_alike)
    )
    is_grouped = commas == 1 and "," in words.read((a[1], b[0]))  # "a, or b and c"
    is_lopsided = words.length(a) + words.length(b) == 2 and words.length(c) > 3
    return Wording(
        "and-or",
        (a, c),
        question,
        options,
        "left",
        shape,
        detail="series" if firsts[1:] else "lopsided" if is_lopsided else "",
        is_moot=is_grouped or _is_nested(words, a, b, c),
    )


def _is_governed(words: Words, start: int) -> bool:
    """Whether the last conjunct may be no part of the phrase that the first is in.

    Labels would put it there: *a review from a clerk or a judge and a stamp*.
    """
    before = words.before(start)
    return before.tag in ("IN", "NN") or (before.tag == "VBN" and before.dep == "acl")


def _is_finite(word: Word) -> bool:
    return word.tag in ("VBZ", "VBP", "VBD", "MD")


def _helper(words: Words, first: Span, last: Span) -> Word | None:
    """The *were* of *were mown or limed and are empty*, which the last conjunct does not share."""
    if not first[0] or not _is_finite(words.at(last[0])) or _is_finite(words.at(first[0])):
        return None
    before = words.before(first[0])
    return before if before.word in ("is", "are", "was", "were", "has", "have") else None


def _opener(words: Words, first: Span, start: int) -> str:
    """What a conjunct needs once it is parted from the first: an article, or a shared verb."""
    opening, word = words.at(first[0]), words.at(start)
    if opening.word in ("is", "are", "was", "were") and word.tag in ("JJ", "VBN"):
        return f"{opening.word} "
    head = next((e for e in (word, *word.ancestors()) if e.dep == "conj" and e.n >= word.n), None)
    if head is None or not head.is_noun or head.find("det", "poss", "nummod"):
        return ""
    if opening.word in ("a", "an"):
        return article_for(words, head, (start, head.end))
    is_shared = opening.word == "the" or opening.tag == "PRP$"
    is_shared |= opening.dep == "nummod" and head.is_plural and start < first[1] + len(" and/or ")
    return f"{opening.word} " if is_shared and head.tag in ("NN", "NNS") else ""


def _bare(words: Words, last: Span) -> Span:
    """The last conjunct, without an aside or a condition after it."""
    rest = re.search(rf", |(?<=\w) {CONDITIONS}", words.read(last))
    bare = last[0], last[0] + rest.start() if rest else last[1]
    return bare if any(word.dep == "conj" for word in words.within(bare)) else last


def _is_nested(words: Words, a: Span, b: Span, c: Span) -> bool:
    """Whether the three are likely to be parts of different lists, which the tree has merged."""
    has_list = any(word.tag == "CC" for span in (a, b) for word in words.within(span))
    is_paired = words.precedes(c[0], OPENED) or re.search(r"(?i)\beither\b", words.text[: a[0]])
    is_part = words.follows(a[0], r"\bof") and words.at(c[0]).dep != "det"
    is_part |= " of " in words.read(b) and words.at(c[0]).tag == "NN"  # "risk of loss or damage"
    is_part |= words.before(c[1]).dep in ("compound", "nmod") and words.before(a[1]).is_plural
    has_list |= bool(re.search(", (?:and|or) ", words.read(c)))
    return bool(has_list or is_paired or is_part)
