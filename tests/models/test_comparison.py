import json

import pytest

from outscope.evaluation.tasks import nli_records, yes_no_records

CORPUS = """\
[1/ Every clerk] signed [2/ a form].
QSD: 1>2

[1/ Every clerk] obeys [2/ a director].
QSD: 2>1

[1/ A flood] hit [2/ every farm].
QSD: 1>2

[1/ A tag] hangs on [2/ every coat].
QSD: 2>1

# group = g
# set = contrast
[1/ A roof] covers [2/ every hut].
QSD: 2>1

# group = g
# set = contrast
[1/ A cloud] covers [2/ every hut].
QSD: 1>2

[1/ Every cook] sold [2/ a pie] to [3/ two guests].
QSD: 1>2,3
"""


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "corpus.qsd").write_text(CORPUS)
    return tmp_path / "corpus.qsd"


def test_rows_have_scores_coverage_and_speed(command, corpus):
    models = ("-m", "left-to-right", "-m", "anderbois")
    _, out, _ = command(
        "compare", "--natural", corpus, "--corpus", corpus, *models, "--format=jsonl"
    )
    first, second = map(json.loads, out.splitlines())
    assert first["sets"]["balanced"]["sentences"] == 4
    assert first["sets"]["balanced"]["scores"]["forced_choice"]["all"] == 0.5
    assert first["sets"]["contrast"]["scores"]["contrast_pairs"]["all"] == 0
    assert second["sets"]["natural"]["coverage"] == pytest.approx(6 / 7)
    assert second["speed"] > 0


def test_a_rerun_keeps_other_rows_and_the_page_around_them(command, corpus, tmp_path):
    page, results = tmp_path / "page.md", tmp_path / "rows.json"
    page.write_text("Before\n<!-- comparison -->\nstale\n<!-- end of comparison -->\nAfter\n")
    common = ("compare", "--corpus", corpus, "--results", results, "-o", page)
    assert command(*common, "-m", "left-to-right")[0] == 0
    corpus.write_text(CORPUS.replace("roof", "thatch"))
    assert command(*common, "-m", "universal-wide", "-m", "no|such")[0] == 1
    text = page.read_text()
    assert text.startswith("Before\n")
    assert text.endswith("After\n")
    assert "stale" not in text
    assert [line.count("†") for line in text.splitlines() if "| 50.0" in line] == [1, 0]
    assert "no\\|such did not run" in " ".join(text.split())
    assert list(json.loads(results.read_text())["rows"]) == ["left-to-right", "universal-wide"]


def test_wrong_calls_of_compare(command, corpus):
    assert command("compare")[0] == 2
    (other := corpus.with_name("other.qsd")).write_text(CORPUS)
    status, _, errors = command("compare", "--corpus", corpus, "--results", other)
    assert (status, other.read_text()) == (2, CORPUS)
    assert "not results" in errors


def test_the_weaker_reading_is_entailed_though_not_intended(read):
    def labels(order):
        records = nli_records([read("[1/ A guard] watches [2/ every gate].", f"QSD: {order}")])
        return [(each["order"], each["intended"], each["label"]) for each in records]

    assert labels("2>1") == [([1, 2], False, "not_entailment"), ([2, 1], True, "entailment")]
    assert labels("1>2") == [([1, 2], True, "entailment"), ([2, 1], False, "entailment")]


def test_unordered_open_and_easy_pairs_are_left_out(read):
    line = "[1/ A guard] watches [2/ every gate]."
    easy = read("[1/ Mara] watches [2/ every gate].", "QSD: 1>2")
    sentences = [read(line, "QSD: -"), read(line, "QSD: 2>1", "OPEN: 1~2"), easy]
    assert list(yes_no_records(sentences)) == []
    assert len(list(yes_no_records(sentences, all_pairs=True))) == 1


def test_export_command(command, corpus):
    status, out, _ = command("export", corpus, "--task", "yes-no")
    records = list(map(json.loads, out.splitlines()))
    assert status == 0
    assert all("same" in each["question"] for each in records[:6])
    assert [each["answer"] for each in records[:6]] == ["no", "yes", "yes", "no", "no", "yes"]
    assert len(command("export", corpus)[1].splitlines()) == 2 * len(records)
