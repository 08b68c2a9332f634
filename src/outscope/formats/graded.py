"""The values of the `VOTES` and `CHOICE` lines of the `.qsd` notation."""

from __future__ import annotations

import re
from collections.abc import Iterable

from outscope.core.choices import Choice, Votes
from outscope.core.errors import InputError

__all__ = ["choice_value", "is_graded", "parse_choices", "parse_votes", "votes_value"]

_COUNT = r"\s*(\d{1,9}(?:\.\d*)?(?:e[-+]\d+)?|\.\d+)\s*"
_VOTES = re.compile(rf"(\d{{1,6}})\s*~\s*(\d{{1,6}})\s*={_COUNT},{_COUNT},{_COUNT}")
_ANCHOR = r"([a-z]+)\s+(\d{1,6})\s*[-\u2013]\s*(\d{1,6})"
_OPTION = rf"([a-z-]+)\s*={_COUNT},?\s*"
_OPENINGS = {"VOTES": re.compile(r"\d+\s*~"), "CHOICE": re.compile(rf"-$|{_ANCHOR}", re.I)}


def is_graded(label: str, value: str) -> bool:
    """Whether a line is one of ours. Files of version 1 may use these names for their own lines."""
    return label in _OPENINGS and _OPENINGS[label].match(value) is not None


def parse_votes(value: str) -> tuple[Votes, ...]:
    found = []
    for part in _parts(value):
        if not (match := _VOTES.fullmatch(part)):
            raise InputError(f"cannot read {part[:40]!r}; write values like 1~2=3,1,1; 2~3=0,5,0")
        found.append(Votes(int(match[1]), int(match[2]), *map(_count, match.groups()[2:])))
    return tuple(found)


def parse_choices(value: str) -> tuple[Choice, ...]:
    found = []
    for part in _parts(value.lower()):
        if not (match := re.fullmatch(rf"{_ANCHOR}\s+((?:{_OPTION})+)", part)):
            raise InputError(
                f"cannot read {part[:40]!r}; write values like modifier 8-14 near=1 all=4"
            )
        given = re.findall(_OPTION, match[4])
        votes = {option: _count(count) for option, count in given}
        if len(votes) < len(given):
            raise InputError(f"an option is given twice in {part[:40]!r}")
        found.append(Choice.of(match[1], int(match[2]), int(match[3]), votes))
    return tuple(found)


def _parts(value: str) -> list[str]:
    return [part for part in map(str.strip, value.split(";")) if part not in ("", "-")]


def _count(text: str) -> float:
    return int(text) if text.isdecimal() else float(text)


def votes_value(votes: Iterable[Votes]) -> str:
    return "; ".join(f"{each.a}~{each.b}={','.join(map(str, each.counts))}" for each in votes)


def choice_value(choice: Choice) -> str:
    votes = (f"{o}={count}" for o, count in zip(choice.options, choice.votes, strict=True))
    return f"{choice.kind} {choice.start}-{choice.end} {' '.join(votes)}"
