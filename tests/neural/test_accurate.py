import pytest

import outscope
from outscope.core.pairs import Pairs
from outscope.models import Abstention
from outscope.models.accurate import combine


def pairs(*weights):
    return Pairs.build(2, lambda a, b: weights)


def test_members_multiply_and_one_that_abstains_counts_for_nothing():
    neural, silent = pairs(2, 1, 1), Abstention("not covered")
    assert combine([neural, pairs(1, 4, 2)], [1, 1])[0][2:] == pytest.approx((0.25, 0.5, 0.25))
    assert combine([neural, silent], [1, 1])[0][2:] == pytest.approx((0.5, 0.25, 0.25))
    assert combine([silent, neural], [1, 1]) == silent


def test_it_loads_by_name():
    results = outscope.load("accurate").pipe(["A guard stands at every gate.", "", "Hello"])
    assert [str(each.scoping) for each in results] == ["2>1", "-", "-"]
