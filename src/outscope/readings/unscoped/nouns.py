"""Noun phrases: which term each stands for, and the quantifier that its own words give."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from outscope.readings.formula import (
    Atom,
    Const,
    Equals,
    Formula,
    Not,
    Quantifier,
    Term,
    Var,
    conjoin,
)
from outscope.readings.unscoped.draft import Draft, join
from outscope.syntax.nodes import Node
from outscope.syntax.phrases import PRONOUNS, Nominal, NounPhrase

__all__ = ["modifiers_of", "plain_term", "quantifier_of"]

_BOUNDS = ("at_least", "at_most", "more_than", "fewer_than", "about")
_PLAIN = ("a", "bare", "some", "the", "numeral")
_DEMONSTRATIVES = ("those", "these", "that")
_FLOATED = ("each", "all", "both")


def modifiers_of(node: Node) -> list[Node]:
    """The dependents of a phrase that describe it."""
    alone = node.dep in ("ROOT", "aside") and not (node.parent and node.parent.phrase)
    return [
        child
        for child in node.children
        if child.dep not in ("punct", "cc", "preconj", "case", "merged")
        and not (child.dep == "conj" and child.phrase)
        and not (child.dep == "neg" and child.operator and not alone)
        and not (child.word in _FLOATED and not child.item and not child.children)
        and not (child.word.endswith(("self", "selves")) and child.dep == "appos")
    ]


def plain_term(node: Node, sources: Mapping[Node, Node]) -> Const | Node | None:
    """The constant that a phrase names, or the phrase whose term it shares; None for neither."""
    phrase = node.phrase
    assert phrase is not None
    source = sources.get(node)
    if node.dep == "merged":
        return node.parent
    if phrase.kind == "name":
        return Const(phrase.head)
    if (
        phrase.determiner.name == "numeral"
        and not phrase.nominals
        and not phrase.pronoun
        and source is None
        and node.dep == "pobj"
        and phrase.determiner.number != 1
    ):
        return Const(str(phrase.determiner.number))  # "a width of four"
    if phrase.pronoun in _DEMONSTRATIVES and modifiers_of(node):
        return None  # "those in the folder"
    if phrase.kind == "pronoun":
        return source or Const(phrase.pronoun or phrase.text)
    if source is None or source.phrase is None or phrase.determiner.owner:
        return None
    if (phrase.pronoun or node.word in ("each", "each one")) and phrase.determiner.name == "every":
        return source if source.phrase.kind == "common" and not _has(source, "COLL") else None
    heads = [{n.noun.rpartition("_")[2] for n in p.nominals} for p in (phrase, source.phrase)]
    simple = not any(each.modifiers or each.names for each in phrase.nominals)
    return source if phrase.determiner.name == "the" and simple and heads[0] == heads[1] else None


def quantifier_of(draft: Draft, node: Node, source: Node | None, same: Term | None) -> Quantifier:
    """A phrase's quantifier. `source` is its antecedent, and `same` a term that it equals."""
    phrase, variable = node.phrase, draft.terms[node]
    assert phrase is not None
    if same is not None:
        return Quantifier("the", variable.name, Equals(variable, same), conjoin())
    determiner = phrase.determiner
    nominals = phrase.nominals
    parts: list[Formula] = []
    if not nominals and source and source.phrase and source.phrase.nominals:
        nominals = source.phrase.nominals  # "two of them"
    elif phrase.pronoun and phrase.kind != "pronoun":
        whole = draft.terms[source] if source else Const(phrase.pronoun)
        parts.append(Atom("among", (variable, whole)))
    if rival := _other_than(draft, node, phrase):
        rest = tuple(each for each in nominals[0].modifiers if each != ("other",))
        parts.append(_describe(draft, replace(nominals[0], modifiers=rest), variable))
        parts.append(Not(Equals(variable, rival)))
    elif nominals:
        parts.append(join([_describe(draft, each, variable) for each in nominals], either=True))
    period = phrase.has_unit and determiner.total is not None and not determiner.partitive
    if determiner.total is not None:
        total = Const(str(determiner.total))
        parts.append(Atom("amount" if period else "among", (variable, total)))
    if determiner.owner:
        owner = Const(PRONOUNS.get(determiner.owner, determiner.owner))
        parts.append(Atom("of", (variable, draft.terms[source] if source else owner)))
    elif source and phrase.nominals and determiner.name == "the" and not phrase.plural:
        parts.append(Equals(variable, draft.terms[source]))
    if phrase.is_measure:
        return Quantifier("a", variable.name, conjoin(*parts, _amount(phrase, variable)), conjoin())
    name, number = _determiner(node, phrase)
    plural = phrase.plural or (
        determiner.partitive and not nominals and number != 1 and name != "a"
    )
    plural = (plural and not period) or (name == "the" and len(nominals) > 1 and not phrase.either)
    together = _has(node, "COLL") or (determiner.name == "not_numeral" and number == 2)
    return Quantifier(
        name,
        variable.name,
        conjoin(*parts),
        conjoin(),
        number,
        upper=determiner.upper if name == "between" else None,
        plural=plural,
        collective=together and (plural or name == "every"),
    )


