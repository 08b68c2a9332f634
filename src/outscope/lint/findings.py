"""A sentence's ambiguity at its place in a document."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import tee
from typing import TYPE_CHECKING, Any

from outscope.ambiguity import THRESHOLD, Clarification, clarifications
from outscope.ambiguity.rules import chosen_rules
from outscope.analysis import Analysis
from outscope.core.errors import OutscopeError
from outscope.core.items import Span
from outscope.core.streams import batches
from outscope.documents import Passage

if TYPE_CHECKING:
    from outscope.pipeline import Pipeline

__all__ = ["Finding", "Rewrite", "check"]

_BATCH = 64  # sentences whose doubts the critic reads side by side


@dataclass(frozen=True)
class Rewrite:
    """One of the two readings. Their probabilities add up to one."""

    probability: float
    answer: str
    """To the finding's question."""
    paraphrase: str
    """The sentence, reworded to mean only this."""
    analysis: Analysis = field(repr=False, compare=False)

    def to_record(self) -> dict[str, Any]:
        """With the reading's formula, which is built only here. It is None if there is none."""
        try:
            logic = self.analysis.readings(1)[0].logic
        except OutscopeError:
            logic = None
        return {
            "probability": self.probability,
            "answer": self.answer,
            "paraphrase": self.paraphrase,
            "rewritten": True,
            "logic": logic,
            "outscopes": [list(edge) for edge in sorted(self.analysis.scoping.closure)],
        }


@dataclass(frozen=True)
class Finding:
    passage: Passage
    rule: str
    spans: tuple[Span, Span]
    """Of the two phrases that it is about, in the passage's text. They may overlap."""
    score: float
    """How likely a reviewer is to raise it."""
    question: str
    readings: tuple[Rewrite, ...]
    """Two, the likelier first."""
    further: tuple[str, ...] = ()
    """The sentence's other questions, which either rewrite leaves open."""

    @classmethod
    def of(cls, passage: Passage, asked: Clarification) -> Finding:
        readings = (Rewrite(e.probability, e.text, e.rewrite, e.analysis) for e in asked.options)
        own = asked.rule, asked.spans, asked.score, asked.question
        return cls(passage, *own, tuple(readings), asked.further)

    @property
    def phrases(self) -> tuple[str, ...]:
        return tuple(self.passage.text[start:end] for start, end in self.spans)

    def to_record(self) -> dict[str, Any]:
        """The record that `lint --format jsonl` prints."""
        return self.passage.to_record() | {
            "rule": self.rule,
            "phrases": list(self.phrases),
            "spans": [list(span) for span in self.spans],
            "score": round(self.score, 4),
            "question": self.question,
            "readings": [reading.to_record() for reading in self.readings],
            "further": list(self.further),
        }


def check(
    passages: Iterable[Passage | str],
    nlp: Pipeline,
    *,
    threshold: float = THRESHOLD,
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    on_refusal: Callable[[Passage, str], None] | None = None,
) -> Iterator[Finding]:
    """Stream at most one finding a sentence. `on_refusal` hears of those that get no answer.

    `select` and `ignore` name rules. By default, all are checked.
    """
    if isinstance(passages, str):
        raise TypeError("check takes many sentences; put a single one in a list")
    rules = chosen_rules(select, ignore)
    own, ahead = tee(Passage(each) if isinstance(each, str) else each for each in passages)
    for analyses in batches(nlp.pipe(each.text for each in ahead), _BATCH):
        questions = clarifications(analyses, threshold=threshold, rules=rules)
        for analysis, asked in zip(analyses, questions, strict=True):
            passage = next(own)
            if on_refusal and (why := analysis.error or analysis.abstained):
                on_refusal(passage, why)
            if asked:
                yield Finding.of(passage, asked)
