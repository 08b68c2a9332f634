"""A sentence's formula while it is being fitted to the rest of its text."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from outscope.proving.assumptions import Assumption
from outscope.proving.descriptions import conjuncts
from outscope.readings.formula import Formula, Predicate, Quantifier, Var, map_children, walk

__all__ = ["Worded", "kinds_of", "nouns", "one"]


@dataclass(eq=False)
class Worded:
    formula: Formula
    text: str
    label: str
    states: bool
    """False for a requirement, a command or a question."""
    assumed: list[Assumption] = field(default_factory=list)
    """Why its formula was changed."""

    def rewrite(self, change: Callable[[Formula], Formula], name: str, why: str) -> None:
        """Apply a change to each part, innermost first, and note why if that has an effect."""

        def changed(node: Formula) -> Formula:
            return change(map_children(node, changed))

        self.replace(changed(self.formula), name, why)

    def replace(self, formula: Formula, name: str, why: str) -> None:
        if formula != self.formula:
            self.formula = formula
            self.assumed.append(Assumption(name, f"{why} ({self.label})"))


def one(*words: str) -> str:
    """A noun with its article."""
    noun = " ".join(words).replace("_", " ")
    return f"an {noun}" if noun.startswith(tuple("aeio")) else f"a {noun}"


def nouns(formula: Formula) -> Iterator[Predicate]:
    return (e for e in walk(formula) if isinstance(e, Predicate) and e.category == "noun")


def kinds_of(node: Quantifier) -> list[Predicate]:
    """The nouns of its own noun phrase."""
    own = (e for e in conjuncts(node.restriction) if isinstance(e, Predicate))
    return [e for e in own if e.category == "noun" and e.roles[0].value == Var(node.variable)]
