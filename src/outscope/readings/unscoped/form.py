"""The unscoped form as data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from outscope.core.choices import Choice
from outscope.core.sentence import Sentence
from outscope.readings.formula import Force
from outscope.readings.solver.rivals import Constraints
from outscope.readings.solver.sites import Binder, Site
from outscope.readings.unscoped.woods import to_woods
from outscope.syntax.nodes import Node

__all__ = ["UnscopedForm"]


@dataclass(frozen=True)
class UnscopedForm:
    """A sentence's quantifiers, operators and predicates. `str` gives Woods's notation.

    Only `sentence`, `force`, `opaque` and `choices` are stable; the other fields may change.
    """

    sentence: Sentence
    force: Force
    opaque: tuple[str, ...]
    """The stretches of words that were not analysed."""
    choices: Mapping[Choice, str]
    """The choices that bear on it, each with the option that it takes."""
    tree: Node = field(repr=False)
    top: Site = field(repr=False)
    sites: Mapping[str, Site] = field(repr=False)
    constraints: Constraints = field(repr=False)
    doubts: Mapping[str, int] = field(repr=False)
    """How often a rule had to guess, by the kind of guess."""

    @property
    def binders(self) -> list[Binder]:
        return [each for each in self.constraints.scopers if isinstance(each, Binder)]

    def __str__(self) -> str:
        text = to_woods(self.top, self.sites, self.constraints.scopers)
        return text if self.force == "statement" else f"{self.force}: {text}"
