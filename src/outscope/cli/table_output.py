"""The formats of the commands whose result is tables."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from outscope.formats.results import Table

__all__ = ["TableFormat", "TableFormatOption", "rendered", "table_format"]


class TableFormat(StrEnum):
    text = "text"
    markdown = "markdown"
    csv = "csv"
    latex = "latex"
    jsonl = "jsonl"


TableFormatOption = Annotated[
    TableFormat | None,
    typer.Option(
        "--format", case_sensitive=False, help="By default, what --output's suffix says, or text."
    ),
]

_SUFFIXES = {"txt": "text", "md": "markdown", "tex": "latex", "json": "jsonl", "ndjson": "jsonl"}


def table_format(path: str, default: TableFormat = TableFormat.text) -> TableFormat:
    """The format that a path's suffix names. Raises `InputError` if it promises another."""
    from outscope.formats import output_format

    suffix = Path(path).suffix.lower().lstrip(".")
    try:
        return TableFormat(_SUFFIXES.get(suffix, suffix))
    except ValueError:
        return TableFormat(output_format(path, list(TableFormat), default))


def rendered(table: Table, format: TableFormat) -> str:
    """In any format but JSON Lines, whose records are each command's own."""
    return str(table if format is TableFormat.text else getattr(table, format)())
