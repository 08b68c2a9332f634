import json
import random
from dataclasses import replace

import numpy as np
import pytest
import torch
from tokenizers import Tokenizer

import outscope
from outscope.core.errors import InputError, ModelError
from outscope.core.pairs import Pairs
from outscope.core.sentence import Sentence
from outscope.core.tree import Arc
from outscope.formats import qsd
from outscope.models.neural.adapted import AdaptedEncoder
from outscope.models.neural.base_encoder import fetch_base, matching_base
from outscope.models.neural.calibration import fit_temperatures, tempered
from outscope.models.neural.examples import Example, collate, soft_targets
from outscope.models.neural.network import Network
from outscope.models.neural.settings import Settings
from outscope.models.neural.tags import IGNORED
from outscope.models.neural.training import train
from outscope.models.neural.words import WordPieces
from outscope.models.seen import unseen_positions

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


@pytest.mark.parametrize(("precision", "tolerance"), [("fp32", 1e-4), ("int8", 0.05)])
def test_the_merged_graph_matches_pytorch(monkeypatch, precision, tolerance):
    monkeypatch.setenv("OUTSCOPE_PRECISION", precision)
    nlp = outscope.load()
    model = nlp.model
    base, settings = matching_base(model.card["base"]), Settings(**model.card["settings"])
    network = Network(base, settings, dtype=torch.float32)
    network.restore(model.tensors)
    sentences = [nlp(text).sentence for text in ("Each cat has a toy.", "I can't see a dog in it.")]
    examples = [Example.of(sentence, model.encoder.pieces) for sentence in sentences]
    arrays = collate(examples, model.encoder.pieces, random.Random(0), masked=0)
    batch = {name: torch.from_numpy(array) for name, array in arrays.items()}
    with torch.no_grad():
        states = network.encoder(batch["ids"], batch["shapes"], batch["attended"])
        logits = network.heads.pairs(states, batch["select"])
    for over, pairs in zip(logits.over.numpy(), model.score(sentences), strict=True):
        expected = Pairs(tempered(over[: pairs.size, : pairs.size], model.card))
        assert pairs.matrix == pytest.approx(expected.matrix, abs=tolerance)


def test_the_encoder_with_new_adapters_is_the_published_one():
    from transformers import AutoModel

    base = fetch_base(Settings().base)
    ids = torch.randint(1000, 9000, (1, 150), generator=torch.Generator().manual_seed(0))
    encoder = AdaptedEncoder(base, layers=12, rank=2, dtype=torch.float32)
    with torch.no_grad():
        published = AutoModel.from_pretrained(base.folder).eval()(ids).last_hidden_state
        assert torch.allclose(encoder(ids, 0 * ids, 0 * ids + 1), published, atol=1e-3)


def test_pieces_are_those_of_the_whole_text():
    path = fetch_base(Settings().base).folder / "tokenizer.json"
    text = "Copy Ann's notes.txt (the long one) to /srv/www."
    assert WordPieces(path).encode(text).ids == Tokenizer.from_file(str(path)).encode(text).ids


def test_temperatures_are_recovered():
    rng = np.random.default_rng(0)
    logits = [3 * rng.normal(size=(size, size)) for size in (2, 3, 3, 6, 9)]
    card = {"temperature": 2, "order_temperature": 1.5, "short_order_temperature": 1.25}
    card["offset"] = 0.3
    answers = [
        (Pairs(tempered(over, {"temperature": 1})), Pairs(tempered(over, card))) for over in logits
    ]
    assert fit_temperatures(answers) == card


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
    assert (card["version"], card["settings"]["seed"], card["corpus"]["sentences"]) == (2, 3, 3)


def test_a_model_records_the_sentences_of_every_stage(tmp_path):
    sentences, settings = qsd.loads(CONTRARY), Settings(epochs=1, rank=2)
    first = train(sentences[:1], settings)
    train(sentences[1:2], settings, start=first).save(tmp_path / "model")
    hashes = outscope.load(tmp_path / "model").model.training_hashes
    assert unseen_positions(sentences, hashes) == [2]


