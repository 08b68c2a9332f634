import sqlite3
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from outscope import formats
from outscope.core.errors import InputError
from outscope.core.items import items_from_spans
from outscope.core.sentence import Sentence
from outscope.workbench.annotation import Judgment
from outscope.workbench.annotation import store as store_module
from outscope.workbench.annotation.asking import add_sentences
from outscope.workbench.annotation.store import Store


def answer(store, name, said="first"):
    key = store.assign(name)
    store.record([Judgment(key, name, said, store.sentence(key).items)])
    return key


def test_a_sentence_goes_to_as_many_people_as_are_wanted(store):
    assert [store.assign(name) for name in "abca"] == ["gate", "gate", "dive", "gate"]
    assert answer(store, "a") == "gate"
    assert store.assign("a") == "dive"
    assert store.assign("d") == "sum"
    assert store.progress("a") == (1, 6, 1, 2)


def test_a_held_sentence_comes_free_when_its_annotator_leaves(store, monkeypatch):
    monkeypatch.setattr(store_module, "HOLD_SECONDS", -1)
    assert [store.assign(name) for name in "abc"] == ["gate"] * 3


def test_people_working_at_once_give_exactly_the_wanted_judgments(store):
    store.want(4)

    def work(name):
        own = Store(store.path)
        while own.assign(name):
            answer(own, name)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, "abcdefgh"))
    assert Counter(j.key for j in store.study().judgments) == {"gate": 4, "dive": 4, "sum": 4}


def test_undo_goes_back_through_answers_and_skips(store):
    answer(store, "a", "second")
    store.skip(store.assign("a"), "a")
    answer(store, "b")
    assert store.missing() == {"gate": 0, "dive": 2, "sum": 2}
    assert store.assign("a") == "sum"
    assert (store.undo("a").answer, store.assign("a")) == ("", "dive")
    assert (store.undo("a").answer, store.assign("a")) == ("second", "gate")
    assert store.undo("a") is None
    assert [j.annotator for j in store.study().judgments] == ["b"]
    assert store.assign("c") == "dive"


def test_a_second_answer_replaces_the_first_and_keeps_its_corrections(store):
    answer(store, "a")
    items = items_from_spans(store.sentence("gate").text, [(2, 7), (18, 28)], [["UNIV"], []])
    again = Judgment("gate", "a", "none", items, suggestion="second")
    store.record([again])
    assert Store(store.path).study().judgments == [again]
    assert store.missing()["gate"] == 1


def test_a_failed_batch_leaves_nothing(store):
    with pytest.raises(InputError):
        store.record([Judgment("gate", "a", "first", ()), Judgment("nowhere", "a", "first", ())])
    assert store.study().judgments == []


def test_other_files_and_later_versions_are_refused(store, corpus, tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as db:
        db.execute("CREATE TABLE notes (text)")
    with closing(sqlite3.connect(store.path)) as db:
        db.execute("PRAGMA user_version = 2")
    (tmp_path / "cut.sqlite").write_bytes(store.path.read_bytes()[:50])
    for path, message in {
        corpus: "not an annotation store",
        tmp_path / "other.db": "not an annotation store",
        tmp_path / "absent": "no such store",
        tmp_path / "cut.sqlite": "cannot use the store",
        store.path: "version 2",
    }.items():
        with pytest.raises(InputError, match=message):
            Store(path)


def test_adding_hides_labels_and_keeps_the_contested_pair(tmp_path, nlp):
    block = ["[1/ The desk] sends [2/ each guest] [3/ a key].", "QSD: 1>2>3", "OPEN: 2~3"]
    given = [*formats.load(block), Sentence("word " * 300), Sentence("Every dog has a bone.")]
    store, refused = Store.create(tmp_path / "s.sqlite", "scale", 3), []
    assert add_sentences(store, given * 2, lambda: nlp, lambda s, _: refused.append(s)) == 2
    assert refused == [given[1]]
    desk, dog = store.study().sentences.values()
    assert [item.text for item in desk.items] == ["each guest", "a key"]
    assert (desk.scoping, desk.open_pairs, desk.operators_only) == (None, (), True)
    assert [item.text for item in dog.items] == ["Every dog", "a bone"]
    assert not dog.operators_only
    assert add_sentences(store, given[::2], pytest.fail, pytest.fail) == 0
