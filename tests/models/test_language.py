"""The smallest real language models. Their answers are weak, so these test the machinery."""

import pytest

from outscope.core.errors import ModelError
from outscope.models import Abstention, load_model
from outscope.models.constraints import Triple
from outscope.models.constraints.triples import Question

torch = pytest.importorskip("torch")
pytest.importorskip("transformers")

GPT = "distilbert/distilgpt2"
GUARD = "[1/ A guard] stands at [2/ every gate]."
NAMES = "[1/ Mara] met [2/ Ivo]."


@pytest.fixture(scope="module")
def probe():
    return load_model(f"qc-lm:{GPT}")


def test_log_probabilities_are_the_models_own_in_any_batch(probe):
    inputs = [("", "The cat sat."), ("It was a long and rainy day.", " The cat sat.")]
    together = probe.language.log_probabilities(inputs)
    tokenizer, network = probe.language._loaded
    ids = torch.tensor([[tokenizer.bos_token_id, *tokenizer.encode("The cat sat.")]])
    assert together[0] == (pytest.approx(-4 * network(ids, labels=ids).loss.item(), abs=1e-3), 4)
    assert together[1] == pytest.approx(probe.language.log_probabilities(inputs[1:])[0], abs=1e-3)


def test_the_published_wording_with_and_without_the_sentence(probe):
    question = Question(Triple.of("doctor", "lives in", "city"), 2, "A doctor lives in every city.")
    many, one = "One doctor lives in many cities.", "One doctor lives in one city."
    assert probe.texts(question) == [("", many), ("", one)]
    prefixed = load_model(f"qc-lm-prefix:{GPT}").texts(question)
    assert prefixed == [(question.context, f" {many}"), (question.context, f" {one}")]
    (a, a_size), (b, b_size) = probe.language.log_probabilities(probe.texts(question))
    assert (probe.many([question])[0] > 0.5) == (a / a_size > b / b_size)


def test_the_correction_takes_out_what_the_wording_alone_prefers(monkeypatch):
    def biased(inputs):
        """It dislikes every plural wording, but far less so for legs."""
        plurals = ("many", "all the", "several")
        return [
            (-any(w in text for w in plurals) * (5 - 4 * ("legs" in text)), 1) for _, text in inputs
        ]

    model = load_model(f"qc-lm-corrected:{GPT}")
    monkeypatch.setattr(model.language, "log_probabilities", biased)
    leg, tail = model.many([Question(Triple.of("cat", "has", each), 2) for each in ("leg", "tail")])
    assert leg > 0.9
    assert tail == pytest.approx(0.5)


def test_inference(read):
    model = load_model("nli")
    hypotheses = ["An animal is asleep.", "No animal is asleep."]
    yes, no = model.language.entailment([("A dog is asleep.", each) for each in hypotheses])
    assert yes > 0 > no
    pairs, other = model.score([read(GUARD), read(NAMES)])
    assert pairs.over(1, 2) + pairs.over(2, 1) > 0.95
    assert other == Abstention("nli needs two quantifiers whose order matters")


def test_questions(read, monkeypatch):
    model = load_model("qa:google/flan-t5-small")
    (answer, _), (wrong, _) = model.language.log_probabilities(
        [("Translate to German: the house", text) for text in ("das Haus", "der Hund")]
    )
    assert answer > wrong
    assert model.score([read(GUARD)])[0].none(1, 2) < 0.05

    def always_yes(inputs):
        assert "same guard" in inputs[0][0]
        return [(0.0 if ending == "yes" else -9.0, 1) for _, ending in inputs]

    monkeypatch.setattr(model.language, "log_probabilities", always_yes)
    first, second = model.score([read(GUARD), read("[1/ Every gate] has [2/ a guard].")])
    assert first.over(1, 2) > 0.9 < second.over(2, 1)


def test_wrong_models_and_devices(read, tmp_path):
    for name in (f"qc-lm:{tmp_path}", f"nli:{GPT}"):
        with pytest.raises(ModelError, match="cannot load the language model"):
            load_model(name).score([read(GUARD)])
    with pytest.raises(ModelError, match="unknown device"):
        load_model("qa", device="abacus")
