"""How far a negation reaches: over a list, or over *because*."""

from __future__ import annotations

import re

from outscope.core.choices import Choice
from outscope.core.items import Span
from outscope.syntax.dictionary import inflect
from outscope.wording.conjuncts import (
    OPENED,
    Coordination,
    conjunction,
    is_inside,
    joined_by,
    listed,
    stand_alone,
)
from outscope.wording.question import Option, Wording
from outscope.wording.words import SUBJECTS, Edit, Word, Words, insert, need

__all__ = ["because", "negation", "without_negation"]

_NEGATIVES = ("not", "n't", "never", "no", "without", "cannot", "unable", "fail", "fails", "none")
_MOST_DENIED = 4  # nobody denies a longer list only as a whole
_DO = {"do": "VBP", "does": "VBZ", "did": "VBD"}
_CLIPPED = {"ca": "can", "wo": "will", "sha": "shall"}
_NUMBERS = (("is", "are"), ("was", "were"), ("has", "have"), ("does", "do"))
_NO_DENIAL = r"(?:be )?(?:limit|restrict|confin)(?:ed|ation|ing)|\w+ than|only|by (?:reason|virtue)"

_Edits = tuple[list[Edit], list[Edit]]
"""Those that deny each conjunct, and those that deny only the whole."""


def negation(words: Words, choice: Choice) -> Wording:
    found, cut = joined_by(words, words.at(choice.start))
    joiner, start = found.joiners[cut - 1], found.spans[0][0]
    assert joiner is not None
    need(not words.follows(start, OPENED) and not words.precedes(start, OPENED))
    need(found.is_parallel and not found.is_doublet and not found.is_tangled)
    need(1 < len({words.read(span) for span in found.spans}) <= _MOST_DENIED)
    need(found.heads[-1].tag != "CD" or found.heads[0].tag == "CD")  # "Rules 3 and 5"
    negative, said = _negative(words, found), conjunction(words, joiner)
    need(not words.precedes(negative.end, _NO_DENIAL))
    need(not words.follows(negative.start, "whether or"))
    if start < negative.end < found.heads[0].end:  # "is not signed and sealed"
        start = words.at(negative.end).start
    spans = [(start, found.spans[0][1]), *found.spans[1:]]
    found, is_subject = found._replace(spans=spans), negative.n > joiner.n
    neither, not_both = (_of_subjects if is_subject else _of_list)(words, negative, found)
    is_test = _is_test(negative)
    is_moot = not_both[0].text == " together"  # seldom a reading of such a list
    is_moot |= found.is_verbal and said == "or" and not is_test  # "shall not copy or sell"
    word = "not" if negative.word == "n't" else negative.word
    count = "the two" if len(spans) == 2 else "them all"
    return Wording(
        "negated-list",
        ((negative.start, negative.end), (start, spans[-1][1])),
        f'Does "{word}" apply to each of {listed(words, _named(words, found))} on its own?',
        {
            "neither": Option("Yes, to each on its own", neither),
            "not-both": Option(f"No, only to {count} together", not_both),
        },
        "neither",
        said,
        detail="subject" if is_subject else "condition" if is_test else "",
        is_moot=is_moot,
    )


def _negative(words: Words, found: Coordination) -> Word:
    """The nearest above a list, or else the *not* of the verb whose subject it is."""
    first = found.heads[0]
    above = [first, *first.ancestors()]
    before = [word for word in words.all[: first.n] if word.word in _NEGATIVES]
    before = [word for word in before if word in above or word.head in above]
    if first.dep in SUBJECTS and first.head and (own := first.head.find("neg")):
        need(own[0].n > found.heads[-1].n and own[0].word in ("not", "n't"))
        return own[0]
    need(before)
    negative = before[-1]
    between = [each for each in above if each.n > negative.n and each is not negative.head]
    need(not any(each.dep in ("relcl", "advcl", "acl", "advmod", "amod") for each in between))
    need(not re.search(r"(?i)[;:?()]|\bbut\b|, so\b", words.read((negative.end, found.joiner.end))))
    need(negative.word != "no" or negative.head not in found.heads)
    return negative


def _is_test(negative: Word) -> bool:
    """Whether it is in a condition or a relative clause, where *not A or B* may mean either."""
    verb = next((each for each in negative.ancestors() if each.is_verb), None)
    while verb and verb.dep == "conj":
        verb = verb.head
    return verb is not None and verb.dep in ("advcl", "relcl") and bool(verb.find(*SUBJECTS))


def _named(words: Words, found: Coordination) -> list[Span]:
    """The conjuncts, without what follows the last of several verbs that share it."""
    *others, (start, end) = found.spans
    if found.is_verbal and not stand_alone(words, found):
        end = words.span(words.at(start), found.heads[-1])[1]
    return [*others, (start, end)]


def _joined(words: Words, found: Coordination, word: str) -> Edit:
    return Edit(*words.span(found.joiner, found.joiner), word)


