"""Items as a paraphrase needs them: how each takes scope, and what to call it."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Literal

from outscope.core.items import Item
from outscope.core.scoping import Edge
from outscope.readings.formula import Quantifier
from outscope.readings.unscoped import UnscopedForm
from outscope.syntax.phrases import NounPhrase
from outscope.syntax.skeleton import Node
from outscope.syntax.words import inflect

__all__ = ["CHOSEN", "RANGING", "Bearer", "Order", "bearers", "telling_orders"]

Sort = Literal["every", "several", "one", "the", "no", "not", "modal", "adverb", "fixed"]

RANGING = ("every", "several", "adverb")
"""Sorts that have cases to go through."""
CHOSEN = ("one", "several", "the")
"""Sorts that can be picked once, or anew for each case."""


@dataclass(frozen=True, eq=False)
class Bearer:
    item: Item
    node: Node
    sort: Sort
    quantifier: Quantifier | None = None
    negated: bool = False

    @property
    def phrase(self) -> NounPhrase:
        assert self.node.phrase is not None
        return self.node.phrase

    @property
    def plural(self) -> bool:
        return self.node.phrase is not None and self.phrase.plural

    @property
    def words(self) -> str:
        """Its text as it would stand within a sentence."""
        text = self.item.text
        keep = self.node.phrase is not None and self.phrase.kind == "name"
        return text if keep or text == "I" or text[1:2].isupper() else text[0].lower() + text[1:]

    @property
    def nouns(self) -> str:
        """Its words without the determiner: *red cars*."""
        phrase = self.phrase
        rest = self.words[phrase.determiner.length :].strip()
        if not phrase.head:
            noun = phrase.nominals[0].noun if phrase.nominals else "one"
            return inflect(noun, "NNS") if phrase.plural else noun
        return re.sub(r"^(?:(?:single|same|different|separate|own|given|another) )+", "", rest)

    @property
    def noun(self) -> str:
        """The same in the singular: *red car*."""
        phrase = self.phrase
        if not phrase.head:
            return phrase.nominals[0].noun if phrase.nominals else "one"
        if len(phrase.nominals) > 1:
            return " or ".join(each.noun.replace("_", " ") for each in phrase.nominals)
        if not phrase.plural and not phrase.determiner.partitive:
            return self.nouns
        return re.sub(
            rf"(?i){re.escape(phrase.head)}(?!.*{re.escape(phrase.head)})",
            lambda _: self.head,
            self.nouns,
        )

    @property
    def head(self) -> str:
        """The head noun alone, in the singular."""
        nominals = self.phrase.nominals
        if not nominals or nominals[-1].opaque:
            return "one"
        head = nominals[-1].noun.rpartition("_")[2] or nominals[-1].noun
        written = self.phrase.head
        return written[: len(head)] if written[1:2].isupper() else head

    @property
    def is_explicit(self) -> bool:
        """Whether its own words, or a mark, make it a quantifier or an operator."""
        if self.node.phrase is None:
            return True
        marked = bool({"UNIV", "DIST"} & set(self.item.marks))
        return marked or self.phrase.determiner.name not in ("bare", "the")


Order = tuple[Bearer, Bearer]


def bearers(form: UnscopedForm) -> dict[int, Bearer]:
    binders = {binder.node: binder for binder in form.binders.values()}
    found = {}
    for node in form.tree.walk():
        if item := node.item:
            if binder := binders.get(node):
                sort = _sort(binder.quantifier)
                found[item.id] = Bearer(item, node, sort, binder.quantifier, binder.negated)
            elif item.kind == "np":
                found[item.id] = Bearer(item, node, "fixed")
            else:
                found[item.id] = Bearer(item, node, "not" if item.kind == "negation" else item.kind)
    return found


def _sort(quantifier: Quantifier) -> Sort:
    name = quantifier.determiner
    if name == "no":
        return "no"
    if name in ("every", "the"):
        ranges = (name == "every" or quantifier.plural) and not quantifier.collective
        return "every" if ranges else "the"
    if name in ("all_but", "only", "almost_all", "almost_every", "nearly_all", "nearly_every"):
        return "several"
    single = not quantifier.plural or quantifier.number == 1 or quantifier.collective
    return "one" if single else "several"


def telling_orders(found: Mapping[int, Bearer], order: Collection[Edge]) -> list[Order]:
    """The orders that a reader could get wrong from the sentence alone."""
    pairs = [(found[wide], found[narrow]) for wide, narrow in sorted(order)]
    return [(wide, narrow) for wide, narrow in pairs if _tells(wide, narrow)]


def _tells(wide: Bearer, narrow: Bearer) -> bool:
    sorts = wide.sort, narrow.sort
    if "fixed" in sorts or wide.sort == "the" or not wide.is_explicit:
        counted = wide.sort == "every" and narrow.sort == "one" and narrow.is_explicit
        return counted and narrow.node not in wide.node.walk() and not _is_predicate(narrow)
    if _is_predicate(narrow):
        return False
    inside = narrow.node in wide.node.walk() and wide.node.phrase is not None
    if narrow.sort == "the":
        tied = wide.node in narrow.node.walk() or narrow.phrase.determiner.owner
        return wide.sort == "every" and not tied and not inside
    if narrow.sort == "modal":
        return wide.sort == "one" or (wide.sort == "not" and narrow.node.word == "may")
    if not narrow.is_explicit:
        return False
    if wide.sort == "modal":
        return narrow.sort == "not" and wide.node.word in ("may", "can", "could")
    if inside:
        return wide.sort == "one" and narrow.sort == "every" and not _is_definite(narrow)
    if wide.sort == "every":
        return narrow.sort in ("one", "several", "not", "no")
    if wide.sort == "several":
        return narrow.sort != "adverb" and (
            wide.phrase.determiner.name != "bare" or narrow.sort == "one"
        )
    if wide.sort == "one":
        return narrow.sort != "one"
    if wide.sort == "adverb":
        return narrow.sort in ("one", "several")
    if narrow.sort in ("one", "several"):
        return not narrow.node.word.startswith("any")
    return narrow.sort == "every"


def _is_definite(bearer: Bearer) -> bool:
    return bearer.phrase.determiner.name == "the"


def _is_predicate(bearer: Bearer) -> bool:
    """The noun phrase after *be*, which describes and picks out nothing."""
    verb = bearer.node.parent
    return bearer.node.dep == "attr" and verb is not None and not verb.find("expl")
