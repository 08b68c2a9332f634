import io
from dataclasses import replace
from pathlib import Path

import pytest

from outscope.core.pairs import Pairs
from outscope.core.tree import Arc
from outscope.formats import qsd
from outscope.readings import rank_readings


@pytest.fixture(scope="session")
def with_tree():
    """A sentence with the tree that `constructions.qsd` has for its text, if it has one.

    A `TREE` line has `word/tag/label/head` for each word, and counts heads from 1.
    """
    trees = {}
    for sentence in qsd.load(Path(__file__).with_name("constructions.qsd")):
        arcs, end = [], 0
        for each in dict(sentence.extra)["TREE"].split():
            word, tag, dep, head = each.rsplit("/", 3)
            start = sentence.text.index(word, end)
            arcs.append(Arc(start, end := start + len(word), tag, dep, int(head) - 1))
        trees[sentence.text] = tuple(arcs)
    return lambda sentence: replace(sentence, tree=trees.get(sentence.text))


@pytest.fixture(scope="session")
def labelled(with_tree):
    """A sentence from its `.qsd` lines, which are given with ` | ` between them."""

    def labelled(block):
        text, scoping, *more = block.split(" | ")
        (sentence,) = qsd.load(io.StringIO("\n".join([text, f"QSD: {scoping}", *more])))
        return with_tree(sentence)

    return labelled


@pytest.fixture(scope="session")
def ranked(labelled):
    """Its readings, when the model is nearly sure of the given scoping."""

    def ranked(block, **options):
        sentence = labelled(block)
        pairs = Pairs(0.85 * Pairs.certain(sentence.scoping).matrix + 0.01)
        return rank_readings(sentence, pairs, **options)

    return ranked
