"""The sentences to check in files and folders, each with its place, less those to be ignored."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from outscope.core.files import files_below, read_lines, source_name
from outscope.formats.text import sentence_spans
from outscope.lint.blocks import markdown_blocks, parts, text_blocks
from outscope.lint.tables import Cell, csv_cells, sheet_cells

__all__ = ["Passage", "files_in", "is_excluded", "read_passages"]

_MARKDOWN, _CSV, _EXCEL = (".md", ".markdown"), (".csv", ".tsv"), (".xlsx", ".xlsm")
_SUFFIXES = (".txt", *_MARKDOWN, *_CSV, *_EXCEL)
_NOT_OURS = ("node_modules", "venv", "site-packages")
_IGNORE = re.compile(r"(?:<!--|#|//|[(\[])? ?outscope: ?ignore(-file)?\b(?: ?-->|[)\]])?", re.I)


class Passage(NamedTuple):
    """A sentence and where it starts. In a workbook, that is the cell's row and column."""

    text: str
    path: str = "<text>"
    line: int = 1
    column: int = 1
    cell: str | None = None


def is_excluded(path: Path, patterns: Iterable[str], root: Path) -> bool:
    """Whether a pattern matches the path from `root`, a folder on that path, or a name in it."""
    relative = Path(os.path.relpath(path.absolute(), root))
    names = [each.as_posix() for each in (relative, *relative.parents[:-1])] + list(relative.parts)
    return any(
        fnmatch(name, each.removeprefix("./").rstrip("/")) for name in names for each in patterns
    )


def files_in(folder: Path) -> Iterator[Path]:
    """The text, Markdown, CSV and Excel files below a folder, without hidden or installed ones."""
    for path in files_below(folder, skip=_NOT_OURS):
        if path.suffix.lower() in _SUFFIXES and not path.name.startswith("~$"):
            yield path


def read_passages(
    path: str | os.PathLike[str], *, column: str | None = None, lines: bool = False
) -> Iterator[Passage]:
    """The sentences of one file, read as its suffix says. `-` is plain text on standard input.

    `column` is the header to read in a table. With `lines`, each line or cell is one sentence.
    """
    name = source_name(path)
    suffix = Path(name).suffix.lower()
    if suffix in _EXCEL:
        return _from_cells(list(sheet_cells(name, column)), name, lines)
    source = list(read_lines(path))
    comments = (_IGNORE.fullmatch(line.strip().strip('",;').strip()) for line in source)
    if any(comment and comment[1] for comment in comments):
        return iter(())
    if suffix in _CSV:
        return _from_cells(list(csv_cells(source, name, column)), name, lines)
    return _from_prose(source, name, suffix in _MARKDOWN, lines)


def _sentences(text: str, whole: bool) -> Iterator[tuple[int, str]]:
    """Each sentence of a block, on one line, after its offset."""
    for offset, last in parts(text, each_line=whole):
        part = text[offset:last].replace("\n", " ")
        trimmed = len(part) - len(part.lstrip()), len(part.rstrip())
        for start, end in [trimmed] if whole else sentence_spans(part):
            if start < end:
                yield offset + start, part[start:end]


def _from_cells(cells: Sequence[Cell], name: str, whole: bool) -> Iterator[Passage]:
    for block, row, address in cells:
        text = "" if _IGNORE.search(row) else block.text
        for start, sentence in _sentences(text.replace("\n", " ") if whole else text, whole):
            yield Passage(sentence, name, *block.place(0 if address else start), address)


def _from_prose(source: list[str], name: str, markdown: bool, whole: bool) -> Iterator[Passage]:
    ignored = set()  # lines with a comment beside text, and first lines of text after a lone one
    pending = False
    for number, line in enumerate(source, 1):
        if comment := _IGNORE.search(line):
            source[number - 1] = line = _IGNORE.sub(lambda match: " " * len(match[0]), line)
        if line.strip() and (comment or pending):
            ignored.add(number)
        pending = not line.strip() and bool(comment or pending)
    for block in markdown_blocks(source) if markdown else text_blocks(source):
        for start, sentence in _sentences(block.text, whole):
            line_number, column = block.place(start)
            last_line, _ = block.place(start + len(sentence) - 1)
            if ignored.isdisjoint(range(line_number, last_line + 1)):
                yield Passage(sentence, name, line_number, column)
