"""Active to passive, and back, in a plain main clause."""

from __future__ import annotations

import re
from typing import NamedTuple

from outscope.core.sentence import Sentence
from outscope.syntax.dictionary import inflect, lemma_of, verb_tags
from outscope.syntax.parser import Word
from outscope.workbench.augmentation.phrases import (
    check_noun_phrase,
    is_adjunct,
    is_plural,
    is_time,
    is_time_or_measure,
    main_verb,
    only_child,
)
from outscope.workbench.augmentation.rewriting import Draft, Piece, require

__all__ = ["to_active", "to_passive"]

# Verbs of state and measure, and others whose object is no patient.
_NO_PASSIVE = frozenset(
    str.split(
        "be have lack cost weigh measure equal resemble fit suit mean become get last contain "
        "hold comprise total involve include take want need like matter stand run do meet marry "
        "number span seat sleep reach face leave enter exit average feature boast bear survive "
        "escape fail miss lose await go come walk grow gain deserve owe think"
    )
)
_PARTICLES = frozenset(str.split("up down out off in back away over"))
_AGENTLESS = frozenset(str.split("hand email mail post phone default law design accident chance"))


# These take a phrase of place or goal, which is then no part of their object.
_PLACING = frozenset(
    str.split(
        "put place store set lay keep leave hang mount post record save log write send give hand "
        "assign award grant allocate lend sell mail forward submit deliver transmit return attach "
        "add copy move bring carry load pour plant park install print display report issue pay "
        "remove buy borrow receive collect read fetch donate offer show pin stick hide"
    )
)
_PLACES = ("in", "on", "at", "from")
_TENSES = {"MD": "", "VBD": "VBD", "VBZ": "VBZ", "VBP": "VBZ"}
# Where lemminflect lists a rarer form first.
_FORMS = {
    ("light", "VBN"): "lit",
    ("wake", "VBN"): "woken",
    ("knit", "VBN"): "knitted",
    ("knit", "VBD"): "knitted",
    ("weave", "VBD"): "wove",
    ("fit", "VBD"): "fitted",
    ("broadcast", "VBD"): "broadcast",
}
_MANNER = re.compile(
    r"(?!only|nearly|really|simply|merely|hardly|barely|rarely|scarcely|highly|jointly)\w+ly"
)
_QUANTIFIED = re.compile(r"(?:every|each|all|both)\b")
_OBJECT_CASE = {"i": "me", "we": "us", "he": "him", "she": "her", "they": "them"}


class _Verb(NamedTuple):
    lemma: str
    tense: str
    """`VBZ` or `VBD` for the first word of the group, or nothing if that is a modal."""
    auxiliaries: list[Word]
    adverb: range
    particle: range


def to_passive(draft: Draft) -> Sentence:
    verb = main_verb(draft, "nsubj", "dobj", "aux", "prt", "dative")
    subject, target = only_child(draft, verb, "nsubj"), only_child(draft, verb, "dobj")
    if pronoun := _OBJECT_CASE.get(subject.text.lower()):
        before = range(subject.i, subject.i + 1)
        agent = [draft.take(before)[0]._replace(text=pronoun)]
    else:
        before = check_noun_phrase(draft, subject)
        agent = draft.take(before)
    after = check_noun_phrase(draft, target, () if verb.lemma in _PLACING else _PLACES)
    group = _verb_group(draft, verb, before)
    require(group.particle.stop == after.start and not is_time_or_measure(target))
    require(_has_determiner(draft, target))
    require(not pronoun or _QUANTIFIED.match(draft.text(after)))  # "by me" needs a reason
    _check_others(draft, verb, target)
    draft.check_crossing(before, after)
    plural = is_plural(draft, target)
    if not group.auxiliaries:
        helpers = [Piece(_finite("be", group.tense, plural))]
    else:
        last = group.auxiliaries[-1]
        expected = "VB" if last.tag == "MD" else {"have": "VBN", "be": "VBG"}.get(last.lemma)
        require(verb.tag == expected and (expected != "VBG" or verb.i == before.stop + 1))
        helpers = _agreeing(draft, group.auxiliaries, group.tense, plural)
        helpers.append(Piece({"VB": "be", "VBN": "been", "VBG": "being"}[verb.tag]))
    return draft.rebuilt(
        [
            *draft.pieces[: before.start],
            *draft.take(after),
            *helpers,
            *draft.take(group.adverb),
            Piece(_inflected(group.lemma, "VBN")),
            *draft.take(group.particle),
            Piece("by"),
            *agent,
            *draft.pieces[after.stop :],
        ]
    )


