"""What reading a document gives: its sentences with their places, and what was passed over."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, NamedTuple

from outscope.core.items import Span
from outscope.core.sentence import Sentence
from outscope.documents.traced import Traced

__all__ = ["Document", "Passage", "Place", "Reason", "Skip"]


class Place(NamedTuple):
    """From 1, with columns in code points.

    In a Word file, `line` is the paragraph. In a PDF, it is the line of the `page`. In a workbook,
    `line` and `column` are those of the `cell`.
    """

    line: int = 1
    column: int = 1
    cell: str | None = None
    page: int | None = None

    def describe(self, path: str) -> str:
        """`path:line:column`, and the cell or page if there is one."""
        more = self.cell or (self.page and f"page {self.page}")
        return f"{path}:{self.line}:{self.column}" + (f" ({more})" if more else "")


@dataclass(frozen=True, slots=True)
class Passage:
    """A sentence on one line, without markup. It starts at the `Place` that its fields give."""

    text: str
    path: str = "<text>"
    line: int = 1
    column: int = 1
    cell: str | None = None
    page: int | None = None
    end_line: int | None = None
    end_column: int | None = None
    """The column after its last character. Only a file of text has these two."""
    ignored: bool = False
    """Whether an `outscope: ignore` comment covers it."""
    traced: Traced | None = field(default=None, compare=False, repr=False)

    @property
    def place(self) -> Place:
        return Place(self.line, self.column, self.cell, self.page)

    def source_span(self, start: int = 0, end: int | None = None) -> Span:
        """Where `text[start:end]` stands in `Document.source`, with any markup inside it."""
        return (self.traced or Traced(self.text)).span(start, end)

    def to_sentence(self) -> Sentence:
        """The sentence as the pipeline takes it, with any cell or page among its keys."""
        keys = {"cell": self.cell, "page": self.page}
        meta = {key: str(value) for key, value in keys.items() if value}
        return Sentence(self.text, meta=meta, line=self.line)

    def to_record(self) -> dict[str, Any]:
        names = ("text", "path", "line", "column", "end_line", "end_column", "cell", "page")
        return {name: value for name in names if (value := getattr(self, name)) is not None}


class Reason(StrEnum):
    """What was passed over."""

    CODE = auto()
    FRONT_MATTER = auto()
    RUNNING_HEAD = auto()
    NO_COLUMN = auto()
    OTHER_COLUMN = auto()
    FORMULA = auto()
    SCAN = auto()


class Skip(NamedTuple):
    """A part of a document that gave no sentences."""

    reason: Reason
    place: Place
    message: str | None = None
    """What the user should hear, where the part may hold prose."""

    @property
    def is_loss(self) -> bool:
        """Whether the part should have been read, and could not be."""
        return self.reason in (Reason.FORMULA, Reason.SCAN)


@dataclass(frozen=True)
class Document:
    name: str
    format: str
    """One of `FORMATS`."""
    source: str = field(repr=False)
    """A file of text as it is, BOM and line ends too, so `source.encode()` gives back its bytes.
    Of a Word file, a PDF or a workbook, the text that was taken out of it."""
    passages: list[Passage] = field(repr=False)
    skipped: list[Skip] = field(repr=False)

    def sentences(self, note: Callable[[str], object]) -> Iterator[Sentence]:
        """The passages as the pipeline takes them, once `note` has been told the `notes`."""
        for message in self.notes():
            note(message)
        return map(Passage.to_sentence, self.passages)

    def notes(self) -> list[str]:
        """One message for each kind of part that may hold prose and was not read."""
        kinds: dict[Reason, list[Skip]] = {}
        for skip in self.skipped:
            if skip.message:
                kinds.setdefault(skip.reason, []).append(skip)
        return [
            f"{first.place.describe(self.name)}: not read: {first.message}"
            + (f" (and {len(rest):,} more)" if rest else "")
            for first, *rest in kinds.values()
        ]
