"""The rows of a comparison: stored as JSON, and shown as Markdown."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from outscope.core.errors import InputError
from outscope.core.files import open_output, read_lines
from outscope.evaluation.comparison.measure import SCORES
from outscope.formats.labels import printable

__all__ = ["markdown", "read_results", "write_results"]

Rows = dict[str, dict[str, Any]]

_VERSION = 1
_TITLES = {"natural": "Natural", "kamath": "Kamath", "balanced": "Balanced", "contrast": "Contrast"}
_NAMES = {"closure.f": "closure F", "contested": "contested", "contrast_pairs": "pairs"}
_PUBLISHED = (
    ("Manshadi and Allen 2011", "svm", "500 editing commands", "78.4 closure F", "38.8"),
    ("Higgins and Sadock 2003", "hs-perceptron", "890 newspaper sentences", "77.0", "61.1"),
    ("Andrew and MacCartney 2004", "am-svm", "logic puzzles, two labels", "94.3", "about 70"),
    ("Srinivasan and Yates 2009", "qc-counts", "46 sentences from n-grams", "74", ""),
    ("Tsiolis 2020", "qc-lm", "32 rewritten newspaper sentences", "59.4", "81.3"),
    ("Tsiolis 2020", "qc-lm-prefix", "the same", "46.9", "81.3"),
)


def read_results(path: Path) -> Rows:
    """The stored rows, by model; none if the file is not there yet."""
    if not path.exists():
        return {}
    text = "\n".join(read_lines(path))
    try:
        stored = json.loads(text)
        if stored["version"] != _VERSION:
            raise ValueError(f"it is version {stored['version']}, not {_VERSION}")
        markdown(stored["rows"])
        return dict(stored["rows"])
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"these are not results of `compare`: {error}", str(path)) from None


def write_results(path: Path, rows: Rows) -> None:
    with open_output(path) as file:
        json.dump({"version": _VERSION, "rows": rows}, file, indent=1)
        file.write("\n")


def _percent(value: float | None) -> str:
    return "-" if value is None else f"{100 * value:.1f}"


def _line(cells: Iterable[str]) -> str:
    return "| " + " | ".join(cells) + " |"


def _text(text: str) -> str:
    return re.sub(r"[\\`*_|<>\[\]&]", r"\\\g<0>", printable(text))


def _cells(name: str, cell: Mapping[str, Any] | None, stale: bool) -> Iterator[str]:
    if cell is None:
        yield from [""] * (len(SCORES[name]) + 1)
        return
    for score in map(cell["scores"].get, SCORES[name]):
        interval = "–".join(f"{100 * end:.0f}" for end in score["interval"] or ())
        yield _percent(score["all"]) + (f" ({interval})" if interval else "") + " †" * stale
    there = cell["scores"][SCORES[name][-1]]["answered"]
    yield f"{100 * cell['coverage']:.0f}" + f" → {_percent(there)}" * (0 < cell["coverage"] < 1)


def markdown(rows: Rows, current: Mapping[str, str] | None = None) -> str:
    """The table. `current` has each set's hash: a figure from other data gets a dagger."""
    names = [name for name in SCORES if any(name in row.get("sets", ()) for row in rows.values())]
    header = ["Model"]
    for name in names:
        header += [f"{_TITLES[name]} {_NAMES.get(score, '')}".strip() for score in SCORES[name]]
        header.append("coverage")
    header.append("Sentences/s")
    lines, notes = [_line(header), _line(["---"] * len(header))], []
    sizes: dict[str, int] = {}
    for model, row in rows.items():
        if "error" in row:
            notes.append(f"{_text(model)} did not run: {_text(row['error'])}")
            continue
        cells = [_text(model)]
        for name in names:
            cell = row["sets"].get(name)
            stale = bool(cell and (current or {}).get(name, cell["data"]) != cell["data"])
            cells += _cells(name, cell, stale)
            if cell and not stale:
                sizes[name] = cell["sentences"]
        speed = "-" if row["speed"] is None else f"{float(format(row['speed'], '.2g')):,g}"
        lines.append(_line([*cells, speed + " (GPU)" * (row["device"] != "cpu")]))
    legend = (
        "Per cent, with 95% bootstrap intervals; an abstention counts as wrong. Coverage is the\n"
        "share of sentences answered, and after an arrow stands the last score on those alone.\n"
        f"Sentences: {', '.join(f'{_TITLES[name]} {size}' for name, size in sizes.items())}."
    )
    if any("†" in line for line in lines):
        notes.append("† Measured on another version of this set.")
    published = [("Work", "Our model", "Their corpus", "Reported", "Their baseline"), ("---",) * 5]
    apart = "Published figures, from other corpora, and so not comparable with those above:"
    blocks = ["\n".join(lines), legend, *notes, apart]
    return "\n\n".join([*blocks, "\n".join(map(_line, [*published, *_PUBLISHED]))]) + "\n"
