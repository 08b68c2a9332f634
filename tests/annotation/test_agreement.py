from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from outscope import Scoping, Sentence, formats
from outscope.core.items import items_from_spans
from outscope.workbench.annotation import Judgment, Study, agreement, merge, read_study

TEXT = "aa bb cc dd"


def items(size):
    return items_from_spans(TEXT, [(3 * n, 3 * n + 2) for n in range(size)])


def study(task, rows, size=2):
    """One row a sentence, one column an annotator; None where they gave no answer."""
    return Study(
        task,
        {str(n): Sentence(TEXT, items(size)) for n in range(len(rows))},
        [
            Judgment(str(n), f"p{person}", answer, items(size))
            for n, row in enumerate(rows)
            for person, answer in enumerate(row)
            if answer is not None
        ],
    )


def vote(task, *answers, size=2, **options):
    (verdict,) = merge(study(task, [answers], size), **options)
    return verdict


def test_kappa_of_a_table_worked_out_by_hand():
    yes, no = "first", "second"
    rows = [(yes, yes)] * 20 + [(yes, no)] * 5 + [(no, yes)] * 10 + [(no, no)] * 15
    record = agreement(study("labels", rows))
    assert record["sigma"] == record["sentence_agreement"] == 0.7
    assert record["kappa"] == pytest.approx((0.7 - 0.5) / (1 - 0.5))
    assert record["alpha"] == pytest.approx(1 - 0.3 / (2 * 55 * 45 / (100 * 99)))
    assert record["between"] == [
        {"annotators": ["p0", "p1"], "pairs": 50, "kappa": record["kappa"], "sigma": 0.7}
    ]


def test_ordinal_alpha_with_missing_answers_follows_its_definition():
    rows = [("1", "1", "2"), ("2", None, "4"), ("5", "5", "4"), ("3", "1", None), ("5", None, None)]
    units = [[int(each) for each in row if each] for row in rows[:4]]
    values = [value for unit in units for value in unit]

    def distance(a, b):
        between = sum(min(a, b) <= value <= max(a, b) for value in values)
        return (between - (values.count(a) + values.count(b)) / 2) ** 2

    def spread(unit):
        return sum(distance(a, b) for a, b in permutations(unit, 2)) / (len(unit) - 1)

    record = agreement(study("scale", rows))
    assert record["alpha_ordinal"] == pytest.approx(1 - sum(map(spread, units)) / spread(values))
    assert (record["sentences"], record["compared"], record["sigma"]) == (5, 4, 6 / 8)


def test_orders_are_compared_by_their_closures():
    record = agreement(study("dag", [("1>2>3", "1>2; 2>3; 1>3"), ("1>2>3", "1>2,3")], size=3))
    assert (record["pairs"], record["sigma"], record["sentence_agreement"]) == (6, 5 / 6, 0.5)


@pytest.mark.parametrize("rows", [[("first", "first")], [("first", None), (None, "second")]])
def test_scores_that_chance_leaves_undefined_are_none(rows):
    record = agreement(study("labels", rows))
    assert record["kappa"] is record["alpha"] is None


def test_invalid_is_a_label_only_in_the_labels_task():
    assert agreement(study("labels", [("invalid", "first")]))["sigma"] == 0
    record = agreement(study("dag", [("invalid", "-"), ("invalid", "invalid")]))
    assert (record["sigma"], record["sentence_agreement"]) == (None, 0.5)


def test_corrected_items_are_matched_by_overlap_and_voted_on():
    moved = items_from_spans(TEXT, [(3, 5), (6, 11)], [["DIST"], []])
    judgments = [
        Judgment("s", "a", "3>2>1", items(3)),
        Judgment("s", "b", "2>1", moved, suggestion="1>2"),
        Judgment("s", "c", "2>1", moved),
    ]
    corrected = Study("dag", {"s": Sentence(TEXT, items(3), refs=((3, 1),))}, judgments)
    record = agreement(corrected)
    assert (record["sigma"], record["item_agreement"], record["suggested"]) == (1, 1 / 3, 1)
    (verdict,) = merge(corrected)
    meta = {"judgments": "3", "suggested": "1"}
    assert verdict.sentence == Sentence(TEXT, moved, Scoping(2, [(2, 1)]), meta=meta)
    assert [dispute["about"] for dispute in verdict.disputes] == ["items"]


