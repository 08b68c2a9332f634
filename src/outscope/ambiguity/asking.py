"""The one question to ask about a sentence, and what each answer means."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from outscope.ambiguity.doubts import doubts, meaning
from outscope.ambiguity.fitted import ASKING
from outscope.ambiguity.rules import RULES
from outscope.ambiguity.scoring import overall, score
from outscope.core.items import Span

if TYPE_CHECKING:
    from outscope.analysis import Analysis

__all__ = ["Answer", "Clarification", "clarification"]


@dataclass(frozen=True)
class Answer:
    text: str
    """A few words for a button or a menu."""
    rewrite: str
    """The sentence, reworded to mean only this."""
    probability: float
    """Those of a question's answers add up to one."""
    analysis: Analysis = field(repr=False, compare=False)
    """That of the original sentence, with this answer taken."""


@dataclass(frozen=True)
class Clarification:
    question: str
    options: tuple[Answer, ...]
    """Two, the likelier first."""
    rule: str
    score: float
    """How likely a reviewer is to raise the sentence."""
    spans: tuple[Span, Span]
    """The two phrases that it is about, in the order of the text."""

    def to_record(self) -> dict[str, Any]:
        options = [
            {"text": each.text, "rewrite": each.rewrite, "probability": each.probability}
            for each in self.options
        ]
        own = {"rule": self.rule, "score": round(self.score, 4), "question": self.question}
        return own | {"spans": [list(span) for span in self.spans], "options": options}


def clarification(
    analysis: Analysis, *, threshold: float | None = None, rules: Collection[str] = RULES
) -> Clarification | None:
    """The best-scored doubt under `rules`, if the sentence's score reaches the threshold."""
    own = [each for each in doubts(analysis) if each.wording.rule in rules]
    scores = list(map(score, own))
    if not own or (best := overall(scores)) < (ASKING if threshold is None else threshold):
        return None
    doubt = own[scores.index(max(scores))]
    wording, total = doubt.wording, sum(doubt.shares.values())
    options = tuple(
        Answer(
            wording.options[key].answer,
            doubt.words.edited(wording.options[key].edits),
            round(share / total, 4),
            meaning(analysis, doubt, key),
        )
        for key, share in doubt.shares.items()
    )
    first, second = sorted(wording.spans)
    return Clarification(wording.question, options, wording.rule, best, (first, second))
