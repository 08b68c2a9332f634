import io

import pytest

from outscope.core.pairs import Pairs
from outscope.formats import qsd
from outscope.readings import rank_readings


@pytest.fixture(scope="session")
def labelled():
    """A sentence from its `.qsd` lines, which are given with ` | ` between them."""

    def labelled(block):
        text, scoping, *more = block.split(" | ")
        (sentence,) = qsd.load(io.StringIO("\n".join([text, f"QSD: {scoping}", *more])))
        return sentence

    return labelled


@pytest.fixture(scope="session")
def ranked(labelled):
    """Its readings, when the model is nearly sure of the given scoping."""

    def ranked(block, **options):
        sentence = labelled(block)
        pairs = Pairs(0.85 * Pairs.certain(sentence.scoping).matrix + 0.01)
        return rank_readings(sentence, pairs, **options)

    return ranked
