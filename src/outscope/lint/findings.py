"""Deciding that a sentence is ambiguous, and saying how to settle it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import tee
from typing import TYPE_CHECKING, Any, NamedTuple

from outscope import readings
from outscope.analysis import Analysis
from outscope.core.errors import OutscopeError
from outscope.core.pairs import Pair, Pairs
from outscope.core.scoping import Edge
from outscope.documents import Passage

if TYPE_CHECKING:
    from outscope.pipeline import Pipeline

__all__ = ["THRESHOLD", "Finding", "Rewrite", "check", "doubt"]

THRESHOLD = 0.3
"""The least `doubt` that is reported. Chosen on the corpus's validation split."""

_PLAUSIBLE = 0.05  # the less likely order needs at least this probability
_CANDIDATES = 3
_PROOF_SECONDS = 0.5


class Rewrite(NamedTuple):
    """One of the two readings. Their probabilities add up to one."""

    probability: float
    paraphrase: str
    rewritten: bool
    """True for a full rewrite; false for the sentence with a gloss."""
    logic: str
    outscopes: tuple[Edge, ...]


@dataclass(frozen=True)
class Finding:
    passage: Passage
    phrases: tuple[str, str]
    """The two items whose order is open."""
    score: float
    question: str
    readings: tuple[Rewrite, Rewrite]
    """The likelier one first."""

    def to_record(self) -> dict[str, Any]:
        """The record that `lint --format jsonl` prints."""
        return self.passage.to_record() | {
            "phrases": list(self.phrases),
            "score": round(self.score, 4),
            "question": self.question,
            "readings": [reading._asdict() for reading in self.readings],
        }


def doubt(pairs: Pairs, pair: Pair) -> float:
    """From 0 to 1: the model's probability that a pair is `OPEN`, or else how evenly it splits."""
    weaker = min(pair.wide, pair.narrow)
    if weaker < _PLAUSIBLE:
        return 0.0
    return 2 * weaker if pairs.openness is None else float(pairs.openness[pair.a - 1, pair.b - 1])


def check(
    passages: Iterable[Passage | str],
    nlp: Pipeline,
    *,
    threshold: float = THRESHOLD,
    on_refusal: Callable[[Passage, str], None] | None = None,
) -> Iterator[Finding]:
    """Stream at most one finding a sentence. `on_refusal` hears of those that get no answer."""
    if isinstance(passages, str):
        raise TypeError("check takes many sentences; put a single one in a list")
    own, ahead = tee(Passage(each) if isinstance(each, str) else each for each in passages)
    for passage, analysis in zip(own, nlp.pipe(each.text for each in ahead), strict=True):
        if on_refusal and (why := analysis.error or analysis.abstained):
            on_refusal(passage, why)
        scored = sorted(((doubt(analysis.pairs, p), p) for p in analysis.pairs), reverse=True)
        for score, pair in scored[:_CANDIDATES]:
            if score and score >= threshold and (found := _finding(passage, analysis, pair, score)):
                yield found
                break


def _under(analysis: Analysis, edge: Edge) -> Analysis:
    """The analysis with one order required. A plural with something under it is taken singly."""
    items = tuple(
        replace(item, marks=("DIST",)) if item.id == edge[0] and "COLL" in item.marks else item
        for item in analysis.items
    )
    sentence = analysis.sentence
    if not analysis.scoping.outscopes(*edge):
        sentence = replace(sentence, items=items)
    return replace(analysis, sentence=sentence, require=(edge,))


def _equivalent(a: readings.Reading, b: readings.Reading) -> bool:
    if a.no_fol or b.no_fol:
        return a.logic == b.logic
    return all(one.entails(other, seconds=_PROOF_SECONDS) for one, other in ((a, b), (b, a)))


def _finding(passage: Passage, analysis: Analysis, pair: Pair, score: float) -> Finding | None:
    """None unless both orders give a well-formed reading, and the two are not equivalent."""
    both = [_under(analysis, edge) for edge in ((pair.a, pair.b), (pair.b, pair.a))]
    ranked = [found for _, found in readings.rank_all(both, k=1)]
    best = [found[0] for found in ranked if not isinstance(found, OutscopeError)]
    if len(best) < 2 or _equivalent(*best):
        return None
    stated = readings.contrast(analysis.sentence, pair.a, pair.b)
    # A reading's own paraphrase settles all its pairs; the contrast's is sure to settle this one.
    own = all(each.rewritten for each in best) and best[0].paraphrase != best[1].paraphrase
    first, second = (
        Rewrite(
            round(share / (pair.wide + pair.narrow), 4),
            reading.paraphrase if own else statement,
            own or stated.rewritten,
            reading.logic,
            reading.outscopes,
        )
        for reading, share, statement in zip(
            best, (pair.wide, pair.narrow), (stated.wide, stated.narrow), strict=True
        )
    )
    phrases = analysis.items[pair.a - 1].text, analysis.items[pair.b - 1].text
    ordered = (first, second) if pair.wide >= pair.narrow else (second, first)
    return Finding(passage, phrases, score, stated.question, ordered)
