"""From sentences to a verdict, with what it rests on and what would change it."""

from __future__ import annotations

import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from outscope.core.errors import InputError, LimitError
from outscope.proving.assumptions import ASSUMPTIONS
from outscope.proving.claims import Claim, read_claims
from outscope.proving.search import Finding, Search
from outscope.proving.situation import counter_model
from outscope.proving.theory import Theory
from outscope.proving.verdict import Clash, Dependence, LeftOut, Verdict
from outscope.readings.formula import Equals, Not, Predicate, Quantifier, walk

if TYPE_CHECKING:
    from outscope.documents import Passage
    from outscope.pipeline import Pipeline

__all__ = ["MAX_SENTENCES", "Settings", "check_size", "decide", "prove", "sift", "theory_of"]

MAX_SENTENCES = 2000
_MAX_CLASHES = 10
_MODEL_SECONDS = 5.0


@dataclass(frozen=True, kw_only=True)
class Settings:
    seconds: float = 30.0
    """For each verdict, once the sentences are read."""
    without: Collection[str] = ()
    """The names of `ASSUMPTIONS` to turn off."""
    doubtful: bool = False
    """Whether to use doubtful formulas too."""
    plausible: float = 0.1
    """The least probability of another reading that is tried."""
    counter_model: bool = True

    def __post_init__(self) -> None:
        if isinstance(self.without, str):
            raise TypeError("without takes a list of names, such as ['names']")
        if unknown := [name for name in self.without if name not in ASSUMPTIONS]:
            raise InputError(
                f"no assumption is called '{unknown[0]}': try {', '.join(ASSUMPTIONS)}"
            )
        if not self.seconds > 0:
            raise InputError(f"the time limit must be more than 0 seconds, not {self.seconds}")

    @property
    def assume(self) -> set[str]:
        return set(ASSUMPTIONS).difference(self.without)


def prove(
    premises: Iterable[str | Passage],
    conclusion: str | None = None,
    *,
    nlp: Pipeline | None = None,
    seconds: float = Settings.seconds,
    without: Collection[str] = (),
    doubtful: bool = False,
) -> Verdict:
    """Whether the conclusion follows from the premises; with none, whether they can all hold.

    Each premise is one sentence. `nlp` is a loaded pipeline, by default a new one with the default
    model. The other options are those of `Settings`.
    """
    from outscope.pipeline import load

    settings = Settings(seconds=seconds, without=without, doubtful=doubtful)
    if isinstance(premises, str):
        raise TypeError("prove takes many premises; put a single one in a list")
    check_size(premises := list(premises))
    nlp = nlp or load()
    asked = None if conclusion is None else read_claims([conclusion], nlp, asked=True)[0]
    return decide(read_claims(premises, nlp), asked, settings)


def check_size(premises: Collection[object]) -> None:
    if len(premises) > MAX_SENTENCES:
        raise LimitError(f"{len(premises):,} sentences are past the limit of {MAX_SENTENCES:,}")


def _fault(claim: Claim, reading: int, settings: Settings) -> str | None:
    fault = claim.fault(reading, doubtful=settings.doubtful)
    if fault is None and not settings.doubtful and _is_absurd(claim, reading):
        return "its formula cannot be true, though it denies nothing"
    return fault


def _is_absurd(claim: Claim, reading: int) -> bool:
    """People write such a sentence far less often than one is misread so."""
    nodes = list(walk(claim.readings[reading].formula))
    determiners = [each for each in nodes if isinstance(each, Quantifier)]
    if any(isinstance(e, Not) for e in nodes) or any(e.determiner == "no" for e in determiners):
        return False
    compares = any(name == "than" for e in nodes if isinstance(e, Predicate) for name, _ in e.roles)
    equates = any(isinstance(each, Equals) for each in nodes)
    if not (compares or equates) and all(each.upper is None for each in determiners):
        return False
    theory = Theory([claim], ["definites", "names", "nonempty"], {claim: reading})
    return (
        theory.problem.check(theory.select("claim", "assumed"), time.monotonic() + 1).satisfiable
        is False
    )


def sift(claims: Iterable[Claim], settings: Settings) -> tuple[list[Claim], tuple[LeftOut, ...]]:
    """Those with a usable formula, and the others."""
    faults = {each: _fault(each, 0, settings) for each in claims}
    left_out = tuple(LeftOut(each, why) for each, why in faults.items() if why)
    return [each for each, why in faults.items() if not why], left_out


