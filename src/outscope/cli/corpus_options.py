"""How the commands that turn one corpus into another read and write it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from outscope.core.sentence import Sentence

__all__ = ["CorpusArgument", "CorpusFormat", "CorpusFormatOption", "read_corpus"]


class CorpusFormat(StrEnum):
    qsd = "qsd"
    jsonl = "jsonl"
    text = "text"


CorpusArgument = Annotated[
    list[str], typer.Argument(help=".qsd or .jsonl files, or folders; - is standard input.")
]
CorpusFormatOption = Annotated[
    CorpusFormat | None,
    typer.Option(
        "--format", case_sensitive=False, help="By default qsd, or what --output's suffix says."
    ),
]


def read_corpus(paths: Iterable[str]) -> Iterator[Sentence]:
    """All sentences, labelled or not. Plain text is read as one sentence a line."""
    from outscope import formats

    for path in paths:
        yield from formats.load(path, default="lines")
