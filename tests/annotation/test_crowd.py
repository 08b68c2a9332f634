"""Judgments count as they were given."""

import csv
import io
import json
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import pytest

from outscope import formats
from outscope.core.errors import InputError
from outscope.workbench.annotation import Judgment, agreement, merge, read_study
from outscope.workbench.annotation.sheets import read_answers


def sheet(*rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def said(study):
    return {(each.key, each.annotator, each.answer) for each in study.judgments}


@pytest.mark.parametrize(
    ("column", "pending", "rejected", "approved"),
    [
        ("AssignmentStatus", "Submitted", "Rejected", "Approved"),
        ("Status", "AWAITING REVIEW", "REJECTED", "APPROVED"),
        ("Status", "AWAITING REVIEW", "RETURNED", "APPROVED"),
        ("Status", "AWAITING REVIEW", "TIMED-OUT", "APPROVED"),
        ("AssignmentStatus,Reject", "Submitted,", "Submitted,too quick", "Approved,"),
    ],
)
def test_the_last_decision_on_work_holds(call, store, column, pending, rejected, approved):
    for name, state in (("p", pending), ("r", rejected), ("a", approved)):
        Path(f"{name}.csv").write_text(f"id,worker,answer,{column}\ngate,ann,first,{state}\n")
    given = []
    for name, counts in (("p", 1), ("r", 0), ("p", 0), ("a", 1)):
        given.append(f"{name}.csv")
        assert call(f"import-batch {store.path} {name}.csv")[0] == 0
        assert store.progress().made == len(read_study(given).judgments) == counts


def test_a_rejection_takes_back_only_that_work(call, store):
    header = "id,WorkerId,AssignmentId,AssignmentStatus,answer\n"
    call(f"import-batch {store.path} -", header + "gate,ann,B,Approved,first\n")
    store.record([Judgment("dive", "ann", "none", store.sentence("dive").items)])
    rows = "gate,ann,A,Rejected,first\ndive,ann,C,Rejected,first\nsum,ann,D,Rejected,asdf\n"
    assert "3 rejected" in call(f"import-batch {store.path} -", header + rows)[2]
    assert said(store.study()) == {("gate", "ann", "first"), ("dive", "ann", "none")}


@pytest.mark.parametrize(
    ("columns", "filled", "empty", "answer"),
    [
        (["Answer.answer"], ["first"], ["{}"], "first"),
        (["Answer.taskAnswers"], ['[{"answer":{"first":true,"none":false}}]'], ["[{}]"], "first"),
        (["Answer.taskAnswers"], ['[{"answer":"2>1","note":"x"}]'], ["{}"], "2>1"),
        (["Answer.taskAnswers"], ['[{"answer":{"label":"none"}}]'], ['[{"note":"x"}]'], "none"),
        (["Answer.answer.first", "Answer.answer.none"], ["false", "TRUE"], ["false", ""], "none"),
        (["Answer.answer.1>2", "Answer.answer.2>1"], ["false", "true"], ["{}", "{}"], "2>1"),
        (["Answer.answer.label"], ["Likely first"], [""], "Likely first"),
    ],
)
def test_mechanical_turks_forms(columns, filled, empty, answer):
    header = ["WorkerId", "Input.id", "Input.answer", *columns, "Approve", "Reject"]
    text = sheet(header, ["ann", "gate", "", *filled], ["bo", "gate", "", *empty])
    assert [(r.annotator, r.answer) for r in read_answers(io.StringIO(text))] == [("ann", answer)]


def test_a_form_with_another_field_names_the_option():
    text = sheet(["worker", "id", "Answer.taskAnswers"], ["a", "s", '[{"scope":{"first":true}}]'])
    with pytest.raises(InputError, match="--answer-column"):
        read_answers(io.StringIO(text))
    assert read_answers(io.StringIO(text), {"answer": "scope"})[0].answer == "first"


@pytest.mark.parametrize("option", ["--html", ""])
@pytest.mark.parametrize("words", ["<b> & Ann's 🙂 café", "&lt; &amp; &#38;"])
def test_a_batch_comes_back_with_its_own_text(call, option, words):
    Path("a.qsd").write_text(f"[1/ Each cat] has {words} in [2/ a box].", encoding="utf-8")
    batch = call(f"export-batch a.qsd {option}")[1]
    assert not option or (batch.isascii() and "<" not in batch)
    (row,) = csv.DictReader(io.StringIO(batch))
    row |= {"annotator": "ann", "answer": "2>1", "corrected": row["marked"]}
    Path("b.csv").write_text(sheet(row, row.values()), encoding="utf-8")
    assert call("import-batch a.sqlite b.csv")[0] == 0
    for source in ("a.sqlite", "b.csv"):
        (sentence,) = read_study([source]).sentences.values()
        assert sentence.text == f"Each cat has {words} in a box."


def test_fleiss_kappa_worked_out_by_hand_under_any_names(store):
    rows = {"gate": "first first second", "dive": "second second second", "sum": "first none none"}
    study = store.study()
    observed, chance = (1 / 3 + 1 + 1 / 3) / 3, (3**2 + 4**2 + 2**2) / 9**2
    for names in permutations("abc"):
        judgments = [
            Judgment(key, name, answer, study.sentences[key].items)
            for key, answers in rows.items()
            for name, answer in zip(names, answers.split(), strict=True)
        ]
        record = agreement(replace(study, judgments=judgments))
        assert record["kappa_kind"] == "fleiss"
        assert record["kappa"] == pytest.approx((observed - chance) / (1 - chance))


def test_an_unfinished_sentence_is_not_merged(call, store):
    rows = "id,worker,answer\ngate,a,first\ngate,b,first\ndive,a,first\n"
    call(f"import-batch {store.path} -", rows)
    _, shown, notes = call(f"agreement {store.path} --merged m.qsd --format jsonl")
    votes = json.loads(shown)["votes"]
    assert (votes["unanimous"], votes["unfinished"], "--min-judgments" in notes) == (1, 1, True)
    assert [each.meta["id"] for each in formats.load("m.qsd")] == ["gate"]
    assert [each.status for each in merge(store.study(), min_judgments=1)][1] == "single"
    Path("a.csv").write_text(rows)
    assert [each.status for each in merge(read_study(["a.csv"]))] == ["unanimous"]


def test_a_file_under_two_names_is_one_annotator(call):
    Path("ann").mkdir()
    Path("ann/a.qsd").write_text("[1/ Each cat] has [2/ a toy].\nQSD: 1>2")
    Path("link.qsd").symlink_to("ann/a.qsd")
    assert len(read_study(["ann/a.qsd", "./ann/a.qsd", "link.qsd", "ann"]).judgments) == 1
    Path("ann/b.qsd").write_text("[1/ Each dog] has [2/ a toy].\nQSD: 1>2")
    with pytest.raises(InputError, match="shares a file with ann"):
        read_study(["ann", "link.qsd"])
