"""How *and* groups with *or*, and how far a negation reaches over a list or over *because*."""

from __future__ import annotations

import re

from outscope.core.choices import Choice
from outscope.core.items import Span
from outscope.syntax.dictionary import inflect
from outscope.wording.conjuncts import (
    Coordination,
    coordinations,
    is_labelled,
    is_whole,
    labelled,
    listed,
)
from outscope.wording.question import Key, Option, Wording
from outscope.wording.words import SUBJECTS, Edit, Word, Words, insert, need

__all__ = ["because", "grouping", "negation", "without_negation"]

_NEGATIVES = ("not", "n't", "never", "no", "without", "cannot", "unable", "fail", "fails", "none")
_MOST_DENIED = 4  # nobody denies a longer list only as a whole
_DO = {"do": "VBP", "does": "VBZ", "did": "VBD"}
_CLIPPED = {"ca": "can", "wo": "will", "sha": "shall"}
_OPENED = r"\b(?:either|both|neither|between|(?:any|all|each|both|either) of(?: the)?)"
_OPENERS = ("det", "poss", "aux", "auxpass", "neg", "mark", *SUBJECTS)
_SET_PAIRS = r"\b(?:(?:he|his|him) or|or (?:equal|not|after|before|more|less)|and (?:all|only))\b"


def _joined_by(words: Words, anchor: Word) -> tuple[Coordination, int]:
    """The coordination of a conjunction, and the number of conjuncts before it."""
    own = [each for each in coordinations(words) if anchor in each.joiners]
    need(own and anchor.word in ("and", "or") and not words.precedes(anchor.end, "/"))
    return own[0], own[0].joiners.index(anchor) + 1


def _three(words: Words, later: Word) -> tuple[Span, Span, Span]:
    """What stands before, between and after two conjunctions that the words leave ungrouped."""
    found, cut = _joined_by(words, later)
    others = [
        (each, n)
        for each in coordinations(words)
        for n, joiner in enumerate(each.joiners)
        if joiner and joiner.n < later.n and joiner.word in ("and", "or")
    ]
    need(others)
    outer, n = max(others, key=lambda pair: pair[0].spans[pair[1]][1])
    a = outer.spans[0][0], outer.spans[n][1]
    b = outer.spans[n + 1][0], found.spans[cut - 1][1]
    c = found.spans[cut][0], found.spans[-1][1]
    need(a[1] < b[0] < b[1] and not any(is_labelled(words, start) for start, _ in (b, c)))
    need(not any(words.follows(at, _OPENED) or words.precedes(at, _OPENED) for at, _ in (a, b)))
    need(words.before(b[0]).word != later.word and all(is_whole(words, e) for e in (a, b, c)))
    need(not re.search(rf"(?i)[(;:]|{_SET_PAIRS}", words.read((a[0], words.at(c[0]).end))))
    need("respectively" not in words.text and not words.read(b)[0].isdigit())
    need(words.length(a) + words.length(b) > 2 or words.length(c) < 4)  # "nuts or bolts and ..."
    need("," not in words.read(a) + words.read(b))  # the list's own commas group it
    heads = [outer.heads[n], found.heads[cut - 1], found.heads[cut]]
    need(found._replace(heads=heads).is_parallel)
    need(outer is found or outer.heads[0].dep not in ("amod", "nmod"))  # "old and new maps or"
    need(not any(words.before(end).tag in ("IN", "TO") for _, end in (a, b)))
    need(len({head.is_noun for head in heads}) == 1 and words.read(c) != "other")
    has = [{e.dep[:3] for e in head.find(*_OPENERS) if e.n < head.n} for head in heads]
    are_clauses = all(any(e.dep in SUBJECTS for e in words.within(span)[:5]) for span in (a, b, c))
    need(are_clauses or has[1] == has[2])  # "each claim and any lawsuit or proceeding"
    return a, b, c


