"""Constraints from a causal language model: which count makes the likelier sentence?"""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from scipy.special import expit

from outscope.models.constraints.model import ConstraintModel
from outscope.models.constraints.triples import Question, Side, Triple, plural
from outscope.models.language import LanguageModel, Texts

__all__ = ["CorrectedModel", "PerplexityModel", "PrefixedModel"]


class _Wording(NamedTuple):
    """The determiners of the noun that is held, and of the other when it is many or one."""

    held: str
    many: str
    one: str


_PUBLISHED = _Wording("one", "many", "one")
_WORDINGS = (_PUBLISHED, _Wording("the", "all the", "the"), _Wording("this", "several", "only one"))
# Four of each kind of constraint, so that on either side half of the answers are "many".
_REFERENCE = (
    "page in book, apple grow_on tree, clerk work_for bank, passenger on train, "
    "hand have finger, hen lay egg, box contain chocolate, author write novel, "
    "country have capital, soldier wear helmet, lid on pan, jockey ride horse, "
    "tourist visit city, student read book, actor act_in film, river run_through country"
)


def _sentences(question: Question, wording: _Wording) -> list[str]:
    """The sentence that says *many*, and the one that says *one*."""
    held = f"{wording.held} {question.held}"
    clauses = (
        question.wording(held, f"{wording.many} {plural(question.counted)}", many=True),
        question.wording(held, f"{wording.one} {question.counted}", many=False),
    )
    return [f"{clause.capitalize()}." for clause in clauses]


class PerplexityModel(ConstraintModel):
    """Tsiolis's recipe: the sentence with the lower perplexity wins."""

    name = "qc-lm"

    def __init__(self, name: str = "openai-community/gpt2", *, device: str = "cpu") -> None:
        self.language = LanguageModel(name, device=device)

    def texts(self, question: Question) -> list[Texts]:
        """The prompt and the sentence, for *many* and for *one*."""
        return [("", sentence) for sentence in _sentences(question, _PUBLISHED)]

    def many(self, questions: Sequence[Question]) -> list[float]:
        inputs = [texts for question in questions for texts in self.texts(question)]
        means = [total / size for total, size in self.language.log_probabilities(inputs)]
        return [float(expit(a - b)) for a, b in zip(means[0::2], means[1::2], strict=True)]


class PrefixedModel(PerplexityModel):
    """The same, after the sentence that raised the question."""

    name = "qc-lm-prefix"

    def texts(self, question: Question) -> list[Texts]:
        space = " " if question.context else ""
        return [(question.context, space + text) for _, text in super().texts(question)]


class CorrectedModel(PerplexityModel):
    """The mean log odds of three wordings, less what they give for a balanced set of triples."""

    name = "qc-lm-corrected"

    def __init__(self, name: str = "openai-community/gpt2", *, device: str = "cpu") -> None:
        super().__init__(name, device=device)
        self._priors: dict[Side, float] = {}

    def texts(self, question: Question) -> list[Texts]:
        return [("", text) for wording in _WORDINGS for text in _sentences(question, wording)]

    def _log_odds(self, questions: Sequence[Question]) -> list[float]:
        inputs = [texts for question in questions for texts in self.texts(question)]
        totals = iter(total for total, _ in self.language.log_probabilities(inputs))
        return [fmean(next(totals) - next(totals) for _ in _WORDINGS) for _ in questions]

    def _prior(self, side: Side) -> float:
        if side not in self._priors:
            triples = [Triple.of(*words.split()) for words in _REFERENCE.split(",")]
            self._priors[side] = fmean(self._log_odds([Question(each, side) for each in triples]))
        return self._priors[side]

    def many(self, questions: Sequence[Question]) -> list[float]:
        odds = zip(questions, self._log_odds(questions), strict=True)
        return [float(expit(own - self._prior(question.side))) for question, own in odds]
