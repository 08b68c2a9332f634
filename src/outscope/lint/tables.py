"""The cells of one column of a CSV file or an Excel workbook."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from outscope.core.errors import InputError
from outscope.core.files import NamedLines
from outscope.formats.table import TITLE_ROWS, MissingColumnError, column_key, read_rows
from outscope.lint.blocks import Block, Cursor

__all__ = ["Cell", "csv_cells", "sheet_cells"]

_USUAL = ("requirement", "requirements", "requirement text", "text", "sentence", "description")


class Cell(NamedTuple):
    block: Block
    row: str
    """The text of the whole row, where an ignore comment may stand."""
    address: str | None = None
    """In a workbook, the sheet and the cell, such as `Specs!B7`."""


def _no_column(name: str, column: str | None) -> MissingColumnError:
    wanted = repr(column) if column else " or ".join(_USUAL)
    return MissingColumnError(f"no column is headed {wanted}; name one with --column", name)


def csv_cells(lines: Sequence[str], name: str, column: str | None) -> Iterator[Cell]:
    for wanted in [column] if column else _USUAL:
        try:
            rows = list(read_rows(NamedLines(name, lines), [wanted]))
        except MissingColumnError:
            continue
        cursor = Cursor(lines)
        for number, row in rows:
            cursor.skip_to(number)
            last_line = number + sum(cell.count("\n") for cell in row.values())
            for key, cell in row.items():
                block = Block()
                for piece in re.split('(["\n])', cell):  # the file doubles each quote
                    source = {'"': '""', "\n": ""}.get(piece, piece)
                    block.add(piece, cursor.find(source, last_line))
                if key == column_key(wanted):
                    yield Cell(block, " ".join(row.values()))
        return
    raise _no_column(name, column)


def sheet_cells(path: str, column: str | None) -> Iterator[Cell]:
    """From every sheet that has the column. A cell's place is its row and column number."""
    from openpyxl.utils import get_column_letter

    found = False
    for title, rows in _sheets(path):
        header = _header(rows, [column] if column else _USUAL)
        if header is None:
            continue
        found, (top, index) = True, header
        for number, row in enumerate(rows[top + 1 :], top + 2):
            if index < len(row) and isinstance(row[index], str):
                block = Block()
                block.add(row[index], (number, index + 1))
                address = f"{title}!{get_column_letter(index + 1)}{number}"
                yield Cell(block, " ".join(map(str, row)), address)
    if not found:
        raise _no_column(path, column)


def _sheets(path: str) -> list[tuple[str, list[tuple[Any, ...]]]]:
    import openpyxl

    try:
        with open(path, "rb") as file, warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs record a wrong size
            return [(sheet.title, list(sheet.values)) for sheet in book.worksheets]
    except Exception as error:  # openpyxl passes on the errors of the zip and XML readers
        raise InputError(f"cannot read it as an Excel workbook: {error}", path) from None


def _header(rows: Sequence[tuple[Any, ...]], names: Sequence[str]) -> tuple[int, int] | None:
    """The row and column of the header. A title may be the same word, so the fullest row wins."""
    for name in names:
        places = [
            (-sum(each is not None for each in row), top, index)
            for top, row in enumerate(islice(rows, TITLE_ROWS))
            for index, value in enumerate(row)
            if isinstance(value, str) and column_key(value) == column_key(name)
        ]
        if places:
            return min(places)[1:]
    return None