def theory_of(claims: Sequence[Claim], settings: Settings, deadline: float) -> Theory:
    """Without the guesses at what named things are, if the premises rule one of them out."""
    theory = Theory(claims, settings.assume, obeyed=not any(each.asked for each in claims))
    names = [part.assumption.name if part.assumption else None for part in theory.parts]
    if "subjects" in names:
        clash = Search(theory, deadline).consistency(share=0.25).core
        if any(names[n] == "subjects" for n in clash):
            return Theory(claims, settings.assume - {"subjects"}, earlier=theory)
    return theory


def decide(
    premises: Sequence[Claim], conclusion: Claim | None = None, settings: Settings | None = None
) -> Verdict:
    """`prove`, for sentences that were read already. A conclusion is a claim that is `asked`."""
    settings = settings or Settings()
    deadline = time.monotonic() + settings.seconds
    claims, left_out = sift([*premises, *([conclusion] if conclusion else [])], settings)
    if conclusion and conclusion not in claims:
        why = "the conclusion has no usable formula"
        return Verdict("unknown", conclusion, left_out=left_out, why=why)
    if not claims:
        return Verdict("unknown", left_out=left_out, why="no sentence has a usable formula")
    theory = theory_of(claims, settings, deadline)
    search = Search(theory, deadline)
    found = search.verdict() if conclusion else search.consistency()
    cores = [search.minimal(found.core)]
    if found.outcome == "inconsistent":
        cores = sorted(
            _clashes(theory, search, cores[0]), key=lambda core: len(theory.owners(core))
        )
    first, *others = (
        Clash(
            tuple(each for each in theory.owners(core) if not each.asked),
            tuple(theory.assumptions(core)),
        )
        for core in cores
    )
    verdict = Verdict(found.outcome, conclusion, *first, left_out=left_out)
    verdict = replace(verdict, why=_why(found, theory, settings), other_clashes=tuple(others))
    verdict = _with_other_readings(verdict, theory, settings, deadline)
    if settings.counter_model and found == Finding("unknown"):
        soon = min(deadline, time.monotonic() + _MODEL_SECONDS)
        return replace(verdict, counter_model=counter_model(theory, soon))
    return verdict


def _why(found: Finding, theory: Theory, settings: Settings) -> str | None:
    if not found.finished:
        places = ", ".join(each.label for each in theory.owners(found.hard))
        rest = f"; any clash would involve {places}" if places else ""
        return f"the prover found no answer in {settings.seconds:g} seconds{rest}"
    if not found.exact:
        sought = "proof" if found.outcome == "unknown" else "clash"
        return f"no {sought} was found, but large numbers and words such as 'most' are approximated"
    return "the premises allow it to be true or false" if found.outcome == "unknown" else None


def _clashes(theory: Theory, search: Search, core: frozenset[int]) -> Iterator[frozenset[int]]:
    """Clashes with no sentence in common. Each is the smallest that overlaps with one found."""

    def parts_of(claims: Collection[Claim]) -> set[int]:
        return {n for n, part in enumerate(theory.parts) if part.claim in claims}

    gone: set[int] = set()
    for _ in range(_MAX_CLASHES):
        rivals = [core]
        for claim in theory.owners(core) if len(theory.owners(core)) > 2 else ():
            if (found := search.consistency(gone | parts_of([claim]), 0.1)).core:
                rivals.append(search.minimal(found.core))
        yield (core := min(rivals, key=lambda each: len(theory.owners(each))))
        gone |= parts_of(theory.owners(core))
        if not (found := search.consistency(gone, 0.25)).core:
            return
        core = search.minimal(found.core)


def _with_other_readings(
    verdict: Verdict, first: Theory, settings: Settings, deadline: float
) -> Verdict:
    """Try each other plausible reading, one at a time. Only a sentence of a proof can undo it."""
    claims = first.claims
    suspects = [each for each in claims if each.asked or each in verdict.used or not verdict.used]
    if verdict.other_clashes:  # then no one reading makes them all hold: it is about this clash
        claims = [each for each in claims if not any(each in c.used for c in verdict.other_clashes)]
    changes, unchecked = [], []
    for claim in suspects:
        for n, reading in enumerate(claim.readings[1:], 1):
            if reading.probability < settings.plausible or _fault(claim, n, settings):
                continue
            found = Finding("unknown", finished=False)
            if time.monotonic() < deadline:
                theory = Theory(
                    claims,
                    first.assume,
                    {claim: n},
                    obeyed=not verdict.conclusion,
                    earlier=first,
                )
                search = Search(theory, deadline)
                found = search.verdict() if verdict.conclusion else search.consistency()
            if not found.finished:
                unchecked.append(claim)
                break
            if found.outcome != verdict.verdict:
                changes.append(Dependence(claim, reading, found.outcome))
                break
    return replace(verdict, depends_on=tuple(changes), unchecked=tuple(unchecked))
