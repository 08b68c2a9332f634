import pytest

from outscope import formats
from outscope.core.pairs import Pairs
from outscope.core.sentence import Sentence
from outscope.models import Model
from outscope.pipeline import Pipeline
from outscope.workbench.annotation.asking import add_sentences, only_question, set_aside, suggest
from outscope.workbench.annotation.judgments import ANSWERS
from outscope.workbench.annotation.picking import pairs_to_ask
from outscope.workbench.annotation.questions import options, technical_question
from outscope.workbench.annotation.store import Store

(DESK,) = formats.load(["[1/ The desk] [2/ must] send [3/ each guest] [4/ a key]."])
(GATE,) = formats.load(["[1/ A guard] stands at [2/ every gate]."])


def test_the_real_choice_is_asked_first():
    pairs = pairs_to_ask(DESK)
    assert (pairs[0], len(set(pairs))) == ((3, 4), 6)
    assert technical_question(DESK, 1, 4).yes.detail.startswith("“The desk” is settled first")


@pytest.mark.parametrize(
    ("marked", "question", "yes"),
    [
        (
            "[1/ A guard] stands at [2/ every gate].",
            "Is it the same guard for every gate?",
            "first",
        ),
        ("[1/ Everyone] admires [2/ someone].", "Is it the same person for everyone?", "second"),
        (
            "[1/ Each pupil] read [2/ some poems].",
            "Are they the same poems for each pupil?",
            "second",
        ),
        (
            "It takes [1/ two coins] [2/ per ride].",
            "Is “two coins” counted again for each ride?",
            "second",
        ),
        (
            "Print [1/ the size] of [2/ all my files].",
            "Is “the size” meant for each of my files separately?",
            "second",
        ),
        (
            "[1/ Four teams] rented [2/ a van].",
            "Is it one van for “Four teams” together?",
            "second",
        ),
        ("Ann did[1/ n't] read [2/ a certain memo].", "Is one particular memo meant?", "second"),
        ("Ann [1/ must] bring [2/ a map].", "Is one particular map meant?", "second"),
        (
            "[1/ All lamps] are[2/ n't] lit.",
            "Does the “not” go for each of the lamps, without exception?",
            "first",
        ),
        ("Ann [1/ may] [2/ not] come.", "Does “may not” forbid something here?", "second"),
    ],
)
def test_yes_is_stored_as_the_order_that_it_states(marked, question, yes):
    (sentence,) = formats.load([marked])
    asked = only_question(sentence)
    offered = options("labels", asked)
    assert (asked.text, offered[0].answer) == (question, yes)
    assert [each.title.split(",")[0] for each in offered[:2]] == ["Yes", "No"]
    assert {each.answer for each in offered} == set(ANSWERS["labels"])
    assert len({each.detail for each in offered}) == 4
    points = [ANSWERS["scale"][each.answer] for each in options("scale", asked)]
    assert points == [yes, yes, "open", asked.no.answer, asked.no.answer]


@pytest.mark.parametrize(
    "marked",
    [
        "[1/ Ann] met [2/ Bob].",
        "[1/ Every clerk] [2/ must] leave.",
        "[1/ Each clerk] is [2/ a member].",
        "[1/ Each clerk] answers within [2/ 30 days].",
        "[1/ Each lamp] has [2/ a price] of $3.",
        "[1/ Each clerk] works in [2/ a timely manner].",
        "Drain [1/ all the water] into [2/ a tank].",
        "Change [1/ a filter] [2/ every 90 days].",
        "[1/ A ticket] opens [2/ every door].\nUNIV: 1",
    ],
)
def test_a_pair_with_no_plain_question_is_not_asked(marked):
    (sentence,) = formats.load(marked.splitlines())
    assert only_question(sentence) is None


def test_the_store_gets_the_plain_pair_and_none_of_the_models_guesses(tmp_path, nlp):
    texts = [
        "The desk must send each guest a key.",
        "Archive unread letters and parcels.",
        "Jeder Schüler liest ein Buch über die Geschichte.",
    ]
    store, refused = Store.create(tmp_path / "store", "labels", 1), []
    given = [*map(Sentence, texts)]
    given[1:1] = formats.load(["Copy [1/ all files] that do [2/ not] open in [3/ Paris]."])
    assert add_sentences(store, given, lambda: nlp, lambda _, why: refused.append(why)) == 3
    desk, *_, letters = store.study().sentences.values()
    assert [item.text for item in desk.items] == ["each guest", "a key"]
    assert letters.choices is None and not any(item.marks for item in letters.items)
    assert (set_aside(store), store.progress().wanted, len(refused)) == (2, 1, 1)


@pytest.mark.parametrize(
    ("weights", "answers"),
    [
        ((0.9, 0.05, 0.05), ["1>2", "first", "1"]),
        ((0.3, 0.7, 0.0), ["2>1", "second", "4"]),
        ((0.1, 0.1, 0.8), ["-", "none", "3"]),
    ],
)
def test_suggestions_follow_the_model(weights, answers):
    class Fixed(Model):
        def score(self, sentences):
            return [Pairs.build(2, lambda a, b: weights) for _ in sentences]

    nlp = Pipeline(Fixed())
    assert [suggest(nlp, task, GATE) for task in ("dag", "labels", "scale")] == answers
