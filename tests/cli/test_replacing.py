"""Work that cannot be made again is replaced only with --force, and an input never."""

import json
import shutil
from pathlib import Path

import pytest

from outscope.cli import outputs
from outscope.models import SHIPPED
from outscope.workbench.annotation import Judgment
from outscope.workbench.annotation.store import Store

CORPUS = "".join(
    f"[1/ {first} cat{n}] has [2/ {second} toy].\nQSD: {order}\n\n"
    for n in range(3)
    for first, second in (("Each", "a"), ("A", "each"))
    for order in ("1>2", "2>1")
)
OTHER = "[1/ A flag] flies over [2/ every school].\nQSD: 2>1\n"
WRITERS = [
    "analyze Go. --format qsd -o {}",
    "agreement gold.qsd --merged {}",
    "balance gold.qsd -o {}",
    "compare --natural gold.qsd -m left-to-right -o {}",
    "export-batch gold.qsd --store kept.db -o {}",
    "generate -n 2 -o {}",
    "mine notes.txt -o {}",
    "mine notes.txt --report {}",
]


@pytest.fixture(autouse=True)
def files(call):
    Path("gold.qsd").write_text(CORPUS)
    Path("other.qsd").write_text(OTHER)
    Path("notes.txt").write_text("Each cat has a toy.\n")
    Store.create("work.sqlite", "dag", 3)


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.fixture
def refused(call):
    def refused(line, message, stdin=""):
        before = contents()
        status, _, said = call(line, stdin)
        assert (status, contents()) == (2, before)
        assert message in said

    return refused


def forget():
    shutil.rmtree(outputs.cache_folder())


@pytest.mark.parametrize("line", [*WRITERS, "augment gold.qsd -o {}", "export gold.qsd -o {}"])
def test_other_work_is_not_replaced(refused, line):
    Path("essay").write_text("My own words.\n")
    shutil.copy("other.qsd", "labels")
    for name in ("work.sqlite", "essay", "labels"):
        refused(line.format(name), "--force")


@pytest.mark.parametrize("line", WRITERS)
def test_a_rerun_replaces_its_output_until_that_is_edited(call, refused, line):
    line = line.format("out")
    Path("out").touch()
    assert [call(line)[0], call(line)[0]] == [0, 0]
    Path("out").write_text(Path("out").read_text() + "\nMy note.\n")
    refused(line, "it was changed after Outscope wrote it")
    assert call(f"{line} --force")[0] == 0
    assert "My note" not in Path("out").read_text()


@pytest.mark.parametrize(
    "line",
    [
        "analyze Go. --format jsonl -o out",
        "split gold.qsd -o parts",
        *(line.format("out") for line in WRITERS[1:] if not line.startswith("compare")),
    ],
)
def test_a_rerun_works_without_the_cache(call, line):
    assert call(line)[0] == 0
    forget()
    assert call(line)[0] == 0


def test_labels_give_way_only_to_a_rerun(call, refused):
    call("agreement gold.qsd --merged voted.qsd")
    refused("generate -o voted.qsd", "labels from `outscope agreement`")
    refused("agreement other.qsd --merged voted.qsd", "other files' labels")
    Path("gold.qsd").write_text(OTHER)
    assert call("agreement gold.qsd --merged voted.qsd")[0] == 0


@pytest.mark.parametrize(
    "line",
    [
        "mine - -o gold.qsd",
        "analyze -o gold.qsd",
        "balance - -o gold.qsd",
        "compare --natural gold.qsd -o gold.qsd",
        "compare --natural gold.qsd --results gold.qsd",
        "analyze Go. -m qc-table:notes.txt -o notes.txt",
        "analyze Go. -m model --format tree -o model/model.json",
        "train gold.qsd -m model -o model",
        "train gold.qsd --unlabelled notes.txt --teacher model -o model",
        "export-batch work.sqlite -o work.sqlite",
    ],
)
def test_an_input_is_never_replaced(refused, line):
    shutil.copytree(SHIPPED / "hs-bayes", "model")
    with open("gold.qsd") as piped:
        refused(f"{line} --force", "would replace the input", piped)


def test_a_page_keeps_what_is_around_the_comparison(call):
    Path("page.md").write_text("Mine\n<!-- comparison -->\n<!-- end of comparison -->\nMine too\n")
    assert call("compare --natural gold.qsd -m left-to-right -o page.md")[0] == 0
    page = Path("page.md").read_text()
    assert page.startswith("Mine\n") and "left-to-right" in page and page.endswith("Mine too\n")


def test_answers_in_a_batch_stay(call, refused):
    call("export-batch other.qsd -o b.csv")
    Path("b.csv").write_text(Path("b.csv").read_text().replace(",3,,,", ",3,ann,2>1,"))
    refused("export-batch other.qsd -o b.csv", "--force")
    forget()
    refused("export-batch other.qsd -o b.csv", "--force")


def test_exported_answers_are_not_replaced_by_another_stores(call, refused):
    for name in ("other", "gold"):
        call(f"export-batch {name}.qsd")
        store = Store(f"{name}.sqlite")
        key, sentence = next(iter(store.study().sentences.items()))
        store.record([Judgment(key, "ann", "2>1", sentence.items)])
    assert call("export-batch other.sqlite --answers -o a.csv")[0] == 0
    refused("export-batch gold.sqlite --answers -o a.csv", "--force")


def test_split_keeps_an_unrelated_part(call, refused):
    Path("parts").mkdir()
    Path("parts/test.qsd").write_text(OTHER)
    refused("split gold.qsd -o parts", "parts/test.qsd")
    assert call("split gold.qsd -o parts --force")[0] == 0


def test_train_touches_only_its_own_files(call, refused):
    Path("model").mkdir()
    Path("model/weights-original.safetensors").write_text("mine")
    Path("model/model.json").write_text('{"layers": 2}')
    train = "train gold.qsd -m hs-bayes -o model"
    refused(train, "--force")
    assert call(f"{train} --force")[0] == call(train.replace("hs-", "am-"))[0] == 0
    weights = json.loads(Path("model/model.json").read_text())["weights"]["file"]
    kept = {path.name for path in Path("model").iterdir()}
    assert kept == {"model.json", weights, "weights-original.safetensors"}


def test_a_file_named_like_a_shard_stays(refused):
    Path("shard-00000000.json").write_text("[1, 2]")
    refused("mine notes.txt --shards .", "no shard")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("export-batch gold.qsd --answers", "no judgments"),
        ("export-batch broken.qsd --store new/deep/a.db", "broken.qsd:4"),
        ("export-batch gold.qsd -o gold.sqlite", "would replace"),
        ("balance broken.qsd -o new/a.qsd", "broken.qsd:4"),
        ("analyze -f broken.qsd -o new/deep/a.qsd", "broken.qsd:4"),
        ("mine missing.txt -o new/a.qsd --report new/b", "No such file"),
        ("train bare.qsd -m hs-bayes -o new/model", "found none"),
        ("split gold.qsd -o parts", "this is a folder"),
    ],
)
def test_a_failure_leaves_nothing_new(refused, line, message):
    Path("broken.qsd").write_text(f"{OTHER}\n[1/ A")
    Path("bare.qsd").write_text("Go.\nQSD: -")
    Path("parts/test.qsd").mkdir(parents=True)
    refused(line, message)
