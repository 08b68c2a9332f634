"""No lemma about amounts may rule out a real situation."""

import random
import time
from fractions import Fraction as F

import pytest

from outscope.readings.formula import Atom, Equals, Not, Or, Quantifier, Var, conjoin
from outscope.readings.logic.first_order import first_order
from outscope.readings.logic.prover import Problem

MEANINGS = {
    ("most", None): lambda n, of: 2 * n > of,
    ("half", None): lambda n, of: of > 0 and 2 * n >= of,
    ("less_than_half", None): lambda n, of: 2 * n < of,
    ("at_most_half", None): lambda n, of: of > 0 and 2 * n <= of,
    ("exactly_half", None): lambda n, of: of > 0 and 2 * n == of,
    ("two_thirds", None): lambda n, of: of > 0 and F(n, of) >= F(2, 3),
    ("more_than_a_third", None): lambda n, of: 3 * n > of,
    ("100%", None): lambda n, of: 0 < of == n,
    ("almost_every", None): lambda n, of: 4 * n > 3 * of,
    ("almost_no", None): lambda n, of: 4 * n < of,
    ("at_least", 11): lambda n, of: n >= 11,
    ("at_most", 12): lambda n, of: n <= 12,
}
X = Var("x")
SETS = Atom("p", (X,)), Atom("q", (X,))


@pytest.mark.parametrize("seed", range(12))
def test_true_claims_have_a_model(seed):
    """Two sets make four regions. Which of them are empty is all that the prover is told."""
    rng = random.Random(seed)
    sizes = {(p, q): rng.choice([0, 1, 2, 6, 12]) for p in (True, False) for q in (True, False)}
    regions = {
        key: conjoin(*(a if yes else Not(a) for a, yes in zip(SETS, key, strict=True)))
        for key in sizes
    }
    claims = [
        Quantifier("a" if size else "no", "x", regions[key], Equals(X, X))
        for key, size in sizes.items()
    ]
    for _ in range(5):
        (word, number), meaning = rng.choice(list(MEANINGS.items()))
        whole, part = rng.sample(list(sizes), rng.choice([2, 4, 4])), rng.sample(list(sizes), 2)
        sides = (Or(tuple(regions[key] for key in keys)) for keys in (whole, part))
        claim = Quantifier(word, "x", *sides, number)
        true = meaning(sum(sizes[k] for k in whole if k in part), sum(sizes[k] for k in whole))
        claims.append(claim if true else Not(claim))
    problem = Problem([first_order(each) for each in claims])
    assert problem.check(range(len(claims)), time.monotonic() + 120).satisfiable
