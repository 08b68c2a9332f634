"""The same formula for the same words, in whichever construction they stand."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from outscope.proving.wording import Worded, kinds_of, nouns, one
from outscope.readings.formula import (
    Atom,
    Const,
    Formula,
    Not,
    Predicate,
    Quantifier,
    Role,
    Term,
    Var,
    conjoin,
    terms,
    walk,
)
from outscope.readings.unscoped.lexicon import SEEKING
from outscope.syntax.dictionary import inflect, is_person

__all__ = ["rephrase"]

_JOINING = ("attach", "connect", "enrol", "enroll", "link", "register", "relate", "subscribe")

_Kinds = dict[Term | Formula, str]


class _Attachment(NamedTuple):
    """*Have a job at a school*."""

    verb: str
    thing: str
    preposition: str
    other: str


def rephrase(sentences: Sequence[Worded]) -> None:
    for step in (_compounds, _gerunds, _voices, _groups, _wishes, _attachments, _possessions):
        step(sentences)


def _compounds(sentences: Sequence[Worded]) -> None:
    for word, modifiers in [found for each in sentences for found in _no_kinds(each.formula)]:
        why = f"{one(*modifiers, word)} need not be {one(word)}"
        for each in sentences:
            each.rewrite(partial(_as_one_word, word, modifiers), "phrasing", why)


def _gerunds(sentences: Sequence[Worded]) -> None:
    """*Good at drawing* is the same whether *drawing* was taken for a verb or for a noun."""
    named = {noun.word for each in sentences for noun in nouns(each.formula) if not noun.modifiers}
    for word in sorted(word for word in named if word.endswith("ing")):
        for each in sentences:
            if re.search(rf"\b{re.escape(word)}\b", each.text):
                each.rewrite(partial(_as_noun, word), "phrasing", f"'{word}' is a noun")


def _as_noun(word: str, node: Formula) -> Formula:
    for role in node.roles if isinstance(node, Predicate) else ():
        match role.value:
            case Predicate(verb, "verb", () | (("subject", _),), ()) if (
                inflect(verb, "VBG") == word
            ):
                assert isinstance(node, Predicate)
                x = Var(f"some {word}")
                roles = tuple(Role(role.name, x) if each is role else each for each in node.roles)
                kind = Predicate(word, "noun", (Role("subject", x),))
                return Quantifier("some", x.name, kind, replace(node, roles=roles))
    return node


def _voices(sentences: Sequence[Worded]) -> None:
    """What *connects to* a port *is connected to* it."""
    verbs = (e for each in sentences for e in walk(each.formula) if isinstance(e, Predicate))
    passive = {e.word: e.participle for e in verbs if e.word in _JOINING and _lacks(e, "subject")}
    for word, participle in passive.items():
        for each in sentences:
            why = f"to {word} is to be {participle}"
            each.rewrite(partial(_as_passive, word, participle), "phrasing", why)


def _lacks(verb: Predicate, role: str) -> bool:
    return len(verb.roles) > 1 and all(name != role for name, _ in verb.roles)


def _as_passive(word: str, participle: str, node: Formula) -> Formula:
    if not isinstance(node, Predicate) or node.word != word or not _lacks(node, "object"):
        return node
    roles = tuple(Role("object", e.value) if e.name == "subject" else e for e in node.roles)
    return replace(node, roles=roles, participle=participle)


def _groups(sentences: Sequence[Worded]) -> None:
    """If *exactly two cooks left* takes them one by one, so does *six cooks left*."""
    kinds = {each: _kinds(each.formula) for each in sentences}
    singly = {
        deed
        for each in sentences
        for node in walk(each.formula)
        if isinstance(node, Quantifier) and not node.collective
        for deed in _deeds(node, kinds[each])
    }

    def one_by_one(own: _Kinds, node: Formula) -> Formula:
        if isinstance(node, Quantifier) and (deeds := _deeds(node, own)) and deeds <= singly:
            return replace(node, collective=False)
        return node

    for each in sentences:
        if not re.search(r"(?i)\b(?:together|jointly|between|in all|total)\b", each.text):
            each.rewrite(partial(one_by_one, kinds[each]), "phrasing", "they are taken one by one")


def _deeds(node: Quantifier, kinds: _Kinds) -> set[tuple[str | None, ...]]:
    """For a counted or definite plural: its noun, with each verb, its role and any object."""
    x = Var(node.variable)
    if not node.plural or node.determiner in ("every", "no", "some", "only") or x not in kinds:
        return set()
    return {
        (kinds[x], verb.word, name, *(kinds.get(e.value) for e in verb.roles if e.name == "object"))
        for verb in walk(node.body)
        if isinstance(verb, Predicate)
        for name, value in verb.roles
        if value == x
    }


def _wishes(sentences: Sequence[Worded]) -> None:
    """*Wants a boat* is the same in each sentence, be it a certain boat or any."""
    kinds = {each: _kinds(each.formula) for each in sentences}
    certain = {
        (verb.word, kinds[each].get(thing))
        for each in sentences
        for verb, thing in _objects(each.formula)
    }

    def as_certain(own: _Kinds, node: Formula) -> Formula:
        match node:
            case Predicate(word, "verb", (subject, ("object", Quantifier() as sought))):
                x = Var(sought.variable)
                having = Predicate("have", "verb", (subject, Role("object", x)))
                if word in SEEKING and sought.body == having and (word, own.get(x, "")) in certain:
                    return replace(sought, body=replace(node, roles=having.roles))
        return node

    for each in sentences:
        why = "what is sought is taken as it is elsewhere"
        each.rewrite(partial(as_certain, kinds[each]), "phrasing", why)


def _attachments(sentences: Sequence[Worded]) -> None:
    kinds = {each: _kinds(each.formula) for each in sentences}
    on_nouns = {found for e in sentences for found in _on_nouns(e.formula, kinds[e])}
    for each in sentences:
        for found in sorted(on_nouns.intersection(_on_verbs(each.formula, kinds[each]))):
            why = f"'{found.preposition} ... {found.other}' describes the {found.thing}"
            each.rewrite(partial(_lowered, found, kinds[each]), "phrasing", why)


def _possessions(sentences: Sequence[Worded]) -> None:
    kinds = {each: _kinds(each.formula) for each in sentences}
    had = {
        kinds[each].get(thing)
        for each in sentences
        for verb, thing in _objects(each.formula)
        if verb.word == "have" and isinstance(thing, Var)
    }
    for each in sentences:
        own = had.intersection(kinds[each].values())
        for noun in sorted(noun for noun in own if noun and not is_person(noun)):
            why = f"what is with {one(noun)} has it"
            each.rewrite(partial(_as_having, noun, kinds[each]), "phrasing", why)


def _no_kinds(formula: Formula) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The compound of *sea lions are not lions*."""
    match formula:
        case Quantifier("every", _, Predicate() as whole, Not(Predicate() as head)) | Quantifier(
            "no", _, Predicate() as whole, Predicate() as head
        ):
            if (
                whole.category == "noun"
                and whole.modifiers
                and head == replace(whole, modifiers=())
            ):
                yield whole.word, whole.modifiers


