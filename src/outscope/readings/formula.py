"""Formulas with generalised quantifiers: immutable trees, which may still have holes.

Names of predicates and constants are any text at all; each printer quotes or mangles them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

__all__ = [
    "TRUE",
    "Adverb",
    "And",
    "Atom",
    "Const",
    "Equals",
    "Force",
    "Formula",
    "Hole",
    "If",
    "Modal",
    "Not",
    "Or",
    "Quantifier",
    "Term",
    "Var",
    "children",
    "conjoin",
    "free_variables",
    "map_children",
    "terms",
    "walk",
]

Force = Literal["statement", "requirement", "command", "question"]


@dataclass(frozen=True, slots=True)
class Var:
    name: str


@dataclass(frozen=True, slots=True)
class Const:
    """A name, a quoted string or a value."""

    name: str


@dataclass(frozen=True, slots=True)
class Hole:
    """A place for one fragment. Its name is unique in its graph."""

    name: str


@dataclass(frozen=True, slots=True)
class Atom:
    """A predicate. An argument may be a formula, as for *want* and *say*.

    `opaque` marks words that were not analysed; `name` then holds them as they were written.
    """

    name: str
    arguments: tuple[Term | Formula, ...] = ()
    opaque: bool = False


@dataclass(frozen=True, slots=True)
class Equals:
    left: Term
    right: Term


@dataclass(frozen=True, slots=True)
class Quantifier:
    """`determiner(variable, restriction, body)`. The determiners with a fixed meaning are:

    - `every`, `no`, `the`, `wh`, and the existentials `a`, `some` and `bare` (no determiner);
    - `name` and `pronoun`, whose restriction is best `Equals(Var(variable), Const(words))`;
    - with `number`: `numeral` (plain *two*), `exactly`, `at_least`, `at_most`, `more_than`,
      `fewer_than`, `all_but`, and `between`, which has `upper` too;
    - `several`.

    Any other (`most`, `few`, `many`, `half`) is printed as it is and has no first-order form.
    A `plural` ranges over the members one by one, so plural `the` is a universal. If it is
    `collective`, the restriction holds of each member and the body of the group as a whole.
    """

    determiner: str
    variable: str
    restriction: Formula
    body: Formula
    number: int | None = None
    plural: bool = False
    collective: bool = False
    upper: int | None = None


@dataclass(frozen=True, slots=True)
class Not:
    body: Formula


@dataclass(frozen=True, slots=True)
class Modal:
    """`word` is in lower case and in full: `can`, not `ca`."""

    word: str
    body: Formula


@dataclass(frozen=True, slots=True)
class Adverb:
    """An adverb of frequency, in lower case."""

    word: str
    body: Formula


@dataclass(frozen=True, slots=True)
class And:
    parts: tuple[Formula, ...]


@dataclass(frozen=True, slots=True)
class Or:
    parts: tuple[Formula, ...]


@dataclass(frozen=True, slots=True)
class If:
    condition: Formula
    body: Formula


Term: TypeAlias = Var | Const
Formula: TypeAlias = Hole | Atom | Equals | Quantifier | Not | Modal | Adverb | And | Or | If

TRUE = And(())
"""The restriction that leaves nothing out."""


def conjoin(*parts: Formula) -> Formula:
    """A flat conjunction; of one part, that part."""
    flat = [each for part in parts for each in (part.parts if isinstance(part, And) else (part,))]
    return flat[0] if len(flat) == 1 else And(tuple(flat))


def children(formula: Formula) -> tuple[Formula, ...]:
    """The formulas directly inside this one, from left to right."""
    match formula:
        case Atom():
            return tuple(each for each in formula.arguments if not isinstance(each, Term))
        case Quantifier():
            return formula.restriction, formula.body
        case Not() | Modal() | Adverb():
            return (formula.body,)
        case And() | Or():
            return formula.parts
        case If():
            return formula.condition, formula.body
    return ()


def map_children(formula: Formula, change: Callable[[Formula], Formula]) -> Formula:
    """A copy with `change` applied to each of `children(formula)`. Conjunctions stay flat."""
    match formula:
        case Atom():
            arguments = (a if isinstance(a, Term) else change(a) for a in formula.arguments)
            return Atom(formula.name, tuple(arguments), formula.opaque)
        case Quantifier() as q:  # spelt out, as `replace` would take half the time of a reading
            inner = change(q.restriction), change(q.body)
            return Quantifier(
                q.determiner, q.variable, *inner, q.number, q.plural, q.collective, q.upper
            )
        case Not() | Modal() | Adverb():
            return replace(formula, body=change(formula.body))
        case And():
            return conjoin(*map(change, formula.parts))
        case Or():
            return Or(tuple(map(change, formula.parts)))
        case If():
            return If(change(formula.condition), change(formula.body))
    return formula


def walk(formula: Formula) -> Iterator[Formula]:
    """The formula and all inside it, outermost first and from left to right."""
    stack = [formula]
    while stack:
        yield (node := stack.pop())
        stack.extend(reversed(children(node)))


def terms(formula: Formula) -> tuple[Term, ...]:
    """The terms that an atom or an equation has as its own arguments."""
    if isinstance(formula, Atom):
        return tuple(each for each in formula.arguments if isinstance(each, Term))
    return (formula.left, formula.right) if isinstance(formula, Equals) else ()


def free_variables(formula: Formula) -> set[str]:
    free = {term.name for term in terms(formula) if isinstance(term, Var)}
    free.update(*map(free_variables, children(formula)))
    return free - {formula.variable} if isinstance(formula, Quantifier) else free