def _of_list(words: Words, negative: Word, found: Coordination) -> _Edits:
    (first, *rest), start, end = found.heads, found.spans[0][0], found.spans[-1][1]
    is_pair, is_and = len(rest) == 1, conjunction(words, found.joiner) == "and"
    need(not any(head.find("neg", "aux", "auxpass", "mark", *SUBJECTS) for head in rest))
    need(not any(head.tag == "VBZ" or head.word in ("are", "was", "were") for head in rest))
    need(words.before(start).dep != "npadvmod" and (is_pair or not found.is_verbal))
    as_or, as_and = _joined(words, found, "or"), _joined(words, found, "and")
    if is_inside(words, start) or first.dep in ("nmod", "compound", "amod"):
        need(is_and and first.head)
        noun = first.head if first.head and first.n < first.head.n else None
        return [as_or], [insert(words.span(noun, noun)[1] if noun else end, " together")]
    is_definite = words.precedes(start, r"(?:the|these|those)\b")
    if words.precedes(start, r"(?:any|all|each|every|such)\b") or not (is_pair or is_definite):
        need(is_and)
        return [as_or], [insert(end, " together")]
    if not is_pair:
        return [insert(start, "any of "), as_or], [insert(start, "all of "), as_and]
    not_both = [insert(start, "both "), as_and]
    is_next = negative.word in ("not", "n't") and negative.end + 1 == start and negative.n > 0
    if is_next and (_is_test(negative) or not (found.is_verbal and is_and)):
        return _neither(words, negative, found), not_both
    is_plain = found.is_verbal and is_and and not _is_test(negative)
    return [as_or] if is_plain else [insert(start, "either "), as_or], not_both


def _neither(words: Words, negative: Word, found: Coordination) -> list[Edit]:
    """*Is neither signed nor sealed*, and *neither signs nor seals* for *does not*."""
    helper, nor = words.before(negative.start), _joined(words, found, "nor")
    if helper.word in _DO and found.is_verbal and found.heads[0].find(*SUBJECTS):
        verbs = [Edit(e.start, e.end, _finite(e, helper.word)) for e in found.heads]
        return [Edit(helper.start, negative.end, "neither"), *verbs, nor]
    need(helper.word not in _DO)
    kept = _CLIPPED.get(helper.word, words.read((helper.start, helper.end)))
    if negative.word == "not" and helper.end < negative.start:
        return [Edit(negative.start, negative.end, "neither"), nor]
    return [Edit(helper.start, negative.end, f"{kept} neither"), nor]


def _of_subjects(words: Words, negative: Word, found: Coordination) -> _Edits:
    """*If neither A nor B has signed*, and *if A and B have not both signed*."""
    helper, verb, start = words.before(negative.start), negative.head, found.spans[0][0]
    need(len(found.heads) == 2 and _is_test(negative) and helper.start == found.spans[1][1] + 1)
    need(not words.precedes(start, r"(?:any|all|each|every|no|whose|which)\b"))
    need(not words.precedes(negative.end, r"both\b") and verb)
    assert verb is not None
    kept = _CLIPPED.get(helper.word, helper.word)
    one, many = next((each for each in _NUMBERS if kept in each), (kept, kept))
    agreed = many if found.heads[1].is_plural or found.heads[1].word in ("you", "i") else one
    positive = [Edit(helper.start, negative.end, agreed)]
    if agreed in _DO:
        need(verb.n > negative.n)
        positive = [
            Edit(helper.start, negative.end + 1, ""),
            Edit(verb.start, verb.end, _finite(verb, agreed)),
        ]
    return (
        [insert(start, "neither "), _joined(words, found, "nor"), *positive],
        [_joined(words, found, "and"), Edit(helper.start, negative.end, f"{many} not both")],
    )


def _finite(verb: Word, helper: str) -> str:
    """The form that a verb takes once its *do* is gone."""
    return verb.word if helper == "do" else inflect(verb.word, _DO[helper])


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
    subjects = verb.find("nsubj", "nsubjpass")
    is_known = any(each.tag in ("PRP", "NNP") and not each.find("det") for each in subjects)
    is_fact = helper.tag == "VBD" or (helper.tag in ("VBZ", "VBP") and is_known)  # and no rule
    is_inner = verb.dep == "relcl" or words.text.endswith("?")  # no statement can be added
    is_inner &= helper.n < negative.n and all(each.n < helper.n for each in subjects)
    why = [Edit(anchor.start - 1, anchor.start, ", and that is ")]
    if is_inner and helper.n:
        fronted = words.aside_before(helper.start, words.read(reason))
        why = [fronted, Edit(reason[0] - 1, reason[1], "")]
    if is_fact and subjects and (verb.head is None or is_inner) and negative.word != "never":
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
            "reason": Option("Yes, that is why not", why),
            "denied": Option("No, that reason is what is ruled out", denied),
        },
        "reason",
    )


def without_negation(words: Words, negative: Word) -> list[Edit]:
    """*did not stir* becomes *stirred*."""
    helper, verb = words.before(negative.start), negative.head
    if helper.word in _DO and verb is not None and verb.n > negative.n:
        form = _finite(verb, helper.word)
        return [Edit(helper.start, negative.end + 1, ""), Edit(verb.start, verb.end, form)]
    kept = _CLIPPED.get(helper.word, words.read((helper.start, helper.end)))
    return [Edit(helper.start, negative.end, kept)]
