"""Active to passive, and back, in a plain main clause."""

from __future__ import annotations

from typing import NamedTuple

from outscope.core.items import normal_word
from outscope.core.sentence import Sentence
from outscope.syntax.parser import Word
from outscope.syntax.words import inflect, lemma_of, verb_tags
from outscope.workbench.augmentation.phrases import (
    check_noun_phrase,
    is_adjunct,
    is_plural,
    is_time_or_measure,
    main_verb,
    only_child,
)
from outscope.workbench.augmentation.rewriting import Draft, Piece, require

__all__ = ["to_active", "to_passive"]

# Verbs of state and measure, and others whose object is no patient.
_NO_PASSIVE = frozenset(
    ["be", "have", "lack", "cost", "weigh", "measure", "equal", "resemble", "fit", "suit", "mean", "become", "get", "last", "contain", "hold", "comprise", "total", "involve", "include", "take", "want", "need", "like", "matter", "stand", "run", "do", "meet", "marry", "number", "span", "seat", "sleep", "reach", "face", "leave", "enter", "exit", "average", "feature", "boast", "bear", "survive", "escape", "fail", "miss", "lose", "await", "go", "come", "walk", "grow", "gain", "deserve", "owe"]
)
_PARTICLES = frozenset(["up", "down", "out", "off", "in", "back", "away", "over"])
_AGENTLESS = frozenset(["hand", "email", "mail", "post", "phone", "default", "law", "design", "accident", "chance"])


class _Verb(NamedTuple):
    lemma: str
    tense: str
    """`VBZ` or `VBD` for the first word of the group, or nothing if that is a modal."""
    auxiliaries: list[Word]
    particle: range


def to_passive(draft: Draft) -> Sentence:
    verb = main_verb(draft, "nsubj", "dobj", "aux", "prt")
    subject, target = only_child(draft, verb, "nsubj"), only_child(draft, verb, "dobj")
    before, after = check_noun_phrase(draft, subject), check_noun_phrase(draft, target)
    group = _verb_group(draft, verb, before)
    require(group.particle.stop == after.start and not is_time_or_measure(target))
    require(_has_determiner(draft, target))
    rest = _rest(draft, verb, after.stop)
    draft.check_crossing(before, after)
    plural = is_plural(draft, target)
    last = normal_word(group.auxiliaries[-1].text) if group.auxiliaries else ""
    if not last:
        require(verb.tag in ("VBZ", "VBP", "VBD"))
        helpers = [Piece(_finite("be", group.tense, plural))]
    else:
        form = {"VB": "be", "VBN": "been", "VBG": "being"}.get(verb.tag)
        require(form and last not in ("do", "does", "did"))
        require((form == "be") == (group.auxiliaries[-1].tag == "MD"))
        require(form != "being" or len(group.auxiliaries) == 1)
        require(form != "been" or group.auxiliaries[-1].lemma == "have")
        helpers = [*_agreeing(draft, group.auxiliaries, group.tense, plural), Piece(form or "")]
    participle = Piece(_participle(group.lemma))
    return draft.rebuilt(
        [
            *draft.pieces[: before.start],
            *draft.take(after),
            *helpers,
            participle,
            *draft.take(group.particle),
            Piece("by"),
            *draft.take(before),
            *rest,
        ]
    )


def to_active(draft: Draft) -> Sentence:
    verb = main_verb(draft, "nsubjpass", "agent", "aux", "auxpass", "prt")
    subject, by = only_child(draft, verb, "nsubjpass"), only_child(draft, verb, "agent")
    agent, passive = only_child(draft, by, "pobj"), only_child(draft, verb, "auxpass")
    before, after = check_noun_phrase(draft, subject), check_noun_phrase(draft, agent)
    group = _verb_group(draft, verb, before)
    require(verb.tag == "VBN" and passive.lemma == "be" and passive == group.auxiliaries[-1])
    require(by.text == "by" and group.particle.stop == by.i == after.start - 1)
    require(not is_time_or_measure(agent) and agent.lemma not in _AGENTLESS)
    require(_has_determiner(draft, agent))
    rest = _rest(draft, verb, after.stop)
    draft.check_crossing(before, after)
    plural = is_plural(draft, agent)
    if len(group.auxiliaries) == 1:
        verbs = [Piece(_finite(group.lemma, group.tense, plural))]
    else:
        tag = {"be": "VB", "been": "VBN", "being": "VBG"}.get(passive.text, "")
        require(tag)
        main = verb.text if tag == "VBN" else inflect(group.lemma, tag)
        verbs = [*_agreeing(draft, group.auxiliaries[:-1], group.tense, plural), Piece(main)]
    return draft.rebuilt(
        [
            *draft.pieces[: before.start],
            *draft.take(after),
            *verbs,
            *draft.take(group.particle),
            *draft.take(before),
            *rest,
        ]
    )


def _verb_group(draft: Draft, verb: Word, subject: range) -> _Verb:
    """The verb, which with its auxiliaries must follow the subject at once."""
    auxiliaries = draft.parse.children(verb, "aux", "auxpass")
    require([word.i for word in auxiliaries] == list(range(subject.stop, verb.i)))
    require(subject.stop <= verb.i and all(word.text.isalpha() for word in auxiliaries))
    require(subject.start == 0 or draft.words[subject.start - 1].text == ",")
    require(verb.text.islower() and draft.pieces[verb.i].item is None)
    particles = draft.parse.children(verb, "prt")
    require(all(word.i == verb.i + 1 and word.text in _PARTICLES for word in particles))
    known = verb.text in (inflect(verb.lemma, tag) for tag in verb_tags(verb.text))
    lemma = verb.lemma if known else lemma_of(verb.text, "VERB") or ""
    require(lemma and lemma not in _NO_PASSIVE and verb.tag in verb_tags(verb.text) | {"VBN"})
    first = (auxiliaries or [verb])[0]
    if not auxiliaries and {"VBD", "VBP"} <= verb_tags(verb.text):  # read, put, cut
        require(not is_plural(draft, only_child(draft, verb, "nsubj")))
        tense = "VBD"
    else:
        tense = {"MD": "", "VBD": "VBD", "VBZ": "VBZ", "VBP": "VBZ"}.get(first.tag, "?")
    require(tense != "?")
    return _Verb(lemma, tense, auxiliaries, range(verb.i + 1, verb.i + 1 + len(particles)))


def _has_determiner(draft: Draft, noun: Word) -> bool:
    """False for the bare singular of *take care* and *by train*."""
    return noun.tag != "NN" or bool(
        draft.parse.children(noun, "det", "poss", "nummod") or noun.pos == "PRON"
    )


def _rest(draft: Draft, verb: Word, start: int) -> list[Piece]:
    """What follows the two noun phrases: only adjuncts that can stand anywhere."""
    for word in draft.parse.children(verb):
        require(word.i < start or word.dep == "punct" or is_adjunct(draft, word))
    return draft.pieces[start:]


def _agreeing(draft: Draft, auxiliaries: list[Word], tense: str, plural: bool) -> list[Piece]:
    first, *others = (draft.pieces[word.i] for word in auxiliaries)
    if tense:
        first = first._replace(text=_finite(auxiliaries[0].lemma, tense, plural))
    return [first, *others]


def _finite(lemma: str, tense: str, plural: bool) -> str:
    if lemma == "be":
        return (("is", "are") if tense == "VBZ" else ("was", "were"))[plural]
    return lemma if plural and tense == "VBZ" else inflect(lemma, tense)


def _participle(lemma: str) -> str:
    return {"light": "lit", "hang": "hung", "show": "shown"}.get(lemma) or inflect(lemma, "VBN")
