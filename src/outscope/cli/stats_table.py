"""The records of `outscope stats`, side by side."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from outscope.formats.results import Column, Table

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
    columns = [Column("", is_text=True), *(Column(record["corpus"]) for record in records)]
    return str(Table(columns, list(_rows(records))))


def _rows(records: Sequence[dict[str, Any]]) -> Iterator[list[str]]:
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
