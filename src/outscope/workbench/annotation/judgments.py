"""The three tasks, their answers, and what an answer says about each pair of items."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations
from typing import Literal, NamedTuple

from outscope.core.errors import InputError
from outscope.core.items import MARKS, Item, items_from_spans
from outscope.core.metrics import match_items
from outscope.core.scoping import Edge, Scoping
from outscope.core.sentence import Sentence
from outscope.formats.labels import printable

__all__ = [
    "ANSWERS",
    "INVALID",
    "LABELS",
    "Judgment",
    "Review",
    "Study",
    "Submission",
    "Task",
    "annotator_name",
    "checked_answer",
    "pair_labels",
    "reviewed",
    "voted_items",
]

Task = Literal["dag", "scale", "labels"]

INVALID = "invalid"
"""In any task: the sentence is broken, or does not hold what the task asks about."""

ANSWERS: dict[Task, dict[str, str]] = {
    "scale": {"1": "first", "2": "first", "3": "open", "4": "second", "5": "second"},
    "labels": {"first": "first", "second": "second", "none": "none", "either": "open"},
}
"""The answers of the two-item tasks, and the pair label for which each counts."""

LABELS = {"wide": "first", "narrow": "second", "none": "none"}
"""The pair label of each relation."""

_SCALE_NAMES = ("clearly first", "likely first", "too ambiguous", "likely second", "clearly second")
_SPELLINGS = {
    spelling: str(point)
    for point, name in enumerate(_SCALE_NAMES, 1)
    for spelling in (name, f"{point} {name}")
} | {"could be either": "either"}
_MAX_NAME = 80


@dataclass(frozen=True)
class Judgment:
    """One annotator's answer to one sentence."""

    key: str
    """Which sentence: a key of `Study.sentences`."""
    annotator: str
    answer: str
    """An order such as `2>1; 2>3`, a point `1` to `5`, a label such as `first`, or `invalid`."""
    items: tuple[Item, ...]
    """The items that the answer is about, with the annotator's corrections."""
    suggestion: str | None = None
    """The model's answer, if the annotator was shown it."""
    open_pairs: tuple[Edge, ...] = ()
    """The `OPEN` line of a labelled file."""


Review = Literal["accepted", "pending", "rejected"]


class Submission(NamedTuple):
    """A judgment from a sheet, with the platform's name for that piece of work, and its state."""

    judgment: Judgment
    assignment: str
    review: Review

    @property
    def name(self) -> tuple[str, str, str]:
        return self.judgment.annotator, self.judgment.key, self.assignment


@dataclass(frozen=True)
class Study:
    """Sentences by key, and the judgments of them: at most one for each annotator."""

    task: Task
    sentences: Mapping[str, Sentence]
    judgments: Sequence[Judgment]
    wanted: int | None = None
    """How many judgments each sentence was to get, where that is known."""

    def quorum(self) -> int:
        """How many judgments a vote needs: those wanted, or else two, if two people took part."""
        return self.wanted or min(2, len({each.annotator for each in self.judgments}))

    def judged(self) -> Iterator[tuple[Sentence, list[Judgment]]]:
        """Each sentence that has judgments, with those in the order of their annotators' names."""
        found: dict[str, list[Judgment]] = {key: [] for key in self.sentences}
        for judgment in sorted(self.judgments, key=lambda each: each.annotator):
            found[judgment.key].append(judgment)
        return ((self.sentences[key], own) for key, own in found.items() if own)


def reviewed(
    submissions: Iterable[Submission], rejected: Iterable[tuple[str, str, str]] = ()
) -> tuple[list[Submission], list[Submission]]:
    """The work that counts, and the work that does not. `rejected` names earlier rejections.

    The last decision on a piece of work holds. A row from before any decision undoes none.
    """
    given, refused = list(submissions), set(rejected)
    for each in given:
        if each.review == "rejected":
            refused.add(each.name)
        elif each.review == "accepted":
            refused.discard(each.name)
    return (
        [each for each in given if each.name not in refused and each.review != "rejected"],
        [each for each in given if each.name in refused],
    )


def annotator_name(typed: str) -> str:
    """A name in lower case with single spaces, so that `Ann` and `ann ` are one person."""
    name = unicodedata.normalize("NFC", " ".join(typed.lower().split()))
    if not 0 < len(name) <= _MAX_NAME or printable(name) != name:
        raise InputError(f"an annotator needs a name of 1 to {_MAX_NAME} printable characters")
    return name


def checked_answer(task: Task, typed: str, size: int) -> str:
    """The one spelling of an answer about `size` items. Raises `InputError` or `ScopeError`."""
    answer = " ".join(typed.lower().split())
    if answer == INVALID:
        return answer
    if task == "dag":
        return str(Scoping.parse("-" if answer == "none" else answer, size))
    answer = _SPELLINGS.get(answer, answer)
    with suppress(ValueError):  # a spreadsheet may have made 4 into 4.0
        answer = format(float(answer.replace(",", ".")), "g")
    if answer not in ANSWERS[task]:
        allowed = ", ".join(ANSWERS[task])
        raise InputError(f"{typed[:40]!r} is no answer in the {task} task: {allowed} or {INVALID}")
    if size != 2:
        raise InputError(f"the {task} task needs exactly two items, and there are {size}")
    return answer


def voted_items(sentence: Sentence, judgments: Iterable[Judgment]) -> tuple[Item, ...]:
    """The items that most annotators chose, with the marks that over half of those gave.

    A tie goes to the items that were shown.
    """
    chosen: dict[tuple[tuple[int, int], ...], list[tuple[Item, ...]]] = {}
    for judgment in judgments:
        if judgment.answer != INVALID:
            chosen.setdefault(tuple(i.span for i in judgment.items), []).append(judgment.items)
    if not chosen:
        return sentence.items
    shown = tuple(item.span for item in sentence.items)
    spans = max(chosen, key=lambda own: (len(chosen[own]), own == shown, own))
    if len(chosen) == 1 and len(set(chosen[spans])) == 1:
        return chosen[spans][0]
    votes = Counter((i.id, mark) for items in chosen[spans] for i in items for mark in i.marks)
    marks = [
        [mark for mark in MARKS if 2 * votes[number, mark] > len(chosen[spans])]
        for number in range(1, len(spans) + 1)
    ]
    return items_from_spans(sentence.text, spans, marks)


def pair_labels(task: Task, judgment: Judgment, items: Sequence[Item]) -> dict[Edge, str]:
    """What a judgment says of each pair of `items`: `first`, `second`, `none` or `open`.

    The annotator's own items are matched to `items` by overlap. A pair with an item that they
    did not have is left out, and so is every pair of a sentence that they called invalid.
    """
    if judgment.answer == INVALID:
        return {}
    own = match_items(items, judgment.items)
    pairs = combinations(sorted(own), 2)
    if task != "dag":
        return dict.fromkeys(pairs, ANSWERS[task][judgment.answer])
    scoping = Scoping.parse(judgment.answer, len(judgment.items))
    return {(a, b): LABELS[scoping.relation(own[a], own[b])] for a, b in pairs}
