import json

import pytest

import outscope
from outscope import evaluation
from outscope.core.pairs import Pairs
from outscope.evaluation.predictions import assign_folds
from outscope.formats import qsd
from outscope.models import Abstention, Model

GOLD = """\
# domain = pets
# group = g
# set = contrast
[1/ A collar] is on [2/ every cat].
QSD: 2>1

# domain = pets
# group = g
# set = contrast
[1/ A curse] is on [2/ every heir].
QSD: 1>2

# domain = work
Send [1/ each clerk] [2/ a form] from [3/ the office].
QSD: 3>1>2
"""


@pytest.fixture
def gold(tmp_path):
    path = tmp_path / "gold.qsd"
    path.write_text(GOLD)
    return path


def evaluate(run, *arguments):
    return json.loads(run("evaluate", *arguments, "--format", "jsonl").stdout)


def test_the_record(run, gold):
    record = evaluate(run, gold, "--model", "left-to-right", "--given-items", "--errors")
    assert record["closure"] == {"precision": 0.4, "recall": 0.4, "f": 0.4}
    assert (record["sigma"], record["items"]["f"], record["coverage"]) == (0.4, 1, 1)
    assert record["acc"] == record["acc_ez"] == pytest.approx(1 / 3)
    assert record["contested"] == record["forced_choice"] == pytest.approx(2 / 3)
    assert (record["forced_choice_by"]["inverse"], record["contrast_pairs"]) == (0, 0)
    assert record["domains"]["pets"]["sigma"] == 0.5
    assert record["intervals"]["sigma"] == pytest.approx([1 / 3, 1 / 2])
    assert record["errors"][0]["missing"] == [["every cat", "A collar"]]


def test_the_table(run, gold):
    shown = run("evaluate", gold, "--predicted", gold).stdout
    rows = [" ".join(line.split()) for line in shown.splitlines()]
    assert "closure F 100.0 100.0–100.0 P 100.0 R 100.0" in rows
    assert "contrast pairs 100.0 100.0–100.0 of 1" in rows


def test_a_file_of_predictions_scores_like_the_model(run, gold, tmp_path):
    texts = "\n".join(sentence.text for sentence in reversed(qsd.loads(GOLD)))
    run("analyze", "--lines", "--output", tmp_path / "out.jsonl", stdin=texts)
    from_file, direct = (
        evaluate(run, gold, "--predicted", tmp_path / "out.jsonl"),
        evaluate(run, gold),
    )
    for name in ("closure", "items", "forced_choice", "calibration_error"):
        assert from_file[name] == pytest.approx(direct[name], abs=1e-5)


def test_a_missing_prediction_is_named(run, gold):
    result = run("evaluate", gold, "--predicted", "-", stdin=GOLD.rpartition("\n\n")[0])
    assert result.returncode == 0
    assert "'Send each clerk a form from the office.': missing" in result.stdout


@pytest.mark.parametrize(
    ("name", "orders"),
    [
        ("no-interaction", ["-", "-"]),
        ("first-wide", ["1>2", "1>2>3"]),
        ("universal-wide", ["2>1", "1>2>3"]),
        ("definite-wide", ["1>2", "3>1>2"]),
        ("first-if-strong", ["2>1", "1>3>2"]),
    ],
)
def test_baselines(name, orders):
    assert [str(each.scoping) for each in outscope.load(name).pipe(qsd.loads(GOLD)[::2])] == orders


class Memory(Model):
    """Knows the groups that it was trained on, and abstains on all else."""

    name = "memory"

    def __init__(self, known=()):
        self.known = {sentence.text: sentence.scoping for sentence in known}

    def fit(self, sentences, *, seed=0):
        return Memory(sentences)

    def score(self, sentences):
        known = [self.known.get(sentence.text) for sentence in sentences]
        return [Pairs.certain(each) if each else Abstention("never seen") for each in known]


def test_folds_never_show_a_model_its_test_sentences():
    sentences = qsd.loads(GOLD)
    assert assign_folds(sentences, 2) == [0, 0, 1]
    seen = evaluation.predict(outscope.load(Memory(sentences)), sentences, given_items=True)
    unseen = evaluation.cross_validate(Memory(sentences), sentences * 2, 2, given_items=True)
    assert [evaluation.report(each)["coverage"] for each in (seen, unseen)] == [1, 0]


def test_kamaths_operators_are_widened_to_phrases(run, tmp_path):
    path = tmp_path / "two.csv"
    path.write_text("sentence,gold_scope_label,OP1,OP2\nIn town each cat has a toy.,surface,each,a")
    for options in ([], ["--given-items"]):
        record = evaluate(run, path, *options)
        assert (record["forced_choice"], record["acc"], record["items"]["f"]) == (1, 1, None)


def test_each_system_is_scored_in_its_turn(call, gold):
    line = f"evaluate {gold} -m no-interaction --predicted {gold} -m first-wide --given-items"
    records = list(map(json.loads, call(f"{line} --format jsonl")[1].splitlines()))
    assert [(each["system"], each["sigma"]) for each in records] == [
        ("no-interaction", 0),
        (str(gold), 1),
        ("first-wide", 0.4),
    ]
    assert ["against_first" in each for each in records] == [False, True, True]
    assert records[1]["against_first"]["sigma"] == {"difference": 1, "p": 0.5}
    rows = [row for row in call(line)[1].split("\n\n")[0].splitlines()[2:] if row[0] != " "]
    assert [row.split()[0] for row in rows] == [each["system"] for each in records]


@pytest.mark.parametrize("line", ["analyze Go. -m svm --model rules", "analyze -f a -f b"])
def test_a_second_model_or_file_is_not_dropped_elsewhere(call, line):
    status, _, said = call(line)
    assert (status, "give it once" in said) == (2, True)
