"""Tables of results, for the terminal, Markdown, CSV and LaTeX. Written only."""

from __future__ import annotations

import csv
import io
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from outscope.formats.labels import printable
from outscope.formats.latex import escape

__all__ = ["Cell", "Column", "Table", "markdown_text", "percent"]

_NO_WRAPPING = 100_000
_ROOMY = 6  # columns that fit a page at full size


class Column(NamedTuple):
    name: str
    group: str = ""
    """A heading over the neighbours that share it."""
    is_text: bool = False
    """Text stands to the left, and figures to the right."""

    @property
    def title(self) -> str:
        return f"{self.group} {self.name}".strip()


class Cell(NamedTuple):
    text: str
    aside: str = ""
    """An interval or a p value: in brackets in Markdown, and elsewhere under the text."""
    figures: Mapping[str, float | None] | None = None
    """What CSV has in their place, by what each adds to the column's name."""


def percent(share: float | None) -> Cell:
    if share is None:
        return Cell("-", figures={"": None})
    return Cell(f"{100 * share:.1f}", figures={"": 100 * share})


@dataclass(frozen=True)
class Table:
    """Whatever a cell holds stays text in each format. A notebook shows it as Markdown."""

    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell | str]]
    caption: str = ""

    @property
    def _cells(self) -> list[list[Cell]]:
        return [[Cell(c) if isinstance(c, str) else c for c in row] for row in self.rows]

    def __str__(self) -> str:
        from rich import console, table, text

        headed = any(column.title for column in self.columns)
        grid = table.Table(box=None, pad_edge=False, show_header=headed)
        for column in self.columns:
            heading = "\n".join(filter(None, map(printable, (column.group, column.name))))
            grid.add_column(text.Text(heading), justify="left" if column.is_text else "right")
        for row in self._cells:
            lines = (printable(c.text) + (f"\n({c.aside})" if c.aside else "") for c in row)
            grid.add_row(*map(text.Text, lines))
        page = io.StringIO()
        console.Console(
            file=page, width=_NO_WRAPPING, color_system=None, force_jupyter=False
        ).print(grid)
        shown = "\n".join(line.rstrip() for line in page.getvalue().splitlines())
        return "\n\n".join(filter(None, [shown, textwrap.fill(printable(self.caption), 100)]))

    def markdown(self) -> str:
        rows = [
            [markdown_text(column.title) for column in self.columns],
            ["---" if column.is_text else "---:" for column in self.columns],
            *(
                [
                    markdown_text(c.text) + (f" ({markdown_text(c.aside)})" if c.aside else "")
                    for c in row
                ]
                for row in self._cells
            ),
        ]
        shown = "\n".join(f"| {' | '.join(row)} |" for row in rows)
        return "\n\n".join(filter(None, [shown, textwrap.fill(markdown_text(self.caption), 100)]))

    _repr_markdown_ = markdown

    def records(self) -> list[dict[str, str | float | None]]:
        """Each row by the columns' titles, with a field for each figure, as pandas takes it."""
        rows: list[list[Mapping[str, str | float | None]]]
        rows = [[c.figures or {"": c.text} for c in row] for row in self._cells]
        keys = [
            (f"{column.title} {key}".strip(), n, key)
            for n, column in enumerate(self.columns)
            for key in dict.fromkeys(key for row in rows for key in row[n])
        ]
        return [{name: row[n].get(key) for name, n, key in keys} for row in rows]

    def csv(self) -> str:
        """The `records`, to six digits. The caption is left out."""
        records, page = self.records(), io.StringIO()
        header = list(records[0]) if records else [column.title for column in self.columns]
        rows: list[Iterable[str | float | None]] = [
            header,
            *(record.values() for record in records),
        ]
        csv.writer(page, lineterminator="\n").writerows(map(_field, row) for row in rows)
        return page.getvalue().rstrip("\n")

    def latex(self) -> str:
        """A `table` that needs no package."""
        rows = []
        if any(column.group for column in self.columns):
            groups = (
                (name, len(list(own))) for name, own in groupby(c.group for c in self.columns)
            )
            rows.append([f"\\multicolumn{{{n}}}{{c}}{{{escape(name)}}}" for name, n in groups])
        rows.append([escape(column.name) for column in self.columns])
        heading = len(rows)
        for row in self._cells:
            rows.append([escape(cell.text) for cell in row])
            if any(cell.aside for cell in row):
                rows.append([c.aside and f"{{\\scriptsize({escape(c.aside)})}}" for c in row])
        lines = [f"    {' & '.join(row)} \\\\" for row in rows]
        sides = "".join("l" if column.is_text else "r" for column in self.columns)
        rule = "    \\hline"
        size = "\\footnotesize\\setlength{\\tabcolsep}{3pt}" * (len(self.columns) > _ROOMY)
        return "\n".join(
            [
                "\\begin{table}[htbp]",
                f"  \\centering{size}",
                f"  \\begin{{tabular}}{{{sides}}}",
                *[rule, *lines[:heading], rule, *lines[heading:], rule],
                "  \\end{tabular}",
                *[f"  \\caption{{{escape(self.caption)}}}"] * bool(self.caption),
                "\\end{table}",
            ]
        )


def markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_|<>\[\]&$~]", r"\\\g<0>", printable(text))


def _field(value: str | float | None) -> str:
    if not isinstance(value, str):
        return "" if value is None else f"{value:.6g}"
    # A spreadsheet would run a cell that opens like a formula.
    return "'" * bool(re.match(r"\s*[-=+@].", value)) + printable(value)
