import re

import pytest

MARKED = {
    "some_2(x some_6(y": "Each of two examiners marked six scripts, not necessarily the same ones.",
    "some_6(y some_2(x": (
        "For each of six scripts, there are two examiners who each marked that script."
    ),
    "some_2_group(x some_6(y": "There are two examiners who together marked each of six scripts.",
    "some_6(y some_2_group(x": (
        "For each of six scripts, there are two examiners who together marked that script."
    ),
    "some_2(x some_6_group(y": (
        "Each of two examiners marked a group of six scripts, not necessarily the same group."
    ),
    "some_6_group(y some_2(x": "Each of two examiners marked the same group of six scripts.",
    "some_2_group(x some_6_group(y": "Two examiners together marked a group of six scripts.",
    "some_2_group(x some_6_group(y cumulative": "Two examiners marked six scripts between them.",
}


def by_shape(readings):
    """Each paraphrase, under the quantifiers of its formula from the outermost in."""

    def shape(logic):
        parts = [each for each in logic.split(", ") if each.endswith(("(x", "(y"))]
        heads = [each for each in parts if each.startswith(("some", "the", "each", "a(", "must"))]
        return " ".join(heads + ["cumulative"] * ("member(" in logic))

    return {shape(each.logic): each.paraphrase for each in readings}


@pytest.mark.parametrize("marks", ["", " | COLL: 1", " | COLL: 2", " | COLL: 1, 2"])
def test_a_paraphrase_follows_the_formula_whichever_reading_is_first(marks, ranked):
    found = ranked(f"[1/ Two examiners] marked [2/ six scripts]. | -{marks}", k=None)
    assert by_shape(found) == MARKED
    assert all(each.rewritten for each in found)


@pytest.mark.parametrize(
    ("block", "shape", "said"),
    [
        (
            "[1/ The boys] lift [2/ a piano]. | 1>2",
            "a(y each_of_the(x",
            "Each of the boys lifts the same piano.",
        ),
        (
            "[1/ A nurse] visited [2/ three patients]. | 1>2",
            "some_3(y a(x",
            "For each of three patients, there is a nurse who visited that patient.",
        ),
        (
            "[1/ The judges] gave [2/ two prizes] to [3/ Mara]. | -",
            "each_of_the(x some_2(y",
            "Each of the judges gave two prizes (not necessarily the same ones) to Mara.",
        ),
        (
            "[1/ Two guards] [2/ must] watch [3/ three doors]. | 2>1>3",
            "must(some_3_group(y some_2(x",
            "Two guards must each watch the same three doors "
            '(taking "three doors" together, as one group).',
        ),
        (
            "[1/ Two clerks] [2/ must] check [3/ a form]. | 2>1>3",
            "must(a(y some_2(x",
            "Two clerks must each check the same form.",
        ),
    ],
)
def test_definites_indefinites_and_notes(block, shape, said, ranked):
    assert by_shape(ranked(block, k=None))[shape] == said


@pytest.mark.parametrize(
    "block",
    [
        "[1/ Two girls] have picked up [2/ the boxes]. | 1>2",
        "[1/ The judges] gave [2/ two prizes] to [3/ Mara]. | -",
        "[1/ Two pianos] were carried by [2/ three boys]. | -",
        "[1/ Two guards] [2/ must] watch [3/ three doors]. | 2>1>3",
        "[1/ Two boys] did [2/ not] read [3/ three books]. | 1>2>3",
        "[1/ Exactly two cooks] baked [2/ five pies]. | 1>2",
        "[1/ Two teachers] gave [2/ three pupils] [3/ a book]. | 1>2>3",
        "Did [1/ three boys] lift [2/ two pianos]? | -",
        "[1/ The boys] in [2/ two classes] sang [3/ a song]. | 2>1>3",
        "[1/ Every teacher] gave [2/ two pupils] [3/ a book]. | 1>2>3",
    ],
)
def test_no_two_readings_share_a_paraphrase(block, ranked):
    said = [each.paraphrase for each in ranked(block, k=None)]
    assert len(set(said)) == len(said) > 3
    assert not [each for each in said if re.search(r"together (together|each)|\) \(", each)]


@pytest.mark.parametrize("order", ["-", "1>2", "2>1"])
def test_there_is_a_cumulative_reading_whichever_plural_is_outer(order, ranked):
    found = ranked(f"[1/ Two pianos] were carried by [2/ three boys]. | {order}", k=None)
    assert sum("member(" in each.logic for each in found) == 1
