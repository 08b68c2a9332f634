"""The rows of a comparison: stored as JSON, and shown as a table."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from outscope.core.errors import InputError
from outscope.core.files import open_output, read_lines
from outscope.evaluation.comparison.measure import SCORES
from outscope.formats.results import Cell, Column, Table, percent

__all__ = ["read_results", "table", "write_results"]

Rows = dict[str, dict[str, Any]]

_VERSION = 1
_TITLES = {"natural": "Natural", "kamath": "Kamath", "balanced": "Balanced", "contrast": "Contrast"}
_NAMES = {"closure.f": "closure F", "contested": "contested", "contrast_pairs": "pairs"}


def read_results(path: Path) -> Rows:
    """The stored rows, by model; none if the file is not there yet."""
    if not path.exists():
        return {}
    text = "\n".join(read_lines(path))
    try:
        stored = json.loads(text)
        if stored["version"] != _VERSION:
            raise ValueError(f"it is version {stored['version']}, not {_VERSION}")
        table(stored["rows"])
        return dict(stored["rows"])
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"these are not results of `compare`: {error}", str(path)) from None


def write_results(path: Path, rows: Rows) -> None:
    with open_output(path) as file:
        json.dump({"version": _VERSION, "rows": rows}, file, indent=1)
        file.write("\n")


def _cells(name: str, cell: Mapping[str, Any] | None, stale: bool) -> Iterator[Cell]:
    if cell is None:
        yield from [Cell("")] * (len(SCORES[name]) + 1)
        return
    for score in map(cell["scores"].get, SCORES[name]):
        text, _, figures = percent(score["all"])
        ends = dict(zip(("low", "high"), (100 * e for e in score["interval"] or ()), strict=False))
        figures = {**(figures or {}), **ends, **({"from other data": 1} if stale else {})}
        yield Cell(text + "†" * stale, "–".join(f"{end:.0f}" for end in ends.values()), figures)
    coverage, there = cell["coverage"], cell["scores"][SCORES[name][-1]]["answered"]
    shown = f"{100 * coverage:.0f}" + f" → {percent(there).text}" * (0 < coverage < 1)
    yield Cell(shown, figures={"": 100 * coverage, "score there": there and 100 * there})


def table(rows: Rows, current: Mapping[str, str] | None = None) -> Table:
    """`current` has each set's hash: a figure from other data gets a dagger."""
    names = [name for name in SCORES if any(name in row.get("sets", ()) for row in rows.values())]
    columns = [Column("Model", is_text=True)]
    for name in names:
        columns += [Column(_NAMES.get(score, ""), _TITLES[name]) for score in SCORES[name]]
        columns.append(Column("coverage", _TITLES[name]))
    lines, notes = [], {}
    sizes: dict[str, int] = {}
    for model, row in rows.items():
        if "error" in row:
            notes[model] = f"{model} did not run: {row['error']}"
            continue
        cells = [Cell(model)]
        for name in names:
            cell = row["sets"].get(name)
            stale = bool(cell and (current or {}).get(name, cell["data"]) != cell["data"])
            cells += _cells(name, cell, stale)
            if stale:
                notes["†"] = "† Measured on another version of this set."
            elif cell:
                sizes[name] = cell["sentences"]
        speed = "-" if row["speed"] is None else f"{float(format(row['speed'], '.2g')):,g}"
        speed += " (GPU)" * (row["device"] != "cpu")
        lines.append([*cells, Cell(speed, figures={"": row["speed"]})])
    legend = (
        "Per cent, with 95% bootstrap intervals; an abstention counts as wrong. Coverage is the "
        "share of sentences answered, and after an arrow stands the last score on those alone. "
        f"Sentences: {', '.join(f'{_TITLES[name]} {size}' for name, size in sizes.items())}."
    )
    return Table([*columns, Column("Sentences/s")], lines, " ".join([legend, *notes.values()]))
