"""The chart against brute force: all pluggings are tried, and meanings are compared on models."""

import itertools
import math
import random

import pytest

from outscope.core.errors import LimitError
from outscope.core.pairs import Pairs
from outscope.readings.formula import (
    And,
    Atom,
    Const,
    Equals,
    Hole,
    If,
    Modal,
    Not,
    Or,
    Quantifier,
    Var,
    free_variables,
    walk,
)
from outscope.readings.logic import to_text
from outscope.readings.solver import chart as chart_module
from outscope.readings.solver.chart import Chart, count_readings
from outscope.readings.solver.dominance import Dominance, Fragment, Graph, NoReadingError


def atom(name, *variables):
    return Atom(name, tuple(Var(f"x{each}") for each in variables))


def quantifier(i, determiner, restriction=None):
    formula = Quantifier(determiner, f"x{i}", restriction or atom(f"n{i}", i), Hole(f"b{i}"))
    return Fragment(f"q{i}", formula, item=i, words=f"{determiner} n{i}")


def clause(*determiners):
    """One verb with a quantifier for each argument."""
    fragments = [quantifier(i, each) for i, each in enumerate(determiners, 1)]
    return Graph((*fragments, Fragment("v", atom("v", *range(1, len(determiners) + 1)))))


def chain(length, determiners=("every", "a")):
    """Quantifiers 1 to `length`, each pair of neighbours joined by one predicate."""
    fragments = [
        quantifier(i, determiners[i % len(determiners)], Hole(f"r{i}"))
        for i in range(1, length + 1)
    ]
    fragments += [Fragment(f"p{i}", atom(f"p{i}", i, i + 1)) for i in range(1, length)]
    fragments += [Fragment("p0", atom("p0", 1)), Fragment(f"p{length}", atom("last", length))]
    edges = [Dominance(Hole(f"r{i}"), f"p{i}") for i in range(1, length + 1)]
    return Graph(tuple(fragments), tuple(edges))


def relative_clause(island):
    """Every n1 that has a n2 runs."""
    fragments = (
        quantifier(1, "every", Hole("r1")),
        quantifier(2, "a"),
        Fragment("has", atom("has", 1, 2)),
        Fragment("runs", atom("runs", 1)),
    )
    soft = [Dominance(Hole("r1"), "q2", island=True)] if island else []
    return Graph(fragments, (Dominance(Hole("r1"), "has"), *soft))


def random_graph(seed, size, modified=("a", "every", "no", "the")):
    """Clauses with negation, connectives, modified nouns and shared variables."""
    rng = random.Random(seed)
    fragments, edges, items, made = [], [], itertools.count(1), []

    def noun():
        i = next(items)
        made.append(i)
        determiner = rng.choice(["a", "a", "every", "every", "no", "the", "name"])
        if determiner == "name":
            fragments.append(quantifier(i, "name", Equals(Var(f"x{i}"), Const("C"))))
        elif determiner in modified and len(made) < size and rng.random() < 0.4:
            fragments.append(quantifier(i, determiner, Hole(f"r{i}")))
            fragments.append(Fragment(f"of{i}", atom("of", i, noun())))
            edges.append(Dominance(Hole(f"r{i}"), f"of{i}"))
        else:
            fragments.append(quantifier(i, determiner))
        return i

    def sentence(label, subject):
        roll = rng.random() if len(made) < size else 1
        if roll < 0.35:
            made.append(label)
            holes = [Hole(label + side) for side in ("l" if roll < 0.15 else "lr")]
            if len(holes) == 1:
                fragments.append(Fragment(label, Not(*holes), item=next(items)))
            else:
                fragments.append(Fragment(label, rng.choice([And, Or])(tuple(holes))))
            for hole in holes:
                sentence(hole.name + "v", subject)
                edges.append(Dominance(hole, hole.name + "v"))
        else:
            objects = [noun() for _ in range(2) if len(made) < size]
            fragments.append(Fragment(label, atom(label, subject, *objects)))

    sentence("v", noun())
    return Graph(tuple(fragments), tuple(edges))


def random_pairs(seed, graph):
    rng = random.Random(seed)
    size = max(each.item or 0 for each in graph.fragments)
    return Pairs.build(size, lambda a, b: (rng.random() + 0.2, rng.random() + 0.2, rng.random()))


