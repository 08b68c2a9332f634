"""A small model of some clauses, in which little is true that need not be."""

from __future__ import annotations

import itertools
import time
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from outscope.readings.logic.clauses import Clause, Symbol, symbols
from outscope.readings.logic.export import Spelling
from outscope.readings.logic.prover import finite, solver_for

__all__ = ["Fact", "Model", "small_model"]

_MAX_FACTS = 4000  # that could be true, in a domain of one size
_SPARE = (4, 2, 1, 0)  # how many things beside the constants to try


class Fact(NamedTuple):
    symbol: Symbol
    things: tuple[int, ...]


class Model(NamedTuple):
    constants: dict[Symbol, int]
    facts: list[Fact]
    """All that are true."""


def small_model(clauses: Collection[Clause], deadline: float) -> Model | None:
    """For plain first-order clauses. None if none is found by the deadline."""
    import z3

    spelling = Spelling(clauses)
    used = dict(each for clause in clauses for each in symbols(clause))
    constants = [each for each, is_predicate in used.items() if not is_predicate and not each.arity]
    predicates = [each for each, is_predicate in used.items() if is_predicate]
    script = "".join(f"(assert {spelling.smtlib(each)})" for each in clauses)
    for size in (len(constants) + spare for spare in _SPARE):
        if not size or sum(size**each.arity for each in predicates) > _MAX_FACTS:
            continue
        facts = [
            Fact(each, things)
            for each in predicates
            for things in itertools.product(range(size), repeat=each.arity)
        ]
        atoms = {fact: _atom(fact, spelling) for fact in facts}
        places = [f"(= {spelling.smtlib_name(c)} thing{n})" for c in constants for n in range(size)]
        wishes = [places[n * size + n] for n in range(len(constants))]
        wishes += _wishes(atoms, size)
        declarations = finite(spelling.declarations(), size)
        solver = solver_for(declarations + script, deadline, matching=False)
        asked = "".join(f"(assert {each})" for each in (*wishes, *places, *atoms.values()))
        terms = list(z3.parse_smt2_string(declarations + asked, ctx=solver.ctx))
        if _grant(solver, terms[: len(wishes)], deadline):
            model = solver.model()
            true = (z3.is_true(model.eval(each, True)) for each in terms[len(wishes) :])
            found = {c: n for c in constants for n in range(size) if next(true)}
            return Model(found, [each for each in facts if next(true)])
    return None


def _atom(fact: Fact, spelling: Spelling) -> str:
    name = spelling.smtlib_name(fact.symbol)
    return f"({name}{''.join(f' thing{n}' for n in fact.things)})" if fact.things else name


def _wishes(atoms: dict[Fact, str], size: int) -> Iterator[str]:
    """The dearest first: nothing is related to itself, is of two kinds, or is so at all."""
    yield from (f"(not {atom})" for f, atom in atoms.items() if len(set(f.things)) < len(f.things))
    kinds: list[list[str]] = [[] for _ in range(size)]
    for (symbol, things), atom in atoms.items():
        if symbol.sense and not symbol.sense.verb and symbol.arity == 1:
            kinds[things[0]].append(atom)
    for own in kinds:
        pairs = itertools.islice(itertools.combinations(own, 2), 100)
        yield from (f"(not (and {one} {other}))" for one, other in pairs)
    yield from (f"(not {atom})" for atom in atoms.values())


def _grant(solver: Any, wishes: list[Any], deadline: float) -> bool:
    """Give up the least dear wish of each conflict, until the rest can be had."""
    import z3

    rank = {wish.get_id(): n for n, wish in reversed(list(enumerate(wishes)))}
    kept = {n: wishes[n] for n in sorted(rank.values())}
    dropped = []
    while (answer := solver.check(*kept.values())) == z3.unsat:
        core = [rank[each.get_id()] for each in solver.unsat_core()]
        if not core or time.monotonic() >= deadline:
            return False
        dropped.append(kept.pop(max(core)))
    if answer != z3.sat:
        return False
    solver.add(*kept.values())
    for wish in dropped:  # a later loss may have made room for it
        if time.monotonic() < deadline and solver.check(wish) == z3.sat:
            solver.add(wish)
    return bool(solver.check() == z3.sat)
