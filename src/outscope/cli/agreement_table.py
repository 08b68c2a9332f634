"""The record of `outscope agreement`, laid out for the terminal."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from outscope.cli.options import counted
from outscope.formats.labels import printable
from outscope.formats.results import Column, Table

__all__ = ["agreement_table"]

_ROWS = {
    "kappa": "{kind}'s κ over pairs",
    "sigma": "σ",
    "sentence_agreement": "sentence-level agreement",
    "item_agreement": "the same items",
    "alpha": "Krippendorff's α",
    "alpha_ordinal": "  ordinal, on five points",
}
_NAMES = Column("", is_text=True)
_BETWEEN = 15  # rows of the table of annotators; the jsonl record has them all


def _score(value: float | None) -> str:
    return "-" if value is None else f"{value:.3f}"


def _scores(record: dict[str, Any]) -> Iterator[str]:
    counts = (counted(record[f"{noun}s"], noun) for noun in ("judgment", "sentence", "annotator"))
    yield "Task {}: {} of {} by {}".format(record["task"], *counts)
    if record["suggested"]:
        yield f"{record['suggested']} of them made with a model's suggestion in view"
    if not record["compared"]:
        yield "No sentence has two judgments yet, so there is nothing to compare."
        return
    pairs, sentences = counted(record["pairs"], "pair"), counted(record["compared"], "sentence")
    yield f"Judged more than once: {pairs} of items in {sentences}"
    rows = [
        ["  " + label.format(kind=record["kappa_kind"].title()), _score(record[name])]
        for name, label in _ROWS.items()
        if name != "alpha_ordinal" or record["task"] == "scale"
    ]
    yield from str(Table([_NAMES, Column("")], rows)).splitlines()


def _between(rows: list[dict[str, Any]]) -> Iterator[str]:
    shown = [
        ["  " + " and ".join(row["annotators"]), str(row["pairs"])]
        + [_score(row[name]) for name in ("kappa", "sigma")]
        for row in sorted(rows, key=lambda row: row["sigma"])[:_BETWEEN]
    ]
    yield from str(Table([_NAMES, *map(Column, ("pairs", "κ", "σ"))], shown)).splitlines()
    if len(rows) > len(shown):
        yield f"  and {len(rows) - len(shown)} more, who agree as much or more"


def _dispute(record: dict[str, Any]) -> Iterator[str]:
    yield ": ".join(filter(None, [record["id"], record["marked"]]))
    yield f"  {record['status']}" + (f": {record['scoping']}" if record["scoping"] else "")
    for dispute in record["disputes"]:
        about = dispute["about"]
        if about == "pair":
            about = "items {} and {} ({})".format(*dispute["pair"], dispute["outcome"])
        yield f"  {about}"
        for answer, names in dispute["votes"].items():
            yield f"    {len(names)} {answer}: {', '.join(names)}"


def agreement_table(record: dict[str, Any]) -> str:
    blocks = [*map(_dispute, record.get("disputes", ())), _scores(record)]
    if record["annotators"] > 2 and record["between"]:
        blocks.append(_between(record["between"]))
    votes = ", ".join(f"{count} {status}" for status, count in record["votes"].items())
    blocks.append(iter([f"Votes: {votes}"]))
    return "\n\n".join("\n".join(map(printable, block)) for block in blocks)
