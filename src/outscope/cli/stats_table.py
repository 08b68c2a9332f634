"""The records of `outscope stats`, side by side."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from outscope.formats.labels import printable

__all__ = ["stats_table"]

_TOTALS = ("sentences", "labelled", "groups", "words", "items")
_MEANS = ("words_per_sentence", "items_per_sentence")
_SECTIONS = {
    "kinds": "item kinds",
    "pairs": "pairs, by the earlier item's scope",
    "marks": "marks",
    "domains": "domains",
    "cells": "four cells, by the wide item",
}


def stats_table(records: Sequence[dict[str, Any]]) -> str:
    rows = [[printable(cell) for cell in row] for row in _rows(records)]
    full = [row for row in rows if len(row) > 1]
    first, *widths = (max(map(len, column)) for column in zip(*full, strict=True))
    return "\n".join(
        "   ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]).rstrip() for row in rows
    )


def _rows(records: Sequence[dict[str, Any]]) -> Iterator[list[str]]:
    yield ["", *(record["corpus"] for record in records)]
    for name in _TOTALS:
        yield [name, *(f"{record[name]:,}" for record in records)]
    for name in _MEANS:
        means = ("-" if record[name] is None else f"{record[name]:.1f}" for record in records)
        yield [name.replace("_", " "), *means]
    for section, title in _SECTIONS.items():
        yield [title]
        for name in dict.fromkeys(name for record in records for name in record[section]):
            shares = section != "marks"
            yield [f"  {name}", *(_count(record[section], name, shares) for record in records)]


def _count(counts: dict[str, int], name: str, with_share: bool) -> str:
    count, total = counts.get(name, 0), sum(counts.values())
    return f"{count:,} {count / total:6.1%}" if with_share and total else f"{count:,}"