def _as_one_word(word: str, modifiers: tuple[str, ...], node: Formula) -> Formula:
    if isinstance(node, Predicate) and (node.word, node.modifiers) == (word, modifiers):
        return replace(node, word="_".join([*modifiers, word]), modifiers=())
    return node


def _kinds(formula: Formula) -> _Kinds:
    """The noun of each variable, and the name of each constant."""
    found: _Kinds = {}
    for node in walk(formula):
        found |= {each: each.name for each in terms(node) if isinstance(each, Const)}
        if isinstance(node, Quantifier):
            found |= {Var(node.variable): each.word for each in kinds_of(node)}
    return found


def _objects(formula: Formula) -> Iterator[tuple[Predicate, Term]]:
    for node in walk(formula):
        if isinstance(node, Predicate) and node.category == "verb":
            things = (value for name, value in node.roles if name == "object")
            yield from ((node, each) for each in things if isinstance(each, Term))


def _on_verbs(formula: Formula, kinds: _Kinds) -> Iterator[_Attachment]:
    for verb, thing in _objects(formula):
        for name, value in verb.roles:
            if thing in kinds and value in kinds:
                yield _Attachment(verb.word, kinds[thing], name, kinds[value])


def _on_nouns(formula: Formula, kinds: _Kinds) -> Iterator[_Attachment]:
    links = [e for e in walk(formula) if isinstance(e, Atom) and len(e.arguments) == 2]
    for verb, thing in _objects(formula):
        for link in links:
            first, other = link.arguments
            if first == thing and thing in kinds and other in kinds:
                yield _Attachment(verb.word, kinds[thing], link.name, kinds[other])


def _lowered(found: _Attachment, kinds: _Kinds, node: Formula) -> Formula:
    if not isinstance(node, Predicate) or node.word != found.verb:
        return node
    by_kind = {(role.name, kinds.get(role.value)): role for role in node.roles}
    thing, role = by_kind.get(("object", found.thing)), by_kind.get(found[2:])
    if thing is None or role is None:
        return node
    rest = replace(node, roles=tuple(each for each in node.roles if each is not role))
    return conjoin(rest, Atom(role.name, (thing.value, role.value)))


def _as_having(noun: str, kinds: _Kinds, node: Formula) -> Formula:
    match node:
        case Atom("with", (Var() | Const() as owner, Var() as thing)) if kinds.get(thing) == noun:
            return Predicate("have", "verb", (Role("subject", owner), Role("object", thing)))
    return node