def brute_force(graph):
    holes = {
        f.label: [n.name for n in walk(f.formula) if isinstance(n, Hole)] for f in graph.fragments
    }
    names = [name for own in holes.values() for name in own]
    binder = {
        f.formula.variable: f.label for f in graph.fragments if isinstance(f.formula, Quantifier)
    }
    for top, *rest in itertools.permutations(holes):
        plugging = dict(zip(names, rest, strict=True))

        def under(label, plugging=plugging):
            return {label}.union(*(under(plugging[hole]) for hole in holes[label]))

        if (
            len(under(top)) == len(holes)
            and all(e.below in under(plugging[e.above.name]) for e in graph.constraints)
            and all(
                f.label in under(binder[x])
                for f in graph.fragments
                for x in free_variables(f.formula)
            )
        ):
            yield frozenset(plugging.items())


def truth(formula, seed, values):
    """In a random model where no restriction is empty, and `the` has one referent."""
    match formula:
        case Atom(name, arguments):
            given = [values[each.name] for each in arguments]
            if name == "of" or name.startswith("n"):
                return given[0] == 0 or random.Random(f"{seed}{name}{given}").random() < 0.6
            return random.Random(f"{seed}{name}{given}").random() < 0.5
        case Not(body):
            return not truth(body, seed, values)
        case And(parts) | Or(parts):
            return (all if isinstance(formula, And) else any)(truth(p, seed, values) for p in parts)
    x = formula.variable
    if formula.determiner in ("name", "the"):
        return truth(formula.body, seed, values | {x: 0})
    cases = [values | {x: each} for each in range(2)]
    found = [truth(formula.body, seed, c) for c in cases if truth(formula.restriction, seed, c)]
    return {"a": any(found), "every": all(found), "no": not any(found)}[formula.determiner]


def texts(solutions):
    return [to_text(each.formula) for each in solutions]


@pytest.mark.parametrize("seed", range(40))
def test_finds_exactly_the_well_formed_pluggings(seed):
    graph = random_graph(seed, 3 + seed % 2)
    if len(graph.fragments) > 7:
        graph = random_graph(seed, 3)
    found = [frozenset(each.plugging.items()) for each in Chart(graph, merge=False)]
    assert len(found) == len(set(found)) == count_readings(graph)
    assert set(found) == set(brute_force(graph))


@pytest.mark.parametrize("seed", range(60))
def test_merging_loses_no_meaning(seed):
    graph = random_graph(seed, 4, modified=("a", "every", "no"))

    def meanings(chart):
        return {tuple(truth(each.formula, m, {}) for m in range(12)) for each in chart}

    assert meanings(Chart(graph)) == meanings(Chart(graph, merge=False))


@pytest.mark.parametrize("seed", range(40))
def test_probabilities_descend_and_sum_to_one(seed):
    graph = random_graph(seed, 5)
    chart = Chart(graph, random_pairs(seed, graph))
    found = list(chart)
    probabilities = [each.probability for each in found]
    assert len(found) == chart.count()
    assert sum(probabilities) == pytest.approx(1)
    assert probabilities == sorted(probabilities, reverse=True)
    assert not any(free_variables(each.formula) for each in found)
    assert chart.best(3) == found[:3]


@pytest.mark.parametrize("length", [1, 2, 3, 6, 14])
def test_chains_have_catalan_many_readings(length):
    assert count_readings(chain(length)) == math.comb(2 * length, length) // (length + 1)


def test_enumeration_is_lazy():
    chart = Chart(chain(20), merge=False)
    assert chart.count() == 6_564_120_420
    assert len(set(texts(itertools.islice(chart, 50)))) == 50


@pytest.mark.parametrize(
    ("determiners", "expected"),
    [
        (["a", "every"], 2),
        (["a", "a", "a"], 1),
        (["every", "every"], 1),
        (["no", "no"], 2),
        (["a", "every", "a"], 4),
        (["most", "most", "most"], 6),
        (["a"] * 30, 1),
        (["the"] * 27 + ["a", "every", "no"], 6),
    ],
)
def test_commuting_quantifiers_are_merged(determiners, expected):
    assert Chart(clause(*determiners)).count() == expected


def test_existentials_merge_across_restrictions():
    assert Chart(chain(12, ["a"])).count() == 1
    assert Chart(chain(2, ["every"])).count() == 2


def test_two_readings_get_the_probabilities_of_their_pair():
    first, second = Chart(clause("a", "every"), Pairs([[0, 0.2], [0.8, 0]])).best(5)
    assert to_text(first.formula) == "every(x2, n2(x2), a(x1, n1(x1), v(x1, x2)))"
    assert (first.outscopes, second.outscopes) == ({(2, 1)}, {(1, 2)})
    assert first.probability == pytest.approx(0.8, abs=0.002)


