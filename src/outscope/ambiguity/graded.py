"""Graded doubts: the labels that the critic is trained on, and that the score is fitted on."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from outscope.ambiguity.critic import Point
from outscope.formats import jsonl

__all__ = ["Graded", "read_graded"]

_READERS = 9
_RAISING = (1, 7)  # the grades at which a review begins to raise a doubt, and always does
_SENSIBLE = (0, 3)


class Graded(NamedTuple):
    point: Point
    judgments: list[tuple[int, int] | None]
    """How many of nine readers would say yes, and the grade. None if the question is malformed."""

    @property
    def grades(self) -> list[int]:
        return [each[1] if each else 0 for each in self.judgments]

    @property
    def raised(self) -> float:
        return fmean(np.interp(self.grades, _RAISING, (0, 1)))

    @property
    def sensible(self) -> float:
        return fmean(np.interp(self.grades, _SENSIBLE, (0, 1)))

    @property
    def malformed(self) -> float:
        return self.judgments.count(None) / len(self.judgments)

    @property
    def yes(self) -> float | None:
        shares = [each[0] / _READERS for each in self.judgments if each]
        return fmean(shares) if shares else None


def read_graded(folder: Path) -> Iterator[Graded]:
    """From each JSON Lines file in it, whose records have their `text` and `doubts`."""
    for path in sorted(folder.glob("*.jsonl")):
        for _, record in jsonl.read_records(path):
            for rule, parts, judgments in record["doubts"]:
                yield Graded(Point(record["text"], rule, tuple(map(tuple, parts))), judgments)
