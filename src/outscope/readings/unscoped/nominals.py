"""What the words inside one noun phrase say."""

from __future__ import annotations

import re

from outscope.core.determiners import Determiner
from outscope.readings.formula import (
    Atom,
    Const,
    Equals,
    Formula,
    Not,
    Or,
    Predicate,
    Role,
    Term,
    conjoin,
)
from outscope.readings.unscoped.draft import Draft
from outscope.readings.unscoped.lexicon import BINDING
from outscope.syntax.dictionary import lemma, verb_tags
from outscope.syntax.nodes import Node
from outscope.syntax.phrases import Nominal, NounPhrase

__all__ = [
    "adjective",
    "bounds",
    "constant",
    "describe",
    "is_aforesaid",
    "noun",
    "predicate",
]

_NUMBER = re.compile(r"-?[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?")
_LETTER = re.compile(r"\$!?[A-Za-z]'?\$")
_IDLE = ("single", "certain", "else")
_COMPARED = ("than", "to", "by", "be", "equal")
_BOUNDS = {"numeral": "amount", "exactly": "amount", "between": "at_least"}


def constant(node: Node) -> Const | None:
    """The constant of a name, or of a number that counts nothing."""
    phrase = node.phrase
    if phrase is None:
        return None
    if phrase.kind == "name":
        return _named(phrase.head)
    counts = phrase.nominals or phrase.determiner.partitive or node.find("prep")
    place = node.first_conjunct
    if phrase.determiner.name != "numeral" or counts or place.dep not in ("pobj", "attr"):
        return None
    compared = place.parent is not None and place.parent.lemma.split()[-1] in _COMPARED
    return Const(str(phrase.determiner.number), "number") if compared else None


def _named(text: str) -> Const:
    return Const(text.replace(",", ""), "number") if _NUMBER.fullmatch(text) else Const(text)


def predicate(word: str, modifiers: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    """The word with the modifiers that cannot be dropped, and those that can."""
    if BINDING.isdisjoint(modifiers):
        return word.replace(" ", "_"), modifiers
    bound = [each for each in modifiers if each in BINDING]
    return "_".join([*bound, *word.split()]), tuple(e for e in modifiers if e not in BINDING)


def noun(word: str, x: Term, modifiers: tuple[str, ...] = ()) -> Predicate:
    word, modifiers = predicate(word, modifiers)
    return Predicate(word, "noun", (Role("subject", x),), modifiers)


def adjective(
    word: str, x: Term | Formula, modifiers: tuple[str, ...] = (), roles: tuple[Role, ...] = ()
) -> Predicate:
    """A past participle is its verb's passive, whichever the tree takes it for."""
    tags = verb_tags(word)
    if word.endswith(("ed", "en", "wn", "t")) and tags & {"VBN", "VBD"} and "VB" not in tags:
        verb, modifiers = predicate(lemma(word, "VBN"), modifiers)
        spelt = verb.removesuffix(lemma(word, "VBN")) + word
        return Predicate(verb, "verb", (Role("object", x), *roles), modifiers, spelt)
    word, modifiers = predicate(word, modifiers)
    return Predicate(word, "adjective", (Role("subject", x), *roles), modifiers)


def bounds(determiner: Determiner, x: Term, value: str | None = None) -> list[Formula]:
    """What a determiner says of an amount."""
    name = _BOUNDS.get(determiner.name, determiner.name)
    number = value or determiner.number
    found = [(name, number), ("at_most", determiner.upper), ("amount", determiner.total)]
    return [Atom(word, (x, _named(str(n)))) for word, n in found if n is not None]


def describe(draft: Draft, node: Node, phrase: NounPhrase, x: Term) -> Formula:
    kinds = [_nominal(draft, node, each, x) for each in phrase.nominals]
    parts: list[Formula] = [Or(tuple(kinds))] if len(kinds) > 1 else kinds
    determiner = phrase.determiner
    if phrase.is_measure:
        parts += bounds(determiner, x, phrase.value)
    elif determiner.total is not None:
        parts.append(Atom("among", (x, _named(str(determiner.total)))))
    return conjoin(*parts)


def _nominal(draft: Draft, node: Node, nominal: Nominal, x: Term) -> Formula:
    if nominal.opaque:
        draft.opaque += [nominal.noun] * (nominal.noun not in draft.opaque)
        return Atom(nominal.noun, (x,), opaque=True)
    bound = tuple(words[0] for words in nominal.modifiers if words[0] in BINDING)
    parts: list[Formula] = [noun(nominal.head, x, (*bound, *nominal.compound))]
    idle = (*_IDLE, "same" * (node in draft.silent), "such" * is_aforesaid(node))
    for word, *adverbs in nominal.modifiers:
        if word == "other" and (rival := _rival(draft, node, nominal)):
            parts.append(Not(Equals(x, rival)))
        elif word not in BINDING and word not in idle:
            parts.append(adjective(word, x, tuple(adverbs)))
    ranges = node.determiner != "the" and not node.is_plural
    names = [name for name in nominal.names if not (ranges and _is_variable(name, node))]
    parts += [Atom("label", (x, _named(name))) for name in names]
    return conjoin(*parts)


def is_aforesaid(node: Node) -> bool:
    """*Such notice* is the notice."""
    return node.determiner == "bare" and node.word.startswith("such ") and not node.is_plural


def _is_variable(name: str, node: Node) -> bool:
    """As in *every node u*."""
    letter = (len(name) == 1 and name.islower()) or bool(_LETTER.fullmatch(name))
    return letter and node.text.endswith(f" {name}")


def _rival(draft: Draft, node: Node, nominal: Nominal) -> Term | None:
    """In *each club visits every other club*, what the second is other than."""
    around = node.ancestors()
    for each, term in reversed(draft.terms.items()):
        if each.phrase and each.start < node.start and (each.is_universal or not each.is_plural):
            alike = any(other.head == nominal.head for other in each.phrase.nominals)
            reaches = each.first_conjunct.parent in around and "other" not in each.word
            if alike and reaches and each.determiner != "no":
                return term
    return None
