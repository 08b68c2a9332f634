"""Entailment between readings with numbers and groups, by counter-models of a fixed size."""

import itertools
import time

from outscope.readings import logic
from outscope.readings.formula import And, Atom, Const, Equals, Modal, Not, Quantifier, Var
from outscope.readings.logic.first_order import first_order
from outscope.readings.logic.situations import refuted


def atom(name, variables):
    return Atom(name, tuple(map(Var, variables)))


def two(body, group=False):
    return Quantifier("some", "x", atom("examiner", "x"), body, 2, collective=group)


def six(body, group=False):
    return Quantifier("some", "y", atom("script", "y"), body, 6, collective=group)


def covered(m, x, n, y):
    partner = Quantifier("some", n, atom("member", n + y), atom("mark", "mn"))
    return Quantifier("every", m, atom("member", m + x), partner)


def search(formulas, size):
    clauses = dict(enumerate(map(first_order, formulas)))
    return refuted(clauses, list(itertools.permutations(clauses, 2)), size, time.monotonic() + 60)


MARK = atom("mark", "xy")


def test_collective_distributive_and_cumulative_readings_are_all_decided():
    readings = {
        "together": two(six(MARK), True),
        "each": two(six(MARK)),
        "a pair for each script": six(two(MARK, True)),
        "two for each script": six(two(MARK)),
        "group and batch": two(six(MARK, True), True),
        "a batch each": two(six(MARK, True)),
        "one batch": six(two(MARK), True),
        "cumulative": two(six(And((covered(*"mxny"), covered(*"nymx"))), True), True),
    }
    names = list(readings)
    found = logic.entailments(list(readings.values()), seconds=120)
    assert None not in found.values()
    assert {(names[i], names[j]) for (i, j), verdict in found.items() if verdict} == {
        ("together", "a pair for each script"),
        ("one batch", "a batch each"),
    }


def test_a_counter_model_that_needs_both_numbers_is_found():
    unmarked, not_six = two(six(Not(MARK))), two(Not(six(MARK)))
    assert search([unmarked, not_six], 8) == {(1, 0)}
    assert logic.entails(unmarked, not_six, seconds=120) is False


def test_bounds_agree_with_arithmetic():
    sizes = {
        ("at_least", 2): {2, 3, 4},
        ("more_than", 3): {4},
        ("at_least", 5): set(),
        ("exactly", 2): {2},
        ("at_most", 2): {0, 1, 2},
        ("at_most", 4): {0, 1, 2, 3, 4},
        ("fewer_than", 2): {0, 1},
    }
    formulas = [Quantifier(word, "x", atom("dog", "x"), atom("bark", "x"), n) for word, n in sizes]
    pairs = itertools.permutations(enumerate(sizes.values()), 2)
    assert search(formulas, 4) == {(i, j) for (i, one), (j, other) in pairs if one - other}


def test_no_model_breaks_what_symbols_mean():
    rain = atom("rain", "")
    assert search([Equals(Const("1", "number"), Const("2", "number")), rain], 3) == {(1, 0)}
    assert search([Modal("must", rain), Modal("may", rain)], 3) == {(1, 0)}
