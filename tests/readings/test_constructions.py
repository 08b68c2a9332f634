"""Each construction's formulas. The sentences bring their trees, so no model takes part."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from outscope.core.choices import OPTIONS, Choice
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


@pytest.mark.parametrize("seed", range(4))
def test_any_tree_choices_and_probabilities_give_closed_formulas(seed, with_tree):
    chance = random.Random(seed)
    sentences = [with_tree(each) for each in SENTENCES]
    arcs = [arc for each in sentences for arc in each.tree]
    for sentence in chance.sample(sentences, 60):
        tree = list(sentence.tree)
        for n in chance.sample(range(len(tree)), min(3, len(tree))):
            other, head = chance.choice(arcs), chance.randrange(len(tree))
            above = [head]
            while tree[above[-1]].head != above[-1]:
                above.append(tree[above[-1]].head)
            if n not in above and other.dep != "ROOT":
                tree[n] = tree[n]._replace(tag=other.tag, dep=other.dep, head=head)
        choices = tuple(
            Choice(kind, arc.start, arc.end, tuple(chance.random() for _ in OPTIONS[kind]))
            for arc in tree
            for kind in chance.sample(sorted(OPTIONS), 1)
        )
        pairs = Pairs.build(len(sentence.items), lambda a, b: [chance.random() for _ in range(3)])
        sentence = replace(sentence, tree=tuple(tree), choices=choices, scoping=None)
        found = rank_readings(sentence, pairs, k=200)
        assert not any(free_variables(each.formula) for each in found), sentence.text
        probabilities = [each.probability for each in found]
        assert probabilities == sorted(probabilities, reverse=True)
        assert len(found) == 200 or sum(probabilities) == pytest.approx(1), sentence.text
