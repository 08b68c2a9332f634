from functools import cache
from itertools import combinations, product
from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from outscope import Scoping
from outscope.core import decoder
from outscope.core.decoder import decode
from outscope.core.errors import ScopeError
from outscope.core.pairs import Pairs


@cache
def all_orders(size):
    choices = [[(a, b), (b, a), None] for a, b in combinations(range(1, size + 1), 2)]
    graphs = ({edge for edge in edges if edge} for edges in product(*choices))
    return [
        Scoping(size, edges)
        for edges in graphs
        if all((a, d) in edges for a, b in edges for c, d in edges if b == c)
    ]


def random_pairs(size, seed):
    rng = np.random.default_rng(seed)
    return Pairs.build(size, lambda a, b: rng.dirichlet([0.5] * 3) + 1e-6)


def total(pairs, scoping):
    return sum(log(getattr(pair, scoping.relation(pair.a, pair.b))) for pair in pairs)


def test_brute_force_lists_the_known_number_of_orders():
    assert [len(all_orders(size)) for size in range(6)] == [1, 1, 3, 19, 219, 4231]


@pytest.mark.parametrize("steps", [decoder._SEARCH_STEPS, 1], ids=["search", "integer program"])
@given(size=st.integers(0, 5), seed=st.integers(0, 10**6), required=st.integers(0, 2))
def test_matches_brute_force(steps, size, seed, required):
    pairs, orders = random_pairs(size, seed), all_orders(size)
    require = sorted(orders[seed % len(orders)].closure)[:required]
    best = max(total(pairs, order) for order in orders if order.closure >= set(require))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(decoder, "_SEARCH_STEPS", steps)
        scoping, exact = decode(pairs, require)
    assert exact
    assert scoping.closure >= set(require)
    assert total(pairs, scoping) == pytest.approx(best)


def test_a_requirement_beats_certainty():
    pairs = Pairs.certain(Scoping.parse("1>2>3", 3))
    assert decode(pairs, [(3, 1)]).scoping.outscopes(3, 1)


@pytest.mark.parametrize("require", [[(1, 2), (2, 1)], [(1, 4)]])
def test_impossible_requirements(require):
    with pytest.raises(ScopeError):
        decode(random_pairs(3, 0), require)


def test_past_the_work_cap_the_order_is_still_valid():
    pairs = random_pairs(50, 0)
    scoping, exact = decode(pairs, [(7, 3)])
    assert not exact
    assert scoping.outscopes(7, 3)
    assert total(pairs, scoping) > total(pairs, Scoping(50, [(7, 3)]))
