import shutil

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from outscope.models import SHIPPED

TEXT = "It rained.  A guard stands at every gate."


@pytest.fixture(scope="module")
def pipeline():
    pipeline = spacy.blank("en")
    pipeline.add_pipe("outscope")  # found by its entry point: nothing here imports it
    return pipeline


def test_results_are_aligned_with_the_doc(pipeline):
    doc, empty, long = pipeline.pipe([TEXT, "", "a " * 300])
    record = doc._.outscope[1]
    item = record["items"][1]
    gate = doc.char_span(record["offset"] + item["start"], record["offset"] + item["end"])
    assert gate.text == "every gate"
    assert str(gate._.scope.scoping) == "2>1"
    assert (empty._.scopes, "limit" in long._.scopes[0].error) == ([], True)


def test_results_survive_serialisation(pipeline, tmp_path):
    doc = pipeline(TEXT)
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (binned,) = DocBin(store_user_data=True).from_bytes(stored).get_docs(pipeline.vocab)
    pipeline.to_disk(tmp_path)
    for copy in (
        binned,
        Doc(pipeline.vocab).from_bytes(doc.to_bytes()),
        spacy.load(tmp_path)(TEXT),
    ):
        assert copy._.scopes == doc._.scopes
    assert binned._.scopes[1].readings(1)[0].outscopes == ((2, 1),)


def test_the_docs_own_sentences_are_used():
    pipeline = spacy.blank("en")
    pipeline.add_pipe("sentencizer", config={"punct_chars": [";"]})
    pipeline.add_pipe("outscope", config={"model": "left-to-right"})
    doc = pipeline("It rained; a guard stands at every gate")
    assert [str(sentence._.scope.scoping) for sentence in doc.sents] == ["-", "1>2"]


def test_an_analysis_draws_itself(nlp):
    assert ">2: every gate<" in nlp("A guard stands at every gate.")._repr_svg_()


@pytest.mark.parametrize("model", ["mine", "qc-table:mine/own.csv"])
def test_a_saved_pipeline_carries_its_model(tmp_path, monkeypatch, model):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(SHIPPED / "hs-bayes", "mine")
    shutil.copy(SHIPPED.parent / "constraints" / "triples.csv", "mine/own.csv")
    pipeline = spacy.blank("en")
    pipeline.add_pipe("outscope", config={"model": model})
    expected = pipeline(TEXT)._.outscope
    pipeline.to_disk("saved")
    spacy.load("saved").to_disk("saved")
    shutil.rmtree("mine")
    shutil.move("saved", "moved")
    monkeypatch.chdir(tmp_path.parent)
    assert spacy.load(tmp_path / "moved")(TEXT)._.outscope == expected
