"""Whether some clauses can all be true, by Z3."""

from __future__ import annotations

import itertools
import time
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from outscope.readings.logic.axioms import axioms, share_worlds
from outscope.readings.logic.clauses import (
    TRUE,
    Call,
    Clause,
    Count,
    Same,
    both,
    free,
    negated,
    nodes,
    symbols,
)
from outscope.readings.logic.counting import needed
from outscope.readings.logic.export import SORT, Spelling
from outscope.readings.logic.lemmas import approximated
from outscope.readings.logic.pruning import pruned
from outscope.readings.logic.signs import signed, signs
from outscope.readings.logic.topics import conjuncts, topics

__all__ = ["Answer", "Problem", "finite", "solver_for"]

_FIRST_EFFORT = 100_000  # in Z3's own units, which do not vary with the machine's load
_COUNTED = 4  # the largest number that is counted out, as Z3 slows down steeply past it
_SLOWLY_COUNTED = 10  # and the largest on a second try
_SIDE_ROUNDS = 4  # that are spent on any other limit than the first of these


class Answer(NamedTuple):
    satisfiable: bool | None
    """None if time ran out."""
    core: frozenset[int] = frozenset()
    """If it is not, the positions of some clauses that are enough to show that. If time ran
    out, of those that were still open."""
    exact: bool = True
    """False if it is satisfiable only as far as the lemmas about amounts can tell."""


def distinct(clauses: Sequence[Clause], kind: str, aliases: Mapping[str, str]) -> Clause:
    """That the constants of a kind differ, as far as an equation could say otherwise."""
    parts = (part for each in clauses for part, affirmed in signed(each) if affirmed)
    equations = [each for each in parts if isinstance(each, Same)]
    touched = clauses if any(map(free, equations)) else equations
    found = {s for each in touched for s, _ in symbols(each) if s.kind == kind}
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


def _completed(
    clauses: Sequence[Clause], aliases: Mapping[str, str] | None, limit: int = _COUNTED
) -> tuple[list[Clause], list[Clause]]:
    """Each in plain first-order logic, then that names differ (with `aliases`); and the lemmas."""
    spelt, lemmas = approximated(clauses, limit)
    plain = [*spelt, *lemmas]
    names = TRUE if aliases is None else distinct(plain, "name", aliases)
    return [*spelt, names], [e for e in (*lemmas, distinct(plain, "number", {})) if e != TRUE]


class Problem:
    """Clauses with one vocabulary, of which any can be checked together.

    The position `names`, just past theirs, says that different names are different things, unless
    `aliases` maps them to the same. What was found out for an `earlier` problem is used again.
    """

    def __init__(
        self,
        clauses: Sequence[Clause],
        aliases: Mapping[str, str] | None = None,
        earlier: Problem | None = None,
    ) -> None:
        self.clauses = share_worlds(clauses)
        self.names = len(self.clauses)
        self._aliases = aliases or {}
        self._signed = {n: (each, signs(each)) for n, each in enumerate(self.clauses)}
        self._fixed = {-n: (each, signs(each)) for n, each in enumerate(axioms(self.clauses), 1)}
        self._topics: dict[tuple[bool, tuple[Clause, ...]], _Topic] = {}
        if earlier and earlier._aliases == self._aliases:
            self._topics = earlier._topics

    def relevant(self, chosen: Collection[int]) -> set[int]:
        """Those of the chosen that might take part in a contradiction."""
        return {n for n in self._pruned(chosen) if n >= 0} | ({self.names} & set(chosen))

    def _pruned(self, chosen: Iterable[int]) -> dict[int, Clause]:
        return pruned({n: self._signed[n] for n in sorted(chosen) if n != self.names} | self._fixed)

    def whole(self, chosen: Collection[int]) -> dict[int, Clause]:
        """Plain first-order clauses by position. Axioms and lemmas have negative ones."""
        own = {n: self.clauses[n] for n in sorted(chosen) if n != self.names}
        aliases = self._aliases if self.names in chosen else None
        (*spelt, names), lemmas = _completed([*own.values(), *axioms(own.values())], aliases)
        found = dict(zip(own, spelt, strict=False)) | {self.names: names}
        found |= {-n: each for n, each in enumerate([*spelt[len(own) :], *lemmas], 1)}
        return {n: each for n, each in found.items() if each != TRUE}

    def check(self, chosen: Collection[int], deadline: float, about: int | None = None) -> Answer:
        """`deadline` is on the clock of `time.monotonic`.

        With `about`, only the topics of that clause are looked at.
        """
        left = self._pruned(chosen)
        owner = {part: n for n in reversed(left) for part in conjuncts(left[n])}
        wanted = set(conjuncts(left.get(about, TRUE))) if about is not None else None
        own = [
            self._topic(each, self.names in chosen)
            for each in topics(reversed(owner))
            if any(owner[part] >= 0 if wanted is None else part in wanted for part in each)
        ]
        while not (clashes := [each for each in own if each.answer.satisfiable is False]):
            if not (waiting := [each for each in own if each.answer.satisfiable is None]):
                return Answer(True, exact=all(each.answer.exact for each in own))
            if time.monotonic() >= deadline:
                hard = {owner[part] for each in waiting for part in each.clauses}
                return Answer(None, frozenset(n for n in hard if n >= 0))
            min(waiting, key=lambda each: each.tries).attempt(deadline)
        places = [*(owner[each] for each in clashes[0].clauses), self.names]
        return Answer(False, frozenset(places[n] for n in clashes[0].answer.core if places[n] >= 0))

    def _topic(self, clauses: list[Clause], names: bool) -> _Topic:
        if (key := (names, tuple(clauses))) not in self._topics:
            self._topics[key] = _Topic(clauses, self._aliases if names else None)
        return self._topics[key]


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