def grouping(words: Words, choice: Choice) -> Wording:
    later = words.at(choice.start)
    a, b, c = _three(words, later)
    earlier = words.before(b[0]).word

    def divided(end: int, start: int, joiner: str) -> list[Edit]:
        opener = [insert(a[0], "either ")] if joiner == "or" else []
        if not a[0]:
            return [
                *(opener or [insert(0, "both ")]),
                Edit(end, start, f", {joiner} else " * bool(opener) or ", and also "),
            ]
        opener = [] if _is_inside(words, a[0]) else opener
        return [*opener, *labelled(words, [a[0], start]), Edit(end, start - 1, f", {joiner}")]

    left, right = divided(b[1], c[0], later.word), divided(a[1], b[0], earlier)
    first, second, third = map(words.quote, (a, b, c))
    if later.word == "or":
        question = f"Can {third} take the place of both {first} and {second}?"
        answers = "Yes, of both", f"No, only of {second}"
        right = [insert(b[0], "either "), Edit(b[1], c[0], " or ")]
    else:
        question = f"Does {third} go with {first} as well as {second}?"
        answers = "Yes, with either", f"No, only with {second}"
    options: dict[Key, Option] = {
        "left": Option(answers[0], left),
        "right": Option(answers[1], right),
    }
    shape = "comma" if "," in words.read((a[1], c[0])) else ""
    is_moot = _is_nested(words, a, b, c)
    return Wording("and-or", (a, c), question, options, "left", shape, is_moot=is_moot)


def _is_nested(words: Words, a: Span, b: Span, c: Span) -> bool:
    """Whether the three are likely to be parts of different lists, which the tree has merged."""
    has_list = any(word.tag == "CC" for span in (a, b) for word in words.within(span))
    is_paired = words.precedes(c[0], _OPENED) or re.search(r"(?i)\beither\b", words.text[: a[0]])
    is_part = words.follows(a[0], r"\bof") and words.at(c[0]).dep != "det"
    is_part |= " of " in words.read(b) and words.at(c[0]).tag == "NN"  # "risk of loss or damage"
    is_part |= words.before(c[1]).dep in ("compound", "nmod") and words.before(a[1]).is_plural
    has_list |= bool(re.search(", (?:and|or) ", words.read(c)))
    return bool(has_list or is_paired or is_part)


def _is_inside(words: Words, start: int) -> bool:
    """Whether a list starts after an article or adjective, where *either* and *both* cannot."""
    return bool(start) and words.before(start).dep in ("det", "poss", "case", "amod", "compound")


