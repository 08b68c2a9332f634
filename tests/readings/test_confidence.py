"""The tree's doubts in a formula's confidence."""

from dataclasses import replace

from outscope.core.tree import PredictedTree
from outscope.readings import unscoped_form
from outscope.readings.confidence import confidence

HENS = "Count [1/ all hens] in [2/ the barn] and [3/ the yard]. | 2,3>1"


def sure(sentence, doubt):
    tree = PredictedTree.of(sentence.tree, map(doubt, sentence.tree))
    return confidence(unscoped_form(replace(sentence, tree=tree)))


def test_confidence_falls_as_the_tree_gets_less_sure(labelled):
    sentence = labelled(HENS)
    plain = confidence(unscoped_form(sentence))
    assert sure(sentence, lambda _: 0) > plain > 0.5 > sure(sentence, lambda _: 0.9)


def test_doubt_about_punctuation_costs_nothing(labelled):
    sentence = labelled(HENS)
    assert sure(sentence, lambda arc: arc.dep == "punct") == sure(sentence, lambda _: 0)


def test_a_short_plain_sentence_is_trusted(nlp):
    assert nlp("Every kid climbed a tree.").readings()[0].confidence > 0.8
