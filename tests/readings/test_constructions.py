"""Each construction's formulas. The sentences bring their trees, so no model takes part."""

from pathlib import Path

import pytest

from outscope.core.pairs import Pairs
from outscope.formats import qsd
from outscope.readings import rank_readings, unscoped_form
from outscope.readings.formula import free_variables

SENTENCES = list(qsd.load(Path(__file__).with_name("constructions.qsd")))


@pytest.mark.parametrize("sentence", SENTENCES, ids=lambda each: each.text)
def test_formulas(sentence, with_tree):
    sentence = with_tree(sentence)
    found = rank_readings(sentence, Pairs.certain(sentence.scoping), k=200)
    expected = [value for name, value in sentence.extra if name == "LOGIC"]
    assert [each.logic for each in found if each.probability > 0.01] == expected
    assert sum(each.probability for each in found) == pytest.approx(1)
    assert found[0].scoping == sentence.scoping
    assert found[0].choices == {choice: choice.best for choice in sentence.choices or ()}
    assert not any(each.opaque or free_variables(each.formula) for each in found)
    assert "[h" not in str(unscoped_form(sentence))