def test_a_student_learns_its_teachers_probabilities(run, tmp_path):
    corpus, text, folder = tmp_path / "own.qsd", tmp_path / "more.txt", tmp_path / "model"
    corpus.write_text("[1/ No one] knows.\nQSD: -\n")
    text.write_text("Two cooks stirred every pot.")
    options = ("--base", "sentence-transformers/all-MiniLM-L12-v2", "--rank", 2, "--epochs", 60)
    result = run(
        "train", corpus, "-o", folder, "--unlabelled", text, "--teacher", "default", *options
    )
    assert "labelled 1 of 1" in result.stderr
    student, teacher = (outscope.load(each)(text.read_text()) for each in (folder, "default"))
    assert student.sentence.tree == teacher.sentence.tree
    assert student.pairs.matrix == pytest.approx(teacher.pairs.matrix, abs=0.15)


def test_a_model_learns_what_a_reviewer_raises():
    labelled = "Wash [1/ {} cups] and [2/ bowls].\nQSD: -\nCHOICE: modifier 5-8 near=5 all=5\n"
    labelled += "RAISED: modifier 5-8={}\n\n"
    sentences = qsd.loads(labelled.format("old", 8) + labelled.format("red", 0))
    model = train(sentences, Settings(epochs=60, rank=2, layers=2))
    found = model.predict([Sentence(each.text) for each in sentences])
    assert [round(each.choices[0].openness) for each, _ in found] == [1, 0]


@pytest.mark.parametrize("value", ["modifier 0-1", "adverb 0-1=3", "only 0-1=10", "only 0-40=3"])
def test_a_grade_that_cannot_be_read_is_refused_with_its_line(value):
    with pytest.raises(InputError, match=r"RAISED.*line 1"):
        train(qsd.loads(f"[1/ It] works.\nQSD: -\nRAISED: {value}"))


def test_noise_may_cut_a_full_stop_that_a_tree_hangs_on_but_not_an_anchor():
    pieces, rng = (
        WordPieces(fetch_base(Settings().base).folder / "tokenizer.json"),
        random.Random(0),
    )
    plain, graded = qsd.loads(
        "[1/ It] works.\nQSD: -\n\n[1/ It] works.\nQSD: -\nRAISED: pair 0-9=1"
    )
    tree = (Arc(0, 2, "PRP", "nsubj", 1), Arc(3, 8, "VBZ", "dep", 2), Arc(8, 9, ".", "ROOT", 2))
    noisy = [Example.of(e, pieces).noisy(rng, 1) for e in (replace(plain, tree=tree), graded)]
    assert [each.sentence.text for each in noisy] == ["it works", "it works."]
    assert collate(noisy, pieces, rng, 0)["heads"][0, :3].tolist() == [IGNORED, 2, IGNORED]


def test_open_pairs_are_soft_targets():
    (sentence,) = qsd.loads("[1/ a] [2/ b] [3/ c]\nQSD: 3>2>1\nOPEN: 1~2")
    assert soft_targets(sentence) == pytest.approx(
        np.array([[0, 0.35, 0], [0.65, 0, 0], [1, 1, 0]])
    )


def test_votes_are_the_target_of_their_pair():
    (sentence,) = qsd.loads("[1/ a] [2/ b]\nQSD: 2>1\nOPEN: 1~2\nVOTES: 2~1=3,1,1")
    assert soft_targets(sentence) == pytest.approx(np.array([[0, 0.2], [0.6, 0]]))


def test_damaged_or_newer_models_are_refused(nlp, tmp_path):
    nlp.model.save(tmp_path)
    next(tmp_path.glob("*.safetensors")).write_bytes(b"cut short")
    with pytest.raises(ModelError, match="damaged"):
        outscope.load(tmp_path)
    (tmp_path / "model.json").write_text('{"version": 3, "kind": "neural"}')
    with pytest.raises(ModelError, match="version 3"):
        outscope.load(tmp_path)
