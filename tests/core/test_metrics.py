import pytest

from outscope.core.items import items_from_spans
from outscope.core.metrics import compare, match_items, scores, tally
from outscope.core.pairs import Pairs
from outscope.core.quantifiers import cell, force
from outscope.formats import qsd


def sentence(line, order):
    return qsd.loads(f"{line}\nQSD: {order}")[0]


def score(gold, predicted, pairs=None):
    return scores(tally(compare(gold, predicted, pairs)))


FOUR = "[1/ Ana] put [2/ a cup] on [3/ every tray] in [4/ the hall]"


def test_the_papers_measures():
    result = score(sentence(FOUR, "1,4>3>2"), sentence(FOUR, "1>2>3"))
    assert result["sigma"] == pytest.approx(3 / 6)
    assert result["closure.precision"] == pytest.approx(2 / 3)
    assert result["closure.recall"] == pytest.approx(2 / 5)
    assert result["closure.f"] == pytest.approx(1 / 2)
    assert (result["reduction.f"], result["acc"], result["acc_ez"]) == (0, 0, 0)
    assert (result["contested"], result["items.f"]) == (0, 1)


def test_acc_ez_forgives_extra_edges():
    result = score(sentence(FOUR, "3>2"), sentence(FOUR, "4>3>2"))
    assert (result["acc"], result["acc_ez"], result["contested"]) == (0, 1, 1)


def test_edges_of_unmatched_items_are_errors():
    gold = sentence("[1/ Ana] put [2/ a cup] on [3/ every tray]", "1>3>2")
    result = score(gold, sentence("Ana [1/ put] a [2/ cup] on [3/ every tray]", "1>3>2"))
    assert result["closure.precision"] == result["closure.recall"] == pytest.approx(1 / 3)
    assert result["sigma"] == result["items.f"] == pytest.approx(1 / 3)


def test_items_match_one_to_one_by_greatest_overlap():
    text = "all of the old logs"
    predicted = items_from_spans(text, [(0, 3), (7, 19)])
    assert match_items(predicted, items_from_spans(text, [(0, 19)])) == {2: 1}


def test_forced_choice_ignores_no_interaction_and_counts_a_missed_item_wrong():
    line = "[1/ A cup] is on [2/ every tray]"
    gold, leaning = sentence(line, "2>1"), Pairs.build(2, lambda a, b: (0.1, 0.2, 0.7))
    result = score(gold, sentence(line, "-"), leaning)
    assert (result["forced_choice"], result["forced_choice_by.second-universal"]) == (1, 1)
    assert (result["contested"], result["forced_choice_by.surface"]) == (0, None)
    assert result["calibration_error"] == pytest.approx(0.7)
    assert score(gold, sentence("A cup is on [1/ every tray]", "-"))["forced_choice"] == 0


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Everyone", "universal"),
        ("per day", "universal"),
        ("no more than two", "numeral"),
        ("no one", "negative"),
        ("n’t", "negative"),
        ("at least one key", "numeral"),
        ("12 keys", "numeral"),
        ("an egg", "indefinite"),
        ("02:30", None),
        ("allies", None),
        ("a.txt", None),
        ("the two keys", None),
    ],
)
def test_force(words, expected):
    assert force(items_from_spans(words, [(0, len(words))])[0]) == expected


@pytest.mark.parametrize(
    ("line", "order", "expected"),
    [
        ("[1/ Each cat] has [2/ a bowl]", "1>2", "first-universal"),
        ("[1/ Each cat] has [2/ a bowl]", "2>1", "second-existential"),
        ("[1/ Two vets] saw [2/ all cats] in [3/ town]", "1,3>2", "first-existential"),
        ("[1/ Two vets] saw [2/ six cats]", "1>2", None),
        ("[1/ Each cat] has [2/ a bowl]", "-", None),
    ],
)
def test_cell(line, order, expected):
    assert cell(sentence(line, order)) == expected
