"""Reports as tables."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from outscope.core.errors import InputError
from outscope.core.metrics import scores as every_score
from outscope.evaluation.report import score_of
from outscope.formats.results import Cell, Column, Table, percent

__all__ = ["PAPER_SCORES", "check_scores", "score_cell", "score_column", "score_table"]

_PARTS = {"precision": "P", "recall": "R", "f": "F"}
_NAMES = {"sigma": "σ", "acc": "Acc", "acc_ez": "Acc-EZ"}

PAPER_SCORES = (
    "sigma",
    *(f"{graph}.{part}" for graph in ("closure", "reduction") for part in _PARTS),
    "acc",
    "acc_ez",
)
"""Those of Manshadi and Allen (2011)."""


def check_scores(names: Sequence[str]) -> None:
    known = every_score({})
    if unknown := [name for name in names if name not in known]:
        raise InputError(f"no score is called {unknown[0]!r}; use one of {', '.join(known)}")


def score_column(name: str) -> Column:
    group, _, last = name.rpartition(".")
    words = _NAMES.get(name) or _PARTS.get(last) or last.replace("_", " ")
    return Column(words, group.replace("_", " ").replace(".", " "))


def score_cell(record: Mapping[str, Any], name: str, *, with_interval: bool = False) -> Cell:
    """A score, with its p value if it has one. In CSV it has its interval and difference too."""
    cell = percent(score_of(record, name))
    figures, aside = dict(cell.figures or {}), ""
    if ends := record.get("intervals", {}).get(name):
        figures |= {"low": 100 * ends[0], "high": 100 * ends[1]}
        aside = "–".join(f"{100 * end:.1f}" for end in ends) * with_interval
    if test := record.get("against_first", {}).get(name):
        figures |= {"difference": 100 * test["difference"], "p": test["p"]}
        aside = "<.001" if test["p"] < 0.001 else f"{test['p']:.3f}".removeprefix("0")
    return Cell(cell.text, aside, figures)


def score_table(records: Sequence[Mapping[str, Any]], scores: Sequence[str] = ()) -> Table:
    """A row for each record of `reports`: by default the paper's scores, and coverage if short."""
    check_scores(scores)
    short = any(record["coverage"] != 1 for record in records)
    names = scores or [*PAPER_SCORES, *["coverage"] * short]
    rows = [[own["system"], *(score_cell(own, name) for name in names)] for own in records]
    caption = f"Scores in per cent, on {records[0]['sentences']:,} sentences."
    if len(records) > 1:
        caption += (
            f" In brackets is p for the difference from {records[0]['system']}, by a two-sided "
            "paired permutation test, with no correction for the number of tests."
        )
    if short:
        caption += " A sentence with no usable answer counts as wrong."
    return Table([Column("system", is_text=True), *map(score_column, names)], rows, caption)