def test_a_definite_varies_only_if_the_model_says_that_it_may():
    assert Chart(clause("every", "the"), Pairs([[0, 0.01], [0.95, 0]])).count() == 1
    assert Chart(clause("every", "the"), Pairs([[0, 0.4], [0.55, 0]])).count() == 2


@pytest.mark.parametrize(("wide", "narrow", "readings"), [(0.01, 0.03, 1), (0.05, 0.2, 2)])
def test_a_pair_without_order_keeps_that_of_the_text(wide, narrow, readings):
    modal = Fragment("m", Modal("can", Hole("h")), item=2)
    graph = Graph((*clause("every").fragments, modal), (Dominance(Hole("h"), "v"),))
    found = Chart(graph, Pairs([[0, wide], [narrow, 0]])).best(5)
    assert (found[0].top, len(found)) == ("q1", readings)


def test_required_orders():
    found = list(Chart(clause("a", "every", "no"), require=[(3, 1), (7, 1)]))
    assert len(found) == 3
    assert all((3, 1) in each.outscopes for each in found)


def test_islands_are_soft_unless_made_hard():
    inside, outside = Chart(relative_clause(island=True))
    assert inside.top == "q1"
    assert outside.probability == pytest.approx(0.2)
    assert Chart(relative_clause(island=True), hard_islands=True).count() == 1
    assert [each.probability for each in Chart(relative_clause(island=False))] == [0.5, 0.5]


def test_a_quantifier_without_a_use_still_gets_a_place():
    graph = Graph((*clause("every").fragments, quantifier(2, "no", atom("other", 2))))
    assert Chart(graph).count() == count_readings(graph) == 2


def conditional(*constraints):
    """If a n1 comes, it stays."""
    fragments = (
        Fragment("if", If(Hole("c"), Hole("t")), words="if"),
        quantifier(1, "a"),
        Fragment("comes", atom("comes", 1)),
        Fragment("stays", atom("stays", 1)),
    )
    return Graph(
        fragments, (Dominance(Hole("c"), "comes"), Dominance(Hole("t"), "stays"), *constraints)
    )


@pytest.mark.parametrize(
    ("graph", "options", "message"),
    [
        (Graph(()), {}, "nothing to scope"),
        (Graph((Fragment("v", atom("v", 1)),)), {}, "no quantifier binds the variable x1"),
        (clause("a", "no"), {"require": [(1, 2), (2, 1)]}, "the order 2>1 cannot hold.*order 1>2"),
        (
            Graph(
                (
                    quantifier(1, "no"),
                    quantifier(2, "a", atom("of", 2, 1)),
                    clause("a", "a").fragments[2],
                )
            ),
            {"require": [(2, 1)]},
            "the order 2>1 cannot hold.*variable x1",
        ),
        (
            relative_clause(island=True),
            {"require": [(2, 1)], "hard_islands": True},
            "the island around 'a n2' cannot hold",
        ),
        (conditional(Dominance(Hole("c"), "q1")), {}, "different holes of 'if'.*variable x1"),
        (Graph((Fragment("a", atom("a")), Fragment("b", atom("b")))), {}, "no hole is left for a"),
        (Graph((Fragment("n", Not(Hole("h"))),)), {}, "nothing is left to go in the hole h"),
        (Graph(clause("a").fragments, (Dominance(Hole("zz"), "v"),)), {}, "'zz', which does not"),
    ],
)
def test_the_fault_is_named(graph, options, message):
    with pytest.raises(NoReadingError, match=message):
        Chart(graph, **options)


def test_a_fault_below_many_quantifiers_is_still_named():
    graph = clause(*["most"] * 25)
    graph = Graph((*graph.fragments, Fragment("extra", atom("extra", *range(1, 26)))))
    with pytest.raises(NoReadingError, match="no hole is left"):
        Chart(graph)


def test_large_charts_are_refused(monkeypatch):
    monkeypatch.setattr(chart_module, "MAX_SPLITS", 1000)
    monkeypatch.setattr(chart_module, "MAX_SUBGRAPHS", 1000)
    for solve in (Chart, count_readings):
        with pytest.raises(LimitError, match="1,000"):
            solve(clause(*["most"] * 30))
        with pytest.raises(LimitError, match="the limit is 200"):
            solve(clause(*["the"] * 200))
