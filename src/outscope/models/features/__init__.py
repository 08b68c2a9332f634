"""The feature library that the classic models share. A group names what holds of a pair."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from outscope.core.items import Item
from outscope.models.features import paper, structure, wording
from outscope.models.features.view import View, forget_parses, views

__all__ = ["GROUPS", "Group", "View", "forget_parses", "views"]

Group = Callable[[View, Item, Item], Iterable[str]]
"""The binary features of two items, the earlier one first."""

GROUPS: dict[str, Group] = {
    "determiner": paper.determiner,
    "head": paper.head,
    "graph": paper.graph,
    "quantifier": wording.quantifier,
    "class": wording.quantifier_class,
    "tag": wording.tag,
    "between": wording.between,
    "function": structure.function,
    "phrase-structure": structure.phrase_structure,
    "preposition": structure.preposition,
    "path": structure.path,
}
