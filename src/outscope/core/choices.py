"""Graded judgments: votes on a pair of items, and choices, which are ambiguities but not orders."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from outscope.core.errors import ScopeError
from outscope.core.items import Span

__all__ = ["OPTIONS", "Choice", "Votes"]

OPTIONS = {
    "modifier": ("near", "all"),
    "grouping": ("left", "right"),
    "negation": ("neither", "not-both"),
    "because": ("reason", "denied"),
    "only": ("next", "object", "adjunct", "previous"),
    "attitude": ("specific", "any"),
    "plural": ("together", "each"),
}
"""The options of each kind of choice. docs/scheme.md says what they mean."""


def _shares(votes: Sequence[float]) -> tuple[float, ...]:
    total = sum(votes)
    if not 0 < total < math.inf or min(votes) < 0:
        raise ScopeError("votes cannot be negative, and at least one must be above zero")
    return tuple(count / total for count in votes)


@dataclass(frozen=True, slots=True)
class Votes:
    """How readers take items `a` and `b`: a outscopes b, b outscopes a, or neither."""

    a: int
    b: int
    wide: float
    narrow: float
    none: float

    def __post_init__(self) -> None:
        _shares(self.counts)

    @property
    def counts(self) -> tuple[float, float, float]:
        return self.wide, self.narrow, self.none

    @property
    def shares(self) -> tuple[float, ...]:
        return _shares(self.counts)


@dataclass(frozen=True, slots=True)
class Choice:
    """An ambiguity at one word, the anchor, with votes for each of its kind's `OPTIONS`.

    A model's votes are its probabilities.
    """

    kind: str
    start: int
    end: int
    votes: tuple[float, ...]
    presence: float | None = field(default=None, compare=False, repr=False)
    """A model's probability that the word anchors such a choice at all. No format stores it."""
    openness: float | None = field(default=None, compare=False, repr=False)
    """How likely a model thinks a reviewer is to raise it. Nor is this stored."""

    def __post_init__(self) -> None:
        if len(self.votes) != len(_options(self.kind)):
            raise ScopeError(f"a {self.kind} choice has votes for {', '.join(self.options)}")
        _shares(self.votes)

    @classmethod
    def of(cls, kind: str, start: int, end: int, votes: dict[str, float]) -> Choice:
        """From votes by option. An option that is left out has none."""
        options = _options(kind)
        if unknown := set(votes) - set(options):
            raise ScopeError(
                f"a {kind} choice has no option {min(unknown)!r}; it has {', '.join(options)}"
            )
        return cls(kind, start, end, tuple(votes.get(option, 0) for option in options))

    @property
    def span(self) -> Span:
        return self.start, self.end

    @property
    def options(self) -> tuple[str, ...]:
        return OPTIONS[self.kind]

    @property
    def probabilities(self) -> dict[str, float]:
        return dict(zip(self.options, _shares(self.votes), strict=True))

    @property
    def best(self) -> str:
        """The option with the most votes; of equals, the first."""
        return self.options[self.votes.index(max(self.votes))]


def _options(kind: str) -> tuple[str, ...]:
    if kind not in OPTIONS:
        raise ScopeError(f"unknown kind of choice {kind!r}; the kinds are {', '.join(OPTIONS)}")
    return OPTIONS[kind]
