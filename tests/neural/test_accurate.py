import pytest

import outscope
from outscope import evaluation, formats
from outscope.core.metrics import scores
from outscope.models.neural.model import with_trees


@pytest.fixture(scope="module")
def accurate():
    return outscope.load("accurate")


def test_it_loads_by_name(accurate):
    results = accurate.pipe(["A guard stands at every gate.", "", "Hello"])
    assert [str(each.scoping) for each in results] == ["2>1", "-", "-"]


def test_it_keeps_its_own_choices_and_takes_the_default_models_tree(accurate, nlp):
    text = "Archive unread letters and parcels."
    own = accurate(text)
    (parsed,) = with_trees([own.sentence])
    assert parsed.choices == own.sentence.choices != nlp(text).sentence.choices
    assert parsed.tree == nlp(text).sentence.tree
    assert [each.logic.count("unread") for each in own.readings(2)] in ([2, 1], [1, 2])


def test_it_does_not_get_worse(accurate, root):
    gold = list(formats.load(root / "corpus" / "test" / "contrast.qsd"))
    found = scores(evaluation.total_counts(evaluation.predict(accurate, gold)))
    assert found["contrast_pairs"] > 0.73
