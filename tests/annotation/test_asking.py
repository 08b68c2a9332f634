import pytest

from outscope import formats
from outscope.core.pairs import Pairs
from outscope.models import Model
from outscope.pipeline import Pipeline
from outscope.workbench.annotation.asking import pairs_to_ask, questions, suggest

(DESK,) = formats.load(["[1/ The desk] [2/ must] send [3/ each guest] [4/ a key]."])
(GATE,) = formats.load(["[1/ A guard] stands at [2/ every gate]."])


def test_the_real_choice_is_asked_first_and_every_pair_plainly():
    pairs = pairs_to_ask(DESK)
    assert (pairs[0], len(set(pairs))) == ((3, 4), 6)
    asked = dict(zip(pairs, questions([(DESK, *pair) for pair in pairs]), strict=True))
    assert asked[3, 4][:2] == ("Is it the same key for every guest?", "second")
    assert asked[1, 4].if_first == '"The desk" is settled first, and "a key" may change with it.'
    assert not any("the reverse" in each.question for each in asked.values())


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
