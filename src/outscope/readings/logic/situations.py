"""Counter-models among a fixed number of things, where counting is arithmetic.

Counted out with equality, nested numbers swamp a prover. Over known things a quantifier is a list
of cases, and a number is a bound on how many of them hold.
"""

from __future__ import annotations

import itertools
import time
from collections.abc import Collection, Mapping

from outscope.readings.logic.axioms import axioms, share_worlds
from outscope.readings.logic.clauses import (
    Apply,
    Bind,
    Call,
    Clause,
    Count,
    Symbol,
    both,
    free,
    map_inside,
    negated,
    nodes,
)
from outscope.readings.logic.export import Spelling
from outscope.readings.logic.prover import distinct, finite, solver_for

__all__ = ["refuted"]

_MAX_CASES = 60_000  # of all quantifiers together, as Z3 reads them without looking at the clock
_EFFORT = 300_000  # for one pair, in Z3's own units

_Pair = tuple[int, int]


class _Cases(Spelling):
    """Each quantifier is defined once, as a function of its free variables, by its cases."""

    def __init__(self, clauses: list[Clause], size: int) -> None:
        super().__init__(clauses)
        self._things = [f"thing{n}" for n in range(size)]
        self._defined: dict[Clause, Clause] = {}
        self.definitions = [finite(self.declarations(), size)]

    def smtlib_name(self, symbol: Symbol) -> str:
        return super().smtlib_name(symbol) if symbol in self.names else symbol.name

    def plain(self, node: Clause) -> Clause:
        """The same without quantifiers, given the definitions."""
        if not isinstance(node, Bind | Count):
            return map_inside(node, self.plain)
        if node not in self._defined:
            outer = sorted(free(node))
            own = list(node.variables) if isinstance(node, Bind) else [node.variable]
            body = node.body if isinstance(node, Bind) else both(node.restriction, node.body)
            case = self._define([*outer, *own], self.smtlib(self.plain(body)))
            cases = [
                self.smtlib(Call(case, (*outer, *things)))
                for things in itertools.product(self._things, repeat=len(own))
            ]
            self._defined[node] = Apply(self._define(outer, _joined(node, cases)), tuple(outer))
        return self._defined[node]

    def _define(self, names: list[str], text: str) -> Symbol:
        symbol = Symbol("added", f"part{len(self.definitions)}", len(names))
        typed = " ".join(f"({name} Entity)" for name in names)
        self.definitions.append(f"(define-fun {symbol.name} ({typed}) Bool {text})")
        return symbol


def _joined(node: Bind | Count, cases: list[str]) -> str:
    listed = " ".join(cases)
    if isinstance(node, Bind):
        return f"({'and' if node.quantifier == 'all' else 'or'} {listed})"

    def at_least(n: int) -> str:
        return f"((_ at-least {n}) {listed})" if n > 0 else "true"

    too_many = "false" if node.most is None else at_least(node.most + 1)
    return f"(and {at_least(node.least)} (not {too_many}))"


def _cases(clauses: list[Clause], size: int) -> int:
    found = {node for each in clauses for node in nodes(each) if isinstance(node, Bind | Count)}
    widths = (len(free(n)) + (len(n.variables) if isinstance(n, Bind) else 1) for n in found)
    return sum(size**width for width in widths)


def refuted(
    clauses: Mapping[int, Clause], pairs: Collection[_Pair], size: int, deadline: float
) -> set[_Pair]:
    """The pairs whose first is true and second false in some model found with `size` things.

    One model settles many pairs. No clause may have a word such as *most*.
    """
    import z3

    own = share_worlds(list(clauses.values()))
    given = [*axioms(own), distinct([*own, *map(negated, own)], "number", {})]
    if time.monotonic() >= deadline or _cases([*own, *given], size) > _MAX_CASES:
        return set()
    cases = _Cases([*own, *given], size)
    claims = [f"(assert {cases.smtlib(cases.plain(each))})" for each in given] + [
        f"(declare-const true{n} Bool)(assert (= true{n} {cases.smtlib(cases.plain(each))}))"
        for n, each in zip(clauses, own, strict=True)
    ]
    script = "".join([*cases.definitions, *claims])
    solver = solver_for(script, deadline, matching=False, effort=_EFFORT)
    flags = {n: z3.Bool(f"true{n}", solver.ctx) for n in clauses}
    found: set[_Pair] = set()
    for i, j in pairs:
        if (i, j) not in found and (left := deadline - time.monotonic()) > 0:
            solver.set(timeout=int(min(left, 1e6) * 1000) + 1)
            if solver.check(flags[i], z3.Not(flags[j])) == z3.sat:
                model = solver.model()
                true = {n for n, flag in flags.items() if z3.is_true(model.eval(flag, True))}
                found |= set(itertools.product(true, flags.keys() - true))
    return found & set(pairs)
