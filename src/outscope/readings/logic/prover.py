"""Whether some clauses can all be true, by Z3."""

from __future__ import annotations

import itertools
import time
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from outscope.readings.logic.axioms import axioms, share_worlds
from outscope.readings.logic.clauses import Call, Clause, Same, both, negated, nodes, symbols
from outscope.readings.logic.counting import approximated, is_exact
from outscope.readings.logic.export import SORT, Spelling
from outscope.readings.logic.pruning import pruned, signs

__all__ = ["Answer", "Problem", "distinct", "finite", "solver_for"]

_FIRST_EFFORT = 100_000  # in Z3's own units, which do not vary with the machine's load


class Answer(NamedTuple):
    satisfiable: bool | None
    """None if time ran out."""
    core: frozenset[int] = frozenset()
    """If it is not, the positions of some clauses that are enough to show that."""
    exact: bool = True
    """False if it is satisfiable only as far as the lemmas about amounts can tell."""


def distinct(clauses: Sequence[Clause], kind: str, aliases: Mapping[str, str]) -> Clause:
    """That the constants of a kind differ. With no equation among the clauses, it cannot matter."""
    if not any(isinstance(node, Same) for each in clauses for node in nodes(each)):
        return both()
    found = {s for each in clauses for s, _ in symbols(each) if s.kind == kind}
    pairs = itertools.combinations(sorted(found, key=lambda s: s.name), 2)
    return both(
        *(
            negated(Same(Call(a), Call(b)))
            for a, b in pairs
            if aliases.get(a.name, a.name) != aliases.get(b.name, b.name)
        )
    )


def finite(declarations: str, size: int) -> str:
    """The declarations, for a domain of exactly so many things."""
    things = " ".join(f"(thing{n})" for n in range(size))
    return declarations.replace(SORT, f"(declare-datatypes ((Entity 0)) (({things})))")


class Problem:
    """Clauses with one vocabulary, of which any can be checked together.

    The position `names`, just past theirs, says that different names are different things, unless
    `aliases` maps them to the same.
    """

    def __init__(self, clauses: Sequence[Clause], aliases: Mapping[str, str] | None = None) -> None:
        self.clauses = share_worlds(clauses)
        self.names = len(self.clauses)
        self._aliases = aliases or {}
        self._axioms = axioms(self.clauses)
        self._signed = {n: (each, signs(each)) for n, each in enumerate(self.clauses)}
        self._fixed = {-n: (each, signs(each)) for n, each in enumerate(self._axioms, 1)}

    def relevant(self, chosen: Collection[int]) -> set[int]:
        """Those of the chosen that might take part in a contradiction."""
        return {n for n in self._pruned(chosen) if n >= 0} | ({self.names} & set(chosen))

    def _pruned(self, chosen: Iterable[int]) -> dict[int, Clause]:
        return pruned({n: self._signed[n] for n in sorted(chosen) if n != self.names} | self._fixed)

    def whole(self, chosen: Collection[int]) -> dict[int, Clause]:
        """Plain first-order clauses by position. Axioms and lemmas have negative ones."""
        own = {n: self.clauses[n] for n in sorted(chosen) if n != self.names}
        fixed = {-n: each for n, each in enumerate(axioms(own.values()), 1)}
        return self._completed(own | fixed, self.names in chosen)

    def _completed(self, clauses: dict[int, Clause], names: bool) -> dict[int, Clause]:
        spelt, lemmas = approximated(list(clauses.values()))
        plain = [*spelt, *lemmas]
        found = dict(zip(clauses, spelt, strict=True))
        found[self.names] = distinct(plain, "name", self._aliases) if names else both()
        lemmas.append(distinct(plain, "number", {}))
        found |= {-n: each for n, each in enumerate(lemmas, len(self._axioms) + 1)}
        return {n: each for n, each in found.items() if each != both()}

    def check(self, chosen: Collection[int], deadline: float) -> Answer:
        """`deadline` is on the clock of `time.monotonic`."""
        if time.monotonic() >= deadline:
            return Answer(None)
        left = self._pruned(chosen)
        exact = all(is_exact(self.clauses[n]) for n in left if n >= 0)
        if not any(n >= 0 for n in left):
            return Answer(True)
        return _solve(self._completed(left, self.names in chosen), deadline)._replace(exact=exact)


def _rounds(constants: int) -> Iterator[tuple[int | None, int, bool]]:
    """Each with the size of its domain, if that is bounded, its effort, and whether to match terms.

    Left alone, Z3 can search for ever past a model of two things. Matching finds some proofs at
    once, and floods the search for others.
    """
    for step in itertools.count():
        effort = min(_FIRST_EFFORT * 4**step, 2**31)
        yield None, effort, True
        for size in dict.fromkeys([2 + step, max(constants, 2) + 2 * step + 1]):
            yield size, effort, False
        yield None, effort, False


def solver_for(script: str, deadline: float, *, matching: bool, effort: int = 0) -> Any:
    import z3

    solver = z3.SimpleSolver(ctx=z3.Context())  # not the global one, which threads cannot share
    milliseconds = int(min(max(deadline - time.monotonic(), 0), 1e6) * 1000) + 1
    solver.set(timeout=milliseconds, rlimit=effort, ematching=matching)
    solver.from_string(script)
    return solver


def _solve(clauses: dict[int, Clause], deadline: float) -> Answer:
    import z3

    spelling = Spelling(clauses.values())
    tracked = [n for n in clauses if n >= 0]
    script = "".join(f"(declare-fun use{n} () Bool)" for n in tracked) + "".join(
        f"(assert (=> {f'use{n}' if n >= 0 else 'true'} {spelling.smtlib(each)}))"
        for n, each in clauses.items()
    )
    declarations = spelling.declarations()
    constants = sum(each.kind in ("name", "number") for each in spelling.names)
    for size, effort, matching in _rounds(constants):
        if time.monotonic() >= deadline:
            break
        head = finite(declarations, size) if size else declarations
        solver = solver_for(head + script, deadline, matching=matching, effort=effort)
        answer = solver.check(*(z3.Bool(f"use{n}", solver.ctx) for n in tracked))
        if answer == z3.sat:
            return Answer(True)
        if answer == z3.unsat and size is None:
            return Answer(False, frozenset(int(e.decl().name()[3:]) for e in solver.unsat_core()))
    return Answer(None)
