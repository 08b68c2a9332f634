"""From a source of constraints to scope."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from outscope.core.errors import OutscopeError
from outscope.core.items import Item
from outscope.core.pairs import Pairs
from outscope.core.sentence import Sentence
from outscope.models.base import Abstention, Model, partial_pairs, two_way
from outscope.models.constraints.extraction import question_for, ranging_and_shared
from outscope.models.constraints.triples import Question, Triple
from outscope.models.features import views

__all__ = ["Constraint", "ConstraintModel", "labelled_questions"]


class Constraint(NamedTuple):
    """The probabilities of *many*, or None on a side of which the source knows nothing.

    `m1` counts the first noun for one of the second, and `m2` the second for one of the first.
    """

    m1: float | None
    m2: float | None


class _Asked(NamedTuple):
    ranging: Item
    shared: Item
    question: Question


def _asked(sentences: Sequence[Sentence]) -> Iterator[list[_Asked]]:
    for view in views(sentences):
        pairs = (ranging_and_shared(view, *pair) for pair in combinations(view.sentence.items, 2))
        yield [
            _Asked(*pair, question)
            for pair in pairs
            if pair and (question := question_for(view, *pair))
        ]


def labelled_questions(sentences: Sequence[Sentence]) -> list[tuple[Question, bool]]:
    """The questions that a corpus's ordered pairs raise, and whether the indefinite was wide."""
    return [
        (each.question, relation == "wide")
        for sentence, asked in zip(sentences, _asked(sentences), strict=True)
        if sentence.scoping is not None
        for each in asked
        if (relation := sentence.scoping.relation(each.shared.id, each.ranging.id)) != "none"
    ]


class ConstraintModel(Model):
    """An indefinite is wide as far as one such thing can go with many of what ranges."""

    @abstractmethod
    def many(self, questions: Sequence[Question]) -> Sequence[float | None]:
        """For each question the probability of *many*, or None if the source knows nothing."""

    def constraint(self, first: str, relation: str, second: str) -> Constraint:
        """Estimate <m1, m2>. Raises `OutscopeError` if the source knows neither."""
        triple = Triple.of(first, relation, second)
        found = Constraint(*self.many([Question(triple, 1), Question(triple, 2)]))
        if found == (None, None):
            raise OutscopeError(self._unknown(triple))
        return found

    def _unknown(self, triple: Triple) -> str:
        return f"{self.name} knows nothing of: {triple.clause(triple.first, triple.second)}"

    def score(self, sentences: Sequence[Sentence]) -> list[Pairs | Abstention]:
        asked = list(_asked(sentences))
        answers = iter(self.many([each.question for own in asked for each in own]))
        results: list[Pairs | Abstention] = []
        for sentence, own in zip(sentences, asked, strict=True):
            scored = dict(
                two_way(each.shared.id, each.ranging.id, many)
                for each in own
                if (many := next(answers)) is not None
            )
            if scored:
                results.append(partial_pairs(len(sentence.items), scored))
            elif own:
                results.append(Abstention(self._unknown(own[0].question.triple)))
            else:
                need = "a universal or a count, and an indefinite, that one relation links"
                results.append(Abstention(f"{self.name} needs {need}"))
        return results
