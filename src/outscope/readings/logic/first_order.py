"""From generalised quantifiers, modals and groups to first-order logic with `Count`."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import NamedTuple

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
    terms,
    walk,
)
from outscope.readings.logic import complements
from outscope.readings.logic.clauses import (
    ACTUAL,
    Apply,
    Bind,
    Call,
    Clause,
    Connect,
    Count,
    Fresh,
    NotFirstOrderError,
    Same,
    Sense,
    Symbol,
    Value,
    added,
    both,
    either,
    every,
    negated,
    some,
)
from outscope.readings.logic.constants import with_constants
from outscope.readings.logic.measures import MEASURES, measure, with_limits
from outscope.readings.logic.notation import to_text
from outscope.readings.logic.terms import Thing, abstracted

__all__ = ["NECESSITY", "PERIODIC", "first_order"]

NECESSITY = {"must": "accessible", "shall": "accessible", "need": "accessible"}
NECESSITY |= {"should": "advised", "ought": "advised"}
PERIODIC = {"hourly", "daily", "nightly", "weekly", "monthly", "quarterly", "yearly", "annually"}

_POSSIBILITY = {"may": "accessible", "can": "possible", "could": "possible", "might": "possible"}
_EXISTENTIAL = {"a", "some", "bare", "wh", "the", "name", "pronoun"}
_THING = "thing", (), 1
_ALWAYS = {"always", "constantly", "invariably", "continually", "consistently"}
_SOMETIMES = {"sometimes", "occasionally", "ever", "sporadically", "intermittently"}


class _Place(NamedTuple):
    """Where a formula is evaluated. A modal changes what happens, and not what there is."""

    bound: dict[str, str]
    world: Value = ACTUAL
    restrictions: Value = ACTUAL
    conditions: Value = ACTUAL

    def at(self, world: Value) -> _Place:
        return _Place(self.bound, world, world, world)

    def binding(self, variable: str, name: str) -> _Place:
        return self._replace(bound=self.bound | {variable: name})


class _Contents(NamedTuple):
    """What the clauses among a predicate's arguments come to."""

    propositions: list[str]
    clauses: list[Clause]

    def around(self, claim: Clause) -> Clause:
        whole = both(claim, *self.clauses)
        return Bind("exists", tuple(self.propositions), whole) if self.propositions else whole


def first_order(formula: Formula, *, events: bool = False) -> Clause:
    """With `events`, a verb is a predicate of an event, and each role a relation to it."""
    plain = with_limits(with_constants(formula))
    return _Translator(plain, events).clause(plain, _Place({}))


def _bounds(quantifier: Quantifier) -> tuple[int, int | None] | None:
    """The least and the most cases that make a counting quantifier true."""
    determiner, n = quantifier.determiner, quantifier.number
    if n is None:
        if determiner == "several" or (determiner in _EXISTENTIAL and quantifier.collective):
            return 2, None
        return (1, None) if determiner in _EXISTENTIAL else None
    return {
        "numeral": (n, n if quantifier.collective or n == 0 else None),
        "exactly": (n, n),
        "all_but": (n, n),
        "at_least": (n, None),
        "more_than": (n + 1, None),
        "at_most": (0, n),
        "fewer_than": (0, n - 1),
        "between": (n, quantifier.upper),
    }.get("numeral" if determiner in _EXISTENTIAL | {"every"} else determiner)


def _counted(node: Quantifier, x: str, restriction: Clause, body: Clause) -> Clause:
    if node.determiner == "all_but":
        body = negated(body)
    match _bounds(node):
        case None:
            number = "" if node.number is None else f"_{node.number}"
            return Count(x, restriction, body, node.determiner + number)
        case (1, None):
            return some(x, restriction, body)
        case (0, 0):
            return negated(some(x, restriction, body))
        case (least, most):
            return Count(x, restriction, body, None, least, most)


def _is_idle(part: Formula) -> bool:
    """In a description, the noun of *something* and *all red things* leaves nothing out."""
    return isinstance(part, Predicate) and (part.word, part.modifiers, len(part.roles)) == _THING


