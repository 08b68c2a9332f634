"""Where the words say how a plural is taken, the model's `plural` choice gives way."""

from dataclasses import replace

import pytest

from outscope.core.pairs import Pairs
from outscope.core.tree import Arc
from outscope.readings import rank_readings


@pytest.mark.parametrize(
    ("determiner", "floated", "mark", "expected"),
    [
        ("The", "all", "DIST", "each_of_the"),
        ("The", "all", "COLL", "the_group"),
        ("The", "both", "", "each_of_the"),
        ("The", "then", "", "the_group"),
        ("Most", "then", "", "most"),
        ("Few", "then", "", "few"),
        ("Most", "then", "COLL", "most_group"),
    ],
)
def test_a_vote_for_together(labelled, determiner, floated, mark, expected):
    lines = [f"[1/ {determiner} cooks] {floated} left", "-", "CHOICE: plural 0-3 together=4 each=1"]
    sentence = labelled(" | ".join(lines + [f"{mark}: 1"] * bool(mark)))
    shapes = [("DT", "det", 1), ("NNS", "nsubj", 3), ("DT", "advmod", 3), ("VBD", "ROOT", 3)]
    tree = tuple(
        Arc(start := sentence.text.index(word), start + len(word), *shape)
        for word, shape in zip(sentence.text.split(), shapes, strict=True)
    )
    first, *_ = rank_readings(replace(sentence, tree=tree), Pairs.certain(sentence.scoping))
    assert first.logic.startswith(f"{expected}(x, cook(x), ")
