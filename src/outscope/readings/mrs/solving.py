"""The scopings of an MRS, as scoped MRSs and as formulas."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from delphin.mrs import EP, MRS

from outscope.readings.formula import (
    TRUE,
    Atom,
    Const,
    Force,
    Formula,
    Quantifier,
    Var,
    children,
    map_children,
    terms,
    walk,
)
from outscope.readings.logic import split_force, to_text
from outscope.readings.mrs.ranking import align, preferences
from outscope.readings.mrs.reader import decode
from outscope.readings.mrs.translation import Translation
from outscope.readings.solver.chart import Chart, Solution, count_readings

if TYPE_CHECKING:
    from outscope.analysis import Analysis

__all__ = ["ScopedMRS", "best", "count", "scopings"]

_FORCES: dict[str, Force] = {"ques": "question", "comm": "command"}


@dataclass(frozen=True)
class ScopedMRS:
    """One scoping. In `mrs`, each hole is replaced by the label that fills it."""

    probability: float
    mrs: MRS
    formula: Formula
    force: Force
    ranked_by: Literal["model", "rules"]

    @property
    def logic(self) -> str:
        return to_text(self.formula)


def count(mrs: MRS | str) -> int:
    """How many scopings there are, equivalents not merged, without listing them.

    Like `best` and `scopings`, this takes PyDelphin's object, SimpleMRS or MRS-JSON, and raises an
    `OutscopeError` that names the cause if there is no scoping or the chart is too large.
    """
    return count_readings(Translation(_given(mrs)).graph)


def best(
    mrs: MRS | str, k: int = 3, *, analysis: Analysis | None = None, hard_islands: bool = False
) -> list[ScopedMRS]:
    """The `k` likeliest scopings, with those that differ only in commuting quantifiers merged.

    They are ranked by the `analysis` of the MRS's sentence, or else by preference rules.
    """
    mrs = _given(mrs)
    translation = Translation(mrs)
    if analysis is not None and analysis.sentence.scoping is None:
        analysis = None  # the model abstained, or refused the sentence
    items = align(translation.operators, analysis) if analysis else {}
    pairs = preferences(translation.operators, analysis, items)
    solutions = Chart(translation.graph, pairs, hard_islands=hard_islands).best(k)
    return [_scoped(mrs, translation, each, "model" if items else "rules") for each in solutions]


def scopings(mrs: MRS | str) -> Iterator[ScopedMRS]:
    """All `count(mrs)` scopings, best first by the preference rules, each built when asked for."""
    mrs = _given(mrs)
    translation = Translation(mrs)
    pairs = preferences(translation.operators, None, {})
    chart = Chart(translation.graph, pairs, merge=False)
    return (_scoped(mrs, translation, each, "rules") for each in chart)


def _given(mrs: MRS | str) -> MRS:
    return mrs if isinstance(mrs, MRS) else decode(mrs)


def _scoped(
    mrs: MRS, translation: Translation, solution: Solution, ranked_by: Literal["model", "rules"]
) -> ScopedMRS:
    plugging = solution.plugging
    rels = []
    for ep in mrs.rels:
        arguments = {r: v if r == "CARG" else plugging.get(v, v) for r, v in ep.args.items()}
        rels.append(EP(ep.predicate, ep.label, arguments, ep.lnk, ep.surface, ep.base))
    scoped = MRS(
        solution.top,
        mrs.index,
        rels,
        icons=mrs.icons,
        variables={v: dict(properties) for v, properties in mrs.variables.items() if properties},
        lnk=mrs.lnk,
        surface=mrs.surface,
    )
    force = _FORCES.get(mrs.variables.get(mrs.index, {}).get("SF", ""), "statement")
    force, formula = split_force(solution.formula, force)
    formula = _close(formula, translation.unbound)
    return ScopedMRS(solution.probability, scoped, formula, force, ranked_by)


def _mentions(formula: Formula, names: set[str]) -> set[str]:
    found = (term for node in walk(formula) for term in terms(node) if isinstance(term, Const))
    return {term.name for term in found} & names


def _close(formula: Formula, unbound: set[str], outer: frozenset[str] = frozenset()) -> Formula:
    """Bind events, and other variables without a quantifier, as low as all their uses allow."""
    waiting = _mentions(formula, unbound)
    if not waiting:
        return formula
    places = Counter(name for child in children(formula) for name in _mentions(child, waiting))
    own = {term.name for term in terms(formula) if isinstance(term, Const)} & waiting
    here = (own | {name for name, number in places.items() if number > 1}) - outer
    if isinstance(formula, Atom):
        arguments = (
            Var(each.name) if isinstance(each, Const) and each.name in own else each
            for each in formula.arguments
        )
        formula = replace(formula, arguments=tuple(arguments))
    formula = map_children(formula, lambda child: _close(child, waiting, outer | here))
    for name in sorted(here, reverse=True):
        formula = Quantifier("some", name, TRUE, formula)
    return formula