def negation(words: Words, choice: Choice) -> Wording:
    joiner = words.at(choice.start)
    found, _ = _joined_by(words, joiner)
    start = found.spans[0][0]
    above = [found.heads[0], *found.heads[0].ancestors()]
    negatives = [word for word in words.all[: found.heads[0].n] if word.word in _NEGATIVES]
    negatives = [word for word in negatives if word in above or word.head in above]
    need(negatives and not words.follows(start, _OPENED) and not words.precedes(start, _OPENED))
    negative = negatives[-1]
    between = [each for each in above if each.n > negative.n and each is not negative.head]
    need(not any(each.dep in ("relcl", "advcl", "acl", "advmod", "amod") for each in between))
    need(
        not words.precedes(
            negative.end,
            r"(?:be )?(?:limit|restrict|confin)(?:ed|ation|ing)|(?:later|\w+) than|only",
        )
    )
    need(not words.follows(negative.start, "whether or") and found.is_parallel)
    need(not found.is_doublet and not words.precedes(negative.end, r"by (?:reason|virtue)"))
    need(not any(head.find("neg", "aux", "mark", *SUBJECTS) for head in found.heads[1:]))
    need(not re.search(r"(?i)[;:?()]|\bbut\b|, so\b", words.read((negative.end, joiner.start))))
    need(1 < len({words.read(span) for span in found.spans}) <= _MOST_DENIED)
    need(negative.word != "no" or negative.head not in found.heads)
    if negative.end > start:  # "is not signed and sealed"
        start = words.at(negative.end).start
    spans = [(start, found.spans[0][1]), *found.spans[1:]]
    need(found.heads[-1].tag != "CD" or found.heads[0].tag == "CD")  # "Rules 3 and 5"
    need(not found.is_tangled and words.before(start).dep != "npadvmod")
    is_pair, is_and = len(spans) == 2, joiner.word == "and"
    as_or, as_and = ([Edit(joiner.start, joiner.end, word)] for word in ("or", "and"))
    need(is_pair or not found.is_verbal)
    if not is_pair:
        neither, not_both = [insert(start, "any of "), *as_or], [insert(start, "all of "), *as_and]
    else:
        neither, not_both = [insert(start, "either "), *as_or], [insert(start, "both "), *as_and]
    if found.is_verbal and is_and:
        neither = as_or
    is_definite = words.precedes(start, r"(?:the|these|those)\b")
    if _is_inside(words, start) or found.heads[0].dep in ("nmod", "compound", "amod"):
        need(is_and and found.heads[0].head)
        noun = found.heads[0].head if found.heads[0].n < (found.heads[0].head or joiner).n else None
        end = words.span(noun, noun)[1] if noun else spans[-1][1]
        neither, not_both = as_or, [insert(end, " together")]
    elif words.precedes(start, r"(?:any|all|each|every|such)\b") or not (is_pair or is_definite):
        need(is_and)
        neither, not_both = as_or, [insert(spans[-1][1], " together")]
    is_moot = not_both[0].text == " together"  # seldom a reading of such a list
    is_moot |= found.is_verbal and not is_and  # "not copy or sell" is how to say "neither"
    word, count = (
        "not" if negative.word == "n't" else negative.word,
        "the two" if is_pair else "them all",
    )
    return Wording(
        "negated-list",
        ((negative.start, negative.end), (start, spans[-1][1])),
        f'Does "{word}" apply to each of {listed(words, spans)} on its own?',
        {
            "neither": Option("Yes, to each on its own", neither),
            "not-both": Option(f"No, only to {count} together", not_both),
        },
        "neither",
        joiner.word,
        is_moot=is_moot,
    )


def because(words: Words, choice: Choice) -> Wording:
    anchor = words.at(choice.start)
    need(not words.follows(anchor.start, r"\b(?:merely|just|only|solely|simply|is|was|not)|,"))
    need(anchor.word == "because" and words.follows(anchor.start, " "))
    clause = anchor.head if anchor.dep == "mark" and anchor.head else anchor
    verb = next((each for each in clause.ancestors() if each.find("neg")), None)
    need(verb and anchor.n > verb.n)
    assert verb is not None
    negative, reason = verb.find("neg")[0], words.span(anchor, clause.below()[-1])
    helper = next(iter(verb.find("aux", "auxpass")), verb)
    denied = [insert(anchor.start, "merely ")]
    is_fact = helper.tag in ("VBD", "VBZ", "VBP") and verb.find("nsubj", "nsubjpass")
    if is_fact and verb.head is None and negative.word != "never":
        denied = [
            *without_negation(words, negative),
            Edit(anchor.start - 1, anchor.start, ", but not "),
        ]
    said = words.quote(reason)
    return Wording(
        "not-because",
        ((negative.start, negative.end), reason),
        f"Is {said} the reason why not?",
        {
            "reason": Option(
                "Yes, that is why not", [Edit(anchor.start - 1, anchor.start, ", and that is ")]
            ),
            "denied": Option("No, that reason is what is ruled out", denied),
        },
        "reason",
    )


def without_negation(words: Words, negative: Word) -> list[Edit]:
    """*did not stir* becomes *stirred*."""
    helper, verb = words.before(negative.start), negative.head
    if helper.word in _DO and verb is not None and verb.n > negative.n:
        form = verb.word if helper.word == "do" else inflect(verb.word, _DO[helper.word])
        return [Edit(helper.start, negative.end + 1, ""), Edit(verb.start, verb.end, form)]
    kept = _CLIPPED.get(helper.word, words.read((helper.start, helper.end)))
    return [Edit(helper.start, negative.end, kept)]
