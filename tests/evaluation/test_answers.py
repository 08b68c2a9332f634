import json
from pathlib import Path

import pytest

from outscope import evaluation
from outscope.core.errors import InputError
from outscope.formats import jsonl, qsd

GOLD = """\
# id = 1
[1/ Each guest] doesn't own [2/ a "key"].
QSD: 1>2
DIST: 1

# id = 2
Send [1/ each clerk] [2/ a form] from [3/ the office].
QSD: 3>1>2
"""
FIRST, SECOND = SENTENCES = qsd.loads(GOLD)


def lines(*records):
    return "".join(f"{r if isinstance(r, str) else json.dumps(r)}\n" for r in records)


@pytest.fixture
def scored(tmp_path):
    def scored(text, name="answers.jsonl", gold=SENTENCES):
        (tmp_path / name).write_text(text)
        notes = []
        results = evaluation.read_predictions(tmp_path / name, gold, on_note=notes.append)
        return evaluation.report(results, resamples=0) | {"notes": notes}

    return scored


@pytest.mark.parametrize(
    "answer",
    [
        {"id": "1", "qsd": "1>2"},
        {"id": 1, "outscopes": [[1, 2]]},
        {"meta": {"id": "1"}, "QSD": ["1>2"], "items": []},
        {"text": FIRST.text, "qsd": "{1>2}"},
        {"id": "2", "text": FIRST.text, "qsd": "1>2"},
        {"sentence": " each guest  does n\u2019t own a \u201ckey\u201d .", "outscopes": "1>2"},
        {"text": "[1/ Each  guest] does [2/ n't] own [3/ a \u201ckey\u201d]", "qsd": "1>3"},
        {"id": "1", "answer": "One might say QSD: 2>1, but no.\n\n**QSD:** `1>2`."},
        {"id": "1", "response": "1 > 2\n"},
        jsonl.to_record(FIRST),
    ],
)
def test_a_right_answer_in_any_shape(scored, answer):
    record = scored(lines({"id": "2", "qsd": "3>1, 1>2"}, answer))
    assert (record["acc"], record["failures"], record["notes"]) == (1, [], [])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", json.dumps([{"id": 2, "qsd": "3>1,1>2"}, {"id": 1, "qsd": "1>2"}], indent=1)),
        ("a.csv", "Run 4\nID;QSD\n1;1>2\n\n2;3>1>2\n"),
        ("a.qsd", GOLD),
        ("a.txt", f"{FIRST.text}\nQSD: 1>2\n\n# id = 2\nQSD: 3>1>2\n"),
    ],
)
def test_other_files(scored, name, text):
    assert scored(text, name)["acc"] == 1


def test_taking_the_golds_items_takes_none_of_its_labels(scored):
    record = scored(lines({"id": 1, "qsd": "none"}, jsonl.to_record(SECOND) | {"response": "-"}))
    assert (record["closure"]["f"], record["marks"]["DIST"]["f"], record["coverage"]) == (0, 0, 1)


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        ("", "missing"),
        ({"id": 1, "prediction": "1>2"}, "missing"),
        ({"id": 1, "qsd": None, "error": "timed out"}, "missing"),
        ({"id": 1, "qsd": "1>2; 2>1"}, "cyclic"),
        ({"id": 1, "outscopes": [[1, 1]]}, "cyclic"),
        ({"id": 1, "qsd": "1>9"}, "unreadable"),
        ({"id": 1, "qsd": 12}, "unreadable"),
        ({"id": 1, "answer": ""}, "unreadable"),
        ({"id": 1, "answer": "I cannot say."}, "unreadable"),
        ({"id": 1, "qsd": "2>1", "outscopes": [[1, 2]]}, "unreadable"),
        ({"id": 1, "text": "[1/ Jumbo] [2/ fizz]", "qsd": "1>2"}, "unreadable"),
        ('{"id": "1", "qsd": "1>', "unreadable"),
    ],
)
def test_a_bad_answer_is_one_wrong_answer(scored, answer, kind):
    record = scored(lines(answer, {"id": 2, "qsd": "3>1>2"}))
    assert (record["acc"], record["coverage"], record["closure"]["recall"]) == (0.5, 0.5, 0.75)
    assert [(each["id"], each["kind"]) for each in record["failures"]] == [("1", kind)]


def test_a_bad_block_of_qsd_is_too(scored):
    (failure,) = scored(GOLD.replace("1>2\nD", "1>2>1\nD"), "a.qsd")["failures"]
    assert (failure["kind"], "a.qsd:2: the order has a cycle" in failure["reason"]) == ("cyclic", 1)


def test_answers_that_are_not_used_are_named(scored):
    right, wrong = {"id": 1, "qsd": "1>2"}, {"id": 1, "qsd": "2>1"}
    record = scored(lines(wrong, right, {"id": 7}, "```"))
    assert record["acc"] == 0
    assert [note.count("answers.jsonl:") for note in record["notes"]] == [2, 1]
    with pytest.raises(InputError, match="no answer here"):
        scored(lines({"id": 7, "qsd": "-"}))


def test_prompts_come_back_by_id_alone(call):
    Path("gold.qsd").write_text(GOLD.replace("# id = 2\n", ""))
    prompts = list(map(json.loads, call("export gold.qsd --task prompts")[1].splitlines()))
    assert prompts[1]["prompt"].endswith("Send [1/ each clerk] [2/ a form] from [3/ the office].")
    assert set(prompts[1]) == {"version", "id", "text", "prompt"}
    answers = zip(prompts, ["QSD: 2>1", "QSD: 3>1>2"], strict=True)
    text = lines(*({"id": prompt["id"], "response": said} for prompt, said in answers))
    assert json.loads(call("evaluate gold.qsd --predicted - --format jsonl", text)[1])["acc"] == 0.5


def test_yes_no_questions_come_back_and_their_key_is_no_answer(scored):
    def asked(order, **reply):
        return {"id": "2", "passage": SECOND.text, "order": order, "answer": "yes", **reply}

    first = asked([3, 1], response="Yes, it is.")
    assert scored(lines(first, asked([2, 1], response="no")), gold=[SECOND])["acc"] == 1
    assert scored(lines(first, asked([1, 2])), gold=[SECOND])["failures"][0]["kind"] == "missing"
