"""From a sentence and its pair probabilities to its ranked readings."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, product
from typing import TYPE_CHECKING

from outscope.core.decoder import decode
from outscope.core.errors import InputError, OutscopeError, ScopeError
from outscope.core.pairs import Pairs
from outscope.core.quantifiers import force
from outscope.core.scoping import Edge, Scoping
from outscope.core.sentence import Sentence
from outscope.core.streams import batches
from outscope.readings.formula import TRUE, And, Equals, Formula, Quantifier, conjoin, map_children
from outscope.readings.paraphrase import Paraphrase, paraphrase, question
from outscope.readings.reading import Reading
from outscope.readings.solver.chart import Chart, Solution
from outscope.readings.solver.dominance import NoReadingError
from outscope.readings.solver.skeleton import Skeleton
from outscope.readings.unscoped import UnscopedForm, unscoped_form, unscoped_forms
from outscope.readings.unscoped.build import build
from outscope.readings.unscoped.graph import to_graph
from outscope.syntax.parser import BATCH

if TYPE_CHECKING:
    from outscope.analysis import Analysis

__all__ = ["rank_all", "rank_readings"]

_SYMMETRIC = ("a", "some", "no", "numeral", "exactly", "at_least", "at_most", "more_than")

WINDOW = 20
"""Formulas that put the items in the same order count as one reading; so many are compared."""


def rank_readings(
    sentence: Sentence,
    pairs: Pairs,
    *,
    k: int = 3,
    require: Iterable[Edge] = (),
    hard_islands: bool = False,
) -> list[Reading]:
    """The `k` likeliest readings, best first. The first keeps the sentence's scoping if it can.

    Raises `OutscopeError`, naming the cause, if there is none or the chart is too large.
    """
    return _rank(unscoped_form(sentence), pairs, k, tuple(require), hard_islands)


def rank_all(
    analyses: Iterable[Analysis], *, k: int = 3, hard_islands: bool = False
) -> Iterator[tuple[Analysis, list[Reading] | OutscopeError]]:
    """Each analysis with its readings, or with the reason why it has none. Parses in batches."""
    for batch in batches(analyses, BATCH):
        forms = unscoped_forms(e.sentence for e in batch if e.sentence.scoping is not None)
        for each in batch:
            if each.sentence.scoping is None:
                yield each, OutscopeError(each.error or each.abstained)
                continue
            form = next(forms)
            found: list[Reading] | OutscopeError
            try:
                found = _rank(form, each.pairs, k, each.require, hard_islands)
            except OutscopeError as error:
                found = error
            yield each, found


def _rank(
    form: UnscopedForm, pairs: Pairs, k: int, require: Sequence[Edge], hard_islands: bool
) -> list[Reading]:
    sentence = form.sentence
    if k < 0:
        raise InputError(f"the number of readings cannot be negative: {k}")
    if pairs.size != len(sentence.items):
        raise ScopeError(f"the pairs have {pairs.size} items, the sentence {len(sentence.items)}")
    required = Scoping(pairs.size, require)
    dag = sentence.scoping
    if dag is None or not required.closure <= dag.closure:
        dag = decode(pairs, require).scoping
    form, chart = _chart(form, pairs, dag, required, hard_islands)
    found = _distinct(form, chart.best(max(WINDOW, 2 * k), prefer=dag), dag, required)
    scopings = list(found)
    readings: list[Reading] = []
    for scoping, solution in islice(found.items(), k):
        order = scoping.closure
        said = _say(form, scoping, readings)
        reading = Reading(
            solution.probability, scoping, form.force, _finish(solution.formula), *said, form.opaque
        )
        reading = replace(reading, confidence=0.0 if form.opaque else 0.5)
        rival = scopings[0] if readings else scopings[:2][-1]
        if reversed_ := sorted(edge for edge in order if edge[::-1] in rival.closure):
            text, yes = question(form, *min(reversed_, key=partial(_obscurity, form)))
            reading = replace(reading, question=text, answer=yes in order)
        readings.append(reading)
    return readings


def _chart(
    form: UnscopedForm, pairs: Pairs, dag: Scoping, required: Scoping, hard_islands: bool
) -> tuple[UnscopedForm, Chart]:
    """The chart of the tightest graph that has a reading."""
    likely = Pairs(pairs.matrix + Pairs.certain(dag).matrix)
    pairs = _without_modal_orders(form, pairs)
    graph = to_graph(form, likely)
    if Skeleton(graph).stuck() is not None:  # pronouns that point into each other's phrases
        form = build(form.sentence, form.tree, bind_pronouns=False)
        graph = to_graph(form, likely)
    with suppress(NoReadingError):
        return form, Chart(graph, pairs, require=required.closure, hard_islands=hard_islands)
    graph = to_graph(form, None)
    return form, Chart(graph, pairs, require=required.closure, hard_islands=hard_islands)


def _without_modal_orders(form: UnscopedForm, pairs: Pairs) -> Pairs:
    """By the scheme, a modal and a universal offer no choice, whatever the model says."""
    modals = [item.id - 1 for item in form.sentence.items if item.kind == "modal"]
    matrix = pairs.matrix.copy()
    for binder in form.binders.values():
        if binder.item and binder.quantifier.determiner == "every" and not binder.negated:
            matrix[modals, binder.item - 1] = matrix[binder.item - 1, modals] = 0
    return Pairs(matrix)


def _distinct(
    form: UnscopedForm, solutions: Sequence[Solution], dag: Scoping, required: Scoping
) -> dict[Scoping, Solution]:
    """One solution for each order of the items, with the probability of all that have it."""
    found: dict[Scoping, Solution] = {}
    for each in solutions:
        scoping = _complete(form, each, dag, required)
        best = found.get(scoping)
        found[scoping] = (
            replace(best, probability=best.probability + each.probability) if best else each
        )
    (scoping, first), *rest = found.items()
    rest.sort(key=lambda pair: -pair[1].probability)
    top = min(first.probability, 1.0)
    return {
        order: replace(each, probability=min(each.probability, top))
        for order, each in [(scoping, first), *rest]
    }


def _complete(form: UnscopedForm, solution: Solution, dag: Scoping, required: Scoping) -> Scoping:
    """Add the orders of items that have no place in the formula, such as names, from the DAG."""
    placed = {binder.item for binder in form.binders.values()}
    placed |= {each.item for name in form.slots for each in form.operators(name)}
    edges = set(solution.outscopes)
    for word, anchor in form.anchors.items():
        if form.sentence.items[word - 1].kind == "negation":
            edges |= {(word, anchor), *((a, word) for a, b in solution.outscopes if b == anchor)}
    order = set(Scoping(dag.size, edges).closure)
    for wide, narrow in [*sorted(required.closure), *sorted(dag.closure)]:
        reverse = form.anchors.get(narrow, narrow), form.anchors.get(wide, wide)
        if placed >= {wide, narrow} or order & {(wide, narrow), (narrow, wide), reverse}:
            continue
        above = [wide, *(a for a, b in order if b == wide)]
        new = set(product(above, [narrow, *(b for a, b in order if a == narrow)]))
        if not any(edge[::-1] in solution.dominance for edge in new):
            order |= new
    return Scoping(dag.size, order)


def _obscurity(form: UnscopedForm, edge: Edge) -> tuple[int, list[int]]:
    """The best pair to ask about is one of two explicit quantifiers."""
    return sum(force(form.sentence.items[n - 1]) is None for n in edge), sorted(edge)


def _say(form: UnscopedForm, scoping: Scoping, earlier: Sequence[Reading]) -> Paraphrase:
    """A paraphrase that spells out enough to differ from those of the earlier readings."""
    order = scoping.closure
    said = paraphrase(form, order)
    stress: list[Edge] = []
    for _ in range(len(order) + 1):
        twins = [each for each in earlier if said.text in (each.paraphrase, form.sentence.text)]
        if not twins:
            break
        other = twins[0].scoping.closure
        if not (own := order - other - set(stress)):
            return paraphrase(form, order, stress=stress, apart=sorted(other - order)[:1])
        stress.append(min(own, key=lambda edge: (edge[::-1] not in other, edge)))
        said = paraphrase(form, order, stress=stress)
    return said


def _finish(formula: Formula) -> Formula:
    """*Only A are B* is *every B is A*, and the `x = x` of a there-sentence has done its job."""
    formula = map_children(formula, _finish)
    if isinstance(formula, Equals) and formula.left == formula.right:
        return TRUE
    if isinstance(formula, Quantifier):
        restriction = formula.restriction
        if formula.determiner == "only":
            return Quantifier("every", formula.variable, formula.body, restriction)
        if (
            formula.body == TRUE
            and isinstance(restriction, And)
            and len(restriction.parts) > 1
            and formula.determiner in _SYMMETRIC
            and not formula.collective
        ):
            *nouns, last = restriction.parts
            return replace(formula, restriction=conjoin(*nouns), body=last)
    return formula
