"""A word with its dependents, or a coordination with those that its conjuncts share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from outscope.syntax.nodes import Node
from outscope.syntax.phrases import NounPhrase

__all__ = ["Unit"]


@dataclass(eq=False, slots=True)
class Unit:
    """A word or noun phrase with its dependents, or, if it has `parts`, a coordination.

    A coordination has the node of its first conjunct, and as dependents those that all share.
    """

    node: Node
    dep: str
    dependents: list[Unit]
    phrase: NounPhrase | None = None
    parts: list[Unit] = field(default_factory=list)
    connective: str = ""
    """`and`, `or`, `nor` (none of them) or `xor` (just one of them)."""
    joiner: Node | None = None
    """Its last conjunction."""
    opener: Node | None = None
    """Its *either*, *both* or *neither*."""
    denied: bool = False
    """True for the conjunct after *rather than*."""

    def find(self, *deps: str) -> list[Unit]:
        return [each for each in self.dependents if each.dep in deps]

    def first(self, *deps: str) -> Unit | None:
        return next((each for each in self.dependents if each.dep in deps), None)

    def having(self, dependents: Iterable[Unit]) -> Unit:
        """A copy with other dependents."""
        own = self.phrase, self.parts, self.connective, self.joiner, self.opener, self.denied
        return Unit(self.node, self.dep, list(dependents), *own)

    def without(self, *dependents: Unit | None) -> Unit:
        return self.having(each for each in self.dependents if each not in dependents)

    def conjuncts(self) -> list[Unit]:
        """Its parts, each with the shared dependents among its own."""
        return [part.having([*part.dependents, *self.dependents]) for part in self.parts]

    def leaves(self) -> Iterator[Unit]:
        if not self.parts:
            yield self
        for part in self.parts:
            yield from part.leaves()
