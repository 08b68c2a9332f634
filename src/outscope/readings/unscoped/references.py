"""The terms of phrases that bring no quantifier: names, pronouns and what points back."""

from __future__ import annotations

from outscope.readings.formula import TRUE, Atom, Const, Formula, Term, Var
from outscope.readings.unscoped.draft import Draft
from outscope.readings.unscoped.lexicon import HAVING, RELATIVES
from outscope.readings.unscoped.nominals import constant, describe
from outscope.syntax.nodes import Node
from outscope.syntax.phrases import PRONOUNS, NounPhrase
from outscope.syntax.units import Unit

__all__ = ["given", "holder_of", "is_given", "part_of", "referent"]


def is_given(draft: Draft, unit: Unit) -> bool:
    node, phrase = unit.node, unit.phrase
    linked = node in draft.links and phrase is not None and not phrase.determiner.owner
    return node.determiner is None or constant(node) is not None or linked


def given(draft: Draft, unit: Unit) -> Term | None:
    """The term of a name, a number, a pronoun, or a definite that points back."""
    node, phrase = unit.node, unit.phrase
    if node.word in RELATIVES and draft.relatives and (not node.item or node.word != "that"):
        return draft.relatives[-1]
    if phrase is None:
        return None
    if node.word == "which" and draft.force != "question":  # of a whole clause
        return referent(draft, node, "this")
    if phrase.kind == "pronoun":
        return referent(draft, node, phrase.pronoun)
    if phrase.pronoun:  # "each of them"
        whole = referent(draft, node, phrase.pronoun)
        binder = draft.binder_of(whole)
        one_by_one = isinstance(whole, Var) and not (binder and binder.quantifier.collective)
        return whole if phrase.determiner.name == "every" and one_by_one else None
    if node in draft.links and phrase.determiner.owner is None:
        return referent(draft, node, None)
    return constant(node)


def referent(draft: Draft, node: Node, word: str | None) -> Term:
    if word in ("which", "whose") and draft.relatives:
        return draft.relatives[-1]
    source = draft.links.get(node)
    if source is None:
        if word in ("I", "we", "you"):
            return Const(word, "speaker")
        draft.doubts["free pronoun"] += 1
        return Const(word or node.word, "pronoun")
    if word == "they" and source in draft.lists and draft.lists[source].connective == "and":
        inside = source.first_conjunct in node.ancestors()
        if not inside:
            return Var(draft.lists[source].variables[0])
    if source in draft.terms:
        return draft.terms[source]
    if source.phrase and source.phrase.kind == "pronoun":
        return referent(draft, source, source.phrase.pronoun)
    return constant(source) or draft.variable(source)


def part_of(draft: Draft, node: Node, phrase: NounPhrase, x: Term) -> Formula:
    """*Two of them* are of their antecedent's kind."""
    whole = referent(draft, node, phrase.pronoun)
    binder, source = draft.binder_of(whole), draft.links.get(node)
    if isinstance(whole, Const) or (binder and binder.quantifier.collective):
        return Atom("member", (x, whole))
    draft.doubts["part of a plural"] += 1
    source = binder.node if binder else source
    return describe(draft, source, source.phrase, x) if source and source.phrase else TRUE


def holder_of(draft: Draft, noun: Node | None) -> Term | None:
    """Who votes, in *Ann has the right to vote* and *her right to vote*."""
    place = noun.first_conjunct if noun else None
    if place is None or place.phrase is None:
        return None
    if owner := place.phrase.determiner.owner:
        return referent(draft, place, PRONOUNS.get(owner, owner))
    verb = place.parent if place.dep == "dobj" else None
    subjects = verb.first_conjunct.find("nsubj") if verb and verb.lemma in HAVING else []
    holders = [e for e in place.find("poss") or subjects if not e.find("conj")]
    return next((draft.terms[e] for e in holders if e in draft.terms), None)
