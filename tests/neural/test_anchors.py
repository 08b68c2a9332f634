from dataclasses import replace

import numpy as np
import pytest

from outscope import Sentence
from outscope.core.choices import OPTIONS, Choice
from outscope.models.neural.anchors import OPTION_COUNT, ChoiceLogits, choice_labels, with_choices

TEXT = "Pack old maps and charts."


@pytest.fixture
def encoded(nlp):
    return nlp.model.encoder.pieces.encode(TEXT)


@pytest.mark.parametrize(("near", "divided"), [(0, 0), (1.5, 0.5), (3, 1), (7, 1)])
def test_votes_say_whether_readers_divide(encoded, near, divided):
    choice = Choice("modifier", 5, 8, (near, 10 - near))
    labels = choice_labels(Sentence(TEXT, choices=(choice,)), encoded)
    assert labels["graded"].sum() == labels["graded"][2, 0] == 1
    assert labels["divided"][2, 0] == pytest.approx(divided)


def test_a_models_own_doubt_is_not_taken_for_votes(encoded):
    choice = Choice("modifier", 5, 8, (0.5, 0.5), presence=0.9)
    assert not choice_labels(Sentence(TEXT, choices=(choice,)), encoded)["graded"].any()
    told = Sentence(TEXT, choices=(replace(choice, openness=0.25),))
    assert choice_labels(told, encoded)["divided"][2, 0] == 0.25


def test_unlikely_anchors_are_kept_apart_and_taught_at_their_probability(encoded):
    rows = len(encoded.rows)
    anchors = np.full((rows, len(OPTIONS)), -9.0)
    anchors[2, 0], anchors[4, 2] = np.log(3), -np.log(3)
    logits = ChoiceLogits(anchors, np.zeros((rows, OPTION_COUNT)), 0 * anchors)
    found = with_choices(Sentence(TEXT), logits, encoded.words)
    assert found.choices == (Choice("modifier", 5, 8, (0.5, 0.5)),)
    assert found.faint_choices == (Choice("negation", 14, 17, (0.5, 0.5)),)
    taught = choice_labels(found, encoded)["anchors"]
    assert taught[taught > 0] == pytest.approx([0.75, 0.25])
