"""First-order formulas as plain data, between the translation and the printers and provers."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Literal, NamedTuple, TypeAlias

from outscope.core.errors import OutscopeError

__all__ = [
    "ACTUAL",
    "FALSE",
    "TRUE",
    "Apply",
    "Bind",
    "Call",
    "Clause",
    "Connect",
    "Count",
    "Fresh",
    "NotFirstOrderError",
    "Same",
    "Sense",
    "Symbol",
    "Value",
    "added",
    "both",
    "either",
    "every",
    "free",
    "inside",
    "map_inside",
    "negated",
    "nodes",
    "renamed",
    "some",
    "symbols",
    "variables",
]


class NotFirstOrderError(OutscopeError, ValueError):
    """A formula has no first-order form here. The message says why."""


class Sense(NamedTuple):
    """What a predicate is made of. There is one role for each argument."""

    word: str
    verb: bool
    roles: tuple[str, ...]
    modifiers: tuple[str, ...]
    participle: str = ""
    noun: bool = False


class Symbol(NamedTuple):
    """Those that the translation adds differ in kind from users' words."""

    kind: Literal["added", "name", "number", "thing", "predicate", "measure"]
    name: str
    arity: int = 0
    sense: Sense | None = None
    worldly: bool = False
    """Whether its last argument, which `arity` counts, is a world."""


class Call(NamedTuple):
    """A function's value. With no arguments, a constant."""

    function: Symbol
    arguments: tuple[Value, ...] = ()


Value: TypeAlias = str | Call
"""A string is a variable."""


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


class Count(NamedTuple):
    """How many fit both parts: from `least` to `most`, or else what a `word` such as *many* says.

    It is not first-order yet: `counting` spells it out.
    """

    variable: str
    restriction: Clause
    body: Clause
    word: str | None = None
    least: int = 0
    most: int | None = None


Clause: TypeAlias = Apply | Same | Connect | Bind | Count

TRUE = Connect("and", ())
FALSE = Connect("or", ())
ACTUAL = Call(Symbol("added", "actual"))


class Fresh:
    """Gives out variables such as `x1` that are not taken."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self.taken = set(taken)

    def __call__(self, letter: str) -> str:
        names = (f"{letter}{number}" for number in itertools.count(1))
        name = next(each for each in names if each not in self.taken)
        self.taken.add(name)
        return name


def _joined(connective: Literal["and", "or"], parts: Iterable[Clause]) -> Clause:
    flat: list[Clause] = []
    for part in parts:
        same = isinstance(part, Connect) and part.connective == connective
        flat += inside(part) if same else [part]
    return flat[0] if len(flat) == 1 else Connect(connective, tuple(flat))


def both(*parts: Clause) -> Clause:
    return _joined("and", parts)


def either(*parts: Clause) -> Clause:
    return _joined("or", parts)


def negated(clause: Clause) -> Clause:
    return Connect("not", (clause,))


def every(names: Iterable[str], restriction: Clause, body: Clause) -> Clause:
    claim = body if restriction == TRUE else Connect("if", (restriction, body))
    return Bind("all", bound, claim) if (bound := tuple(names)) else claim


def some(name: str, *parts: Clause) -> Clause:
    return Bind("exists", (name,), both(*parts))


def added(name: str, *arguments: Value) -> Apply:
    return Apply(Symbol("added", name, len(arguments)), arguments)


def inside(clause: Clause) -> tuple[Clause, ...]:
    match clause:
        case Connect():
            return clause.parts
        case Bind():
            return (clause.body,)
        case Count():
            return clause.restriction, clause.body
    return ()


def map_inside(clause: Clause, change: Callable[[Clause], Clause]) -> Clause:
    match clause:
        case Connect():
            return Connect(clause.connective, tuple(map(change, clause.parts)))
        case Bind():
            return clause._replace(body=change(clause.body))
        case Count():
            return clause._replace(restriction=change(clause.restriction), body=change(clause.body))
    return clause


def nodes(clause: Clause) -> Iterator[Clause]:
    stack = [clause]
    while stack:
        yield (node := stack.pop())
        stack.extend(reversed(inside(node)))


def _values(clause: Clause) -> Iterator[Value]:
    """The terms of one predication or equation, and those inside them."""
    own = clause.arguments if isinstance(clause, Apply) else ()
    stack = [clause.left, clause.right] if isinstance(clause, Same) else list(own)
    while stack:
        yield (value := stack.pop())
        stack.extend(() if isinstance(value, str) else value.arguments)


def symbols(clause: Clause) -> Iterator[tuple[Symbol, bool]]:
    """Each symbol, and whether it is a predicate."""
    for node in nodes(clause):
        if isinstance(node, Apply):
            yield node.symbol, True
        yield from ((each.function, False) for each in _values(node) if isinstance(each, Call))


def _bound(clause: Clause) -> tuple[str, ...]:
    if isinstance(clause, Count):
        return (clause.variable,)
    return clause.variables if isinstance(clause, Bind) else ()


def variables(clause: Clause) -> set[str]:
    """All of them, bound or free."""
    found = (each for node in nodes(clause) for each in (*_bound(node), *_values(node)))
    return {each for each in found if isinstance(each, str)}


def free(clause: Clause) -> set[str]:
    own = {each for each in _values(clause) if isinstance(each, str)}
    return own.union(*map(free, inside(clause))).difference(_bound(clause))


def renamed(clause: Clause, names: Mapping[str, str]) -> Clause:
    """With other names for some variables, bound or free. No `Count` may be left in it."""

    def term(value: Value) -> Value:
        if isinstance(value, str):
            return names.get(value, value)
        return Call(value.function, tuple(map(term, value.arguments)))

    match clause:
        case Apply(symbol, arguments):
            return Apply(symbol, tuple(map(term, arguments)))
        case Same(left, right):
            return Same(term(left), term(right))
        case Bind():
            clause = clause._replace(variables=tuple(names.get(v, v) for v in clause.variables))
    return map_inside(clause, lambda part: renamed(part, names))
