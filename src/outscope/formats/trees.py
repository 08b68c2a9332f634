"""Dependency trees to train on, version 1: a `text` and its `tree` on each line of JSON."""

from __future__ import annotations

from itertools import pairwise

from outscope.core.errors import InputError
from outscope.core.files import Source, source_name
from outscope.core.tree import Arc, Tree
from outscope.formats.jsonl import read_records

__all__ = ["VERSION", "load"]

VERSION = 1

_TYPES = (int, int, str, str, int)


def load(source: Source) -> dict[str, Tree]:
    """The tree of each text. Raises `InputError`, with file and line, at the first fault."""
    trees = {}
    for number, record in read_records(source):
        text, rows = record.get("text"), record.get("tree")
        if record.get("version", VERSION) != VERSION:
            fault = f"this is version {record['version']}; this Outscope reads {VERSION}"
        elif not isinstance(text, str) or not _are_arcs(rows):
            fault = (
                "expected a 'text', and a 'tree' of [start, end, tag, label, head] for each word"
            )
        else:
            trees[text] = tuple(Arc(*row) for row in record["tree"])
            fault = _fault(trees[text], len(text))
        if fault:
            raise InputError(fault, source_name(source), number)
    return trees


def _are_arcs(rows: object) -> bool:
    return isinstance(rows, list) and all(
        isinstance(row, list) and tuple(map(type, row)) == _TYPES for row in rows
    )


def _fault(tree: Tree, length: int) -> str:
    edges = [0, *(edge for arc in tree for edge in (arc.start, arc.end)), length]
    if any(a > b for a, b in pairwise(edges)):
        return "the words must run from left to right, inside the text"
    if not all(0 <= arc.head < len(tree) for arc in tree):
        return "a head must be a word's position, counted from 0"
    return ""
