import json
import pickle
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from outscope.core.errors import InputError
from outscope.core.items import items_from_spans
from outscope.core.sentence import Sentence
from outscope.formats import trees
from outscope.models.neural.arcs import best_heads, best_tree, cut_at
from outscope.models.neural.model import with_trees


def is_tree(heads):
    def reaches_root(node):
        for _ in heads:
            node = heads[node]
        return node == 0

    return heads[1:].count(0) == 1 and all(map(reaches_root, range(len(heads))))


def words(sentence):
    return {sentence.text[arc.start : arc.end]: arc for arc in sentence.tree}


@given(st.integers(0, 10**6), st.integers(1, 4))
def test_the_best_tree_matches_brute_force(seed, size):
    scores = np.random.default_rng(seed).normal(size=(size + 1, size + 1))
    every = [[0, *heads] for heads in product(range(size + 1), repeat=size)]
    best = max(filter(is_tree, every), key=lambda heads: scores[range(size + 1), heads].sum())
    assert best_heads(scores) == best


@given(st.text(st.characters(exclude_categories=["Cs"]), max_size=30))
def test_any_text_gets_one_tree_over_its_words(nlp, noise):
    sentence = nlp(f"{noise} Every cat has a bowl.").sentence
    assert is_tree(
        [0, *(0 if arc.head == n else arc.head + 1 for n, arc in enumerate(sentence.tree))]
    )
    covered = "".join(sentence.text[arc.start : arc.end] for arc in sentence.tree)
    assert "".join(covered.split()) == "".join(sentence.text.split())


@pytest.mark.parametrize(
    ("text", "root"),
    [("Everyone who smokes coughs.", "coughs"), ("Archive logs and list users.", "Archive")],
)
def test_verbs_that_could_be_nouns(nlp, text, root):
    arc = words(nlp(text).sentence)[root]
    assert (arc.dep, arc.tag[:2]) == ("ROOT", "VB")


def test_a_quoted_command_and_a_number_are_one_word_each(nlp):
    found = words(nlp('Run "git pull --all" on 1,200 hosts.').sentence)
    assert (found['"git pull --all"'].dep, found["1,200"].dep) == ("dobj", "nummod")


@pytest.mark.parametrize(("item_scores", "sure"), [(None, 1), (np.zeros((2, 5)), 0.2)])
def test_a_doubt_joins_those_of_the_head_the_label_and_the_item(item_scores, sure):
    tags = np.tile([0.0, 1.0], (3, 1))
    arcs = np.log([[1, 1, 1], [0.1, 0.1, 0.8], [0.9, 0.05, 0.05]])
    labels = np.log([[1, 0.25, 0.75]] * 2)
    tree = best_tree(tags, arcs, lambda *_: labels, [(0, 4), (5, 9)], [], item_scores)
    first, root = 1 - 0.8 * 0.75 * sure, 1 - 0.9 * sure
    assert tree.doubts == pytest.approx([first, root])
    assert cut_at(tree, {2}).doubts == pytest.approx([first, 0, root])


def test_doubts_survive_a_pickle_and_change_neither_equality_nor_the_file(nlp):
    text = "A guard stands at every gate."
    tree = nlp(text).sentence.tree
    assert pickle.loads(pickle.dumps(tree)).doubts == tree.doubts
    assert trees.load([json.dumps({"text": text, "tree": tree})]) == {text: tree}


def test_a_tree_is_made_anew_only_if_it_does_not_fit_the_items(nlp):
    sentence = nlp("A guard stands at every gate.").sentence
    assert with_trees([sentence])[0] is sentence
    cut = replace(sentence, items=items_from_spans(sentence.text, [(3, 6), (18, 28)]))
    assert "uar" in words(with_trees([cut])[0])
    assert with_trees([Sentence("")])[0].tree == ()


@pytest.mark.parametrize(
    ("tree", "cause"),
    [
        ('[[0, 2, "UH"]]', "for each word"),
        ('[[0, 9, "UH", "ROOT", 0]]', "inside the text"),
        ('[[0, 2, "UH", "ROOT", 1]]', "position"),
    ],
)
def test_faults_in_a_file_of_trees_are_named(tree, cause):
    with pytest.raises(InputError, match=cause):
        trees.load([f'{{"text": "Hi", "tree": {tree}}}'])
