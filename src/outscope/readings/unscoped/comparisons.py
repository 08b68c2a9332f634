"""Comparisons of amounts: *twice as many pears as Bob*, *three more pears than plums*."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from outscope.core.determiners import Determiner
from outscope.readings.formula import TRUE, Atom, Const, Formula, Quantifier, Term, conjoin
from outscope.readings.solver.sites import Binder, Site
from outscope.readings.unscoped.arguments import Arguments
from outscope.readings.unscoped.draft import Draft, Frame
from outscope.readings.unscoped.nominals import noun
from outscope.readings.unscoped.nouns import Nouns
from outscope.syntax.amounts import Degree, degree
from outscope.syntax.phrases import Nominal, NounPhrase, read_phrase
from outscope.syntax.units import Unit

__all__ = ["Comparison", "compare", "find_comparison", "is_compared"]

_TIMES = ("yesterday", "today", "day", "week", "month", "year", "time", "night", "before")


class Comparison(NamedTuple):
    rest: Unit
    """The clause without the two things compared."""
    kind: Unit
    standard: Unit | None
    """What follows *than* or *as*: a noun phrase, a preposition or a clause."""
    degree: Degree


def is_compared(unit: Unit) -> bool:
    """*Three more pears*, with no *than*, are just three further ones."""
    found = degree(unit.node.text) if unit.phrase and not unit.parts else None
    return found is not None and (found.relation.startswith("as") or _link(unit) is not None)


def find_comparison(draft: Draft, unit: Unit) -> Comparison | None:
    counted = unit.first("attr" if unit.find("expl") else "dobj")
    if counted is None or unit.parts or not is_compared(counted) or draft.sentence.tree is None:
        return None
    node, link, found = counted.node, _link(counted), degree(counted.node.text)
    assert found is not None
    standard = link
    if link and not link.find("mark"):
        if link.parts or len(link.dependents) != 1:
            return None
        (standard,) = link.dependents
    if standard and standard.node.is_universal:
        return None
    places = [e for e in counted.find("prep") if e is not link and e.node.word != "of"]
    kind, start = counted.without(link, *places), node.start + found.length
    if start < node.end:
        kind.phrase = read_phrase(draft.sentence.text, start, node.end, draft.sentence.tree)
    if start >= node.end or not (kind.phrase and kind.phrase.nominals):
        kind.phrase = NounPhrase(node.text, "common", Determiner(), (Nominal("amount"),))
    draft.heard.update([link.node, *link.node.find("aux")] if link else [])
    rest = unit.without(counted, *unit.find("expl"))
    return Comparison(rest.having([*rest.dependents, *places]), kind, standard, found)


def _link(counted: Unit) -> Unit | None:
    opened = (e for e in counted.dependents if (e.first("mark") or e).node.word in ("than", "as"))
    return next(opened, None)


def compare(
    draft: Draft,
    nouns: Nouns,
    arguments: Arguments,
    found: Comparison,
    site: Site,
    frame: Frame,
    say: Callable[[Unit | None, Term, Site, Frame], Formula],
) -> Formula:
    """A relation of two groups, each of all that `say` holds of. Both stay below any operator."""
    sides: list[tuple[Unit, Unit | None, Frame]] = [(found.kind, None, frame)]
    rest: list[Formula] = []
    if (standard := found.standard) is None:
        pass
    elif standard.node.determiner == "bare" and not _is_time(standard):
        sides.append((standard, None, frame))
    elif standard.node.phrase and not _is_time(standard):
        sides.append((found.kind, None, frame._replace(subject=nouns.term(standard, site))))
    else:
        kind, verb, own = _clause(found, standard)
        other, rest = arguments.frame(own, site, Frame(frame.subject, passive=frame.passive))
        given = {role.name for role in other.roles} | {"on" * _is_time(standard)}
        kept = [role for role in frame.roles if role.name not in given and verb is None]
        sides.append((kind, verb, other._replace(roles=(*kept, *other.roles))))
    inner, groups = draft.site(site, "closed"), list[Term]()
    for n in draft.branches(len(sides)):
        (kind, verb, said), x = sides[n], draft.fresh()
        group = Quantifier("the", x.name, TRUE, TRUE, plural=True, collective=True)
        binder = draft.add(Binder(node=found.rest.node, home=inner, quantifier=group))
        members = draft.site(binder, "closed")
        described = nouns.predicative(kind, x, members, kind=True)
        members.formula = conjoin(described, say(verb, x, members, said))
        binder.quantifier = replace(group, restriction=members.hole)
        groups.append(x)
    groups += [Const("that", "pronoun")] * (len(sides) == 1)
    by = [_margin(draft, found, site)] if found.degree.by else []
    inner.formula = Atom(found.degree.relation.replace(" ", "_"), (*groups, *by))
    return conjoin(inner.hole, *rest)


def _is_time(standard: Unit) -> bool:
    return standard.node.word.split()[-1] in _TIMES


def _clause(found: Comparison, standard: Unit) -> tuple[Unit, Unit | None, Unit]:
    """The kind, the verb if it is a new one, and what makes up the frame of the second side."""
    if not standard.find("mark"):
        own = standard.having(standard.dependents)
        own.dep = "npadvmod" if standard.node.phrase else "prep" if own.dependents else "advmod"
        return found.kind, None, found.rest.having([own])
    node, other = standard.node, standard.first("dobj", "attr")
    helps = node.lemma in ("do", "be", found.rest.node.lemma) or node.tag == "MD"
    kind = other if other and other.node.determiner == "bare" else found.kind
    own = standard.without(kind, *standard.find("prt"))
    return kind, None if helps else standard.having(standard.find("prt")), own


def _margin(draft: Draft, found: Comparison, site: Site) -> Term:
    if not (by := found.degree.by).startswith("how "):
        return Const(by, "number" if by.replace(".", "").isdigit() else "name")
    x = draft.fresh()
    asked = Quantifier("wh", x.name, noun("number", x), TRUE)
    draft.add(Binder(node=found.rest.node, home=site, quantifier=asked))
    return x