def _other_than(draft: Draft, node: Node, phrase: NounPhrase) -> Term | None:
    """In *each team plays every other team*, the term that *other* sets apart."""
    if len(phrase.nominals) != 1 or ("other",) not in phrase.nominals[0].modifiers:
        return None
    verb = next((each for each in node.ancestors() if each.is_verb), node)
    for subject in verb.find("nsubj", "nsubjpass"):
        nouns = [each.noun for each in subject.phrase.nominals] if subject.phrase else []
        if nouns == [phrase.nominals[0].noun] and node not in subject.walk():
            return draft.terms.get(subject)
    return None


def _has(node: Node, mark: str) -> bool:
    return node.item is not None and mark in node.item.marks


def _determiner(node: Node, phrase: NounPhrase) -> tuple[str, int | None]:
    """`only` gets its meaning once the body is known: see `ranking`."""
    determiner = phrase.determiner
    name = determiner.name
    if determiner.only:
        return ("exactly", 1) if name == "a" else ("only", None)
    if _has(node, "UNIV") and name in _PLAIN and (determiner.number or 1) == 1:
        return "every", None
    if name == "about":
        return f"about_{determiner.number}", None
    if name == "bare":
        named = not phrase.plural and any(each.names for each in phrase.nominals)  # "room 4"
        return "the" if named or node.find("poss") or phrase.kind == "pronoun" else "some", None
    if name == "numeral" and determiner.number == 0:
        return "no", None
    return name.removeprefix("not_"), determiner.number


def _amount(phrase: NounPhrase, variable: Term) -> Formula:
    determiner = phrase.determiner
    if determiner.name == "between":
        bounds = (Const(str(determiner.number)), Const(str(determiner.upper)))
        return Atom("between", (variable, *bounds))
    name = determiner.name if determiner.name in _BOUNDS else "amount"
    return Atom(name, (variable, Const(str(determiner.number))))


def _describe(draft: Draft, nominal: Nominal, term: Term) -> Formula:
    parts: list[Formula] = [Atom(nominal.noun, (term,), nominal.opaque)]
    for adjective, *adverbs in nominal.modifiers:
        if adverbs:
            state = Var(next(draft.events))
            how = conjoin(*(Atom(adverb, (state,)) for adverb in adverbs))
            parts.append(Quantifier("some", state.name, Atom(adjective, (state, term)), how))
        else:
            parts.append(Atom(adjective, (term,)))
    parts += [Atom("label", (term, Const(name))) for name in nominal.names]
    if nominal.owner:
        parts.append(Atom("of", (term, Const(nominal.owner))))
    return conjoin(*parts)
