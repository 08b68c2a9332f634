"""Where commands write, and what they say when they cannot."""

import json
from pathlib import Path

import pytest

CORPUS = "[1/ A flag] flies over [2/ every school].\nQSD: 2>1\n"


@pytest.fixture(autouse=True)
def files(call):
    Path("data").mkdir()
    Path("data/train.qsd").write_text(CORPUS)
    Path("notes.txt").write_text("Each cat has a toy.\n")
    Path("sheet.csv").write_text("ID,Requirement\n1,Each cat has a toy.\n")
    Path("link.txt").symlink_to("notes.txt")


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("analyze -f notes.txt -o link.txt", "would replace the input notes.txt"),
        ("analyze -f data -o data/train.qsd", "would replace"),
        ("mine notes.txt -o ./notes.txt", "would replace"),
        ("mine . --report notes.txt", "would replace"),
        ("mine notes.txt -o a --report ./a", "would replace the output"),
        ("augment data -o data/train.qsd", "would replace"),
        ("balance data/train.qsd -o data/train.qsd", "would replace"),
        ("split data/train.qsd -o data", "would replace"),
        ("generate --templates notes.txt -o notes.txt", "would replace"),
        ("agreement sheet.csv --sentences data/train.qsd -o data/train.qsd", "would replace"),
        ("mine notes.txt -o data", "data: cannot write it: this is a folder"),
        ("mine notes.txt -o new/", "new/: cannot write it: this is a folder"),
        ("mine notes.txt --report data", "data: cannot write it"),
        ("mine notes.txt -o notes.txt/a", "notes.txt is not a folder"),
        ("mine notes.txt -o a.jsonl.gz", "cannot write .gz files"),
        ("mine notes.txt -o a.svg", "the formats are jsonl, qsd, text"),
        ("analyze -f notes.txt -o a.png", "cannot write .png files"),
        ("stats sheet.csv", "save other sentences as text"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(call, line, message):
    before = contents()
    status, shown, said = call(line)
    assert (status, shown, contents()) == (2, "", before)
    assert message in said


def test_missing_folders_are_made_and_the_suffix_gives_the_format(call):
    assert call("analyze -f notes.txt -o new/deep/a.json")[0] == 0
    assert json.loads(Path("new/deep/a.json").read_text())["text"] == "Each cat has a toy."


def test_a_path_in_place_of_the_text(call):
    assert "use --file" in call("analyze notes.txt --format jsonl")[2]
    assert json.loads(call("analyze - --format jsonl", "It rains.")[1])["text"] == "It rains."


def test_hidden_files_and_shards_in_a_folder_are_not_read(call):
    Path("data/._train.qsd").write_bytes(b"\0\5")
    Path("data/out.jsonl.shards").mkdir()
    Path("data/out.jsonl.shards/shard-00000000.json").write_text('{"version": 1}')
    assert json.loads(call("stats data --format jsonl")[1])["sentences"] == 1
    assert len(call("mine data")[1].splitlines()) == 1


@pytest.mark.parametrize(
    "piped", [f"# My corpus\n# domain = a\n{CORPUS}", '{ "text": "Go.", "outscopes": [] }']
)
def test_a_piped_corpus_is_known_by_its_start(call, piped):
    record = json.loads(call("stats - --format jsonl", piped)[1])
    assert (record["sentences"], record["labelled"]) == (1, 1)
