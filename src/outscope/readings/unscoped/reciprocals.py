"""Words that tie two noun phrases together: *each other*, *the same* and *respectively*."""

from __future__ import annotations

from dataclasses import replace

from outscope.readings.formula import (
    TRUE,
    Const,
    Equals,
    Formula,
    Not,
    Or,
    Quantifier,
    Term,
    Var,
    conjoin,
)
from outscope.readings.solver.sites import Binder, Listing, Site
from outscope.readings.unscoped.draft import Draft
from outscope.readings.unscoped.nominals import describe
from outscope.syntax.nodes import Node

__all__ = ["RECIPROCALS", "pair_lists", "reciprocal", "share_the_same", "the_same"]

RECIPROCALS = ("each other", "one another")


def reciprocal(draft: Draft, node: Node, site: Site, subject: Term | Formula | None) -> Term:
    """Every other one of those that the subject goes through."""
    draft.heard.add(node)
    binder, y = draft.binder_of(subject), draft.fresh()
    lists = [e for e in draft.lists.values() if Var(e.variables[0]) == subject]
    name = "every"
    if not isinstance(subject, Var) or not (lists or (binder and binder.node.phrase)):
        draft.doubts["free pronoun"] += 1
        return Const(node.word, "pronoun")
    if binder and binder.node.phrase:
        kind = describe(draft, binder.node, binder.node.phrase, y)
        own = binder.quantifier
        draft.doubts["part of a plural"] += bool(binder.node.children)
        if binder.negated:  # "no two queens attack each other"
            own, name = replace(own, determiner="a"), "a"
        elif own.determiner not in ("every", "the"):
            name = "a"
        whole = own.determiner in ("every", "a")
        binder.quantifier = replace(own, collective=False, number=None if whole else own.number)
    else:
        lists[0].together = False
        kind = Or(tuple(Equals(y, terms[0]) for _, terms in lists[0].members))
    quantifier = Quantifier(name, y.name, conjoin(kind, Not(Equals(y, subject))), TRUE)
    draft.add(Binder(node=node, home=site, quantifier=quantifier))
    return y


def the_same(draft: Draft) -> list[Node]:
    """Each *the same X* after *no two*, which is any X that two might share."""
    denied = [each.start for each in draft.nodes if each.determiner == "not_numeral"]
    later = draft.nodes if denied else []
    return [each for each in later if each.word.startswith("the same ") and each.start > denied[0]]


def share_the_same(draft: Draft, nodes: list[Node]) -> None:
    """*No two trains use the same track*: there is no track that two trains use."""
    for same in [e for e in draft.scopers if isinstance(e, Binder) and e.node in nodes]:
        for denial, counted in list(draft.musts):
            if not isinstance(counted, Binder) or counted.node.determiner != "not_numeral":
                continue
            if counted.home in same.home.around():
                same.quantifier = replace(same.quantifier, determiner="a", plural=False)
                counted.quantifier = replace(counted.quantifier, collective=False)
                draft.musts += [(denial, same), (same, counted)]
                same.item = None


def pair_lists(draft: Draft) -> None:
    """*Respectively* takes the lists before it, which are of one length, in step."""
    for word in [each for each in draft.nodes if each.word == "respectively"]:
        lists = [e for e in draft.scopers if isinstance(e, Listing) and e.node.start < word.start]
        lists = [each for each in lists if len(each.members) == len(lists[-1].members)][-2:]
        if len(lists) < 2 or any(lists[0] is each for each in lists[1].home.around()):
            draft.doubts["respectively"] += 1
            continue
        first, second = lists
        first.variables += second.variables
        first.together = False
        for (site, terms), (other, more) in zip(first.members, second.members, strict=True):
            terms += more
            for each in draft.scopers:
                each.home = site if each.home is other else each.home
        draft.scopers.remove(second)
        draft.musts = [pair for pair in draft.musts if second not in pair]
