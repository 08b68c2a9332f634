"""Merging the judgments of each sentence into one valid scoping, and noting what was disputed."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from outscope.core.choices import Votes
from outscope.core.decoder import decode
from outscope.core.items import Item
from outscope.core.metrics import match_items
from outscope.core.pairs import Pairs
from outscope.core.scoping import Edge, Scoping
from outscope.core.sentence import Sentence
from outscope.formats.brackets import bracketed
from outscope.workbench.annotation.judgments import (
    INVALID,
    LABELS,
    Judgment,
    Study,
    Task,
    pair_labels,
    voted_items,
)

__all__ = ["Verdict", "merge"]

# In a tie, no order beats any order, and the order of the text beats its reverse.
_TIE_BREAKS = {"first": 1e-6, "second": 0.0, "none": 2e-6}
# How a judgment's one vote is spread over wide, narrow and none.
_SPREAD = {"first": (1, 0, 0), "second": (0, 1, 0), "none": (0, 0, 1), "open": (0.5, 0.5, 0)}
_LIKELY = {"2": (0.75, 0.25, 0), "4": (0.25, 0.75, 0)}  # on the scale


@dataclass(frozen=True)
class Verdict:
    """The outcome of the vote on one sentence."""

    sentence: Sentence
    """With the voted items and scoping. The scoping is None if it is `invalid` or `undecided`."""
    status: str
    """`unanimous`, `majority`, `single`, `graded`, `undecided` or `invalid`."""
    disputes: tuple[dict[str, Any], ...]
    """Each has `about` (`pair`, `items` or `validity`) and `votes`: the annotators, by answer.
    One about a pair also has `pair`, and `outcome`: `majority`, `tie`, `open` or `overruled`."""

    def to_record(self) -> dict[str, Any]:
        sentence = self.sentence
        return {
            "id": sentence.meta.get("id"),
            "text": sentence.text,
            "marked": bracketed(sentence),
            "status": self.status,
            "scoping": None if sentence.scoping is None else str(sentence.scoping),
            "disputes": list(self.disputes),
        }


def merge(
    study: Study, *, break_ties: bool = False, min_judgments: int | None = None
) -> Iterator[Verdict]:
    """For each judged sentence, the partial order that agrees with the most votes on its pairs.

    One with a tied vote, or voted too ambiguous, stays unlabelled unless `break_ties` is set.
    One with fewer than `min_judgments`, by default the study's `quorum`, is left out.
    """
    least = study.quorum() if min_judgments is None else min_judgments
    for sentence, judgments in study.judged():
        if len(judgments) >= least:
            yield _verdict(study.task, sentence, judgments, break_ties)


def _verdict(
    task: Task, shown: Sentence, judgments: Sequence[Judgment], break_ties: bool
) -> Verdict:
    valid = [each for each in judgments if each.answer != INVALID]
    sentence = _with_voted_items(shown, judgments)
    disputes: list[dict[str, Any]] = []
    if len(valid) < len(judgments):
        said = {j.annotator: INVALID if j.answer == INVALID else "valid" for j in judgments}
        disputes.append({"about": "validity", "votes": _by_answer(said)})
    if 2 * len(valid) < len(judgments):
        return Verdict(sentence, INVALID, tuple(disputes))
    marked = {j.annotator: bracketed(Sentence(shown.text, j.items)) for j in valid}
    if len(set(marked.values())) > 1:
        disputes.append({"about": "items", "votes": _by_answer(marked)})

    ballots: dict[Edge, dict[str, str]] = {}
    for judgment in valid:
        for pair, label in pair_labels(task, judgment, sentence.items).items():
            ballots.setdefault(pair, {})[judgment.annotator] = label
    votes = {pair: Counter(said.values()) for pair, said in sorted(ballots.items())}

    graded = _graded(task, valid, ballots)
    # "Could be either" is an answer about the sentence, so it needs no winner.
    either = task == "labels" and any(
        own["open"] and 2 * own["none"] < own.total() for own in votes.values()
    )

    def weights(a: int, b: int) -> list[float]:  # so that a log probability is a share of votes
        counts = votes[a, b] + Counter(dict.fromkeys(("first", "second"), either * len(valid)))
        return [math.exp(counts[k] / len(valid) + nudge) for k, nudge in _TIE_BREAKS.items()]

    scoping = decode(Pairs.build(len(sentence.items), weights)).scoping
    outcomes = {pair: _outcome(own, scoping, pair) for pair, own in votes.items()}
    disputes += [
        {
            "about": "pair",
            "pair": list(pair),
            "votes": _by_answer(ballots[pair]),
            "outcome": outcome,
        }
        for pair, outcome in outcomes.items()
        if outcome
    ]
    flagged = _flagged_open(valid, sentence.items)
    open_pairs = tuple(pair for pair, own in votes.items() if _is_open(own, flagged[pair]))
    sentence = replace(sentence, open_pairs=open_pairs, votes=graded)
    no_winner = bool({"tie", "open"} & set(outcomes.values()))
    if (2 * len(valid) == len(judgments) or (no_winner and not either)) and not break_ties:
        return Verdict(sentence, "undecided", tuple(disputes))
    status = "majority" if disputes else "unanimous" if len(judgments) > 1 else "single"
    status = "graded" if no_winner and either else status
    return Verdict(replace(sentence, scoping=scoping), status, tuple(disputes))


def _graded(
    task: Task, judgments: Sequence[Judgment], ballots: dict[Edge, dict[str, str]]
) -> tuple[Votes, ...]:
    """The votes on each pair on which they are divided."""
    likely = {j.annotator: _LIKELY.get(j.answer) for j in judgments if task == "scale"}
    found = []
    for pair, said in sorted(ballots.items()):
        spreads = (likely.get(name) or _SPREAD[label] for name, label in said.items())
        counts = [sum(column) for column in zip(*spreads, strict=True)]
        if counts.count(0) < 2:
            found.append(Votes(*pair, *counts))
    return tuple(found)


def _with_voted_items(shown: Sentence, judgments: Sequence[Judgment]) -> Sentence:
    items = voted_items(shown, judgments)
    meta = {**shown.meta, "judgments": str(len(judgments))}
    if suggested := sum(each.suggestion is not None for each in judgments):
        meta["suggested"] = str(suggested)
    if [item.span for item in items] != [item.span for item in shown.items]:
        return Sentence(shown.text, items, meta=meta, extra=shown.extra)  # the ids have changed
    return replace(shown, items=items, meta=meta, scoping=None, open_pairs=())


def _by_answer(said: dict[str, str]) -> dict[str, list[str]]:
    return {
        answer: [annotator for annotator, own in said.items() if own == answer]
        for answer, _ in Counter(said.values()).most_common()
    }


def _outcome(votes: Counter[str], scoping: Scoping, pair: Edge) -> str | None:
    """None if everyone gave the label that the pair has in `scoping`."""
    (best, count), *rest = votes.most_common()
    if rest and rest[0][1] == count:
        return "tie"
    if best == "open":
        return "open"
    if best != LABELS[scoping.relation(*pair)]:
        return "overruled"
    return "majority" if rest else None


def _flagged_open(judgments: Sequence[Judgment], items: Sequence[Item]) -> Counter[Edge]:
    flagged = Counter[Edge]()
    for judgment in judgments:
        for pair in judgment.open_pairs:
            ids = match_items(judgment.items, items)
            low, high = sorted(ids.get(item, 0) for item in pair)
            flagged[low, high] += 1
    return flagged


def _is_open(votes: Counter[str], flagged: int) -> bool:
    """Whether a third or more took the rarer order, or found the pair too ambiguous."""
    return 3 * (min(votes["first"], votes["second"]) + votes["open"] + flagged) >= votes.total()
