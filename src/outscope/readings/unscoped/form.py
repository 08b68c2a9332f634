"""The unscoped form as data, and Woods's notation for it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from outscope.core.sentence import Sentence
from outscope.readings.formula import (
    TRUE,
    Adverb,
    Atom,
    Force,
    Formula,
    Modal,
    Not,
    Quantifier,
    walk,
)
from outscope.syntax.nodes import Node

__all__ = ["Binder", "Operator", "Role", "Slot", "UnscopedForm"]

Role = Literal["plain", "conjunct", "clause", "condition", "closed"]
"""A `clause` or `condition` is a scope island; no quantifier ever leaves a `closed` slot."""

_FULL_WORDS = {"ca": "can", "sha": "shall"}


@dataclass(frozen=True)
class Operator:
    """A negation, modal or adverb of frequency. `main` is true in a main clause."""

    node: Node
    main: bool = False

    @property
    def item(self) -> int | None:
        return self.node.item.id if self.node.item else None

    @property
    def kind(self) -> str | None:
        return self.node.operator

    @property
    def word(self) -> str:
        return _FULL_WORDS.get(self.node.word, self.node.word)

    def over(self, body: Formula) -> Formula:
        if self.kind == "negation":
            return Not(body)
        return Modal(self.word, body) if self.kind == "modal" else Adverb(self.word, body)


@dataclass(frozen=True)
class Slot:
    """What fills a hole: a formula under its operators, and any quantifiers that settle there."""

    formula: Formula
    operators: tuple[Operator, ...] = ()
    role: Role = "plain"


@dataclass(frozen=True)
class Binder:
    """A noun phrase's quantifier, whose body is still open."""

    node: Node
    quantifier: Quantifier
    """Its restriction holds what the phrase's own words say."""
    modifiers: Formula = TRUE
    """What follows the noun: prepositional phrases and relative clauses."""
    negated: bool = False
    """True for *not every* and *no two*."""

    @property
    def item(self) -> int | None:
        return self.node.item.id if self.node.item else None


@dataclass(frozen=True)
class UnscopedForm:
    """A sentence's quantifiers, operators and predicates. `str` gives Woods's notation.

    Only `sentence`, `force` and `opaque` are stable; the other fields may change.
    """

    sentence: Sentence
    force: Force
    tree: Node = field(repr=False)
    top: str = field(repr=False)
    """The name of the outermost slot. A `Hole` in any formula here names a slot."""
    slots: Mapping[str, Slot] = field(repr=False)
    binders: Mapping[str, Binder] = field(repr=False)
    """By variable, in the order of the text."""
    anchors: Mapping[int, int] = field(repr=False)
    """For a bound pronoun, or the *not* of *not every*, the item whose scope it shares."""

    @property
    def opaque(self) -> tuple[str, ...]:
        """The stretches of words that were not analysed."""
        formulas = [slot.formula for slot in self.slots.values()]
        for binder in self.binders.values():
            formulas += [binder.quantifier, binder.modifiers]
        atoms = (each for formula in formulas for each in walk(formula) if isinstance(each, Atom))
        return tuple(dict.fromkeys(atom.name for atom in atoms if atom.opaque))

    def operators(self, slot: str) -> list[Operator]:
        """A slot's operators, without a *shall* that is the sentence's force."""
        required = self.force == "requirement"
        own = self.slots[slot].operators
        return [each for each in own if not (required and each.main and each.word == "shall")]

    def __str__(self) -> str:
        from outscope.readings.unscoped.woods import to_woods

        return to_woods(self)
