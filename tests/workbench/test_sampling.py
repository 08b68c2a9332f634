import json
from collections import Counter
from dataclasses import replace
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from outscope.core.errors import InputError
from outscope.core.quantifiers import CELLS, cell
from outscope.core.sentence import Sentence
from outscope.formats import qsd
from outscope.workbench.sampling import balance, split
from outscope.workbench.stats import describe

SHAPES = [("Each", "a", "1>2"), ("A", "each", "1>2"), ("A", "each", "2>1"), ("Each", "a", "2>1")]


def corpus(*counts):
    blocks = [
        f"[1/ {first} cat{n}] saw [2/ {second} dog{order[0]}].\nQSD: {order}\n"
        for (first, second, order), count in zip(SHAPES, counts, strict=True)
        for n in range(count)
    ]
    others = [
        "[1/ Each cat] saw [2/ a dog].\nQSD: -\n",
        "[1/ A cat] saw [2/ two dogs].\nQSD: 1>2\n",
    ]
    return qsd.loads("\n".join(blocks + others))


def cells(sentences):
    counts = Counter(map(cell, sentences))
    return [counts[name] for name in CELLS]


def test_balance():
    sentences = corpus(9, 5, 3, 4)
    kept = balance(sentences)
    assert (cells(kept), len(kept)) == ([3, 3, 3, 3], 12)
    assert kept == [each for each in sentences if each in kept] == balance(sentences)
    assert kept != balance(sentences, seed=1)
    assert cells(balance(sentences, size=2)) == [2, 2, 2, 2]
    by_order, by_type = (cells(balance(sentences, by=by)) for by in ("order", "type"))
    assert (sum(by_order[:2]), sum(by_order[2:]), sum(by_type[::2])) == (7, 7, 9)


def test_an_empty_cell_is_named():
    with pytest.raises(InputError, match="second-universal has 0 sentences"):
        balance(corpus(2, 2, 0, 2))


def test_each_part_gets_its_share_of_each_cell():
    parts = split(balance(corpus(20, 20, 20, 20)), {"train": 8, "dev": 1, "test": 1})
    assert [cells(part) for part in parts.values()] == [[16] * 4, [2] * 4, [2] * 4]


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(0, 20))), st.integers(0, 9))
def test_a_split_loses_nothing_and_parts_no_relatives(rows, seed):
    sentences = [Sentence(f"text {text}", meta={"group": str(group)}) for text, group in rows]
    sentences += [Sentence("one"), Sentence("two"), Sentence("three")]
    parts = list(split(sentences, {"a": 98, "b": 1, "c": 1}, seed=seed).values())
    assert all(parts) and sorted(map(id, chain(*parts))) == sorted(map(id, sentences))
    for key in ("text", "group"):
        sets = [{getattr(sentence, key) for sentence in part} for part in parts]
        assert sum(map(len, sets)) == len(set().union(*sets))


def test_the_figures():
    labelled = "[1/ A cat] [2/ may] see [3/ all dogs].\nQSD: 3>1; 2>1\nDIST: 3\nOPEN: 1~3\n"
    first, second = qsd.loads(f"{labelled}\nNo items here.\n")
    found = describe([replace(first, meta={"domain": "pets"}), second])
    assert (found["sentences"], found["labelled"], found["words"]) == (2, 1, 9)
    assert (found["words_per_sentence"], found["items_per_sentence"]) == (4.5, 3)
    assert found["kinds"] == {"np": 2, "negation": 0, "modal": 1, "adverb": 0}
    assert found["pairs"] == {"wide": 0, "narrow": 2, "none": 1}
    assert found["marks"] == {"UNIV": 0, "DIST": 1, "COLL": 0, "REF": 0, "OPEN": 1}
    assert found["domains"] == {"(none)": 1, "pets": 1}
    assert list(found["cells"].values()) == [0, 0, 1, 0]


def test_the_commands_chain(run, tmp_path):
    balanced = run("balance", "-", "--format", "jsonl", stdin=qsd.dumps(corpus(9, 5, 4, 6))).stdout
    assert run("split", "-", "-o", tmp_path, "--parts", "75,25", stdin=balanced).returncode == 0
    files = [tmp_path / "train.qsd", tmp_path / "test.qsd"]
    records = map(json.loads, run("stats", *files, "--format", "jsonl").stdout.splitlines())
    assert [list(record["cells"].values()) for record in records] == [[3] * 4, [1] * 4]
    rows = [row.split() for row in run("stats", *files, "-").stdout.splitlines()]
    assert ["first-universal", "3", "25.0%", "1", "25.0%", "0"] in rows


@pytest.mark.parametrize("parts", ["100", "a=1,a=2", "a=1,2", "../x=1,y=1", "1,0"])
def test_wrong_parts(run, tmp_path, parts):
    result = run("split", "-", "-o", tmp_path, "--parts", parts, stdin="One.\nTwo.\n")
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])
