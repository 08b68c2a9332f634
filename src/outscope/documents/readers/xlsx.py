"""The prose in the columns of an Excel workbook, through openpyxl."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import accumulate
from typing import Any, NamedTuple

import openpyxl
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils import get_column_letter

from outscope.documents.blocks import IGNORE, Block, Extract, Gap, Options
from outscope.documents.document import Place, Reason
from outscope.documents.readers.cells import (
    cell_blocks,
    named_columns,
    no_column,
    unread_rule,
    with_prose,
)
from outscope.documents.readers.office import opened
from outscope.documents.rows import TITLE_ROWS, find_header
from outscope.documents.traced import Traced

__all__ = ["extract"]

_FORMULA = "this formula has no stored value; open the workbook in a spreadsheet, and save it"


class _Cell(NamedTuple):
    place: Place
    text: str = ""
    ignored: bool = False
    gap: tuple[Reason, str] | None = None


def extract(data: bytes, options: Options) -> Extract:
    """From every sheet that has the column."""
    with opened(data, options.name, "an Excel workbook") as file:
        load = partial(openpyxl.load_workbook, file, read_only=True, keep_links=False)
        values, formulas = load(data_only=True), cache(load)  # the second only where it is needed
        sheets = [_cells(sheet, formulas, options) for sheet in values.worksheets]
        if all(cells is None for cells in sheets):
            raise no_column(options)
        cells = [
            cell
            for sheet, found in zip(values.worksheets, sheets, strict=True)
            for cell in (_unread(sheet, options) if found is None else found)
        ]
    source = Traced("".join(cell.text + "\n" for cell in cells))
    starts = [0, *accumulate(len(cell.text) + 1 for cell in cells)]

    def blocks() -> Iterator[Block | Gap]:
        for cell, start in zip(cells, starts, strict=False):
            if cell.gap:
                yield Gap(cell.gap[0], start, cell.gap[1])
            text = source.cut(start, start + len(cell.text))
            yield from cell_blocks(text, options, ignored=cell.ignored)

    return Extract(source.text, blocks(), lambda at: cells[bisect_right(starts, at) - 1].place)


def _place(sheet: Any, row: int, index: int) -> Place:
    return Place(row, index + 1, f"{sheet.title}!{get_column_letter(index + 1)}{row}")


def _top(sheet: Any) -> list[list[str]]:
    sheet.reset_dimensions()  # some programs record a wrong size
    rows = sheet.iter_rows(max_row=TITLE_ROWS, values_only=True)
    return [[value if isinstance(value, str) else "" for value in row] for row in rows]


def _unread(sheet: Any, options: Options) -> list[_Cell]:
    gap = Reason.NO_COLUMN, f"in this sheet, {no_column(options).message}"
    return [_Cell(_place(sheet, 1, 0), gap=gap)] if any(map(any, _top(sheet))) else []


def _cells(sheet: Any, formulas: Callable[[], Any], options: Options) -> list[_Cell] | None:
    """None if the sheet has no such column."""
    top = _top(sheet)
    if (above := find_header(top, lambda row: named_columns(row, options.column))) is None:
        return None
    columns: dict[int, list[_Cell]] = {at: [] for at in named_columns(top[above], options.column)}
    # Unbounded, each row would be padded out to its last formatted cell. Comments stand nearby.
    bounds = {"min_row": above + 2, "max_col": max(columns) + 64}
    blank, gaps = set(), []
    others = {at: name for at, name in enumerate(top[above]) if name and at not in columns}
    for number, row in enumerate(sheet.iter_rows(**bounds), above + 2):
        for index, name in list(others.items()):
            if index < len(row) and (message := unread_rule(name, str(row[index].value), options)):
                gaps.append(_Cell(_place(sheet, number, index), gap=(Reason.OTHER_COLUMN, message)))
                del others[index]
        for index, found in columns.items():
            if row[index].data_type == "e":
                gap = Reason.FORMULA, f"this formula gives {row[index].value}"
                found.append(_Cell(_place(sheet, number, index), gap=gap))
            elif isinstance(text := row[index].value, str):
                texts = (cell.value for cell in row if isinstance(cell.value, str))
                found.append(
                    _Cell(_place(sheet, number, index), text, any(map(IGNORE.search, texts)))
                )
            elif row[index] is not EMPTY_CELL and not text and row[index].data_type == "n":
                blank.add((number, index))  # for want of a value, some programs store 0
    prose = with_prose({at: [cell.text for cell in found] for at, found in columns.items()})
    cells = gaps + [cell for index in prose for cell in columns[index]]
    if blank:
        written = formulas()[sheet.title]
        written.reset_dimensions()
        for number, row in enumerate(written.iter_rows(**bounds), above + 2):
            cells += [
                _Cell(_place(sheet, number, index), gap=(Reason.FORMULA, _FORMULA))
                for index in columns
                if (number, index) in blank
                and row[index].data_type == "f"
                and (index in prose or options.column or not _is_id(top[above][index]))
            ]
    return sorted(cells, key=lambda cell: cell.place)


def _is_id(header: str) -> bool:
    return header.split()[-1].lower() in ("id", "no", "no.", "number", "#")
