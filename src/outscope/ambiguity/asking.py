"""The one question to ask about a sentence, and what each answer means."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from outscope.ambiguity.doubts import Doubt, doubts, meaning
from outscope.ambiguity.rules import RULES
from outscope.ambiguity.scoring import FLOOR, each_criticised, overall, score
from outscope.core.items import Span

if TYPE_CHECKING:
    from outscope.analysis import Analysis

__all__ = ["ASKING", "Answer", "Clarification", "clarification", "clarifications"]

ASKING = 0.5
"""The default threshold: a question that interrupts a user must be likelier worth it than not."""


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
    further: tuple[str, ...] = ()
    """The sentence's other questions that reach the threshold. Either rewrite leaves them open."""

    def to_record(self) -> dict[str, Any]:
        options = [
            {"text": each.text, "rewrite": each.rewrite, "probability": each.probability}
            for each in self.options
        ]
        own = {"rule": self.rule, "score": round(self.score, 4), "question": self.question}
        spans = [list(span) for span in self.spans]
        return own | {"spans": spans, "options": options, "further": list(self.further)}


def clarification(
    analysis: Analysis, *, threshold: float | None = None, rules: Collection[str] = RULES
) -> Clarification | None:
    """The best-scored doubt under `rules`, if the sentence's score reaches the threshold."""
    return clarifications([analysis], threshold=threshold, rules=rules)[0]


def clarifications(
    analyses: Sequence[Analysis], *, threshold: float | None = None, rules: Collection[str] = RULES
) -> list[Clarification | None]:
    """That of each. The critic reads all their doubts side by side."""
    least = ASKING if threshold is None else threshold
    found = [[e for e in doubts(analysis) if e.wording.rule in rules] for analysis in analyses]
    judged = zip(analyses, each_criticised(found, min(FLOOR, least)), strict=True)
    return [_best(analysis, own, least) for analysis, own in judged]


def _best(analysis: Analysis, own: Sequence[Doubt], threshold: float) -> Clarification | None:
    scores = list(map(score, own))
    if not own or (best := overall(scores)) < threshold:
        return None
    ranked = sorted(zip(scores, own, strict=True), key=lambda each: -each[0])
    (_, doubt), *others = ranked
    further = tuple(
        e.wording.question for at, e in others if at >= threshold and _is_apart(doubt, e)
    )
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
    return Clarification(wording.question, options, wording.rule, best, (first, second), further)


def _is_apart(asked: Doubt, other: Doubt) -> bool:
    """Unlike two questions about the same words, of which an answer to one settles the other."""
    (start, end), (left, right) = asked.wording.spans[0], other.wording.spans[0]
    return end <= left or right <= start
