"""A sentence's formula before any choice of scope: sites, and what takes scope at them.

A site is a piece of formula above which quantifiers and operators, the scopers, may stand. A
`Hole` in any formula names a site. Each scoper has a home, and may move up from there.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from outscope.readings.formula import TRUE, Formula, Hole, Quantifier, Term
from outscope.syntax.nodes import Node

__all__ = ["Barrier", "Binder", "Listing", "Operator", "Scoper", "Site", "Sort"]

Barrier = Literal["none", "phrase", "clause", "condition", "closed"]
"""*No*, *few* and their like leave no `phrase`, and a `clause` is an island. Only what is fixed
leaves a `condition`, and nothing leaves what is `closed`."""

Sort = Literal["fixed", "some", "every", "modal", "negative", "other"]
"""How a scoper's order with others bears on the meaning."""

_DOWNWARD = ("no", "at_most", "fewer_than", "few", "only", "all_and_only", "how_many", "wh")
_COUNTED = ("numeral", "several", "at_least", "more_than", "exactly")


@dataclass(eq=False, slots=True)
class Site:
    name: str
    parent: Site | Scoper | None
    """The site whose formula holds it, or the scoper that it describes or is a member of."""
    barrier: Barrier = "none"
    formula: Formula = TRUE

    @property
    def hole(self) -> Hole:
        return Hole(self.name)

    def around(self) -> Iterator[Site | Scoper]:
        """Itself and all that holds it, while every scoper is at home."""
        at: Site | Scoper | None = self
        while at is not None:
            yield at
            at = at.parent if isinstance(at, Site) else at.home


@dataclass(eq=False, slots=True, kw_only=True)
class Scoper:
    node: Node
    home: Site
    item: int | None = None
    """The item whose scope it takes. An item that conjuncts share may have a scoper in each."""
    branch: tuple[tuple[int, int], ...] = ()
    """The coordinations that it lies in, each with the number of its conjunct."""
    index: int = 0
    """Its place among all scopers, in the order that holds where nothing says otherwise."""

    @property
    def sort(self) -> Sort:
        return "other"

    def leaves(self, barrier: Barrier) -> bool:
        """Whether it can move out of a site with this barrier."""
        return barrier == "none"


@dataclass(eq=False, slots=True, kw_only=True)
class Operator(Scoper):
    kind: str
    """`negation`, `modal` or `adverb`."""
    word: str

    @property
    def sort(self) -> Sort:
        return (
            "negative" if self.kind == "negation" else "modal" if self.kind == "modal" else "other"
        )

    def leaves(self, barrier: Barrier) -> bool:
        return False


@dataclass(eq=False, slots=True, kw_only=True)
class Binder(Scoper):
    """A noun phrase. A `name` binds nothing: its restriction is what is said of it in passing."""

    quantifier: Quantifier
    """Its body is still open."""
    implicit: bool = False
    """True for a universal that its own words don't make one."""
    negated: bool = False
    """True for *not every* and *no two*."""
    pinned: bool = False
    """Whether it has to stay at home."""
    cumulative: bool = False
    """Whether its group and the next share out the body: each of either with some of the other."""
    exception: Formula | None = None
    """What is taken out of the restriction, if the opposite is said of that."""

    @property
    def sort(self) -> Sort:
        quantifier = self.quantifier
        name, collective = quantifier.determiner, quantifier.collective
        if name == "name" or (name == "the" and (collective or not quantifier.plural)):
            return "fixed"
        if name in ("every", "the"):
            return "fixed" if collective and quantifier.number is None else "every"
        if name in ("a", "some", "wh") or (name, quantifier.number) == ("numeral", 1):
            return "some"
        return (
            "negative" if name == "no" else "some" if collective and name in _COUNTED else "other"
        )

    def leaves(self, barrier: Barrier) -> bool:
        if self.pinned or barrier == "closed":
            return False
        if self.negated or self.quantifier.determiner in _DOWNWARD:
            return barrier == "none"
        return barrier != "condition" or self.sort == "fixed"


@dataclass(eq=False, slots=True, kw_only=True)
class Listing(Scoper):
    """Coordinated noun phrases. What lies below it is said of each member in turn."""

    connective: str
    variables: list[str]
    """More than one for lists that are paired by *respectively*."""
    members: list[tuple[Site, list[Term]]] = field(default_factory=list)
    together: bool = False
    """Whether it is said of the group that they form."""

    @property
    def sort(self) -> Sort:
        return "negative" if self.connective == "nor" else "some" if self.together else "other"

    def leaves(self, barrier: Barrier) -> bool:
        return barrier == "none" or (barrier == "phrase" and self.connective == "and")
