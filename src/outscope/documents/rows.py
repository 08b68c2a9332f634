"""Tables as spreadsheets save them: any common separator or letter case, a title on top."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from outscope.core.errors import InputError
from outscope.core.files import Source, read_lines, source_name

__all__ = [
    "TITLE_ROWS",
    "MissingColumnError",
    "Table",
    "column_key",
    "find_header",
    "read_rows",
    "read_table",
]

_SEPARATORS = ",;\t|"
_NONE = "\x1f"  # with one column, a comma is text, quoted or not
_VERB = re.compile(r"[^(\n]*\b(?:shall|must|should|will|is|are) \w+ \w")
TITLE_ROWS = 20
"""The header is looked for in this many rows."""

IsHeader = Callable[[Sequence[str]], object]


class MissingColumnError(InputError):
    """No row is a header with the wanted columns."""


class Table(NamedTuple):
    line: int
    header: list[str]
    rows: Iterator[tuple[int, list[str]]]
    """Those that are not empty, each as wide as the header, after the line on which it starts."""


def column_key(name: str) -> str:
    """A column's name without case, spaces or punctuation: `Option A` is `optiona`."""
    return re.sub(r"[\W_]+", "", name.casefold())


def find_header(rows: Iterable[Sequence[str]], is_header: IsHeader) -> int | None:
    """The index of the header. A title may have the same word, so the most names win.

    A cell that reads like a sentence is no name, and its row is data.
    """
    found = []
    for index, row in enumerate(rows):
        if is_header(row):
            names = [cell.strip() for cell in row if column_key(cell)]
            is_data = any(name.endswith(".") and len(name.split()) > 3 for name in names)
            is_data |= any(_VERB.match(name) for name in names)
            found.append((is_data, -len(names), index))
    return min(found)[2] if found else None


def read_table(lines: Iterable[str], name: str, is_header: IsHeader) -> Table | None:
    """CSV under its header, or None if it has no such header."""
    lines = (line + "\n" for line in lines)
    top = list(islice(lines, TITLE_ROWS))
    candidates = []
    for index in range(len(top)):
        for mark in _SEPARATORS:
            with suppress(csv.Error):
                row = next(csv.reader(top[index:], delimiter=mark, skipinitialspace=True))
                if len(row) > 1 or mark == _SEPARATORS[0]:
                    candidates.append((index, mark if len(row) > 1 else _NONE, row))
    if (best := find_header((row for _, _, row in candidates), is_header)) is None:
        return None
    skipped, separator, header = candidates[best]
    return Table(skipped + 1, header, _rows(chain(top[skipped:], lines), name, separator, skipped))


def _rows(
    lines: Iterable[str], name: str, separator: str, skipped: int
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = skipped + 1
    try:
        header = [column_key(cell) for cell in next(reader)]
        number = skipped + reader.line_num + 1
        for row in reader:
            if any(map(str.strip, row[len(header) :])):
                message = (
                    f"this row has more cells than the header; quote text that holds {separator!r}"
                )
                raise InputError(message, name, number)
            if any(map(str.strip, row)) and list(map(column_key, row)) != header:
                yield number, row + [""] * (len(header) - len(row))
            number = skipped + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"broken CSV, likely an unpaired quote: {error}", name, number) from None


def read_rows(source: Source, columns: Collection[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Stream the non-empty rows under the first header that has all of `columns`.

    Each comes with the line on which it starts, and is keyed by `column_key`.
    """
    name, wanted = source_name(source), {column_key(column) for column in columns}
    table = read_table(read_lines(source), name, lambda row: wanted <= set(map(column_key, row)))
    if table is None:
        message = f"found no header row with the columns {', '.join(columns)}"
        raise MissingColumnError(message, name, 1)
    header = [column_key(cell) for cell in table.header]
    if twice := [key for key in wanted if header.count(key) > 1]:
        raise InputError(f"two columns are called {min(twice)!r}", name, table.line)
    for number, cells in table.rows:
        yield number, dict(zip(header, map(str.strip, cells), strict=False))