def to_active(draft: Draft) -> Sentence:
    verb = main_verb(draft, "nsubjpass", "agent", "aux", "auxpass", "prt", "dative")
    subject, by = only_child(draft, verb, "nsubjpass"), only_child(draft, verb, "agent")
    agent, passive = only_child(draft, by, "pobj"), only_child(draft, verb, "auxpass")
    before, after = check_noun_phrase(draft, subject), check_noun_phrase(draft, agent, ("from",))
    group = _verb_group(draft, verb, before)
    require(verb.tag == "VBN" and passive.lemma == "be" and passive == group.auxiliaries[-1])
    require(by.text == "by" and verb.i < by.i and draft.extent(by) == range(by.i, after.stop))
    require(not is_time_or_measure(agent) and agent.lemma not in _AGENTLESS)
    require(_has_determiner(draft, agent))
    _check_others(draft, verb, by)
    middle = range(group.particle.stop, by.i)
    require("," not in draft.text(middle))
    draft.check_crossing(before, after)
    if middle:
        draft.check_crossing(middle, after)
    plural = is_plural(draft, agent)
    if len(group.auxiliaries) == 1:
        helpers, main = [], _finite(group.lemma, group.tense, plural)
    else:
        tag = {"be": "VB", "been": "VBN", "being": "VBG"}.get(passive.text, "")
        require(tag)
        helpers = _agreeing(draft, group.auxiliaries[:-1], group.tense, plural)
        main = verb.text if tag == "VBN" else _inflected(group.lemma, tag)
    return draft.rebuilt(
        [
            *draft.pieces[: before.start],
            *draft.take(after),
            *helpers,
            *draft.take(group.adverb),
            Piece(main),
            *draft.take(group.particle),
            *draft.take(before),
            *draft.take(middle),
            *draft.pieces[after.stop :],
        ]
    )


def _verb_group(draft: Draft, verb: Word, subject: range) -> _Verb:
    """The verb, which must follow the subject with only auxiliaries and an adverb of manner."""
    require(subject.stop <= verb.i and verb.text.islower() and draft.pieces[verb.i].item is None)
    require(subject.start == 0 or draft.words[subject.start - 1].text == ",")
    auxiliaries = draft.parse.children(verb, "aux", "auxpass")
    adverb = range(subject.stop + len(auxiliaries), verb.i)
    require([word.i for word in auxiliaries] == list(range(subject.stop, adverb.start)))
    require(all(word.text.isalpha() for word in auxiliaries))
    require(not adverb or _MANNER.fullmatch(draft.text(adverb)))
    particles = draft.parse.children(verb, "prt")
    require(all(word.i == verb.i + 1 and word.text in _PARTICLES for word in particles))
    tags = verb_tags(verb.text)
    known = verb.text in (inflect(verb.lemma, tag) for tag in tags)
    lemma = verb.lemma if known else lemma_of(verb.text, "VERB") or ""
    require(lemma and lemma not in _NO_PASSIVE and verb.tag in tags | {"VBN"})
    if not auxiliaries and {"VBD", "VBP"} <= tags:  # "they read" may be past or present
        own = only_child(draft, verb, "nsubj")
        require(own.text.lower() in ("he", "she") or own.tag != "PRP")
        require(not is_plural(draft, own))
        tense = "VBD"
    else:
        first = (auxiliaries or [verb])[0]
        require(first.tag in _TENSES)
        tense = _TENSES[first.tag]
    return _Verb(lemma, tense, auxiliaries, adverb, range(verb.i + 1, verb.i + 1 + len(particles)))


def _has_determiner(draft: Draft, noun: Word) -> bool:
    """False for the bare singular of *take care* and *by train*."""
    return noun.tag != "NN" or bool(
        draft.parse.children(noun, "det", "poss", "nummod") or noun.pos == "PRON"
    )


def _check_others(draft: Draft, verb: Word, moved: Word) -> None:
    """All else after the verb must belong to it for certain, and not to a noun that moves."""
    clauses = [draft.extent(w).start for w in draft.parse.children(verb, "advcl") if w.i > verb.i]
    tail = draft.words[verb.i : min(clauses, default=len(draft.words))]
    require(all(word.pos != "CCONJ" for word in tail))  # it may share the verb or its subject
    for word in draft.parse.children(verb):
        if word.i > verb.i and word != moved and word.dep not in ("punct", "prt"):
            is_place = word.text in ("to", "into", "onto", *_PLACES) and verb.lemma in _PLACING
            require(word.text != "within" or any(map(is_time, draft.parse.children(word, "pobj"))))
            require(is_adjunct(draft, word) or (is_place and draft.parse.children(word, "pobj")))


def _agreeing(draft: Draft, auxiliaries: list[Word], tense: str, plural: bool) -> list[Piece]:
    first, *others = (draft.pieces[word.i] for word in auxiliaries)
    if tense:
        first = first._replace(text=_finite(auxiliaries[0].lemma, tense, plural))
    return [first, *others]


def _finite(lemma: str, tense: str, plural: bool) -> str:
    if lemma == "be":
        return (("is", "are") if tense == "VBZ" else ("was", "were"))[plural]
    return lemma if plural and tense == "VBZ" else _inflected(lemma, tense)


def _inflected(lemma: str, tag: str) -> str:
    return _FORMS.get((lemma, tag)) or inflect(lemma, tag)
