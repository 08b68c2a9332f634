"""One whole problem for an outside prover: the sentences, all that is assumed, and the question."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from outscope.core.errors import OutscopeError
from outscope.proving.claims import Claim
from outscope.proving.deciding import Settings, sift, theory_of
from outscope.proving.search import Search
from outscope.readings.logic.clauses import Clause, inside
from outscope.readings.logic.export import LOGIC, Spelling

__all__ = ["to_smtlib", "to_tptp"]


class _Entry(NamedTuple):
    name: str
    comment: str
    clause: Clause | None


def to_tptp(
    premises: Sequence[Claim], conclusion: Claim | None = None, settings: Settings | None = None
) -> str:
    """FOF. It is a `Theorem` if the conclusion follows, and `Unsatisfiable` if premises clash."""
    entries = list(_entries(premises, conclusion, settings or Settings()))
    spelling = Spelling(each.clause for each in entries if each.clause)
    lines = []
    for name, comment, clause in entries:
        lines += [f"% {_ascii(comment)}"] * bool(comment)
        if clause:
            if name == "denial":
                lines.append(f"fof(conclusion, conjecture, {spelling.tptp(inside(clause)[0])}).")
            else:
                lines.append(f"fof({name}, axiom, {spelling.tptp(clause)}).")
    return "\n".join(lines) + "\n"


def to_smtlib(
    premises: Sequence[Claim], conclusion: Claim | None = None, settings: Settings | None = None
) -> str:
    """SMT-LIB 2. It is `unsat` if the conclusion follows, or if the premises clash."""
    entries = list(_entries(premises, conclusion, settings or Settings()))
    spelling = Spelling(each.clause for each in entries if each.clause)
    lines = [LOGIC, spelling.declarations()]
    for name, comment, clause in entries:
        lines += [f"; {_ascii(comment)}"] * bool(comment)
        if clause:
            lines.append(f"(assert (! {spelling.smtlib(clause)} :named {name}))")
    return "\n".join([*lines, "(check-sat)"]) + "\n"


def _ascii(text: str) -> str:
    return text.encode("unicode_escape").decode()


def _entries(
    premises: Sequence[Claim], conclusion: Claim | None, settings: Settings
) -> Iterator[_Entry]:
    claims, left_out = sift([*premises, *([conclusion] if conclusion else [])], settings)
    for claim, why in left_out:
        if claim.asked:
            raise OutscopeError(f"the conclusion cannot be used: {why}")
        yield _Entry("", f"Left out, as {why}. {claim.label}: {claim.text}", None)
    deadline = time.monotonic() + settings.seconds
    theory = theory_of(claims, settings, deadline)
    chosen = theory.select("claim", "assumed", asked=False) | theory.select("presupposed", "denial")
    if conclusion is None:  # a clash may show only in one case, and not all cases hold at once
        found = Search(theory, deadline).consistency()
        chosen |= found.core
    clauses = theory.problem.whole(chosen)
    for count, n in enumerate(sorted((n for n in clauses if n < 0), reverse=True), 1):
        comment = "True by the meaning of the words." * (count == 1)
        yield _Entry(f"meaning_{count}", comment, clauses[n])
    for n in sorted((n for n in clauses if n >= 0), key=lambda n: theory.parts[n].role == "denial"):
        _, role, owner, assumption = theory.parts[n]
        if assumption:
            yield _Entry(f"{assumption.name}_{n + 1}", f"Assumed: {assumption.text}.", clauses[n])
        elif owner and role == "claim":
            name = f"sentence_{premises.index(owner) + 1}"
            yield _Entry(name, f"{owner.label}: {owner.text}", clauses[n])
        elif owner:
            what = "the conclusion" if role == "denial" else "taken for granted by the conclusion"
            yield _Entry(role, f"{what}: {owner.text}", clauses[n])