class _Script:
    """Clauses as Z3 reads them, with numbers counted out up to a limit."""

    def __init__(
        self, clauses: list[Clause], aliases: Mapping[str, str] | None, limit: int
    ) -> None:
        tracked, lemmas = _completed(clauses, aliases, limit)
        spelling = Spelling([*tracked, *lemmas])
        self._tracked = len(tracked)
        self._declarations = spelling.declarations()
        self._text = "".join(f"(assert {spelling.smtlib(each)})" for each in lemmas) + "".join(
            f"(declare-fun use{n} () Bool)(assert (=> use{n} {spelling.smtlib(each)}))"
            for n, each in enumerate(tracked)
        )
        self._constants = sum(each.kind in ("name", "number") for each in spelling.names)

    def run(self, round_: int, deadline: float) -> Answer:
        import z3

        size, effort, matching = next(itertools.islice(_rounds(self._constants), round_, None))
        head = finite(self._declarations, size) if size else self._declarations
        solver = solver_for(head + self._text, deadline, matching=matching, effort=effort)
        answer = solver.check(*(z3.Bool(f"use{n}", solver.ctx) for n in range(self._tracked)))
        if answer == z3.unsat and size is None:
            return Answer(False, frozenset(int(e.decl().name()[3:]) for e in solver.unsat_core()))
        return Answer(True if answer == z3.sat else None)


class _Topic:
    """Clauses that Z3 tries one round at a time, so that a hard topic holds up no other."""

    def __init__(self, clauses: list[Clause], aliases: Mapping[str, str] | None) -> None:
        self.clauses, self._aliases = clauses, aliases
        self.answer = Answer(None)
        """Its core is by position in `clauses`, with the names just past them."""
        self.tries = 0
        self._counts = [e for each in clauses for e in nodes(each) if isinstance(e, Count)]
        numbers = [needed(each) for each in self._counts if each.word is None]
        self._limits = [
            *[1] * any(1 < n <= _COUNTED for n in numbers),  # lemmas alone compare sets at once
            _COUNTED,
            *[_SLOWLY_COUNTED] * any(_COUNTED < n <= _SLOWLY_COUNTED for n in numbers),
        ]
        self._script: _Script | None = None
        self._round = 0

    def attempt(self, deadline: float) -> None:
        limit = self._limits[0]
        self._script = self._script or _Script(self.clauses, self._aliases, limit)
        answer = self._script.run(self._round, deadline)
        self.tries += 1
        if answer.satisfiable is None:
            self._round += time.monotonic() < deadline  # a round that was cut short is tried again
            if limit == _COUNTED or self._round < _SIDE_ROUNDS:
                return
        exact = all(each.word is None and needed(each) <= limit for each in self._counts)
        if answer.satisfiable is False:
            self.answer = answer
        elif len(self._limits) == 1:  # the rougher scripts had a model, or this one has
            self.answer = Answer(True, exact=exact and bool(answer.satisfiable))
        else:
            self._limits, self._script, self._round = self._limits[1:], None, 0
