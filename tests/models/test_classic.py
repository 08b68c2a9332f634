import json
import subprocess
import sys

import numpy as np
import pytest

import outscope
from outscope import Sentence, formats
from outscope.core.errors import InputError, ModelError
from outscope.models import SHIPPED, Abstention, load_model, model_names
from outscope.models.classic.model import ClassicModel
from outscope.models.classic.variants import VARIANTS
from outscope.models.rules import RuleModel
from outscope.workbench.self_training import confident_labels

INVERSE = "[1/ A baker] sliced [2/ every loaf]."
THREE = "[1/ Every baker] sold [2/ a loaf] to [3/ two guests]."


@pytest.mark.parametrize("name", VARIANTS)
def test_each_variant_learns_and_survives_saving(name, small_corpus, read, tmp_path):
    model = load_model(name).fit(list(formats.load(small_corpus)) * 3)
    model.save(tmp_path / "model")
    assert {path.suffix for path in (tmp_path / "model").iterdir()} == {".json", ".safetensors"}
    assert load_model(tmp_path / "model").score([read(INVERSE)]) == model.score([read(INVERSE)])
    assert str(outscope.load(model)(read(INVERSE)).scoping) == "2>1"


@pytest.mark.parametrize("name", VARIANTS)
def test_shipped_weights_are_those_of_the_variant(name, read):
    model = load_model(name)
    assert model.variant == VARIANTS[name]
    (pairs,) = model.score([read("[1/ Each guest] has [2/ a ticket].")])
    assert pairs.over(1, 2) > 0.5


@pytest.mark.parametrize("name", ["svm", "logistic", "hs-bayes", "preposition", "rules"])
def test_odd_sentences_get_an_answer_or_a_reason(name):
    texts = ["", "?!", "Hello", "each each each", "All 🙂 and a \x07 per §", "No, not never."]
    for analysis in outscope.load(name).pipe(texts):
        assert analysis.error is None
        assert (analysis.sentence.scoping is None) == bool(analysis.abstained)


def test_two_quantifier_models_abstain_and_say_why(read):
    (answer,) = load_model("anderbois").score([read(THREE)])
    assert answer == Abstention("anderbois needs a sentence with exactly two quantifiers")


def test_other_pairs_of_a_two_quantifier_sentence_lean_to_none(read):
    (pairs,) = load_model("am-svm").score([read("[1/ Most cooks] in [2/ Rome] own [3/ a pan].")])
    assert pairs.none(1, 2) == pytest.approx(0.8)
    assert pairs.none(1, 3) != pytest.approx(0.8)


def test_the_fourth_label_is_no_interaction_across_clauses(read):
    one = read("[1/ A cook] owns [2/ a pan].", "QSD: -")
    two = read("[1/ A cook] sang and [2/ a waiter] danced.", "QSD: -")
    for sentence, column in ((one, 2), (two, 3)):
        model = load_model("am-logistic").fit([sentence])
        assert np.argmax(model.learnt.biases) == column
        assert model.score([sentence])[0].none(1, 2) == pytest.approx(1)


@pytest.mark.parametrize("name", ["svm", "hs-bayes", "hs-maxent", "hs-perceptron"])
def test_a_corpus_with_two_labels(name, small_corpus, read):
    ordered = [each for each in formats.load(small_corpus) if each.scoping.closure]
    (pairs,) = load_model(name).fit(ordered).score([read(INVERSE)])
    assert pairs.over(2, 1) > 0.5
    assert pairs.none(1, 2) == pytest.approx(0, abs=1e-6)


def test_training_needs_pairs(read):
    with pytest.raises(InputError, match="exactly two quantifiers"):
        load_model("hs-bayes").fit([read(THREE, "QSD: 1>2")])
    with pytest.raises(ModelError, match="not trained"):
        ClassicModel("svm", VARIANTS["svm"]).score([read(THREE)])


def test_a_damaged_card_is_named(tmp_path):
    load_model("anderbois").save(tmp_path)
    card = json.loads((tmp_path / "model.json").read_text())
    card["variant"]["groups"] = ["tea leaves"]
    (tmp_path / "model.json").write_text(json.dumps(card))
    with pytest.raises(ModelError, match="tea leaves"):
        load_model(tmp_path)


@pytest.mark.parametrize(
    ("name", "message"),
    [("svm:x", "takes no setting"), ("qc-counts", "qc-counts:FILE"), ("smv", "one of: .*svm")],
)
def test_wrong_names(name, message):
    with pytest.raises(ModelError, match=message):
        load_model(name)


def test_the_lookup_imports_nothing_heavy():
    heavy = "{'sklearn', 'spacy', 'torch', 'scipy'}"
    code = f"import sys, outscope.models; sys.exit(bool({heavy} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
    assert {*VARIANTS, "qc-estimator"} <= {each.name for each in SHIPPED.iterdir()}
    assert len(set(model_names())) == len(model_names())


@pytest.mark.parametrize(
    ("line", "scoping", "rule"),
    [
        ("[1/ A clerk] checked [2/ each form].", "2>1", "each is widest"),
        ("Print [1/ the title] of [2/ every book].", "2>1", "inverse linking"),
        ("[1/ Mara] wrote [2/ a letter].", "-", "two singles"),
        ("[1/ Every cook] sang and [2/ a waiter] danced.", "-", "separate conjuncts"),
        ("[1/ No guest] saw [2/ a ghost].", "1>2", "negation covers what follows"),
    ],
)
def test_rules_say_which_fired(read, line, scoping, rule):
    assert str(outscope.load("rules")(read(line)).scoping) == scoping
    assert rule in [firing.rule for firing in RuleModel().explain(read(line))]


def test_rules_command(command):
    status, out, _ = command("rules", "A clerk checked each form.")
    assert status == 0
    assert "2>1    1.0  each is widest" in out


def test_self_training_keeps_only_sure_new_sentences(small_corpus, read):
    known = list(formats.load(small_corpus))
    model = load_model("hs-maxent").fit(known * 5)
    wrongly_labelled = read(INVERSE, "QSD: 1>2")
    texts = [wrongly_labelled, read(INVERSE), known[0], read(THREE), Sentence("Stop.")]
    (kept,) = confident_labels(model, texts, known=known)
    assert (kept.text, str(kept.scoping)) == (wrongly_labelled.text, "2>1")
    assert confident_labels(model, texts, confidence=1) == []


def test_train_with_unlabelled_text(command, small_corpus, tmp_path):
    text = tmp_path / "text.txt"
    text.write_text("Every guard locked a gate\nEvery cook stirred a pot\n")
    options = ("--unlabelled", text, "--lines", "--confidence", 0.4, "-o", tmp_path / "model")
    status, _, errors = command("train", small_corpus, "-m", "hs-bayes", *options)
    assert status == 0
    assert "kept 2 of 2" in errors
    assert load_model(tmp_path / "model").learnt.card["sentences"] == 14
