"""The figures of a corpus that a data card needs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any, get_args

from outscope.core.items import MARKS, Kind
from outscope.core.quantifiers import CELLS, cell
from outscope.core.sentence import Sentence

__all__ = ["describe"]

VERSION = 1


def describe(sentences: Iterable[Sentence]) -> dict[str, Any]:
    """Counts, as `outscope stats --format jsonl` prints them. Words are what spaces separate.

    Items per sentence are over the sentences that have items, and pairs over the labelled ones.
    `wide` is a pair whose earlier item outscopes the later one.
    """
    counts: Counter[str] = Counter()
    domains: Counter[str] = Counter()
    groups = set()
    for sentence in sentences:
        groups.add(hash(sentence.group))
        domains[sentence.meta.get("domain") or "(none)"] += 1
        counts.update(
            sentences=1,
            words=len(sentence.text.split()),
            with_items=int(sentence.has_items),
            items=len(sentence.items),
            REF=len(sentence.refs),
            OPEN=len(sentence.open_pairs),
        )
        counts.update(name for item in sentence.items for name in (item.kind, *item.marks))
        if sentence.scoping is not None:
            size, ordered = sentence.scoping.size, sentence.scoping.closure
            counts.update(labelled=1, none=size * (size - 1) // 2 - len(ordered))
            counts.update("wide" if a < b else "narrow" for a, b in ordered)
            counts[cell(sentence) or "no cell"] += 1

    def part(names: Iterable[str]) -> dict[str, int]:
        return {name: counts[name] for name in names}

    def mean(total: str, over: str) -> float | None:
        return counts[total] / counts[over] if counts[over] else None

    return {
        "version": VERSION,
        **part(["sentences", "labelled", "words", "items"]),
        "groups": len(groups),
        "words_per_sentence": mean("words", "sentences"),
        "items_per_sentence": mean("items", "with_items"),
        "kinds": part(get_args(Kind)),
        "pairs": part(["wide", "narrow", "none"]),
        "marks": part([*MARKS, "REF", "OPEN"]),
        "domains": dict(sorted(domains.items())),
        "cells": part(CELLS),
    }
