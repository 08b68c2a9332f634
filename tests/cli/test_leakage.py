"""No sentence is both learnt from and scored on."""

import json
from pathlib import Path

import pytest

from outscope import evaluation, formats
from outscope.cli.held_out import read_training_data
from outscope.evaluation.predictions import assign_folds
from outscope.formats import qsd
from outscope.models.seen import sentence_hashes, unseen_positions


def corpus(numbers, keys=""):
    block = "[1/ Each cat{}] has [2/ a toy].\nQSD: {}\n\n"
    return "".join(keys.format(n) + block.format(n, ("1>2", "2>1")[n % 2]) for n in numbers)


def texts(sentences):
    return {each.text for each in sentences}


@pytest.fixture(autouse=True)
def split_folder(call):
    Path("all.qsd").write_text(corpus(range(20)))
    assert call("split all.qsd -o data")[0] == 0


def test_equal_sentences_share_a_fold_whatever_their_groups():
    again = corpus(range(10), "# group = b{}\n").replace("Each", "EACH").replace("].", "]!")
    folds = assign_folds(qsd.loads(corpus(range(10), "# group = a{}\n") + again), 5)
    assert folds[:10] == folds[10:] and len(set(folds)) == 5


def test_repeats_do_not_narrow_an_interval():
    def interval(text):
        gold = qsd.loads(text)
        results = evaluation.read_predictions(text.replace("2>1", "1>2").split("\n"), gold)
        return evaluation.report(results, resamples=200)["intervals"]["sigma"]

    copies = [corpus(range(10), f"# group = {name}{{}}\n") for name in "abcd"]
    assert interval("".join(copies)) == interval(copies[0])


@pytest.mark.parametrize("first", ["80,10,10", "a=1,b=1", "80,10,10 --format jsonl"])
def test_a_second_split_leaves_no_overlapping_part(call, first):
    call(f"split all.qsd -o data --parts {first}")
    assert call("split all.qsd -o data --parts 50,50 --seed 3")[0] == 0
    assert sorted(path.name for path in Path("data").iterdir()) == ["test.qsd", "train.qsd"]


def test_an_overlapping_part_with_new_work_stops_the_split(call):
    part = Path("data/validation.qsd")
    part.write_text(part.read_text() + "\n" + corpus([99]))
    status, _, said = call("split all.qsd -o data --parts 90,10")
    assert (status, "validation.qsd" in said, "cat99" in part.read_text()) == (2, True, True)


def test_the_same_split_in_another_format_stays(call):
    call("split all.qsd -o data --format jsonl")
    assert len(list(Path("data").iterdir())) == 6


def test_validation_on_the_training_sentences_is_refused(call):
    status, _, said = call("train all.qsd --validation all.qsd -m hs-bayes -o model")
    assert (status, "none of these is held out" in said) == (2, True)


def test_validation_loses_what_is_related_to_training():
    Path("a.qsd").write_text(corpus([1], "# group = g\n") + corpus([2]))
    Path("b.qsd").write_text(corpus([3], "# group = g\n") + corpus([2, 4]).lower())
    assert texts(read_training_data(["a.qsd"], ["b.qsd"]).validation) == {"each cat4 has a toy."}


def test_a_folders_held_out_parts_are_not_trained_on(call):
    train, test = (texts(formats.load(f"data/{name}.qsd")) for name in ("train", "test"))
    assert texts(read_training_data(["data"], []).train) == train
    assert texts(read_training_data(["."], []).train) == train  # which holds all.qsd too
    assert texts(read_training_data(["data", "data/test.qsd"], []).train) == train | test
    said = call("train data --validation data/validation.qsd -m hs-bayes -o model")[2]
    assert "Trained on 16 sentences" in said and "On 2 held-out" in said


def scored(call, arguments):
    status, shown, said = call(f"evaluate {arguments} --given-items --resamples 0 --format jsonl")
    assert status == 0, said
    return [json.loads(line) for line in shown.splitlines()], said


def test_no_system_is_scored_on_what_one_model_was_trained_on(call):
    call("train data -m hs-bayes -o model")
    records, said = scored(call, "data -m model -m left-to-right --predicted all.qsd")
    assert [each["sentences"] for each in records] == [4, 4, 4] and records[2]["acc"] == 1
    assert records[0]["settings"]["left_out_as_trained"] == 16 and "16 of 20" in said
    status, _, said = call("evaluate data/train.qsd -m model")
    assert (status, "no sentence is held out" in said) == (2, True)
    for option in ("--include-trained", "--folds 2"):
        assert scored(call, f"data -m model {option}")[0][0]["sentences"] == 20
    row = json.loads(call("compare --natural all.qsd -m model --format jsonl")[1])
    assert row["sets"]["natural"]["sentences"] == 4


def test_the_record_knows_a_sentence_by_its_words_and_takes_its_group():
    hashes = sentence_hashes(qsd.loads(corpus([1])), sentence_hashes(qsd.loads(corpus([2]))))
    gold = corpus([1, 3], "# group = g\n") + corpus([2, 4]).replace("Each", "EACH")
    assert unseen_positions(qsd.loads(gold), hashes) == [3]
    assert unseen_positions(qsd.loads(gold), "") == [0, 1, 2, 3]


def test_validation_loses_what_an_earlier_stage_was_trained_on():
    Path("a.qsd").write_text(corpus([1]))
    Path("b.qsd").write_text(corpus([2, 3]))
    data = read_training_data(["a.qsd"], ["b.qsd"], sentence_hashes(qsd.loads(corpus([2]))))
    assert texts(data.validation) == {"Each cat3 has a toy."}
