"""From generalised quantifiers, modals and groups to plain first-order logic."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from outscope.core.errors import OutscopeError
from outscope.readings.formula import (
    Adverb,
    And,
    Atom,
    Const,
    Equals,
    Formula,
    Hole,
    If,
    Iff,
    Modal,
    Not,
    Or,
    Predicate,
    Quantifier,
    Term,
    Var,
    children,
    walk,
)
from outscope.readings.logic.constants import with_constants

__all__ = [
    "MAX_NUMBER",
    "Apply",
    "Bind",
    "Clause",
    "Connect",
    "NotFirstOrderError",
    "Same",
    "Symbol",
    "first_order",
    "symbols",
]

MAX_NUMBER = 20
"""The largest number that is counted out. It takes n variables and n(n - 1)/2 inequalities."""


class NotFirstOrderError(OutscopeError, ValueError):
    """A formula has no first-order form here. The message says why."""


class Symbol(NamedTuple):
    """A constant or predicate. Those that the translation adds differ in kind from users' words."""

    kind: Literal["added", "constant", "predicate", "relation"]
    name: str
    arity: int | None = None
    """None for a constant."""


Value: TypeAlias = str | Symbol
"""A variable or a constant."""


class Apply(NamedTuple):
    symbol: Symbol
    arguments: tuple[Value, ...]


class Same(NamedTuple):
    left: Value
    right: Value


class Connect(NamedTuple):
    connective: Literal["not", "and", "or", "if", "iff"]
    parts: tuple[Clause, ...]


class Bind(NamedTuple):
    quantifier: Literal["all", "exists"]
    variables: tuple[str, ...]
    body: Clause


Clause: TypeAlias = Apply | Same | Connect | Bind

_TRUE = Connect("and", ())
_ACTUAL = Symbol("added", "actual")
_EXISTENTIAL = {"a", "some", "bare", "wh", "the", "name", "pronoun"}
_NECESSITY = {"must", "shall", "should", "ought", "need"}
_POSSIBILITY = {"can", "could", "may", "might"}
_ALWAYS = {"always", "constantly", "invariably", "continually", "consistently"}
_SOMETIMES = {"sometimes", "occasionally", "ever", "sporadically", "intermittently"}
_PERIODIC = {"hourly", "daily", "nightly", "weekly", "monthly", "quarterly", "yearly", "annually"}
_PROPORTIONAL = {"most", "half", "usually", "mostly", "typically", "normally", "generally"}


def first_order(formulas: Sequence[Formula]) -> list[Clause]:
    """Translate formulas alike: if one of them needs worlds, all predicates take one."""
    plain = [with_constants(formula) for formula in formulas]
    modal = any(
        isinstance(node, Modal | Adverb) or (isinstance(node, Atom | Predicate) and children(node))
        for formula in plain
        for node in walk(formula)
    )
    return [_Translator(each).clause(each, {}, (_ACTUAL,) if modal else ()) for each in plain]


def symbols(clause: Clause) -> Iterator[Symbol]:
    match clause:
        case Apply(symbol, arguments):
            yield from (each for each in (symbol, *arguments) if isinstance(each, Symbol))
        case Same():
            yield from (each for each in clause if isinstance(each, Symbol))
        case Connect(_, parts):
            for part in parts:
                yield from symbols(part)
        case Bind(_, _, body):
            yield from symbols(body)


def _joined(connective: Literal["and", "or"], *parts: Clause) -> Clause:
    flat: list[Clause] = []
    for part in parts:
        flat += (
            part.parts if isinstance(part, Connect) and part.connective == connective else [part]
        )
    return flat[0] if len(flat) == 1 else Connect(connective, tuple(flat))


def _not(clause: Clause) -> Clause:
    return Connect("not", (clause,))


def _every(variables: tuple[str, ...], restriction: Clause, body: Clause) -> Clause:
    return Bind(
        "all", variables, body if restriction == _TRUE else Connect("if", (restriction, body))
    )


def _added(name: str, *arguments: Value) -> Apply:
    return Apply(Symbol("added", name, len(arguments)), arguments)


def _no_form(word: str) -> NotFirstOrderError:
    if word in _PROPORTIONAL:
        why = "it compares the sizes of two sets, which first-order logic cannot do"
    else:
        why = "how many it takes depends on the context"
    return NotFirstOrderError(f"'{word}' has no first-order form: {why}")


def _bounds(quantifier: Quantifier) -> tuple[int, int | None]:
    """The least and the most cases that make a counting quantifier true."""
    determiner, n = quantifier.determiner, quantifier.number
    if determiner in _EXISTENTIAL and n is None:
        return 2 if quantifier.collective else 1, None
    if determiner == "several":
        return 2, None
    if n is None:
        raise _no_form(determiner)
    bounds = {
        "numeral": (n, n if quantifier.collective or n == 0 else None),
        "exactly": (n, n),
        "all_but": (n, n),
        "at_least": (n, None),
        "more_than": (n + 1, None),
        "at_most": (0, n),
        "fewer_than": (0, n - 1),
        "between": (n, quantifier.upper),
    }
    if determiner in _EXISTENTIAL:
        return bounds["numeral"]
    if determiner not in bounds:
        raise _no_form(determiner)
    return bounds[determiner]


