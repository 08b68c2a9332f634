"""The `RAISED` line: how likely a reviewer is to raise each doubt of a sentence, from 0 to 9."""

from __future__ import annotations

import re

from outscope.core.choices import OPTIONS
from outscope.core.errors import ScopeError
from outscope.core.sentence import Sentence

__all__ = ["PAIR", "Place", "grades", "raised_share"]

PAIR = "pair"
Place = tuple[str, int, int]
"""A kind of choice and its anchor; or `PAIR`, and the span that covers two phrases."""

_GRADE = re.compile(r"([a-z]+)\s+(\d{1,6})\s*-\s*(\d{1,6})\s*=\s*([0-8](?:\.\d+)?|9(?:\.0+)?)")
_SURE = 6  # from this grade on, a doubt counts as wholly raised


def grades(sentence: Sentence) -> dict[Place, float]:
    """Those of its `RAISED` lines, as in `RAISED: modifier 8-14=6; pair 0-31=0.5`."""
    found = {}
    lines = [value for name, value in sentence.extra if name.upper() == "RAISED"]
    for part in filter(None, (each.strip() for line in lines for each in line.split(";"))):
        match = _GRADE.fullmatch(part.lower())
        if not match or match[1] not in (*OPTIONS, PAIR):
            raise ScopeError(f"cannot read RAISED: {part[:60]!r}; write one like modifier 8-14=6")
        start, end = int(match[2]), int(match[3])
        if not start < end <= len(sentence.text):
            raise ScopeError(f"RAISED: {start}-{end} lies outside the text")
        found[match[1], start, end] = float(match[4])
    return found


def raised_share(grade: float) -> float:
    """A grade as a target to learn, from 0 to 1."""
    return min(1, grade / _SURE)
