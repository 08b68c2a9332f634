import csv
import io
import json

import pytest

from outscope import formats
from outscope.core.errors import InputError
from outscope.workbench.annotation import read_study
from outscope.workbench.annotation.judgments import reviewed
from outscope.workbench.annotation.sheets import read_answers, to_submissions, write_sheet


def read(store, sheet, task="labels", **options):
    rows = read_answers(io.StringIO(sheet), **options)
    kept, _ = reviewed(to_submissions(rows, task, store.study().sentences))
    return list({(j.key, j.annotator): j for j, _, _ in kept}.values())


@pytest.mark.parametrize("name", ["=1+1", "+a", "-a", "@a", " =a", "\t=a", "＝a", "'=a", "''-a"])
def test_text_is_no_formula_and_reads_back(name):
    sheet = io.StringIO()
    write_sheet([{"id": "s", "annotator": name, "answer": "first"}], sheet)
    assert list(csv.reader(io.StringIO(sheet.getvalue())))[1][1].startswith("'")
    (row,) = read_answers(io.StringIO(sheet.getvalue()))
    assert row.annotator.strip() == name.strip()


@pytest.mark.parametrize(
    "sheet",
    [
        "id,annotator,answer\ngate,ann,second\n",
        "\ufeffResults\r\n\r\nAnswer;Annotator;ID\r\n;;\r\n Second ;ANN;Gate\r\n;ann;dive\r\n",
        "id,yes_means,annotator,answer\ngate,first,ann,No\n",
        "id,yes_means,annotator,answer\ngate,second,ann,yes\n",
        "id,annotator,answer\ngate,ann,first\ngate,ann,second\n",
        '"WorkerId","AssignmentStatus","Input.id","Input.annotator","Input.answer",'
        '"Answer.answer","Answer.corrected"\n'
        '"ann","Approved","gate","","","second","{}"\n"bob","Rejected","gate","","","first","{}"\n',
    ],
)
def test_sheets_as_they_come_back(store, sheet):
    assert [(j.key, j.annotator, j.answer) for j in read(store, sheet)] == [
        ("gate", "ann", "second")
    ]


def test_other_columns_and_spellings(store):
    sheet = "unit,pick\ngate,Likely second\ndive,2.0\n"
    judgments = read(
        store, sheet, "scale", columns={"id": "unit", "answer": "pick"}, annotator="Bo"
    )
    assert [(j.annotator, j.answer) for j in judgments] == [("bo", "4"), ("bo", "2")]


def test_corrections_are_brackets_in_the_same_sentence(store):
    sheet = "id,annotator,answer,corrected\ngate,a,3>1,[1/ A guard] [2/ stands] at [3/ every gate]."
    (judgment,) = read(store, sheet, "dag")
    assert [item.text for item in judgment.items] == ["A guard", "stands", "every gate"]


@pytest.mark.parametrize(
    ("task", "row", "message"),
    [
        ("labels", "moat,a,first,", "no sentence with the id 'moat'"),
        ("labels", "gate,,first,", "needs a name"),
        ("labels", "gate,a,2,", "first, second, none, either or invalid"),
        ("scale", "gate,a,6,", "1, 2, 3, 4, 5 or invalid"),
        ("dag", "gate,a,1>2>1,", "cycle"),
        ("dag", "gate,a,1>3,", "no item 3"),
        ("labels", "gate,a,first,[1/ A guard] stands at every gate.", "exactly two items"),
        ("labels", "gate,a,first,[1/ A dog] stands at [2/ every gate].", "keep its words"),
    ],
)
def test_a_wrong_row_is_named(store, task, row, message):
    with pytest.raises(InputError, match=f"<text>:3: .*{message}"):
        read(store, f"id,annotator,answer,corrected\ndive,a,invalid,\n{row}\n", task)


def test_a_missing_column_names_its_option(store):
    with pytest.raises(InputError, match="--annotator-column"):
        read(store, "id,who,answer\ngate,a,first\n")


def test_answers_to_different_tasks_do_not_mix(tmp_path):
    for name, answer in (("a.csv", "first"), ("b.csv", "4")):
        (tmp_path / name).write_text(f"id,annotator,answer\n1,ann,{answer}\n")
    with pytest.raises(InputError, match="no answer in the labels task"):
        read_study([tmp_path / "a.csv", tmp_path / "b.csv"])


def test_from_a_batch_to_a_merged_corpus(run, corpus, tmp_path):
    store, results = corpus.with_suffix(".sqlite"), tmp_path / "results.csv"
    exported = run("export-batch", corpus, "--task", "labels", "--html")
    gate, dive, cell = csv.DictReader(io.StringIO(exported.stdout))
    assert (gate["first"], gate["yes_means"], gate["needed"]) == ("A guard", "first", "3")
    assert "same guard" in gate["question"]
    assert cell["sentence"].startswith("'=SUM") and "<b>" not in exported.stdout
    with results.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, gate)
        writer.writeheader()
        for row, answers in (
            (gate, ["second", "second", "first"]),
            (dive, ["first"] * 3),
            (cell, ["first", "none"]),
        ):
            writer.writerows(
                row | {"annotator": f"p{n}", "answer": each} for n, each in enumerate(answers)
            )
    assert "8 new" in run("import-batch", store, results).stderr
    assert "0 new" in run("import-batch", store, results).stderr

    result = run("agreement", store, "--merged", "-", "--disputes", "--min-judgments", 2)
    merged = {s.meta["id"]: str(s.scoping) for s in formats.load(result.stdout.splitlines())}
    assert merged == {"gate": "2>1", "dive": "1>2"}
    assert "items 1 and 2 (tie)" in result.stderr and "2 second: p0, p1" in result.stderr
    assert "1 unanimous, 1 majority, 1 undecided" in result.stderr

    assert run("export-batch", store, "--answers", "-o", results, "--force").returncode == 0
    assert read_study([results]).judgments == read_study([store]).judgments
    assert "is for the labels task" in run("export-batch", corpus, "--task", "dag").stderr
    assert run("agreement", store, "--merged", store).returncode == 2


def test_one_labelled_file_for_each_annotator(run, tmp_path):
    for name, order in (("a", "1>2>3"), ("b", "1>2>3\nOPEN: 3~2"), ("c", "1>2,3")):
        block = f"[1/ The desk] sends [2/ each guest] [3/ a key].\nQSD: {order}\n"
        (tmp_path / f"{name}.qsd").write_text(block)
    files, merged = sorted(tmp_path.iterdir()), tmp_path / "merged.jsonl"
    record = json.loads(run("agreement", *files, "--format", "jsonl", "-o", merged).stdout)
    assert (record["annotators"], record["sigma"]) == (3, 7 / 9)
    (sentence,) = formats.load(merged)
    assert (str(sentence.scoping), sentence.open_pairs) == ("1>2>3", ((2, 3),))
