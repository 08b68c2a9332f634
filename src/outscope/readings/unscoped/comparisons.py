"""Comparisons of amounts: *twice as many pears as Bob*, *three more pears than plums*."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from outscope.core.determiners import NUMBER_PATTERN, read_determiner
from outscope.readings.formula import TRUE, Atom, Const, Formula, Quantifier, Term, conjoin
from outscope.readings.solver.sites import Binder, Site
from outscope.readings.unscoped.draft import Draft, Frame
from outscope.readings.unscoped.lexicon import TIMES
from outscope.readings.unscoped.nominals import noun
from outscope.readings.unscoped.nouns import Nouns
from outscope.syntax.nodes import Node
from outscope.syntax.phrases import read_phrase
from outscope.syntax.units import Unit

__all__ = ["Comparison", "compare", "find_comparison"]

_DEGREE = re.compile(
    rf"(?i)(?:(?P<by>twice|thrice|half|how many|{NUMBER_PATTERN})(?P<times> times)? )?"
    r"(?P<relation>as many|as much|more|fewer|less) (?!than\b|of\b|or\b|and\b)"
)
_FACTORS = TIMES | {"half": "0.5"}


class Comparison(NamedTuple):
    rest: Unit
    """The clause without the two things compared."""
    kind: Unit
    standard: Unit
    """Another kind, if it is a bare noun, and else another subject."""
    relation: str
    by: str


def find_comparison(draft: Draft, unit: Unit) -> Comparison | None:
    exists = bool(unit.find("expl"))
    counted = unit.first("attr" if exists else "dobj")
    if counted is None or counted.parts or unit.parts or counted.phrase is None:
        return None
    node, sentence = counted.node, draft.sentence
    if not (match := _DEGREE.match(node.text)) or sentence.tree is None:
        return None
    relation = "as many" if match["times"] else match["relation"].lower()
    word = "as" if match["relation"].lower().startswith("as ") else "than"
    start = node.start + match.end()
    phrase = read_phrase(sentence.text, start, node.end, sentence.tree)
    for link in [*counted.dependents, *unit.dependents]:
        standard = _standard(link, word, unit.node)
        if standard is None or not phrase.nominals or node.determiner is None:
            continue
        if standard.node.determiner == "bare" or not (exists or standard.node.is_universal):
            kind = counted.without(link)
            kind.phrase = phrase
            draft.heard.update([link.node, *link.node.find("aux")])
            rest = unit.without(counted, link, *unit.find("expl"))
            return Comparison(rest, kind, standard, relation, (match["by"] or "").lower())
    return None


def _standard(link: Unit, word: str, verb: Node) -> Unit | None:
    """What follows *than* or *as*, alone or with a verb that says nothing new."""
    own = [each for each in link.dependents if each.dep not in ("mark", "aux")]
    marked = any(each.node.word == word for each in link.find("mark"))
    repeats = marked and link.node.lemma in ("do", verb.lemma)
    if len(own) != 1 or link.parts or own[0].node.phrase is None:
        return None
    bare = own[0].node.determiner == "bare"
    fits = own[0].dep == "nsubj" and not bare if repeats else link.node.word == word
    return own[0] if fits else None


def compare(
    draft: Draft,
    nouns: Nouns,
    found: Comparison,
    site: Site,
    frame: Frame,
    say: Callable[[Term, Site, Frame], Formula],
) -> Formula:
    """A relation of two groups, each of all that `say` holds of. Both stay below any operator."""
    sides = [(found.kind, frame), (found.standard, frame)]
    if found.standard.node.determiner != "bare":
        sides[1] = found.kind, frame._replace(subject=nouns.term(found.standard, site))
    inner, groups = draft.site(site, "closed"), list[Term]()
    for n in draft.branches(2):
        (kind, own), x = sides[n], draft.fresh()
        group = Quantifier("the", x.name, TRUE, TRUE, plural=True, collective=True)
        binder = draft.add(Binder(node=found.rest.node, home=inner, quantifier=group))
        members = draft.site(binder, "closed")
        described = nouns.predicative(kind, x, members, kind=True)
        members.formula = conjoin(described, say(x, members, own))
        binder.quantifier = replace(group, restriction=members.hole)
        groups.append(x)
    by = [_margin(draft, found, site)] if found.by else []
    inner.formula = Atom(found.relation.replace(" ", "_"), (*groups, *by))
    return inner.hole


def _margin(draft: Draft, found: Comparison, site: Site) -> Term:
    if found.by != "how many":
        return Const(_FACTORS.get(found.by) or str(read_determiner(found.by).number), "number")
    x = draft.fresh()
    asked = Quantifier("wh", x.name, noun("number", x), TRUE)
    draft.add(Binder(node=found.rest.node, home=site, quantifier=asked))
    return x
