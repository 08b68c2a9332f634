"""The choices are given here, so only the trees are the model's."""

import math
from dataclasses import replace

import pytest

from outscope.ambiguity import THRESHOLD
from outscope.ambiguity.doubts import doubts, meaning
from outscope.ambiguity.features import features, register
from outscope.ambiguity.scoring import criticised, overall, score
from outscope.core.choices import Choice
from outscope.core.pairs import Pairs
from outscope.wording import Words

MIXED = "Guests must bring a towel and a cap or a swimsuit."
LIST = "The depot stores unused tyres and pumps."


def given(nlp, text, *choices, faint=()):
    analysis = nlp(text)
    pairs = Pairs.build(len(analysis.items), lambda a, b: (0, 0, 1))
    sentence = replace(analysis.sentence, choices=choices, faint_choices=faint)
    return replace(analysis, sentence=sentence, pairs=pairs)


def choice(text, kind, word, votes=(1, 1), **own):
    return Choice(kind, text.index(word), text.index(word) + len(word), votes, **own)


def test_the_tree_offers_what_the_model_missed_with_the_critics_probabilities(nlp):
    asked = given(nlp, MIXED).clarification(threshold=0)
    assert asked.rule == "and-or"
    (doubt,) = criticised(doubts(given(nlp, MIXED)), floor=0)
    yes = 1 / (1 + math.exp(-doubt.verdict.yes))
    assert sorted(e.probability for e in asked.options) == pytest.approx(
        sorted([yes, 1 - yes]), abs=1e-4
    )
    first, second = (option.analysis for option in asked.options)
    assert first.readings(1)[0].logic != second.readings(1)[0].logic
    assert first.clarification(threshold=0) is second.clarification(threshold=0) is None


def test_the_tree_offers_a_plural_that_is_set_against_a_quantity(nlp):
    asked = given(nlp, "Fares and meals shall not exceed $900.").clarification(threshold=0)
    assert {option.rewrite for option in asked.options} == {
        "Fares and meals shall not exceed $900 in total.",
        "Fares and meals shall not exceed $900 each.",
    }
    assert [e.analysis.clarification(threshold=0) for e in asked.options] == [None, None]


def test_a_faint_choice_keeps_its_probabilities_and_can_be_answered(nlp):
    faint = choice(LIST, "modifier", "unused", (3, 7), presence=0.2)
    asked = given(nlp, LIST, faint=(faint,)).clarification(threshold=0)
    assert [option.probability for option in asked.options] == [0.7, 0.3]
    assert [e.analysis.clarification(threshold=0) for e in asked.options] == [None, None]


def test_an_answer_on_a_modifier_settles_each_part_of_it(nlp):
    text = "The depot stores unused rubber tyres and hoses."
    parts = [choice(text, "modifier", word, presence=0.9) for word in ("unused", "rubber")]
    part, whole = doubts(given(nlp, text, *parts))
    assert whole.wording.question.startswith('Does "unused rubber"')
    assert part.wording.question.startswith('Does "unused"')
    assert doubts(meaning(given(nlp, text, *parts), whole, "all")) == []


def test_the_tree_does_not_reopen_what_the_model_is_sure_of(nlp):
    assert doubts(given(nlp, LIST, choice(LIST, "modifier", "unused", (0, 1)))) == []


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("The clerk only files paid bills on Mondays.", 1),
        ("The clerk files paid bills only on Mondays.", 0),
        ("The clerk opens the safe only to file bills.", 0),
        ("The clerk shall file only old bills on Mondays.", 0),
    ],
)
def test_an_only_right_before_its_phrase_is_in_no_doubt(nlp, text, count):
    assert len(doubts(given(nlp, text, choice(text, "only", "only", (1, 1, 1, 1))))) == count


@pytest.mark.parametrize(("joiner", "count"), [("and", 1), ("or", 0)])
def test_the_rewrite_that_denies_each_verb_is_in_no_doubt(nlp, joiner, count):
    text = f"Guests shall not copy {joiner} sell maps."
    assert len(doubts(given(nlp, text, choice(text, "negation", joiner)))) == count


def test_an_even_and_sure_choice_scores_above_a_leaning_or_faint_one(nlp):
    def scored(votes, presence):
        (doubt,) = doubts(
            given(nlp, LIST, choice(LIST, "modifier", "un", votes, presence=presence))
        )
        return score(doubt)

    assert scored((1, 1), 1) > max(scored((1, 19), 1), scored((1, 1), 0.05), THRESHOLD)


def test_openness_is_a_feature_where_the_model_gives_it(nlp):
    def names(**own):
        return set(features(*doubts(given(nlp, LIST, choice(LIST, "modifier", "unused", **own)))))

    assert names(openness=0.6) - names() == {"choice openness"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (LIST, "plain"),
        ("delete unused tyres and pumps", "plain"),
        ("limit may not apply to you.", "prose"),
        ("The RTU stores `unused` tyres and pumps.", "prose"),
        ("Unused tyres and pumps.", "prose"),
    ],
)
def test_only_a_short_whole_sentence_is_plain(nlp, text, expected):
    assert register(Words(nlp(text).sentence)) == expected


def test_the_critic_reads_only_the_doubts_that_may_be_reported(nlp):
    faint = choice(LIST, "modifier", "unused", (1, 19), presence=0.02, openness=0.01)
    found = [*doubts(given(nlp, LIST, faint=(faint,))), *doubts(given(nlp, MIXED))]
    floor = sum(map(score, found)) / 2
    assert [each.verdict is None for each in criticised(found, floor)] == [True, False]


def test_a_second_doubt_is_named_with_the_first_but_not_a_part_of_the_same_words(nlp):
    text = "The depot stores unused rubber tyres and hoses from Peru."
    own = [choice(text, "modifier", word, presence=0.9) for word in ("unused", "rubber", "from")]
    asked = given(nlp, text, *own).clarification(threshold=0)
    assert any("from Peru" in each for each in (asked.question, *asked.further))
    assert asked.further and all(("Peru" in e) != ("Peru" in asked.question) for e in asked.further)


def test_other_doubts_add_to_a_sentence_but_less_than_the_best():
    assert (overall([]), overall([0.25])) == (0, 0.25)
    assert overall([0.36, 0.5]) == pytest.approx(0.6)
