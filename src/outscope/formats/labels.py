"""What the drawn formats share: how items are labelled, and text made safe to show."""

from __future__ import annotations

import re

from outscope.core.items import Item

__all__ = ["chance", "label", "printable"]

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_MARKS = {"UNIV": "any such", "DIST": "one by one", "COLL": "together"}


def printable(text: str) -> str:
    """Control characters as spaces: a terminal would obey them, and XML forbids them."""
    return _CONTROL.sub(" ", text)


def label(item: Item) -> str:
    marks = ", ".join(_MARKS[mark] for mark in item.marks)
    return printable(item.text) + (f" ({marks})" if marks else "")


def chance(probability: float) -> str:
    """A whole percentage, in which what is possible is never 0%."""
    return "<1%" if 0 < probability <= 0.005 else f"{probability:.0%}"
