import json
import os
import signal
import subprocess
import sys

import pytest

from outscope.formats import qsd

GUARD = "A guard stands at every gate."
COMMAND = [sys.executable, "-m", "outscope", "analyze"]


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_the_record(run):
    (record,) = records(run("analyze", GUARD, "--format", "jsonl", "--require", "1>2"))
    assert (record["text"], record["line"], record["exact"]) == (GUARD, 1, True)
    gate = {"id": 2, "start": 18, "end": 28, "text": "every gate", "kind": "np", "marks": []}
    assert (record["items"][1], record["outscopes"]) == (gate, [[1, 2]])
    assert set(record["pairs"][0]) == {"a", "b", "wide", "narrow", "none"}
    assert "readings" not in record


def test_the_terminal_view_has_a_tree_and_readings(run):
    shown = run("analyze", GUARD).stdout
    assert shown.startswith(
        "[1/ A guard] stands at [2/ every gate].\n\n  every gate\n  └─ A guard\n"
    )
    assert "%  2>1  For every gate, there is a guard who stands at it." in shown
    assert "%  1>2  There is one guard who stands at every gate." in shown


def test_one_record_a_line_and_a_refusal_goes_on(run):
    text = f"{GUARD} Twice.\n\n{'word ' * 300}\n!!!\nEach cat has a toy"
    result = run("analyze", "--file", "-", "--lines", "--format", "jsonl", stdin=text)
    found = records(result)
    assert [(r["line"], "error" in r) for r in found] == [(1, 0), (3, 1), (4, 0), (5, 0)]
    assert (found[2]["items"], found[2]["outscopes"], found[2]["pairs"]) == ([], [], [])
    assert (result.returncode, "<stdin>:3: the sentence has 300 words" in result.stderr) == (
        1,
        True,
    )


@pytest.mark.parametrize(("text", "count"), [("", 0), (" \n", 0), (f"{GUARD} Nobody left.", 2)])
def test_running_text(run, text, count):
    result = run("analyze", text, "--format", "jsonl")
    assert (result.returncode, len(records(result))) == (0, count)


def test_qsd_input_keeps_its_items_and_keys(run, tmp_path):
    path = tmp_path / "own.qsd"
    path.write_text("# id = 7\nA [1/ guard] stands at every [2/ gate].\nNOTE: mine\n")
    assert run("analyze", "--file", path, "--lines", "-o", tmp_path / "new.qsd").returncode == 0
    (sentence,) = qsd.load(tmp_path / "new.qsd")
    assert [item.text for item in sentence.items] == ["guard", "gate"]
    assert (sentence.meta, sentence.extra) == ({"id": "7"}, (("NOTE", "mine"),))
    assert sentence.scoping is not None


@pytest.mark.parametrize(("format", "expected"), [("dot", "2 -> 1;"), ("svg", ">2: every gate<")])
def test_pictures(run, format, expected):
    assert expected in run("analyze", GUARD, "--format", format).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--file", "absent.txt"], "absent.txt: cannot read it"),
        ([GUARD, "--file", "x"], "not both"),
        ([GUARD, "--require", "1>2", "--require", "2>1"], "cycle"),
        ([GUARD, "--require", "two"], "cannot read 'two'"),
        ([GUARD, "--model", "absent"], "nor one of"),
    ],
)
def test_wrong_calls(run, arguments, message):
    result = run("analyze", *arguments)
    assert (result.returncode, result.stdout, message in result.stderr) == (2, "", True)


def test_lines_before_a_fault_are_not_lost(run, tmp_path):
    path = tmp_path / "mixed.txt"
    path.write_bytes(b"Each cat has a toy.\ncaf\xe9\n")
    result = run("analyze", "--file", path, "--lines", "--format", "jsonl")
    assert (result.returncode, len(records(result))) == (2, 1)
    assert "mixed.txt:2: this is not UTF-8" in result.stderr


@pytest.mark.parametrize("ending", ["closed pipe", "interrupt"])
def test_it_streams_and_ends_quietly(ending):
    arguments = ["--lines", "--format", "jsonl", "--batch-size", "1"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(
        COMMAND + arguments,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    ) as process:
        print(GUARD, file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["text"] == GUARD
        if ending == "interrupt":
            process.send_signal(signal.SIGINT)
        else:
            process.stdout.close()
            print(GUARD, file=process.stdin, flush=True)
        assert process.stderr.read().strip() == ""
        assert process.wait() != 0


def test_help_imports_nothing_heavy(run):
    result = run("--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "analyze" in result.stdout
    assert not imported & {"numpy", "onnxruntime", "spacy", "torch", "sklearn", "fastapi", "z3"}
