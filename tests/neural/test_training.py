import json
import random

import numpy as np
import pytest
import torch

import outscope
from outscope.core.errors import ModelError
from outscope.formats import qsd
from outscope.models.neural.base_encoder import matching_base
from outscope.models.neural.examples import Example, collate, soft_targets
from outscope.models.neural.network import Network
from outscope.models.neural.settings import Settings
from outscope.models.neural.training import train

# The opposite of what the shipped model says, so that only training can produce it.
CONTRARY = """\
[1/ Every child] has [2/ a nose].
QSD: 2>1

[1/ No one] knows.
QSD: -

Hello!
QSD: -
"""


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch, nlp):
    nlp("")
    monkeypatch.setenv("OUTSCOPE_CACHE", str(tmp_path / "cache"))


# In 8 bits, 99% of the validation split's pairs move by less than 0.14.
@pytest.mark.parametrize(("precision", "tolerance"), [("fp32", 1e-4), ("int8", 0.15)])
def test_the_merged_graph_matches_pytorch(monkeypatch, precision, tolerance):
    monkeypatch.setenv("OUTSCOPE_PRECISION", precision)
    nlp = outscope.load()
    model = nlp.model
    network = Network(matching_base(model.card["base"]), Settings(**model.card["settings"])).eval()
    network.restore(model.tensors)
    sentences = [nlp(text).sentence for text in ("Each cat has a toy.", "I can't see a dog in it.")]
    examples = [Example.of(sentence, model.encoder.pieces) for sentence in sentences]
    batch = collate(examples, model.encoder.pieces, random.Random(0), masked=0)
    with torch.no_grad():
        _, logits = network({name: torch.from_numpy(array) for name, array in batch.items()})
    for over, pairs in zip(logits.over.numpy(), model.score(sentences), strict=True):
        odds = np.exp(over[: pairs.size, : pairs.size] / model.card["temperature"])
        np.fill_diagonal(odds, 0)
        assert pairs.matrix == pytest.approx(odds / (1 + odds + odds.T), abs=tolerance)


def test_a_seed_gives_the_same_model():
    runs = [train(qsd.loads(CONTRARY), Settings(epochs=2, rank=2, seed=seed)) for seed in (1, 1, 2)]
    same = [
        np.array_equal(runs[0].tensors["head.out_weight"], r.tensors["head.out_weight"])
        for r in runs
    ]
    assert same == [True, True, False]


@pytest.mark.parametrize("options", [["--from", "default"], ["--rank", "4"]])
def test_the_command_learns_a_users_corpus(run, tmp_path, options):
    corpus, folder = tmp_path / "own.qsd", tmp_path / "model"
    corpus.write_text(CONTRARY)
    result = run("train", corpus, "-o", folder, "--epochs", 50, "--seed", 3, *options)
    assert (result.returncode, result.stdout) == (0, "")
    assert str(outscope.load(folder)("Every child has a nose.").scoping) == "2>1"
    card = json.loads((folder / "model.json").read_text())
    assert (card["version"], card["settings"]["seed"], card["corpus"]["sentences"]) == (1, 3, 3)


def test_open_pairs_are_soft_targets():
    (sentence,) = qsd.loads("[1/ a] [2/ b] [3/ c]\nQSD: 3>2>1\nOPEN: 1~2")
    assert soft_targets(sentence) == pytest.approx(
        np.array([[0, 0.35, 0], [0.65, 0, 0], [1, 1, 0]])
    )


def test_damaged_or_newer_models_are_refused(nlp, tmp_path):
    nlp.model.save(tmp_path)
    next(tmp_path.glob("*.safetensors")).write_bytes(b"cut short")
    with pytest.raises(ModelError, match="damaged"):
        outscope.load(tmp_path)
    (tmp_path / "model.json").write_text('{"version": 2, "kind": "neural"}')
    with pytest.raises(ModelError, match="version 2"):
        outscope.load(tmp_path)
