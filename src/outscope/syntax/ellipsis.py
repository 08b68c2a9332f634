"""Conjuncts and phrases that leave out what an earlier one has said."""

from __future__ import annotations

import re
from dataclasses import replace

from outscope.core.determiners import Determiner, read_determiner
from outscope.syntax.nodes import SUBJECTS, Node
from outscope.syntax.phrases import Nominal, NounPhrase
from outscope.syntax.units import Unit

__all__ = ["fill_nouns", "filled_in", "ungapped"]

_COUNTING = ("numeral", "exactly", "at_least", "at_most", "more_than", "fewer_than", "several")


def fill_nouns(nodes: list[Node]) -> None:
    """*Of six eggs, two broke*, *needs two more*, *the price is that of a car*, *one may ask*."""
    last: NounPhrase | None = None
    for node in sorted(nodes, key=lambda each: each.start):
        phrase = node.phrase
        if node.word in ("they", "we") and any(_floats(each, node) for each in nodes):
            node.phrase = NounPhrase(node.text, "common", Determiner("every"), pronoun=node.word)
            continue
        plain = node.text.isdigit() and node.dep.startswith("nsubj") and node.parent is not None
        if plain and last and node.parent and _are_many(node.parent):  # "and 30 were not"
            phrase = NounPhrase(node.text, "common", read_determiner(node.text), plural=True)
        if phrase is None or phrase.kind != "common":
            continue
        nouns = [each.noun for each in phrase.nominals]
        counts = phrase.determiner.name in _COUNTING and not phrase.determiner.partitive
        counts &= node.first_conjunct.dep in ("nsubj", "nsubjpass", "dobj")
        whole = any(each.word == "of" for each in node.children)
        if node.word == "one" and node.dep.startswith("nsubj") and _is_anyone(node, nodes):
            node.phrase = NounPhrase(node.text, "common", Determiner("a", 3), (Nominal("person"),))
        elif node.word in ("each", "each one", "all") and "subj" in node.dep and not node.children:
            if not last or any(
                e.word == "they" and e.start < node.start for e in nodes
            ):  # "they shared it, and each got two"
                node.phrase = replace(phrase, pronoun="they")
            elif node.word == "each one":
                node.phrase = replace(phrase, nominals=(replace(last.nominals[0], names=()),))
        elif last and (total := re.fullmatch(r"the ([0-9]{1,3}|two|three|four|five)", node.word)):
            kind = replace(last.nominals[0], modifiers=(), names=())  # "the two that broke"
            all_of = Determiner("the", len(node.text), total=read_determiner(total[1]).number)
            node.phrase = NounPhrase(node.text, "common", all_of, (kind,), plural=True)
        elif counts and last and not whole and nouns in ([], ["more"]):
            kind = replace(last.nominals[0], modifiers=(("more",),) * len(nouns), names=())
            node.phrase = replace(phrase, nominals=(kind,))
        elif node.word == "those" and last and _are_of_a_thing(node):
            kind = replace(last.nominals[0], modifiers=(), names=())
            node.phrase = replace(phrase, nominals=(kind,))
        elif node.word in ("that", "those") and whole and node.dep == "attr" and node.parent:
            for subject in node.parent.find("nsubj"):
                if subject.phrase and subject.phrase.nominals:
                    kind = replace(subject.phrase.nominals[0], modifiers=(), names=())
                    node.phrase = replace(phrase, nominals=(kind,))
        elif phrase.plural and len(nouns) == 1 and not phrase.has_unit:
            last = phrase


def _floats(each: Node, subject: Node) -> bool:
    """*They each sang* is *each of them sang*."""
    return each.word == "each" and each.start == subject.end + 1 and not each.item


def _are_many(verb: Node) -> bool:
    finite = (verb.find("aux", "auxpass") or [verb])[0]
    return finite.tag in ("VBP", "VBD") and finite.word != "was"


def _is_anyone(one: Node, nodes: list[Node]) -> bool:
    """*One can see*, but not *one is red and the other blue*."""
    if one.children or any(each.word in ("the other", "another") for each in nodes):
        return False
    modal = one.parent is not None and any(each.tag == "MD" for each in one.parent.find("aux"))
    return modal or not any(each.is_plural and each.start < one.start for each in nodes)


def _are_of_a_thing(those: Node) -> bool:
    wholes = [e for link in those.children if link.word == "of" for e in link.find("pobj")]
    return bool(wholes) and not (wholes[0].phrase and wholes[0].phrase.pronoun)


def filled_in(part: Unit, before: Unit) -> Unit:
    """*Bob does not* and *so can Bob* have the predicate of the conjunct before."""
    for condition in part.find("advcl"):  # "or, if he does, ..."
        if any(each.node.word == "if" for each in condition.find("mark")):
            whole = filled_in(condition, before)
            whole.dep = condition.dep
            part = part.having(whole if each is condition else each for each in part.dependents)
    node, helping = part.node, (*SUBJECTS, "aux", "neg", "mark")
    helper = node.lemma in ("do", "be") or node.tag == "MD"
    own = [each for each in part.dependents if each.node.word not in ("so", "too", "either")]
    if not helper or part.parts or not part.find(*SUBJECTS) or not before.node.is_verb:
        return part
    if any(each.dep not in helping for each in own) or before.parts:
        return part
    kept = [each for each in before.dependents if each.dep not in (*helping, "advcl")]
    return before.having([*own, Unit(node, "aux", []), *kept])


def ungapped(verb: Unit) -> Unit:
    """*Ran two laps on Monday and three on Friday* has the verb once for each object."""
    listed = verb.first("dobj")
    if listed is None or not listed.parts:
        return verb
    starts = [each.node.start for each in listed.parts]
    links = verb.find("prep", "dative")
    words = {each.node.word for each in links if starts[0] < each.node.start < starts[1]}
    holders = [verb, listed, *listed.parts]
    links = [e for each in holders for e in each.find("prep", "dative") if e.node.word in words]
    places = [sum(start < each.node.start for start in starts) - 1 for each in links]
    if places and sorted(places) == list(range(len(starts))):
        own = dict(zip(places, links, strict=True))
        whole = verb.without(listed, *links)
        whole.connective, whole.joiner = listed.connective, listed.joiner
        objects = [each.without(*links) for each in listed.conjuncts()]
        particles = verb.find("prt")
        whole.parts = [verb.having([*particles, e, own[n]]) for n, e in enumerate(objects)]
        for part, each in zip(whole.parts, objects, strict=True):
            part.denied, each.denied = each.denied, False
        return whole.without(*particles)
    return verb