@pytest.mark.parametrize(
    ("task", "answers", "status", "order", "is_open"),
    [
        ("labels", "second second second", "unanimous", "2>1", False),
        ("labels", "second first second", "majority", "2>1", True),
        ("labels", "second first second second", "majority", "2>1", False),
        ("labels", "none none first", "majority", "-", False),
        ("labels", "first second", "undecided", "None", True),
        ("labels", "first invalid", "undecided", "None", False),
        ("labels", "invalid invalid first", "invalid", "None", False),
        ("scale", "1 2 2", "unanimous", "1>2", False),
        ("scale", "4 5 3", "majority", "2>1", True),
        ("scale", "3 3 4", "undecided", "None", True),
    ],
)
def test_votes(task, answers, status, order, is_open):
    verdict = vote(task, *answers.split())
    assert (verdict.status, str(verdict.sentence.scoping)) == (status, order)
    assert bool(verdict.sentence.open_pairs) == is_open
    assert bool(verdict.disputes) == (status != "unanimous")


@pytest.mark.parametrize(
    ("task", "answers", "order"),
    [("labels", "second first", "1>2"), ("labels", "second none", "-"), ("scale", "3 3 4", "2>1")],
)
def test_ties_can_be_broken(task, answers, order):
    assert str(vote(task, *answers.split(), break_ties=True).sentence.scoping) == order


def test_majorities_in_a_circle_give_a_dag_and_a_dispute():
    verdict = vote("dag", "1>2>3", "2>3>1", "3>1>2", size=3)
    assert len(verdict.sentence.scoping.closure) == 3
    assert sorted(d["outcome"] for d in verdict.disputes) == ["majority", "majority", "overruled"]


PAIRS = list(combinations(range(1, 5), 2))
ORDERS = st.builds(
    lambda names, pairs: Scoping(4, [(names[a - 1], names[b - 1]) for a, b in pairs]),
    st.permutations([1, 2, 3, 4]),
    st.sets(st.sampled_from(PAIRS)),
)


@given(st.lists(ORDERS, min_size=1, max_size=5), ORDERS)
def test_no_order_agrees_with_more_votes_than_the_merged_one(orders, rival):
    def support(scoping):
        return sum(scoping.relation(*p) == each.relation(*p) for each in orders for p in PAIRS)

    merged = vote("dag", *map(str, orders), size=4, break_ties=True).sentence.scoping
    assert support(merged) >= max(map(support, [*orders, rival]))


def test_the_crowd_of_kamath_et_al(shared):
    gold = list(formats.load(shared / "kamath" / "exp1b_dev.csv"))
    crowd = read_study([shared / "kamath" / "exp1b_dev_judgments.csv"], sentences=gold)
    record = agreement(crowd)
    assert (record["sentences"], record["annotators"], record["judgments"]) == (293, 274, 1439)
    assert record["alpha"] == pytest.approx(0.737, abs=0.001)
    right = {s.meta["id"]: "first" if s.scoping.outscopes(1, 2) else "second" for s in gold}
    share = sum(j.answer == right[j.key] for j in crowd.judgments) / len(crowd.judgments)
    assert share == pytest.approx(0.902, abs=0.002)


@pytest.mark.parametrize(
    ("task", "answers", "status", "order", "counts"),
    [
        ("labels", ["either"], "graded", "1>2", (0.5, 0.5, 0)),
        ("labels", ["either", "either", "second"], "graded", "2>1", (1, 2, 0)),
        ("labels", ["either", "second", "none"], "graded", "2>1", (0.5, 1.5, 1)),
        ("labels", ["either", "none", "none"], "majority", "-", (0.5, 0.5, 2)),
        ("labels", ["first", "first"], "unanimous", "1>2", None),
        ("scale", ["1", "2", "3"], "majority", "1>2", (2.25, 0.75, 0)),
    ],
)
def test_divided_answers_become_votes(task, answers, status, order, counts):
    (sentence,) = formats.load(["[1/ A guard] stands at [2/ every gate]."])
    judgments = [Judgment("s", str(n), said, sentence.items) for n, said in enumerate(answers)]
    (verdict,) = merge(Study(task, {"s": sentence}, judgments))
    assert (verdict.status, str(verdict.sentence.scoping)) == (status, order)
    assert [each.counts for each in verdict.sentence.votes] == [counts] * bool(counts)
