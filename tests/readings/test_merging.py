"""Orders and options that say nothing new are no rivals, but the whole list still has them."""

import pytest

from outscope.core.pairs import Pairs
from outscope.readings import rank_readings


def divided(sentence, edge, p):
    """Its readings at k=3 and in all, when the model gives `p` to an order that it lacks."""
    matrix = 0.99 * Pairs.certain(sentence.scoping).matrix
    matrix[edge[0] - 1, edge[1] - 1], matrix[edge[1] - 1, edge[0] - 1] = p, 0.99 - p
    return [rank_readings(sentence, Pairs(matrix), k=k) for k in (3, None)]


@pytest.mark.parametrize(
    ("block", "edge"),
    [
        ("[1/ Clerks] answer to [2/ the mayor]. | 2>1", (1, 2)),
        ("[1/ Mara] did [2/ not] sign [3/ the forms]. | 1,3>2", (2, 3)),
        ("[1/ Mara] [2/ could] [3/ not] swim. | 1>3>2", (2, 3)),
        ("[1/ Every cook] owns [2/ a different pan]. | 1>2", (2, 1)),
    ],
)
def test_an_order_that_says_nothing_new_is_merged(block, edge, labelled):
    (only,), whole = divided(labelled(block), edge, 0.4)
    assert only.probability == pytest.approx(1)
    assert any(edge in each.outscopes for each in whole)


@pytest.mark.parametrize(
    ("block", "edge", "low", "high"),
    [
        ("[1/ Each crate] holds [2/ 24 bottles]. | 1>2", (2, 1), 0.05, 0.2),
        ("[1/ Mara] [2/ may] borrow [3/ a ladder]. | 1>2>3", (3, 2), 0.1, 0.35),
        ("[1/ Mara] [2/ must] borrow [3/ a ladder]. | 1>2>3", (3, 2), 0.01, 0.05),
    ],
)
def test_a_remote_order_needs_more_probability(block, edge, low, high, labelled):
    sentence = labelled(block)
    assert len(divided(sentence, edge, low)[0]) == 1
    assert edge in divided(sentence, edge, high)[0][1].outscopes


@pytest.mark.parametrize(
    "block",
    [
        "[1/ The guests] admired [2/ the garden]. | 2>1 | CHOICE: plural 0-3 together=4 each=6",
        "[1/ Ana] only sleeps. | - | CHOICE: only 4-8 next=6 object=2 adjunct=2",
    ],
)
def test_an_option_with_nothing_to_act_on_is_merged(block, ranked):
    assert [each.probability for each in ranked(block)] == [pytest.approx(1)]


def test_a_name_after_solely_has_no_unmet_order(ranked):
    (first, *_) = ranked("Print [1/ every page] that was written solely by [2/ Mara]. | 2>1")
    assert "only(" in first.logic
    assert first.unmet == ()


def test_no_before_must_forbids_and_has_no_unmet_order(ranked):
    (first, *_) = ranked("[1/ No guest] [2/ must] smoke. | 1>2")
    assert (first.logic, first.unmet, first.doubtful) == (
        "must(no(x, guest(x), smoke(x)))",
        (),
        False,
    )
