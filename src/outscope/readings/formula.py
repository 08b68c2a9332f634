"""Formulas with generalised quantifiers: immutable trees, which may still have holes.

Names of predicates and constants are any text at all; each printer quotes or mangles them.
docs/readings.md says how English is put into this language.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias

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
    "Iff",
    "Modal",
    "Not",
    "Or",
    "Predicate",
    "Quantifier",
    "Role",
    "Term",
    "Var",
    "children",
    "conjoin",
    "free_variables",
    "map_children",
    "substitute",
    "terms",
    "walk",
]

Force = Literal["statement", "requirement", "command", "question"]


@dataclass(frozen=True, slots=True)
class Var:
    name: str


@dataclass(frozen=True, slots=True)
class Const:
    """A `name` (or quoted string), a `number` in digits, a `speaker` (*I*, *we*, *you*), or a
    `pronoun` (*he*, *she*, *it*, *they*, *this*, ...) that is left for a discourse to resolve.
    """

    name: str
    kind: Literal["name", "number", "speaker", "pronoun"] = "name"


@dataclass(frozen=True, slots=True)
class Hole:
    """A place for one fragment. Its name is unique in its graph."""

    name: str


@dataclass(frozen=True, slots=True)
class Atom:
    """A relation with fixed places, such as `of(x, y)`. An argument may be a formula.

    `opaque` marks words that were not analysed; `name` then holds them as they were written.
    """

    name: str
    arguments: tuple[Term | Formula, ...] = ()
    opaque: bool = False


class Role(NamedTuple):
    """`subject`, `object`, a preposition or a conjunction, with what it introduces."""

    name: str
    value: Term | Formula


@dataclass(frozen=True, slots=True)
class Predicate:
    """That there is an event or state of `word`, with these roles and modifiers.

    So it entails each predicate of that word with fewer roles or modifiers: `write_in(Kim, x, C)`
    entails `write(Kim, x)` and `written(x)`, and `security_guard(x)` entails `guard(x)`. What
    cannot be dropped is part of `word`, as in `former_judge` and `give_up`. A noun or adjective
    always has a `subject`. The order of roles means nothing, and a name may come twice.
    """

    word: str
    category: Literal["noun", "verb", "adjective"]
    roles: tuple[Role, ...]
    modifiers: tuple[str, ...] = ()
    """Adverbs, or the first nouns of a compound."""
    participle: str = field(default="", compare=False)
    """How to spell a passive that has no `subject`."""

    def spelt(self) -> tuple[str, list[Term | Formula], list[Role]]:
        """Its name in print, the arguments that go by position, and those that go by name."""
        subject = [role.value for role in self.roles if role.name == "subject"]
        if not subject and not self.participle:
            subject = [Const("someone")]
        placed = subject + [role.value for role in self.roles if role.name == "object"]
        named = [role for role in self.roles if role.name not in ("subject", "object")]
        words = [*self.modifiers, self.word if subject else self.participle or self.word]
        names = [role.name for role in self.roles if role.name != "subject"]
        if names == ["to", "object"] and not children(self):  # "give the guest a towel"
            return "_".join(words), [*subject, named[0].value, placed[-1]], []
        if len(named) == 1 and isinstance(named[0].value, Term):
            return "_".join([*words, named[0].name]), [*placed, named[0].value], []
        return "_".join(words), placed, named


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
    - `several`, and `only`: all that the body holds of fits the restriction.

    Any other (`most`, `few`, `many`, `half`) is printed as it is and has no first-order form.
    A `plural` ranges over the members one by one, so plural `the` is a universal. If it is
    `collective`, the restriction holds of each member and the body of the group as a whole; a
    collective `every` with a `number` is about all groups of that size.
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


@dataclass(frozen=True, slots=True)
class Iff:
    left: Formula
    right: Formula


Term: TypeAlias = Var | Const
Formula: TypeAlias = (
    Hole | Atom | Predicate | Equals | Quantifier | Not | Modal | Adverb | And | Or | If | Iff
)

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
        case Predicate():
            return tuple(value for _, value in formula.roles if not isinstance(value, Term))
        case Quantifier():
            return formula.restriction, formula.body
        case Not() | Modal() | Adverb():
            return (formula.body,)
        case And() | Or():
            return formula.parts
        case If():
            return formula.condition, formula.body
        case Iff():
            return formula.left, formula.right
    return ()


def map_children(formula: Formula, change: Callable[[Formula], Formula]) -> Formula:
    """A copy with `change` applied to each of `children(formula)`. Conjunctions stay flat."""
    match formula:
        case Atom():
            arguments = (a if isinstance(a, Term) else change(a) for a in formula.arguments)
            return Atom(formula.name, tuple(arguments), formula.opaque)
        case Predicate() as p:
            roles = (
                r if isinstance(r.value, Term) else Role(r[0], change(r.value)) for r in p.roles
            )
            return Predicate(p.word, p.category, tuple(roles), p.modifiers, p.participle)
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
        case Iff():
            return Iff(change(formula.left), change(formula.right))
    return formula


def substitute(formula: Formula, values: Mapping[Term, Term]) -> Formula:
    """A copy with other terms for some constants or free variables. None is renamed."""

    def put(value: Term | Formula) -> Term | Formula:
        return values.get(value, value) if isinstance(value, Term) else substitute(value, values)

    match formula:
        case Atom():
            return Atom(formula.name, tuple(map(put, formula.arguments)), formula.opaque)
        case Predicate() as p:
            roles = tuple(Role(name, put(value)) for name, value in p.roles)
            return Predicate(p.word, p.category, roles, p.modifiers, p.participle)
        case Equals(left, right):
            return Equals(values.get(left, left), values.get(right, right))
        case Quantifier(variable=variable) if Var(variable) in values:
            values = {term: value for term, value in values.items() if term != Var(variable)}
    return map_children(formula, lambda child: substitute(child, values))


def walk(formula: Formula) -> Iterator[Formula]:
    """The formula and all inside it, outermost first and from left to right."""
    stack = [formula]
    while stack:
        yield (node := stack.pop())
        stack.extend(reversed(children(node)))


def terms(formula: Formula) -> tuple[Term, ...]:
    """The terms that a predicate, an atom or an equation has as its own arguments."""
    if isinstance(formula, Predicate):
        return tuple(value for _, value in formula.roles if isinstance(value, Term))
    if isinstance(formula, Atom):
        return tuple(each for each in formula.arguments if isinstance(each, Term))
    return (formula.left, formula.right) if isinstance(formula, Equals) else ()


def free_variables(formula: Formula) -> set[str]:
    free = {term.name for term in terms(formula) if isinstance(term, Var)}
    free.update(*map(free_variables, children(formula)))
    return free - {formula.variable} if isinstance(formula, Quantifier) else free
