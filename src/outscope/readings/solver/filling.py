"""The formula of a placement."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations

from outscope.core.errors import LimitError
from outscope.readings.formula import (
    TRUE,
    Adverb,
    And,
    Atom,
    Const,
    Equals,
    Formula,
    Hole,
    Iff,
    Modal,
    Not,
    Or,
    Quantifier,
    Term,
    Var,
    conjoin,
    map_children,
    substitute,
    walk,
)
from outscope.readings.solver.placing import Placement
from outscope.readings.solver.sites import Binder, Listing, Operator, Scoper, Site

__all__ = ["MAX_PARTS", "connect", "fill"]

MAX_PARTS = 20_000
"""The most parts that a list may multiply a formula to."""

_REPEATED = 120  # parts; past this, a list's body is written once
_SYMMETRIC = ("a", "some", "no", "numeral", "exactly", "at_least", "at_most", "more_than", "wh")


def fill(top: Site, sites: Mapping[str, Site], placement: Placement) -> Formula:
    """Raises `LimitError` past `MAX_PARTS`."""
    return _Filler(sites, placement).site(top)


def connect(connective: str, parts: list[Formula]) -> Formula:
    """Join by `and`, `or`, `nor` or `xor`."""
    if connective == "and":
        return conjoin(*parts)
    either = Or(
        tuple(e for part in parts for e in (part.parts if isinstance(part, Or) else [part]))
    )
    if connective == "xor":
        return conjoin(either, *(Not(conjoin(a, b)) for a, b in combinations(parts, 2)))
    return Not(either) if connective == "nor" else either if len(parts) > 1 else parts[0]


def _shared_out(one: str, other: str, body: Formula) -> Formula:
    """Each member of either group has some member of the other that the body holds with."""
    members = {one: "m", other: "n"}
    said = substitute(body, {Var(group): Var(member) for group, member in members.items()})

    def over(name: str, group: str, inner: Formula) -> Formula:
        member = members[group]
        return Quantifier(name, member, Atom("member", (Var(member), Var(group))), inner)

    return conjoin(
        *(over("every", a, over("some", b, said)) for a, b in [(one, other), (other, one)])
    )


class _Filler:
    def __init__(self, sites: Mapping[str, Site], placement: Placement) -> None:
        self._sites, self._stacks = sites, placement.stacks

    def site(self, site: Site, formula: Formula | None = None) -> Formula:
        formula = self._filled(site.formula) if formula is None else formula
        for scoper in reversed(self._stacks.get(site, ())):
            formula = self._over(scoper, formula)
        return formula

    def _filled(self, formula: Formula) -> Formula:
        if isinstance(formula, Hole):
            return self.site(self._sites[formula.name])
        return map_children(formula, self._filled)

    def _over(self, scoper: Scoper, body: Formula) -> Formula:
        if isinstance(scoper, Operator):
            if scoper.kind == "negation":
                return Not(body)
            return (Modal if scoper.kind == "modal" else Adverb)(scoper.word, body)
        if isinstance(scoper, Listing):
            return self._listing(scoper, body)
        assert isinstance(scoper, Binder)
        q = scoper.quantifier
        name, restriction = q.determiner, self._filled(q.restriction)
        if name == "name":
            return conjoin(restriction, body)
        if name == "all_and_only":
            return Quantifier("every", q.variable, TRUE, Iff(restriction, body))
        if scoper.exception is not None:
            return self._excepting(q, restriction, self._filled(scoper.exception), body)
        if scoper.cumulative and isinstance(body, Quantifier) and body.collective:
            body = replace(body, body=_shared_out(q.variable, body.variable, body.body))
        bare = body == TRUE and name in _SYMMETRIC and not q.collective
        if (
            bare and isinstance(restriction, And) and restriction.parts
        ):  # "there is a key that fits"
            *nouns, body = restriction.parts
            restriction = conjoin(*nouns)
        rest = q.number, q.plural, q.collective, q.upper
        return Quantifier(name, q.variable, restriction, body, *rest)

    def _excepting(self, q: Quantifier, kind: Formula, left: Formula, body: Formula) -> Formula:
        rule = replace(q, restriction=conjoin(kind, Not(left)), body=body)
        opposite = body if q.determiner == "no" else Not(body)
        options = left.parts if isinstance(left, Or) else (left,)
        names = [e.right for e in options if isinstance(e, Equals) and isinstance(e.right, Const)]
        if len(names) == len(options):
            said = conjoin(kind, opposite)
            return conjoin(rule, *(substitute(said, {Var(q.variable): name}) for name in names))
        if q.determiner == "no":  # "none but adults" does not say that all adults do
            return rule
        return conjoin(rule, Quantifier("every", q.variable, conjoin(kind, left), opposite))

    def _listing(self, listing: Listing, body: Formula) -> Formula:
        variables: list[Term] = [Var(name) for name in listing.variables]
        size = len(listing.members) * sum(1 for _ in walk(body))
        plain = len(variables) == 1 and listing.connective in ("and", "or")
        inner = [each for site, _ in listing.members for each in self._stacks.get(site, ())]
        plain &= all(each.sort in ("fixed", "some", "every") for each in inner)
        if listing.together or (plain and size > _REPEATED):
            one_of = Or(tuple(Equals(variables[0], terms[0]) for _, terms in listing.members))
            name = "the" if listing.together else "every" if listing.connective == "and" else "some"
            body = Quantifier(name, listing.variables[0], one_of, body, collective=listing.together)
            for site, _ in reversed(listing.members):
                body = self.site(site, body)
            return body
        if size > MAX_PARTS:
            raise LimitError(f"its lists multiply to a formula of over {MAX_PARTS:,} parts")
        parts = [
            self.site(site, substitute(body, dict(zip(variables, terms, strict=True))))
            for site, terms in listing.members
        ]
        return connect(listing.connective, parts)
