"""From a sentence and its pair probabilities to its ranked readings."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from outscope.core.decoder import decode
from outscope.core.errors import InputError, OutscopeError, ScopeError
from outscope.core.pairs import Pairs
from outscope.core.scoping import Edge, Scoping
from outscope.core.sentence import Sentence
from outscope.readings.chart import Chart, Solution
from outscope.readings.dominance import NoReadingError
from outscope.readings.formula import TRUE, Equals, Formula, Quantifier, map_children
from outscope.readings.paraphrase import paraphrase, question
from outscope.readings.reading import Reading
from outscope.readings.skeleton import Skeleton
from outscope.readings.unscoped import UnscopedForm, unscoped_form, unscoped_forms
from outscope.readings.unscoped.build import build
from outscope.readings.unscoped.graph import to_graph
from outscope.syntax.parser import BATCH

if TYPE_CHECKING:
    from outscope.analysis import Analysis

__all__ = ["rank_all", "rank_readings"]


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
    stream = iter(analyses)
    while batch := list(islice(stream, BATCH)):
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
    solutions = chart.best(max(k, 2), prefer=dag)
    scopings = [_complete(form, each, dag, required) for each in solutions]
    readings: list[Reading] = []
    for solution, scoping in zip(solutions[:k], scopings, strict=False):
        order = scoping.closure
        said = paraphrase(form, order)
        if twins := [each for each in readings if each.paraphrase == said.text]:
            said = paraphrase(form, order, stress=_differences(scoping, twins[0].scoping)[:2])
        reading = Reading(
            solution.probability, scoping, form.force, _finish(solution.formula), *said, form.opaque
        )
        rival = scopings[0] if readings else scopings[:2][-1]
        if reversed_ := sorted(edge for edge in order if edge[::-1] in rival.closure):
            text, yes = question(form, *min(reversed_, key=sorted))
            reading = replace(reading, question=text, answer=yes in order)
        readings.append(reading)
    return readings


def _chart(
    form: UnscopedForm, pairs: Pairs, dag: Scoping, required: Scoping, hard_islands: bool
) -> tuple[UnscopedForm, Chart]:
    """The chart of the tightest graph that has a reading."""
    likely = Pairs(pairs.matrix + Pairs.certain(dag).matrix)
    graph = to_graph(form, likely)
    if Skeleton(graph).stuck() is not None:  # pronouns that point into each other's phrases
        form = build(form.sentence, form.tree, bind_pronouns=False)
        graph = to_graph(form, likely)
    with suppress(NoReadingError):
        return form, Chart(graph, pairs, require=required.closure, hard_islands=hard_islands)
    graph = to_graph(form, None)
    return form, Chart(graph, pairs, require=required.closure, hard_islands=hard_islands)


def _complete(form: UnscopedForm, solution: Solution, dag: Scoping, required: Scoping) -> Scoping:
    """Add the orders of items that have no place in the formula, such as names, from the DAG."""
    placed = {binder.item for binder in form.binders.values()}
    placed |= {each.item for name in form.slots for each in form.operators(name)}
    edges = set(solution.outscopes)
    for word, anchor in form.anchors.items():
        if form.sentence.items[word - 1].kind == "negation":
            edges |= {(word, anchor), *((a, word) for a, b in solution.outscopes if b == anchor)}
    scoping = Scoping(dag.size, edges)
    for wide, narrow in [*sorted(required.closure), *sorted(dag.closure)]:
        if (wide in placed and narrow in placed) or scoping.relation(wide, narrow) != "none":
            continue
        if not scoping.outscopes(form.anchors.get(narrow, narrow), form.anchors.get(wide, wide)):
            more = Scoping(dag.size, [*scoping.closure, (wide, narrow)])
            new = more.closure - scoping.closure
            if all(edge in solution.dominance for edge in new if placed.issuperset(edge)):
                scoping = more
    return scoping


def _differences(scoping: Scoping, other: Scoping) -> list[Edge]:
    """The orders that another scoping lacks, those that it reverses first."""
    own = scoping.closure - other.closure
    return sorted(own, key=lambda edge: (edge[::-1] not in other.closure, edge))


def _finish(formula: Formula) -> Formula:
    """*Only A are B* is *every B is A*, and the `x = x` of a there-sentence has done its job."""
    formula = map_children(formula, _finish)
    if isinstance(formula, Equals) and formula.left == formula.right:
        return TRUE
    if isinstance(formula, Quantifier) and formula.determiner == "only":
        return Quantifier("every", formula.variable, formula.body, formula.restriction)
    return formula
