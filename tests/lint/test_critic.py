"""What the critic is shown, and its floors on written doubts that it was not trained on."""

import pytest
from sklearn.metrics import roc_auc_score

from outscope.ambiguity import RULES
from outscope.ambiguity.critic import ROLES, Point, pooling, shipped_critic, shown
from outscope.ambiguity.graded import Graded, read_graded
from outscope.models.neural.words import SHAPES


@pytest.fixture(scope="module")
def pieces(nlp):
    return nlp.model.encoder.pieces


@pytest.fixture(scope="module")
def held_out(root):
    return list(read_graded(root / "corpus" / "doubts" / "held-out"))


def point(text, *phrases):
    parts = tuple((text.index(each), text.index(each) + len(each)) for each in phrases)
    return Point(text, "modifier-reach", parts)


def roles(encoded):
    return "".join(str(shape // SHAPES) for shape in encoded.shapes[1:])


def test_the_modifier_is_shown_again_beside_the_far_conjunct(pieces):
    leading = shown(point("Sell old maps and charts.", "old", "maps", "charts"), pieces)
    trailing = shown(point("Sell maps and charts on file.", "on file", "charts", "maps"), pieces)
    assert (roles(leading), roles(trailing)) == ("0120300" + "130", "03021100" + "3110")
    assert leading.ids[-3:-1] == pieces.encode("old charts").ids[1:-1]
    assert trailing.ids[-4:-1] == pieces.encode("maps on file").ids[1:-1]


def test_a_long_sentence_is_shown_only_around_its_phrases(pieces):
    text = "We " + "really " * 200 + "sell old maps and charts " + "again " * 200
    encoded = shown(point(text, "old", "maps", "charts"), pieces)
    assert len(encoded.ids) == 51 and "01203" in roles(encoded)


@pytest.mark.parametrize("rule", RULES)
def test_pooling_takes_the_start_mark_and_the_mean_of_each_phrase(pieces, rule):
    shapes = shown(Point("Two men lift a box.", rule, ((0, 7), (13, 18))), pieces).shapes
    weights = pooling(shapes)
    assert weights[0].tolist() == [1] + [0] * (len(shapes) - 1)
    assert weights.sum(axis=1).tolist() == [1] * (ROLES - 1) + [0]


def test_a_malformed_question_counts_as_the_lowest_grade():
    graded = Graded(point("a b", "a", "b"), [(6, 7), None])
    assert (graded.raised, graded.sensible, graded.malformed) == (0.5, 0.5, 0.5)
    assert graded.yes == pytest.approx(2 / 3)
    assert graded._replace(judgments=[None]).yes is None


def test_a_verdict_does_not_depend_on_the_rest_of_its_batch(held_out):
    points = [each.point for each in held_out[::100]]
    assert shipped_critic()(points) == [
        pytest.approx(shipped_critic()([each])[0], abs=1e-4) for each in points
    ]


def test_it_ranks_the_doubts_and_tells_the_likelier_answer(held_out):
    sample = held_out[::4]
    verdicts = shipped_critic()([each.point for each in sample])
    assert roc_auc_score([e.raised > 0.5 for e in sample], [e.raised for e in verdicts]) > 0.82
    pairs = zip(sample, verdicts, strict=True)
    clear = [(e.yes > 0.5, own.yes) for e, own in pairs if e.yes and abs(e.yes - 0.5) > 0.25]
    assert roc_auc_score(*zip(*clear, strict=True)) > 0.88


def test_no_held_out_sentence_is_trained_on(root, held_out):
    trained = list(read_graded(root / "corpus" / "doubts" / "train"))
    assert {e.point.text for e in trained}.isdisjoint(e.point.text for e in held_out)
    for (text, rule, parts), _ in (*trained, *held_out):
        assert rule in RULES and all(0 <= start < end <= len(text) for start, end in parts)
