import pytest

from outscope import formats
from outscope.workbench.annotation.store import Store

SENTENCES = """\
# id = gate
[1/ A guard] stands at [2/ every gate].

# id = dive
[1/ Two judges] scored [2/ each dive].

# id = sum
=SUM(A1) fills [1/ a cell] of [2/ every "sheet"], <b>always</b>.
"""


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "corpus.qsd"
    path.write_text(SENTENCES, encoding="utf-8")
    return path


@pytest.fixture
def store(corpus):
    """The labels task, with two judgments wanted. Each sentence's key is its id."""
    made = Store.create(corpus.with_name("made.sqlite"), "labels", 2)
    made.add((each.meta["id"], each) for each in formats.load(corpus))
    return made
