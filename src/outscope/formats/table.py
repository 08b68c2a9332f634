"""CSV as spreadsheets save it: any common separator, any letter case, a title above the header."""

from __future__ import annotations

import csv
import re
from collections.abc import Collection, Iterator
from itertools import chain, islice

from outscope.core.errors import InputError
from outscope.core.files import Source, read_lines, source_name

__all__ = ["TITLE_ROWS", "MissingColumnError", "column_key", "read_rows"]

_SEPARATORS = ",;\t|"
TITLE_ROWS = 20
"""The header is looked for in this many rows."""


class MissingColumnError(InputError):
    """No row is a header with the wanted columns."""


def column_key(name: str) -> str:
    """A column's name without case, spaces or punctuation: `Option A` is `optiona`."""
    return re.sub(r"[\W_]+", "", name.casefold())


def read_rows(source: Source, columns: Collection[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Stream the non-empty rows under the first header that has all of `columns`.

    Each comes with the line on which it starts, and is keyed by `column_key`.
    """
    name, wanted = source_name(source), {column_key(column) for column in columns}
    lines = read_lines(source)
    top = list(islice(lines, TITLE_ROWS))
    candidates = [
        (index, separator, [column_key(cell) for cell in line.split(separator)])
        for index, line in enumerate(top)
        for separator in _SEPARATORS
    ]
    # A title may be the same word as a column, so the row with the most names wins.
    headers = [
        (-sum(map(bool, keys)), index, mark)
        for index, mark, keys in candidates
        if wanted <= set(keys)
    ]
    if not headers:
        message = f"found no header row with the columns {', '.join(columns)}"
        raise MissingColumnError(message, name, 1)
    _, skipped, separator = min(headers, key=lambda each: each[:2])
    if not any(mark in top[skipped] for mark in _SEPARATORS):
        separator = "\x1f"  # with one column, a comma is text, quoted or not
    rest = (line + "\n" for line in chain(top[skipped:], lines))
    reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
    number = skipped + 1
    try:
        header = [column_key(cell) for cell in next(reader)]
        if twice := [key for key in wanted if header.count(key) > 1]:
            raise InputError(f"two columns are called {min(twice)!r}", name, number)
        number = skipped + reader.line_num + 1
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells[len(header) :]):
                message = (
                    f"this row has more cells than the header; quote text that holds {separator!r}"
                )
                raise InputError(message, name, number)
            if any(cells) and list(map(column_key, cells)) != header:
                yield number, dict(zip(header, cells + [""] * len(header), strict=False))
            number = skipped + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"broken CSV, likely an unpaired quote: {error}", name, number) from None
