"""The errors that Outscope raises for things a user can put right."""

from __future__ import annotations

import importlib
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

__all__ = [
    "CyclicError",
    "InputError",
    "LimitError",
    "ModelError",
    "OutscopeError",
    "ScopeError",
    "import_extra",
    "research_extra",
]

_RESEARCH = {"delphin", "nltk", "rattler", "scipy", "sklearn", "spacy"}


class OutscopeError(Exception):
    """Base of all errors whose message is meant for the user."""


class ScopeError(OutscopeError, ValueError):
    """An order that cannot hold: a cycle, or an item that does not exist."""


class CyclicError(ScopeError):
    """An order in which an item outscopes itself."""


class LimitError(OutscopeError, ValueError):
    """Input past a stated limit."""


class ModelError(OutscopeError):
    """A model, or a package that it needs, cannot be found, fetched or read."""


class InputError(OutscopeError, ValueError):
    """Malformed input, with its place where that is known.

    With `text` and a 1-based `column`, the message shows the line with a caret under the fault.
    """

    def __init__(
        self,
        message: str,
        path: str | None = None,
        line: int | None = None,
        *,
        text: str | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(message, path, line)
        self.message, self.path, self.line = message, path, line
        self.text, self.column = text, column

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.path, self.line) if part is not None)
        shown = f"{place}: {self.message}" if place else self.message
        if self.text is None or self.column is None:
            return shown
        start = max(0, self.column - 60)
        text = "".join(c if c.isprintable() else " " for c in self.text[start : start + 90])
        return f"{shown}\n  {text}\n  {' ' * (self.column - start - 1)}^"


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or raise `ModelError` with the command that installs it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise _lacking(extra, error) from error


@contextmanager
def research_extra() -> Iterator[None]:
    """The same error, wherever the block imports a package of the `research` extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in _RESEARCH:
            raise
        raise _lacking("research", error) from error


def _lacking(extra: str, error: ImportError) -> ModelError:
    return ModelError(
        f"this needs the '{extra}' extra ({error}). "
        f'In a clone of Outscope, run: pip install ".[{extra}]"'
    )
