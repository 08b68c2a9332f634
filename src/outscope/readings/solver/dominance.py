"""Dominance graphs: the pieces of a formula, and what must lie below what.

A reading plugs one fragment into every hole so that all fragments form one tree. So a graph has
one hole fewer than it has fragments, and no hole for the top.
"""

from __future__ import annotations

from dataclasses import dataclass

from outscope.core.errors import ScopeError
from outscope.readings.formula import Formula, Hole

__all__ = ["Dominance", "Fragment", "Graph", "NoReadingError"]


class NoReadingError(ScopeError):
    """A graph has no reading. The message names the constraint or variable at fault."""


@dataclass(frozen=True, slots=True)
class Fragment:
    """A formula that moves as one piece, and may have holes.

    `label` is unique in the graph. `item` is the id of the item whose scope this fragment takes,
    and `words` is what messages call it.
    """

    label: str
    formula: Formula
    item: int | None = None
    words: str = ""


@dataclass(frozen=True, slots=True)
class Dominance:
    """The fragment labelled `below` lies somewhere under a hole, or under a labelled fragment.

    An `island` constraint is soft: a reading that breaks it only loses weight, unless the user
    makes islands hard. `reason` is what messages call the constraint.
    """

    above: Hole | str
    below: str
    island: bool = False
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Graph:
    """Fragments, in the order of the text, and the constraints on them.

    Variables need no constraints: a quantifier is kept above every fragment that uses its
    variable. What no constraint sends to a particular hole of a fragment goes to one that would
    stay empty, or else to the last, which for a quantifier is its body.
    """

    fragments: tuple[Fragment, ...]
    constraints: tuple[Dominance, ...] = ()
