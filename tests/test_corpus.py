"""The corpus reads cleanly, keeps its splits apart, and shares nothing with outside data."""

import re
from collections import Counter, defaultdict

import pytest

from outscope import formats
from outscope.core.sentence import check_limits
from outscope.formats import jsonl
from outscope.workbench.duplicates import near_duplicates

SPLITS = ("train", "validation", "test")


@pytest.fixture(scope="module")
def corpus(root):
    return [(split, each) for split in SPLITS for each in formats.load(root / "corpus" / split)]


def words(sentence):
    return re.findall("[a-z0-9]+", sentence.text.lower())


def test_every_sentence_is_labelled_and_named(corpus):
    assert len(corpus) >= 10_000
    for _, sentence in corpus:
        check_limits(sentence)
        assert sentence.scoping is not None and sentence.meta["domain"]
    assert len({sentence.meta["id"] for _, sentence in corpus}) == len(corpus)


def test_no_group_straddles_a_split(corpus):
    groups = Counter(group for _, group in {(split, each.group) for split, each in corpus})
    assert [group for group, count in groups.items() if count > 1] == []


def test_near_duplicates_share_a_group(corpus):
    sentences = [sentence for _, sentence in corpus]
    pairs = [(sentences[a], sentences[b]) for a, b in near_duplicates(s.text for s in sentences)]
    assert [(a.text, b.text) for a, b in pairs if a.group != b.group] == []


def test_contrast_pairs_for_testing_turn_on_nouns_that_training_pairs_lack(corpus):
    pairs = defaultdict(list)
    for split, sentence in corpus:
        if sentence.meta.get("set") == "contrast":
            pairs[split, sentence.group].append(set(words(sentence)))
    trained = set().union(*(a | b for (split, _), (a, b) in pairs.items() if split == "train"))
    tested = set().union(*(a ^ b for (split, _), (a, b) in pairs.items() if split == "test"))
    assert tested and not tested & trained


def test_nothing_overlaps_the_outside_data(root, corpus, shared):
    files = [*shared.glob("natural/*.qsd"), shared / "kamath" / "exp1b_dev.csv"]
    labelled = [words(each) for file in files for each in formats.load(file)]
    plain = [
        words(each) for file in shared.glob("text/*.txt") for each in formats.load(file, "lines")
    ]

    def runs(text):  # any ten words in a row, or all of a shorter sentence
        return {" ".join(text[start : start + 10]) for start in range(max(1, len(text) - 9))}

    outside = set().union(*map(runs, labelled + plain)) - {""}
    bags = [set(text) for text in labelled]

    def is_near(own):
        return any(
            len(own & bag) >= 0.7 * len(own | bag) for bag in bags if len(bag) < 2 * len(own)
        )

    graded = [each for path in root.glob("corpus/doubts/*/*.jsonl") for each in jsonl.load(path)]
    own = [*(sentence for _, sentence in corpus), *graded]
    found = [s.text for s in own if runs(words(s)) & outside or is_near(set(words(s)))]
    assert found == []
