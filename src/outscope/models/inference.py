"""Scope as inference and as question answering, over the wordings of `outscope.readings`."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from itertools import combinations

from scipy.special import expit

from outscope.core.items import Item
from outscope.core.pairs import Pairs
from outscope.core.quantifiers import force, is_contested
from outscope.core.sentence import Sentence
from outscope.models.base import Abstention, Model, partial_pairs, two_way
from outscope.models.features.view import is_quantifier, quantifier_pair
from outscope.models.language import LanguageModel
from outscope.readings import Contrast, contrasts

__all__ = ["InferenceModel", "QuestionModel", "choices"]

_MAX_CHOICES = 50


def choices(sentence: Sentence) -> list[tuple[Item, Item]]:
    """The pairs worth asking about: the contested ones, or else two quantifiers of unlike force."""
    contested = [pair for pair in combinations(sentence.items, 2) if is_contested(*pair)]
    pair = quantifier_pair(sentence)
    if contested or not pair or not all(map(is_quantifier, pair)):
        return contested
    commute = force(pair[0]) == force(pair[1]) in ("universal", "indefinite")
    return [] if commute else [pair]


class _ContrastModel(Model):
    @abstractmethod
    def _log_odds(self, asked: Sequence[tuple[str, Contrast]]) -> list[float]:
        """For each sentence's text and contrast, the log odds that `a` is wide."""

    def score(self, sentences: Sequence[Sentence]) -> list[Pairs | Abstention]:
        pairs = [choices(sentence) for sentence in sentences]
        jobs = [
            (sentence, a.id, b.id)
            for sentence, own in zip(sentences, pairs, strict=True)
            if len(own) <= _MAX_CHOICES
            for a, b in own
        ]
        asked = [(job[0].text, found) for job, found in zip(jobs, contrasts(jobs), strict=True)]
        odds = iter(self._log_odds(asked))
        results: list[Pairs | Abstention] = []
        for sentence, own in zip(sentences, pairs, strict=True):
            if not own:
                results.append(Abstention(f"{self.name} needs two quantifiers whose order matters"))
            elif len(own) > _MAX_CHOICES:
                results.append(Abstention(f"{self.name} asks about {_MAX_CHOICES} pairs at most"))
            else:
                scored = dict(two_way(a.id, b.id, float(expit(next(odds)))) for a, b in own)
                results.append(partial_pairs(len(sentence.items), scored))
        return results


class InferenceModel(_ContrastModel):
    """The order whose paraphrase the sentence entails more surely."""

    name = "nli"

    def __init__(
        self, name: str = "cross-encoder/nli-deberta-v3-small", *, device: str = "cpu"
    ) -> None:
        self.language = LanguageModel(name, classifier=True, device=device)

    def _log_odds(self, asked: Sequence[tuple[str, Contrast]]) -> list[float]:
        inputs = [(text, said) for text, own in asked for said in (own.wide, own.narrow)]
        odds = self.language.entailment(inputs)
        return [wide - narrow for wide, narrow in zip(odds[0::2], odds[1::2], strict=True)]


class QuestionModel(_ContrastModel):
    """The order that an instruction-tuned model's *yes* or *no* implies."""

    name = "qa"

    def __init__(self, name: str = "google/flan-t5-base", *, device: str = "cpu") -> None:
        self.language = LanguageModel(name, device=device)

    def _log_odds(self, asked: Sequence[tuple[str, Contrast]]) -> list[float]:
        inputs = []
        for text, own in asked:
            inputs += self.language.answers(f"{text}\n{own.question} Answer yes or no.")
        scores = [score for score, _ in self.language.log_probabilities(inputs)]
        return [
            yes - no if own.yes == (own.a, own.b) else no - yes
            for (_, own), yes, no in zip(asked, scores[0::2], scores[1::2], strict=True)
        ]
