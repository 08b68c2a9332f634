"""The stand-off labels hold no text, keep documents apart, and join to the pool."""

from collections import defaultdict

import pytest

from outscope import formats
from outscope.core.groups import exact_key
from outscope.core.sentence import check_limits
from outscope.formats import jsonl
from outscope.workbench.standoff import join, pool_texts

ONE_FILE = {"shell": 10_000, "queries": 60_000, "word-problems": 40_000}
"""Sources that are one file, in which a run of so many characters counts as a document."""


@pytest.fixture(scope="module")
def files(root):
    folder = root / "labels"
    return [(path.relative_to(folder).parts[0], path) for path in sorted(folder.rglob("*.jsonl"))]


@pytest.fixture(scope="module")
def records(files):
    return [(part, record) for part, path in files for _, record in jsonl.read_records(path)]


def test_a_record_has_places_and_labels_alone(records):
    fields = {"version", "source", "file", "start", "end", "key"}
    fields |= {"items", "labels", "drafts", "reviews", "doubts"}
    names = {"QSD", "UNIV", "DIST", "COLL", "REF", "OPEN", "VOTES", "CHOICE", "RAISED"}
    assert all(set(record) <= fields for _, record in records)
    assert {line.partition(":")[0] for _, r in records for line in r.get("labels", ())} == names


def test_no_reviewed_sentence_is_trained_on(records):
    trained = {record["key"] for part, record in records if part == "train"}
    reviewed = [record for part, record in records if part == "reviews"]
    assert trained.isdisjoint(record["key"] for record in reviewed)
    for record in reviewed:
        for grade, kind, start, end in (found for own in record["reviews"] for found in own):
            assert (grade in (1, 2), " " in kind) == (True, False)
            assert 0 <= start < end <= record["end"] - record["start"]


def test_the_critic_is_trained_on_no_sentence_that_is_held_out(root, records):
    def keys(split):
        paths = (root / "labels" / "doubts" / split).glob("*.jsonl")
        return {record["key"] for path in paths for _, record in jsonl.read_records(path)}

    kept = ("reviews", "validation", "test", "unseen")
    held_out = keys("held-out") | {record["key"] for part, record in records if part in kept}
    assert keys("train") and keys("train").isdisjoint(held_out)


def test_no_document_or_unseen_kind_is_in_two_splits(records):
    splits = defaultdict(set)
    for part, record in records:
        source = record["source"]
        document = record["file"], record["start"] // ONE_FILE.get(source, 10**12)
        if part not in ("second", "reviews", "doubts"):
            splits[source, document].add("train" if part == "unlabelled" else part)
            splits[source].add(part == "unseen")
    assert [key for key, own in splits.items() if len(own) > 1] == []


def test_they_join_to_the_pool_and_repeat_no_measuring_sentence(files, shared):
    texts = pool_texts(shared / "pool")
    ordered = sorted(
        (path for part, path in files if part not in ("second", "doubts")), key=lambda p: p.name
    )
    sentences = [each for path in ordered for each in join(path, texts)]
    for sentence in sentences:
        check_limits(sentence)
    keys = {exact_key(each.text) for each in sentences}
    assert sum(each.scoping is not None for each in sentences) >= 8000
    assert keys.isdisjoint(exact_key(each.text) for each in formats.load(shared / "natural"))