def _applied(name: str, values: list[Value], world: Value, sense: Sense | None = None) -> Apply:
    arguments = tuple(values) if world == ACTUAL else (*values, world)
    return Apply(Symbol("predicate", name, len(arguments), sense, world != ACTUAL), arguments)


class _Translator:
    def __init__(self, formula: Formula, events: bool) -> None:
        self._fresh = Fresh(n.variable for n in walk(formula) if isinstance(n, Quantifier))
        self._used: set[str] = set()
        self._events = events

    def _variable(self, name: str) -> str:
        """A name that every syntax reads as a variable: the given one where it will do."""
        if name in self._used or not re.fullmatch(r"[a-z][0-9]*", name):
            return self._fresh("x")
        self._used.add(name)
        return name

    def clause(self, node: Formula, place: _Place) -> Clause:
        match node:
            case Hole(name):
                raise NotFirstOrderError(f"the formula still has the hole {name}")
            case Atom():
                return self._atom(node, place)
            case Predicate():
                return self._predicate(node, place)
            case Iff():
                return Connect("iff", tuple(self.clause(each, place) for each in children(node)))
            case Equals(left, right):
                return Same(_value(left, place), _value(right, place))
            case Quantifier():
                return self._group(node, place) if node.collective else self._each(node, place)
            case Not(body):
                return negated(self.clause(body, place))
            case Modal():
                return self._modal(node, place)
            case Adverb():
                return self._adverb(node, place)
            case And(parts):
                return both(*(self.clause(part, place) for part in parts if not _is_idle(part)))
            case Or(parts):
                return either(*(self.clause(part, place) for part in parts))
            case If(condition, body):
                given = self.clause(condition, place.at(place.conditions))
                return Connect("if", (given, self.clause(body, place)))

    def _atom(self, atom: Atom, place: _Place) -> Clause:
        if (number := measure(atom)) is not None and isinstance(atom.arguments[0], Term):
            x = _value(atom.arguments[0], place)

            def passes(strictly: bool) -> Clause:
                name = f"{'more than' if strictly else 'at least'} {number}"
                return Apply(Symbol("measure", name, 1), (x,))

            low, high = MEASURES[atom.name]
            return both(
                *([] if low is None else [passes(low)]),
                *([] if high is None else [negated(passes(high))]),
            )
        if atom.name == "member" and all(isinstance(each, Term) for each in atom.arguments):
            return added("member", *(_value(each, place) for each in terms(atom)))
        name = atom.name
        values, contents = self._arguments([(name, each) for each in atom.arguments], place)
        return contents.around(_applied(name, values, place.world))

    def _predicate(self, node: Predicate, place: _Place) -> Clause:
        order = {"subject": 0, "object": 1}
        roles = sorted(node.roles, key=lambda role: (order.get(role.name, 2), role.name))
        node = replace(node, roles=tuple(roles))
        own = (*order, "that", "of")
        values, contents = self._arguments(
            [(node.word if name in own else name, value) for name, value in roles], place
        )
        names = tuple(role.name for role in roles)
        if self._events and node.category == "verb":
            e = self._fresh("e")
            words = [_applied(word, [e], place.world) for word in (node.word, *node.modifiers)]
            links = [added(name, e, value) for name, value in zip(names, values, strict=True)]
            return contents.around(some(e, *words, *links))
        stem, _, _ = replace(node, roles=tuple(r for r in roles if r.name in order)).spelt()
        name = "_".join([stem, *(each for each in names if each not in order)])
        sense = Sense(
            node.word.casefold(),
            node.category == "verb",
            names,
            tuple(each.casefold() for each in node.modifiers),
            "" if "subject" in names else node.participle.casefold(),
            node.category == "noun",
        )
        return contents.around(_applied(name, values, place.world, sense))

    def _arguments(
        self, arguments: list[tuple[str, Term | Formula]], place: _Place
    ) -> tuple[list[Value], _Contents]:
        """Each argument comes after the word that takes it. A clause becomes a proposition.

        If the word passes entailments on, that is one which holds in more or fewer worlds than the
        clause. If not, it is the clause itself, as a function of the things in it.
        """
        values: list[Value] = []
        contents = _Contents([], [])
        for word, argument in arguments:
            if isinstance(argument, Term):
                values.append(_value(argument, place))
                continue
            if word in complements.UPWARD | complements.DOWNWARD:
                p, w = self._fresh("p"), self._fresh("w")
                sides = [added("holds", p, w), self.clause(argument, place.at(w))]
                contents.clauses.append(
                    every([w], *sides[:: 1 if word in complements.UPWARD else -1])
                )
                contents.propositions.append(p)
                values.append(p)
            else:
                pattern, things = abstracted(argument)
                values.append(_value(Thing(f"that {to_text(pattern)}", arguments=things), place))
            if word in complements.VERIDICAL | complements.DENYING:
                here = self.clause(argument, place)
                contents.clauses.append(here if word in complements.VERIDICAL else negated(here))
        return values, contents

    def _modal(self, node: Modal, place: _Place) -> Clause:
        w = self._fresh("w")
        body = self.clause(node.body, place._replace(world=w))
        if node.word in NECESSITY:
            return every([w], added(NECESSITY[node.word], place.world, w), body)
        if node.word in _POSSIBILITY:
            return some(w, added(_POSSIBILITY[node.word], place.world, w), body)
        raise NotFirstOrderError(f"'{node.word}' is not known as a necessity or a possibility")

    def _adverb(self, node: Adverb, place: _Place) -> Clause:
        word, w = node.word, self._fresh("w")
        reached = added(word if word in PERIODIC else "occasion", place.world, w)
        body = self.clause(node.body, place._replace(world=w, conditions=w))
        if word in _ALWAYS | PERIODIC:
            return every([w], reached, body)
        if word in _SOMETIMES:
            return some(w, reached, body)
        return negated(some(w, reached, body)) if word == "never" else Count(w, reached, body, word)

    def _parts(self, node: Quantifier, place: _Place, member: str, x: str) -> tuple[Clause, Clause]:
        facts = place.at(place.restrictions).binding(node.variable, member)
        restriction = self.clause(And((node.restriction,)), facts)
        return restriction, self.clause(node.body, place.binding(node.variable, x))

    def _each(self, node: Quantifier, place: _Place) -> Clause:
        x = self._variable(node.variable)
        restriction, body = self._parts(node, place, x, x)
        if node.determiner == "only":
            return every([x], body, restriction)
        if node.determiner == "every" or (node.determiner == "the" and node.plural):
            return every([x], restriction, body)
        if node.determiner == "no":
            return negated(some(x, restriction, body))
        return _counted(node, x, restriction, body)

    def _group(self, node: Quantifier, place: _Place) -> Clause:
        x, m = self._variable(node.variable), self._fresh("m")
        restriction, body = self._parts(node, place, m, x)
        member, determiner = added("member", m, x), node.determiner
        if determiner == "the" or (determiner == "every" and node.number is None):
            return some(x, Bind("all", (m,), Connect("iff", (member, restriction))), body)
        within = every([m], member, restriction)
        if determiner == "only":
            return every([x], body, within)
        if determiner == "no":
            size = replace(node, determiner="numeral" if node.number else "several")
            return negated(some(x, within, _counted(size, m, member, both()), body))
        if determiner == "all_but" or _bounds(node) is None:
            group = both(within, _counted(node, m, restriction, member))
        else:
            group = both(within, _counted(node, m, member, both()))
        return every([x], group, body) if determiner == "every" else some(x, group, body)


def _value(term: Term, place: _Place) -> Value:
    match term:
        case Thing():
            arguments = tuple(_value(each, place) for each in term.arguments)
            return Call(Symbol("thing", term.name, len(arguments)), arguments)
        case Const(name, "name" | "number" as kind):
            return Call(Symbol(kind, name))
        case Const(name):
            return Call(Symbol("thing", name))
        case Var(name) if name in place.bound:
            return place.bound[name]
    raise NotFirstOrderError(f"no quantifier binds the variable {term.name}")
