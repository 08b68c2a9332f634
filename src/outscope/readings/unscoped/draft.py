"""An unscoped form while it is being built: fresh names, slots, and the terms of phrases."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, product
from math import prod

from outscope.readings.formula import (
    Atom,
    Const,
    Equals,
    Formula,
    Hole,
    Not,
    Or,
    Quantifier,
    Term,
    Var,
    conjoin,
)
from outscope.readings.unscoped.form import Operator, Role, Slot
from outscope.syntax.coordination import conjuncts, is_or
from outscope.syntax.nodes import Node
from outscope.syntax.operators import opens_phrase

__all__ = ["SOMEONE", "Argument", "Draft", "is_operator", "join"]

_MOST_COPIES = 8


@dataclass(frozen=True)
class Argument:
    """One term, or several that are joined by *and* or *or*."""

    terms: tuple[Term, ...]
    either: bool = False
    denied: tuple[tuple[Term, Operator], ...] = ()
    """The members after *but not*."""
    node: Node | None = None
    neither: bool = False


SOMEONE = Argument((Const("someone"),))
"""The subject of a verb that has none."""


def _names(letters: str) -> Iterator[str]:
    return (f"{letter}{n or ''}" for n in count() for letter in letters)


@dataclass
class Draft:
    slots: dict[str, Slot] = field(default_factory=dict)
    terms: dict[Node, Term] = field(default_factory=dict)
    """For each noun phrase and relative pronoun."""
    variables: Iterator[str] = field(default_factory=lambda: _names("xyzuv"))
    events: Iterator[str] = field(default_factory=lambda: _names("e"))

    def slot(
        self, formula: Formula, role: Role = "plain", operators: Iterable[Operator] = ()
    ) -> Hole:
        name = f"h{len(self.slots)}"
        self.slots[name] = Slot(formula, tuple(operators), role)
        return Hole(name)

    def under(self, operators: Sequence[Operator], formula: Formula) -> Formula:
        return self.slot(formula, operators=operators) if operators else formula

    def operators(self, nodes: Iterable[Node], *, main: bool = False) -> list[Operator]:
        return [Operator(node, main) for node in nodes if node.operator]

    def argument(self, node: Node) -> Argument:
        """The term of a phrase, with those of the phrases that are coordinated with it."""
        members = [each for each in conjuncts(node) if each in self.terms]
        denied = {
            member: word
            for member in members[1:]
            for word in self.operators(member.find("neg"))[:1]
            if not opens_phrase(word.node, member)
        }
        return Argument(
            tuple(self.terms[member] for member in members if member not in denied),
            is_or(members),
            tuple((self.terms[member], word) for member, word in denied.items()),
            node,
            any(each.word == "neither" for each in node.find("preconj")),
        )

    def spread(
        self, arguments: Sequence[Argument], say: Callable[..., Formula], *, once: bool = False
    ) -> Formula:
        """`say(*terms)` for each choice of members: *A and B left* is *A left and B left*.

        With `once`, or too many choices, it is said once, of a variable that ranges over them.
        """
        once = once or prod(len(a.terms) + len(a.denied) for a in arguments) > _MOST_COPIES
        if once and not all(len(a.terms) == 1 and not a.denied for a in arguments):
            return self._ranging(arguments, say)
        for n, argument in enumerate(arguments):
            if len(argument.terms) > 1 or argument.denied:
                before, after = arguments[:n], arguments[n + 1 :]
                parts = [
                    self.slot(self.spread([*before, Argument((term,)), *after], say), "conjunct")
                    for term in argument.terms
                ]
                others = [Argument(each.terms, each.either) for each in after]
                denials = [
                    self.slot(
                        self.spread([*before, Argument((term,)), *others], say), "conjunct", [word]
                    )
                    for term, word in argument.denied
                ]
                said = join(parts, argument.either)
                return conjoin(Not(said) if argument.neither else said, *denials)
        return say(*next(product(*(argument.terms for argument in arguments))))

    def _ranging(self, arguments: Sequence[Argument], say: Callable[..., Formula]) -> Formula:
        chosen = [
            Var(next(self.variables)) if len(each.terms) > 1 or each.denied else each.terms[0]
            for each in arguments
        ]
        formula = say(*chosen)
        for term, argument in zip(chosen, arguments, strict=True):
            if term not in argument.terms:
                members = join([Equals(term, each) for each in argument.terms], either=True)
                others = [Not(Equals(term, each)) for each, _ in argument.denied]
                name = "no" if argument.neither else "some" if argument.either else "every"
                formula = Quantifier(name, term.name, conjoin(members, *others), formula)
        return formula

    def unanalysed(self, node: Node, *first: Term) -> Formula:
        """One opaque predicate for the words at and below a node, applied to the phrases there."""
        words: list[Node] = []
        phrases: list[Node] = []
        agenda = [node]
        for each in agenda:
            if each.phrase:
                phrases.extend(member for member in conjuncts(each) if member in self.terms)
            else:
                words.append(each)
                agenda.extend(each.children)
        words.sort(key=lambda each: each.start)
        phrases.sort(key=lambda each: each.start)
        shown = [each.text for each in words if not each.is_punctuation and not each.operator]
        name = " ".join(shown or [each.text for each in phrases or words])
        atom = Atom(name, (*first, *(self.terms[each] for each in phrases)), opaque=True)
        return self.under(self.operators(words), atom)


def is_operator(node: Node) -> bool:
    """Whether it is an operator that heads nothing, unlike the *without* of *without a key*."""
    return node.operator is not None and not node.children


def join(parts: Sequence[Formula], either: bool) -> Formula:
    return Or(tuple(parts)) if either and len(parts) > 1 else conjoin(*parts)
