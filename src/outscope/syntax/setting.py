"""A setting of a sentence's choices, which remembers those that were asked for."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from outscope.core.choices import Choice
from outscope.core.items import Span

__all__ = ["Setting"]


class Setting:
    """A choice that `options` leaves out takes its likeliest option."""

    def __init__(self, choices: Iterable[Choice], options: Mapping[Choice, str]) -> None:
        self._options = options
        self._kinds: dict[str, list[Choice]] = {}
        for choice in choices:
            self._kinds.setdefault(choice.kind, []).append(choice)
        self.taken: dict[Choice, str] = {}
        """The choices that have been asked for, each with its option."""

    def has(self, kind: str) -> bool:
        return kind in self._kinds

    def within(self, kind: str, span: Span) -> Choice | None:
        """The first choice of a kind whose anchor starts in a stretch of the text."""
        return next((c for c in self._kinds.get(kind, ()) if span[0] <= c.start < span[1]), None)

    def take(self, choice: Choice) -> str:
        return self.taken.setdefault(choice, self._options.get(choice) or choice.best)

    def option(self, kind: str, span: Span) -> str | None:
        """The option that is taken there; None if the sentence has no such choice."""
        choice = self.within(kind, span)
        return self.take(choice) if choice else None