class _Translator:
    def __init__(self, formula: Formula) -> None:
        self._written = {node.variable for node in walk(formula) if isinstance(node, Quantifier)}
        self._taken: set[str] = set()

    def _fresh(self, letter: str) -> str:
        names = (f"{letter}{number}" for number in itertools.count(1))
        name = next(n for n in names if n not in self._taken and n not in self._written)
        self._taken.add(name)
        return name

    def _variable(self, name: str) -> str:
        """A name that every syntax reads as a variable: the given one where it will do."""
        if name in self._taken or not re.fullmatch(r"[a-z][0-9]*", name):
            return self._fresh("x")
        self._taken.add(name)
        return name

    def clause(self, node: Formula, bound: dict[str, str], world: tuple[Value, ...]) -> Clause:
        match node:
            case Hole(name):
                raise NotFirstOrderError(f"the formula still has the hole {name}")
            case Atom():
                return self._atom(node, bound, world)
            case Predicate():
                name, placed, named = node.spelt()
                name = "_".join([name, *(role.name for role in named)])
                return self._atom(Atom(name, (*placed, *(v for _, v in named))), bound, world)
            case Iff():
                return Connect("iff", tuple(self.clause(p, bound, world) for p in children(node)))
            case Equals(left, right):
                return Same(_value(left, bound), _value(right, bound))
            case Quantifier():
                return self._quantifier(node, bound, world)
            case Not(body):
                return _not(self.clause(body, bound, world))
            case Modal() | Adverb():
                return self._operator(node, bound, world)
            case And(parts) | Or(parts):
                clauses = [self.clause(part, bound, world) for part in parts]
                return _joined("and" if isinstance(node, And) else "or", *clauses)
            case If():
                return Connect("if", tuple(self.clause(p, bound, world) for p in children(node)))

    def _atom(self, atom: Atom, bound: dict[str, str], world: tuple[Value, ...]) -> Clause:
        """A formula as an argument holds in each world that the predicate relates to this one."""
        values: list[Value] = []
        inner: dict[str, Clause] = {}
        for argument in atom.arguments:
            if isinstance(argument, Term):
                values.append(_value(argument, bound))
            else:
                values.append(other := self._fresh("w"))
                inner[other] = self.clause(argument, bound, (other,))
        symbol = Symbol("relation" if inner else "predicate", atom.name, len(values) + len(world))
        applied = Apply(symbol, (*values, *world))
        return _every(tuple(inner), applied, _joined("and", *inner.values())) if inner else applied

    def _operator(
        self, node: Modal | Adverb, bound: dict[str, str], world: tuple[Value, ...]
    ) -> Clause:
        word, other = node.word, self._fresh("w")
        relation = "accessible" if isinstance(node, Modal) else "occasion"
        reached = _added(word if word in _PERIODIC else relation, *world, other)
        body = self.clause(node.body, bound, (other,))
        if word in _NECESSITY | _ALWAYS | _PERIODIC:
            return _every((other,), reached, body)
        possible = Bind("exists", (other,), _joined("and", reached, body))
        if word in _POSSIBILITY | _SOMETIMES:
            return possible
        if word == "never":
            return _not(possible)
        if isinstance(node, Modal):
            raise NotFirstOrderError(f"'{word}' is not known as a necessity or a possibility")
        raise _no_form(word)

    def _quantifier(
        self, node: Quantifier, bound: dict[str, str], world: tuple[Value, ...]
    ) -> Clause:
        x, determiner = self._variable(node.variable), node.determiner
        member = self._fresh("m") if node.collective else x
        restriction = self.clause(node.restriction, bound | {node.variable: member}, world)
        body = self.clause(node.body, bound | {node.variable: x}, world)
        if determiner == "only":
            return _every((x,), body, restriction)
        whole = determiner == "every" or (determiner == "the" and (node.plural or node.collective))
        if node.collective:
            inside = _added("member", member, x)
            group: Clause
            group = Bind("all", (member,), Connect("iff" if whole else "if", (inside, restriction)))
            if determiner == "all_but":
                left_out = _joined("and", restriction, _not(inside))
                group = _joined("and", group, self._count(member, left_out, *_bounds(node)))
            elif not whole:
                bounds = (2, None) if determiner == "no" else _bounds(node)
                group = _joined("and", group, self._count(member, inside, *bounds))
            found = Bind("exists", (x,), _joined("and", group, body))
            return _not(found) if determiner == "no" else found
        if whole:
            return _every((x,), restriction, body)
        case = _joined("and", restriction, _not(body) if determiner == "all_but" else body)
        return self._count(x, case, *((0, 0) if determiner == "no" else _bounds(node)))

    def _count(self, x: str, case: Clause, least: int, most: int | None) -> Clause:
        """That `case` holds of so many x. It is written once, so nesting adds and never doubles."""
        if most is not None and most < least:
            return _joined("or")
        needed = least if most is None else most
        if needed > MAX_NUMBER:
            raise NotFirstOrderError(
                f"counting to {needed} takes that many variables; the limit is {MAX_NUMBER}"
            )
        if most == 0:
            return _not(Bind("exists", (x,), case))
        if most is None and least <= 1:
            return Bind("exists", (x,), case) if least == 1 else _TRUE
        witnesses = tuple(self._fresh(x[0]) for _ in range(needed))
        distinct = [_not(Same(a, b)) for a, b in itertools.combinations(witnesses[:least], 2)]
        listed = _joined("or", *(Same(x, witness) for witness in witnesses))
        if most is None:
            tie = Connect("if", (listed, case))
        else:
            tie = Connect("iff" if least else "if", (case, listed))
        return Bind("exists", witnesses, _joined("and", *distinct, Bind("all", (x,), tie)))


def _value(term: Term, bound: dict[str, str]) -> Value:
    match term:
        case Const(name):
            return Symbol("constant", name)
        case Var(name) if name in bound:
            return bound[name]
    raise NotFirstOrderError(f"no quantifier binds the variable {term.name}")
