"""The shipped model does not get worse. Each floor is a little under its score."""

import pytest

from outscope import evaluation, formats
from outscope.core.metrics import scores
from outscope.workbench.standoff import join, pool_texts


def scored(nlp, sentences):
    return scores(evaluation.total_counts(evaluation.predict(nlp, sentences)))


@pytest.fixture(scope="module")
def written(root):
    return list(formats.load(root / "corpus" / "test"))


def test_written_sentences(nlp, written):
    found = scored(nlp, written)
    assert found["closure.f"] > 0.855
    assert found["items.f"] > 0.97
    assert found["contrast_pairs"] > 0.72


def test_it_is_unsure_where_the_votes_divide_and_sure_where_they_do_not(nlp, written):
    graded = [each for each in written if each.votes]
    divided, clear = [], []
    for sentence, analysis in zip(graded, nlp.pipe(graded), strict=True):
        for votes in sentence.votes:
            orders = analysis.pairs.over(votes.a, votes.b), analysis.pairs.over(votes.b, votes.a)
            if min(votes.shares[:2]) >= 0.3:
                divided.append(max(orders) > 0.9)
            elif max(votes.shares[:2]) == 1:
                clear.append(orders[votes.narrow > 0] > 0.75)
    assert sum(divided) / len(divided) < 0.18
    assert sum(clear) / len(clear) > 0.8


def test_real_sentences_of_unseen_kinds(nlp, root, shared):
    files, texts = sorted((root / "labels" / "unseen").iterdir()), pool_texts(shared / "pool")
    found = scored(nlp, [each for path in files for each in join(path, texts)])
    assert found["closure.f"] > 0.79
    assert found["items.f"] > 0.955
