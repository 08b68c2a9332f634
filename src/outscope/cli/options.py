"""Options and messages that several commands share."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from outscope.core.terminal import escaped

if TYPE_CHECKING:
    from outscope.core.sentence import Sentence

__all__ = [
    "ColumnOption",
    "DeviceOption",
    "IgnoreOption",
    "InputFormat",
    "InputFormatOption",
    "LinesOption",
    "ModelOption",
    "OutputOption",
    "ReportFormat",
    "ReportFormatOption",
    "SeedOption",
    "SelectOption",
    "SetModelOption",
    "ThresholdOption",
    "counted",
    "lines_format",
    "note",
    "read_labelled",
]


class InputFormat(StrEnum):
    text = "text"
    lines = "lines"
    qsd = "qsd"
    jsonl = "jsonl"
    kamath = "kamath"


class ReportFormat(StrEnum):
    text = "text"
    jsonl = "jsonl"


ModelOption = Annotated[
    str, typer.Option("--model", "-m", metavar="NAME|FOLDER", help="The scope model.")
]
DeviceOption = Annotated[str, typer.Option(metavar="cpu|cuda", help="Where the model runs.")]
SeedOption = Annotated[int, typer.Option(min=0, max=2**32 - 1, metavar="N", help="Random seed.")]
LinesOption = Annotated[bool, typer.Option("--lines", help="Each non-empty line is one sentence.")]
ColumnOption = Annotated[
    str | None, typer.Option(metavar="HEADER", help="The column to read in a table.")
]
ThresholdOption = Annotated[
    float | None, typer.Option(min=0, max=1, help="Lower finds more, and is wrong more often.")
]
SelectOption = Annotated[
    list[str] | None, typer.Option(metavar="RULE,...", help="Check only these rules.")
]
IgnoreOption = Annotated[
    list[str] | None, typer.Option(metavar="RULE,...", help="Leave out these rules.")
]
SetModelOption = Annotated[
    str | None, typer.Option("--model", "-m", metavar="NAME|FOLDER", help="The scope model.")
]
OutputOption = Annotated[
    str, typer.Option("--output", "-o", metavar="PATH", help="Write here; - is standard output.")
]
InputFormatOption = Annotated[
    InputFormat | None,
    typer.Option(case_sensitive=False, help="By default, what the suffix or first line shows."),
]
ReportFormatOption = Annotated[
    ReportFormat, typer.Option("--format", case_sensitive=False, help="How to print the result.")
]


def note(message: str) -> None:
    """Tell the user something that is not a result."""
    print(escaped(message), file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def lines_format(file: str | None, lines: bool) -> str | None:
    """The input format that `--lines` asks for. A corpus file has its sentences apart already."""
    is_corpus = Path(file or "").suffix.lower() in (".qsd", ".jsonl", ".ndjson")
    return "lines" if lines and not is_corpus and not os.path.isdir(file or "") else None


def read_labelled(paths: Iterable[str]) -> list[Sentence]:
    """The labelled sentences of corpus files or folders, saying how many others were left out."""
    from outscope.formats import load_labelled

    sentences, unlabelled = load_labelled(paths)
    if unlabelled:
        note(f"Left out {counted(unlabelled, 'unlabelled sentence')}.")
    return sentences
