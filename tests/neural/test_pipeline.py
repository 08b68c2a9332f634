from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import outscope
from outscope import formats
from outscope.core.errors import LimitError, ModelError, ScopeError
from outscope.models.neural.tags import TAGS, best_ranges, to_tags

GUARD = "A guard stands at every gate."


def test_one_sentence(nlp):
    analysis = nlp(GUARD)
    assert [item.text for item in analysis.items] == ["A guard", "every gate"]
    assert analysis.scoping.closure == {(2, 1)}
    ((a, b, wide, narrow, none),) = analysis.pairs
    assert (a, b, wide + narrow + none) == (1, 2, pytest.approx(1))


@pytest.mark.parametrize("require", [[(1, 2)], "1>2"])
def test_own_items_and_orders(nlp, require):
    analysis = nlp(GUARD, spans=[(18, 28), (3, 6)], require=require)
    assert [item.text for item in analysis.items] == ["uar", "every gate"]
    assert analysis.scoping.closure == {(1, 2)}


def test_no_spans_means_no_items(nlp):
    assert nlp(GUARD, spans=[]).items == ()


def test_an_unknown_item_cannot_be_required(nlp):
    with pytest.raises(ScopeError, match="no item 3"):
        nlp(GUARD, require=[(3, 1)])


@pytest.mark.parametrize(
    ("text", "operators"),
    [
        ("We can’t open every box.", [("ca", "modal"), ("n’t", "negation")]),
        ("You cannot open it.", [("can", "modal"), ("not", "negation")]),
        ("I usually dont care.", [("usually", "adverb"), ("nt", "negation")]),
    ],
)
def test_operators_inside_words(nlp, text, operators):
    assert [(i.text, i.kind) for i in nlp(text).items if i.kind != "np"] == operators


@given(st.text(st.characters(exclude_categories=["Cs"]), max_size=30))
def test_offsets_hold_in_any_script(nlp, noise):
    for text in (noise, f"{noise} 👩‍👩‍👧 İ 每个 Every cat has a bowl."):
        analysis = nlp(text)
        assert all(text[item.start : item.end] == item.text for item in analysis.items)
        assert len(analysis.pairs) == len(analysis.items) * (len(analysis.items) - 1) // 2


def test_an_answer_does_not_depend_on_its_batch(nlp, root):
    texts = [each.text for each in formats.load(root / "corpus" / "validation")][::12]
    assert list(nlp.pipe(texts)) == [nlp(text) for text in texts]


def test_a_long_sentence_is_analysed_to_its_end(nlp):
    text = ", and ".join(["every clerk in the office must send a form to each client"] * 10)
    items = nlp(text).items
    assert len(items) >= 40 and items[-1].end == len(text)


@pytest.mark.parametrize(
    ("text", "unit"),
    [("a " * 201, "words"), ("x" * 4001, "characters"), ("a.b," * 200, "word pieces")],
)
def test_limits(nlp, text, unit):
    with pytest.raises(LimitError, match=unit):
        nlp(text)
    refused, fine = nlp.pipe([text, GUARD])
    assert unit in refused.error and fine.error is None


def test_other_models_take_the_taggers_items():
    nlp = outscope.load("left-to-right")
    assert nlp(GUARD).scoping.closure == {(1, 2)}
    assert [bool(each.error) for each in nlp.pipe(["a " * 201, GUARD, ""])] == [True, False, False]


def test_plurals_and_pronouns_are_marked(nlp):
    assert nlp("Merge all the logs into one file.").items[0].marks == ("COLL",)
    analysis = nlp("Sort all rows by their length.")
    assert (analysis.items[0].marks, analysis.sentence.refs) == (("DIST",), ((2, 1),))


def test_unknown_model_or_device():
    with pytest.raises(ModelError, match=r"nor one of: .*default"):
        outscope.load("nonesuch")
    with pytest.raises(ModelError, match="onnxruntime-gpu"):
        outscope.load(device="cuda")(GUARD)


def test_the_constructions_of_the_regression_set(nlp, shared):
    gold = list(formats.load(shared / "natural" / "hard.qsd"))
    wrong = [each.meta["id"] for each in gold if nlp(each.text).scoping != each.scoping]
    assert set(wrong) <= {"hard-03", "hard-14"}  # known; docs/model.md names them


@given(st.integers(0, 10**6), st.integers(0, 4))
def test_viterbi_matches_brute_force(seed, length):
    scores = np.random.default_rng(seed).normal(size=(length, TAGS))
    well_formed = []
    for marks in product("OBI", repeat=length):
        if "OI" not in "O" + "".join(marks):
            starts = [index for index, mark in enumerate(marks) if mark == "B"]
            after = ["".join(marks[start + 1 :]) for start in starts]
            sizes = [1 + len(rest) - len(rest.lstrip("I")) for rest in after]
            well_formed.append([(s, s + size) for s, size in zip(starts, sizes, strict=True)])
    best = max(well_formed, key=lambda ranges: scores[range(length), to_tags(ranges, length)].sum())
    assert best_ranges(scores.tolist()) == best
