"""`card-1/` is a small model that the first release trained, with that release's answers."""

import os
from pathlib import Path

import pytest

import outscope
from outscope.analysis import Analysis
from outscope.formats import jsonl
from outscope.models.neural.base_encoder import matching_base
from outscope.models.neural.settings import Settings
from outscope.models.neural.training import train

FOLDER = Path(__file__).parent / "card-1"
EXPECTED = [Analysis.from_record(r) for _, r in jsonl.read_records(FOLDER / "expected.jsonl")]


@pytest.mark.parametrize(("precision", "tolerance"), [("fp32", 1e-4), ("int8", 0.02)])
def test_it_gives_the_same_items_and_probabilities(monkeypatch, precision, tolerance):
    monkeypatch.setenv("OUTSCOPE_PRECISION", precision)
    nlp = outscope.load(FOLDER)
    for expected in EXPECTED:
        found = nlp(expected.text)
        assert found.items == expected.items
        assert found.pairs.matrix == pytest.approx(expected.pairs.matrix, abs=tolerance)


def test_it_takes_its_trees_from_the_default_model():
    analysis = outscope.load(FOLDER)("Each cat has a toy.", require="1>2")
    assert analysis.sentence.tree is None
    assert analysis.readings(1)[0].logic.startswith("every(x, cat(x), a(y, toy(y), ")


def test_it_opens_offline_beside_the_default(run, offline, nlp):
    models = (outscope.load(FOLDER).model, nlp.model)
    folders = os.pathsep.join(str(matching_base(each.card["base"]).folder) for each in models)
    options = ("--model", FOLDER, "--readings", 1)
    result = run("analyze", EXPECTED[0].text, *options, env=offline | {"OUTSCOPE_BASE": folders})
    assert (result.returncode, "toy(" in result.stdout) == (0, True)


def test_it_can_be_trained_onward():
    start = outscope.load(FOLDER).model
    model = train([each.sentence for each in EXPECTED], Settings(epochs=1, rate=1e-7), start=start)
    assert model.card["settings"]["base"] == start.card["settings"]["base"]
    found = outscope.load(model)(EXPECTED[0].text)
    assert found.pairs.matrix == pytest.approx(EXPECTED[0].pairs.matrix, abs=0.02)
