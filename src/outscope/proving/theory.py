"""The clauses of some sentences under one reading each, with all that is assumed beside them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from outscope.proving.assumptions import ASSUMPTIONS, Assumption
from outscope.proving.claims import Claim
from outscope.proving.discourse import Discourse, Resolved
from outscope.proving.general import generalise
from outscope.proving.names import aliases, persons
from outscope.proving.phrasing import rephrase
from outscope.proving.polarity import cases
from outscope.proving.spellings import respell
from outscope.proving.subjects import subjects
from outscope.proving.wording import Worded
from outscope.readings.formula import And, Formula, Modal, conjoin, walk
from outscope.readings.logic.axioms import predicates
from outscope.readings.logic.clauses import ACTUAL, TRUE, Clause, added, both, every, negated
from outscope.readings.logic.constants import with_constants
from outscope.readings.logic.first_order import first_order
from outscope.readings.logic.prover import Problem
from outscope.readings.reading import Reading

__all__ = ["Part", "Role", "Theory"]

Role = Literal["claim", "assumed", "case", "event", "presupposed", "denial"]


class Part(NamedTuple):
    """A `claim` is a sentence. A `case` or an `event` is what one of them applies to.

    A conclusion also has what it `presupposed`, and the `denial` of the rest.
    """

    clause: Clause
    role: Role
    claim: Claim | None = None
    assumption: Assumption | None = None


class Theory:
    """`parts` are in the order of `problem`'s clauses. A conclusion comes last among the claims.

    `chosen` gives the reading of each claim that does not take its first. With `obeyed`, what
    must be is so even where no sentence is a requirement. Proofs in an `earlier` theory are kept.
    """

    def __init__(
        self,
        claims: Sequence[Claim],
        assume: Collection[str],
        chosen: Mapping[Claim, int] | None = None,
        *,
        obeyed: bool = False,
        earlier: Theory | None = None,
    ) -> None:
        self.claims = claims
        self.parts: list[Part] = []
        self.rules: set[Claim] = set()
        """Those that say what must or may be."""
        self.assume = assume
        self._resolved: dict[Claim, Resolved] = {}
        readings = {each: each.readings[(chosen or {}).get(each, 0)] for each in claims}
        obeyed = obeyed or any(map(_is_required, readings.values()))
        self._obeyed = obeyed and "compliance" in assume
        discourse = Discourse(assume)
        self._worded = _fitted(readings, assume)
        for claim, reading in readings.items():
            self._resolved[claim] = discourse.resolve(
                self._worded[claim].formula,
                claim.label,
                facts=not _is_required(reading) and not claim.asked,
                asked=claim.asked,
            )
            self._add(claim, reading, self._resolved[claim])
        if self._obeyed:
            self._assumed("compliance", _compliance(part.clause for part in self.parts))
        known: Problem | None = earlier.problem if earlier else None
        said = [conjoin(each.presupposed, each.asserted) for each in self._resolved.values()]
        guesses = {"persons": persons(said)}
        if claims[-1].asked:
            guesses["subjects"] = subjects(said[:-1], said[-1])
        for name in (name for name in guesses if name in assume):
            for formula, text in guesses[name]:
                self.parts.append(
                    Part(first_order(formula), "assumed", None, Assumption(name, text))
                )
        self.problem: Problem = Problem([part.clause for part in self.parts], aliases(said), known)
        self._assumed("names", TRUE)  # the problem writes it, for the names that matter

    def _assumed(self, name: str, clause: Clause) -> None:
        if name in self.assume:
            self.parts.append(Part(clause, "assumed", None, Assumption(name, ASSUMPTIONS[name])))

    def _add(self, claim: Claim, reading: Reading, found: Resolved) -> None:
        required = _is_required(reading)
        if required or any(isinstance(each, Modal) for each in walk(reading.formula)):
            self.rules.add(claim)
        asserted = _as_rule(found.asserted) if required else found.asserted
        self.parts.append(Part(first_order(conjoin(found.presupposed, asserted)), "claim", claim))
        if "nonempty" in self.assume:
            for formula, assumption in found.nonempty:
                self.parts.append(Part(first_order(formula), "assumed", claim, assumption))
        for case in cases(found.asserted) if "cases" in self.assume else ():
            assumption = Assumption("cases", f"{case.words} ({claim.label})")
            role: Role = "event" if case.is_event else "case"
            if claim in self.rules or not case.is_event:
                self.parts.append(Part(first_order(case.formula), role, claim, assumption))
        if claim.asked:
            goal = _as_rule(found.goal) if required and not self._obeyed else found.goal
            self.parts.append(Part(first_order(found.presupposed), "presupposed", claim))
            self.parts.append(Part(negated(first_order(goal)), "denial", claim))

    def select(self, *roles: Role, asked: bool | None = None) -> set[int]:
        """Positions of parts: with `asked`, only the conclusion's, or only the others."""
        return {
            n
            for n, part in enumerate(self.parts)
            if part.role in roles and asked in (None, bool(part.claim and part.claim.asked))
        }

    def owners(self, core: Iterable[int]) -> list[Claim]:
        """The sentences behind some parts, in order."""
        found = {self.parts[n].claim for n in core}
        return [each for each in self.claims if each in found]

    def assumptions(self, core: Collection[int]) -> list[Assumption]:
        """Those among some parts, and those by which their sentences speak of the same things."""
        found = [each for n in sorted(core) if (each := self.parts[n].assumption)]
        shared = defaultdict(list)
        for claim in self.owners(core):
            found += [*self._worded[claim].assumed, *self._resolved[claim].links]
            for thing, words in self._resolved[claim].things.items():
                shared[thing, words].append(claim.label)
        for (_, words), labels in shared.items():
            if len(labels) > 1:
                places = f"{', '.join(labels[:-1])} and {labels[-1]}"
                found.append(Assumption("definites", f"{words} is the same one in {places}"))
        return list(dict.fromkeys(found))


def _fitted(readings: Mapping[Claim, Reading], assume: Collection[str]) -> dict[Claim, Worded]:
    """Each formula in the vocabulary of the whole text."""
    found = {
        claim: Worded(with_constants(e.formula), claim.text, claim.label, e.force == "statement")
        for claim, e in readings.items()
    }
    for name, fit in (("spellings", respell), ("phrasing", rephrase), ("general", generalise)):
        if name in assume:
            fit(list(found.values()))
    return found


def _is_required(reading: Reading) -> bool:
    return reading.force in ("requirement", "command")


def _as_rule(formula: Formula) -> Formula:
    """A part with a modal of its own, as in *shall stay and may rest*, needs no second one."""
    if isinstance(formula, And):
        return conjoin(*map(_as_rule, formula.parts))
    return formula if isinstance(formula, Modal) else Modal("must", formula)


def _compliance(clauses: Iterable[Clause]) -> Clause:
    """What is so is permitted. Then *can* is *may*, since nothing else is done."""
    permitted = every("w", TRUE, added("accessible", "w", "w"))
    possible = added("possible", ACTUAL, "w")
    if possible.symbol not in predicates(clauses):
        return permitted
    return both(permitted, every("w", possible, added("accessible", ACTUAL, "w")))
