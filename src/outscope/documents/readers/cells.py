"""What CSV files and workbooks share: which columns hold the prose, and the prose of a cell."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from outscope.documents.blocks import IGNORE, Block, Gap, Options
from outscope.documents.readers import html, text
from outscope.documents.rows import MissingColumnError, column_key
from outscope.documents.traced import Traced

__all__ = ["cell_blocks", "named_columns", "no_column", "unread_rule", "with_prose"]

_USUAL = ("requirement", "text", "sentence", "description", "statement")
_USUAL_WORD = re.compile(rf"(?<![a-z])(?:{'|'.join(_USUAL)})s?(?![a-z])", re.IGNORECASE)
_RULE = re.compile(r"\w (?:shall|must|should) \w")
_EXCEL_ESCAPE = re.compile(r"_x000D_\n?|_x(00[01][\dA-F]|005F)_", re.IGNORECASE)
_LINE_END = re.compile(r"\r\n?|\n")


def no_column(options: Options) -> MissingColumnError:
    wanted = repr(options.column) if options.column else " or ".join(_USUAL)
    return MissingColumnError(f"no column is headed {wanted}; name one with --column", options.name)


def named_columns(row: Sequence[str], column: str | None) -> list[int]:
    """Where a row has the header `column`, or else one with a usual word in it."""
    cells = {at: _EXCEL_ESCAPE.sub("\n", cell).strip() for at, cell in enumerate(row) if cell}
    openings = {at: re.split(r"[\n(]", cell)[0] for at, cell in cells.items()}
    if column is None:
        usual = (at for at, cell in cells.items() if _USUAL_WORD.search(cell) and cell[-1] != ".")
        return [at for at in usual if len(openings[at].split()) <= 4]
    whole, first = (
        [at for at, name in names.items() if column_key(name) == column_key(column)]
        for names in (cells, openings)
    )
    return whole or first


def unread_rule(header: str, cell: str, options: Options) -> str | None:
    """What to say if a column that is not read, by no choice of the user's, states a rule."""
    if options.column or not _RULE.search(cell):
        return None
    return f"the column {' '.join(header.split())!r} states rules too; read it with --column"


def with_prose(columns: Mapping[int, Sequence[str]]) -> list[int]:
    """Those that hold sentences, and not ids or labels. If none does, all of them."""
    found = [at for at, cells in columns.items() if any(len(c.split()) > 2 for c in cells)]
    return found or list(columns)


def cell_blocks(cell: Traced, options: Options, *, ignored: bool) -> Iterator[Block | Gap]:
    cell = cell.sub(_EXCEL_ESCAPE, _unescaped).sub(_LINE_END, " " if options.lines else "\n")
    if not html.HAS_TAGS.search(cell.text):  # some trackers escape the tags too
        cell = html.unescaped(cell)
    reader = html if html.HAS_TAGS.search(cell.text) else text
    for block in reader.blocks(cell.blank(IGNORE), options):
        yield Block(block.traced, ignored) if isinstance(block, Block) else block


def _unescaped(escape: re.Match[str]) -> str:
    """Excel writes a control character as `_x000D_`, which exports then keep."""
    return {None: "\n", "000A": "\n", "005F": "_"}.get(escape[1] and escape[1].upper(), " ")
