"""Looking for a clash or a proof in one theory, until a deadline."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from outscope.proving.theory import Theory
from outscope.readings.logic.prover import Answer
from outscope.readings.logic.signs import signs

__all__ = ["Finding", "Outcome", "Search"]

Outcome = Literal["follows", "contradicts", "unknown", "inconsistent", "consistent"]

_ONE_CASE = 2.0  # seconds; one hard case must not use up the time of all others
_RARE = 8  # the most sentences that a word may be in and still make them neighbours


class Finding(NamedTuple):
    outcome: Outcome
    core: frozenset[int] = frozenset()
    """The parts that prove it."""
    finished: bool = True
    """False if time ran out."""
    exact: bool = True
    """False if a proof was missed where amounts had to be approximated."""
    hard: frozenset[int] = frozenset()
    """The parts among which a clash was still possible when time ran out."""


def _neighbourhoods(
    theory: Theory, chosen: set[int], cases: set[int]
) -> Iterator[tuple[int, set[int]]]:
    """In a long text, each case with the parts that share a rare word with it, the smallest first.

    Most clashes lie among these, and are found at once where the whole text is too hard.
    """
    if len(theory.claims) <= _RARE:
        return
    shared = {n for n in chosen if theory.parts[n].claim is None}
    words = {
        n: {each.sense.word for each, _ in signs(theory.parts[n].clause) if each.sense}
        for n in chosen - shared
    }
    users = defaultdict(set)
    for n, own in words.items():
        for word in own:
            users[word].add(n)
    near = {}
    for case in sorted(cases):
        mates = {n for n in words if theory.parts[n].claim is theory.parts[case].claim}
        rare = (users[word] for n in mates for word in words[n] if len(users[word]) <= _RARE)
        near[case] = shared.union(mates, *rare)
    yield from sorted(near.items(), key=lambda pair: len(pair[1]))


class Search:
    def __init__(self, theory: Theory, deadline: float) -> None:
        self._theory, self._deadline = theory, deadline
        self._check = theory.problem.check

    def _soon(self, share: float, most: float = 1e6) -> float:
        now = time.monotonic()
        return now + min((self._deadline - now) * share, most)

    def minimal(self, core: Collection[int]) -> frozenset[int]:
        """A part of the core from which nothing can be dropped. Assumptions go first."""
        kept, parts = frozenset(core), self._theory.parts
        for n in sorted(core, key=lambda n: (parts[n].assumption is None, -n)):
            if n in kept:
                answer = self._check(kept - {n}, self._soon(0.2, _ONE_CASE))
                kept = answer.core if answer.satisfiable is False else kept
        return kept

    def clash(self, chosen: set[int], share: float = 1.0) -> Answer:
        """Whether the chosen parts can hold, and can in each case that one of them speaks of."""
        theory, deadline = self._theory, self._soon(share)
        owners = {theory.parts[n].claim: n for n in chosen if theory.parts[n].role == "claim"}
        cases = {n for n in theory.select("case", "event") if theory.parts[n].claim in owners}
        relevant = theory.problem.relevant(chosen | cases)
        cases = {n for n in cases if owners[theory.parts[n].claim] in relevant}
        at_once = self._check(chosen | cases, self._soon(share / 5, _ONE_CASE))
        if at_once.satisfiable:  # which settles most problems
            return at_once
        until = self._soon(share / 3)
        for case, near in _neighbourhoods(theory, chosen, cases):
            if time.monotonic() >= until:
                break
            answer = self._check(near | {case}, min(until, self._soon(1, _ONE_CASE / 4)), case)
            if core := self._clash_in(case, answer):
                return Answer(False, core)
        if (plain := self._check(chosen, self._soon(share / 5))).satisfiable is False:
            return plain
        waiting = sorted(cases)
        for patience in (_ONE_CASE, None):  # first the easy cases, then all that time allows
            for case in list(waiting):
                if time.monotonic() >= deadline:
                    break
                until = min(deadline, self._soon(1, patience)) if patience else deadline
                answer = self._check(chosen | {case}, until, case)
                if core := self._clash_in(case, answer):
                    return Answer(False, core)
                if answer.satisfiable is not None:
                    waiting.remove(case)
        plain = self._check(chosen, deadline)
        if waiting and plain.satisfiable is not False:
            return Answer(None, plain.core.union(waiting))
        return plain

    def _clash_in(self, case: int, answer: Answer) -> frozenset[int]:
        core = self.minimal(answer.core) if answer.satisfiable is False else frozenset()
        return core if case not in core or self._is_real(case, core) else frozenset()

    def _is_real(self, case: int, core: frozenset[int]) -> bool:
        """It takes the case's own sentence and another: for an event, another rule."""
        owners = self._theory.owners(core)
        rules = self._theory.rules.intersection(owners)
        parts = self._theory.parts
        own = any(parts[n].role == "claim" and parts[n].claim is parts[case].claim for n in core)
        return own and len(owners) > 1 and (parts[case].role == "case" or len(rules) > 1)

    def consistency(self, without: Collection[int] = (), share: float = 1.0) -> Finding:
        premises = self._theory.select("claim", "assumed", asked=False).difference(without)
        answer = self.clash(premises, share)
        if answer.satisfiable is False:
            return Finding("inconsistent", answer.core)
        if answer.satisfiable is None:
            return Finding("unknown", finished=False, hard=answer.core)
        return Finding("consistent", exact=answer.exact)

    def verdict(self) -> Finding:
        """On the conclusion."""
        theory = self._theory
        premises = theory.select("claim", "assumed", asked=False)
        against = self.clash(premises | theory.select("claim", asked=True), 0.5)
        if against.satisfiable is False:
            alone = self.clash(premises, 0.5)
            if alone.satisfiable is False:
                return Finding("inconsistent", alone.core)
            if against.core.isdisjoint(theory.select("case", "event")):
                return Finding("contradicts", against.core)
        denial = theory.select("denial")
        proof = self._check(premises | theory.select("presupposed") | denial, self._soon(0.9))
        if proof.satisfiable is False:
            if proof.core.isdisjoint(theory.select("presupposed", "denial")):
                return Finding("inconsistent", proof.core)
            return Finding("follows" if proof.core & denial else "contradicts", proof.core)
        if against.satisfiable is False:
            return Finding("contradicts", against.core)
        finished = None not in (against.satisfiable, proof.satisfiable)
        return Finding("unknown", finished=finished, exact=against.exact and proof.exact)
