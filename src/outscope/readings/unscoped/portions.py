"""Phrases that are what follows their *of*: *a kind of owl* is an owl, *a slice of bread* bread."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from outscope.readings.formula import And, Formula, Predicate, conjoin
from outscope.readings.unscoped.lexicon import CONSUMING, HELPINGS, KINDS, PORTIONS
from outscope.syntax.units import Unit

__all__ = ["Portion", "portion"]

_SOME = ("numeral", "several", "some", "many", "at_least", "more_than", "bare")


class Portion(NamedTuple):
    link: Unit
    stuff: Unit
    noun: str | None
    """What it is besides: a `slice`, a `cupful`, or nothing."""

    def own(self, described: Formula) -> Formula:
        """What the words before *of* say, from what they would say of any other phrase."""
        parts: list[Formula] = []
        for each in described.parts if isinstance(described, And) else (described,):
            if not (isinstance(each, Predicate) and each.category == "noun"):
                parts.append(each)
            elif self.noun:
                parts.append(replace(each, word=self.noun))
        return conjoin(*parts)


def portion(unit: Unit) -> Portion | None:
    """*Every kind of owl* is not every owl, and the subject *a kind of owl* is the kind itself."""
    node, phrase, link = unit.node, unit.phrase, unit.first("prep")
    stuff = link.first("pobj") if link and link.node.word == "of" else None
    if not (phrase and link and stuff and stuff.node.determiner == "bare"):
        return None
    if len(phrase.nominals) != 1 or link.parts or len(link.dependents) > 1:
        return None
    head, name = phrase.nominals[0].noun, phrase.determiner.name
    if head in PORTIONS:
        return Portion(link, stuff, head)
    if head in HELPINGS and node.parent and node.parent.lemma in CONSUMING and unit.dep == "dobj":
        return Portion(link, stuff, f"{head}ful")
    indefinite = node.word.startswith(("a ", "an "))
    if head not in KINDS or (head == "form" and indefinite and unit.dep != "attr"):
        return None  # a form may be one to fill in
    if phrase.plural:
        return Portion(link, stuff, head) if name in _SOME and "subj" not in unit.dep else None
    whole = node.word.startswith(("any ", "no ")) or (indefinite and "subj" not in unit.dep)
    return Portion(link, stuff, None) if whole else None
