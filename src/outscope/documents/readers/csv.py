"""The prose in the columns of a CSV file."""

from __future__ import annotations

import re
from collections.abc import Iterator

from outscope.documents.blocks import IGNORE, Block, Gap, Options
from outscope.documents.document import Reason
from outscope.documents.readers.cells import (
    cell_blocks,
    named_columns,
    no_column,
    unread_rule,
    with_prose,
)
from outscope.documents.rows import read_table
from outscope.documents.traced import Traced

__all__ = ["blocks"]

_DOUBLED = re.compile('""')


def blocks(text: Traced, options: Options) -> Iterator[Block | Gap]:
    lines = text.lines()
    table = read_table(
        (line.text for line in lines), options.name, lambda row: named_columns(row, options.column)
    )
    if table is None:
        raise no_column(options)
    rows, named = list(table.rows), named_columns(table.header, options.column)
    columns = with_prose({index: [cells[index] for _, cells in rows] for index in named})
    for index, header in enumerate(table.header):
        for number, cells in rows if index not in columns else ():
            if message := unread_rule(header, cells[index], options):
                line = lines[number - 1]
                yield Gap(Reason.OTHER_COLUMN, text.span(line.start, line.end)[0], message)
                break
    for number, cells in rows:
        at = lines[number - 1].start
        end = lines[number - 1 + sum(cell.count("\n") for cell in cells)].end
        ignored = any(map(IGNORE.search, cells))
        for index, cell in enumerate(cells[: max(columns) + 1]):
            # A quoted cell has its own quotes doubled.
            forms = ((text.text.find(raw, at, end), raw) for raw in (cell.replace('"', '""'), cell))
            start, raw = min((each for each in forms if each[0] >= 0), key=lambda each: each[0])
            at = start + len(raw)
            if index in columns and cell.strip():
                found = text.cut(start, at)
                found = found if raw == cell else found.sub(_DOUBLED, '"')
                yield from cell_blocks(found, options, ignored=ignored)
