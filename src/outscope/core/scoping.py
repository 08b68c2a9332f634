"""Scopings: immutable partial orders over items, and their `2>1>3; 1>4` notation."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise, product
from typing import Literal

from outscope.core.errors import CyclicError, ScopeError

__all__ = ["Edge", "Relation", "Scoping", "parse_edges"]

Edge = tuple[int, int]
"""`(wide, narrow)`, as item ids."""
Relation = Literal["wide", "narrow", "none"]

_IDS = r"\d{1,6}(?:\s*,\s*\d{1,6})*"
_CHAIN = re.compile(rf"{_IDS}(?:\s*>\s*{_IDS})+")
_PAIR_COMMA = re.compile(r",(?=\s*\d+\s*>)")
_SPACED_PAIR_COMMA = re.compile(r",\s+(?=\d+\s*>)")
_PAIR_LIST = re.compile(r"\d+\s*>\s*\d+(?:\s*,\s*\d+\s*>\s*\d+)+")


def _chains(notation: str) -> list[str]:
    body = notation.strip()
    braces = body[:1] + body[-1:] == "{}"
    if braces or body[:1] + body[-1:] == "()":
        body = body[1:-1].strip()
    if body in ("", "-", "\u2013", "\u2014"):
        return []
    chains = [chain.strip() for chain in body.split(";") if chain.strip()]
    if braces:  # the paper's set of pairs, where a comma ends a pair
        return [part.strip() for chain in chains for part in _PAIR_COMMA.split(chain)]
    for chain in chains:
        if _PAIR_LIST.fullmatch(chain) and _SPACED_PAIR_COMMA.search(chain):
            raise ScopeError(
                f"{chain!r} could be separate pairs or one chain with a list: "
                "put ';' between pairs, or write the list with no space after its comma"
            )
    return chains


def parse_edges(notation: str) -> list[Edge]:
    """The edges written in `2>1>3; 1>4,5`, `{2>1, 2>3}`, `(5>2>1; 5>4>3)` or `-`."""
    edges: list[Edge] = []
    for chain in _chains(notation):
        if not _CHAIN.fullmatch(chain):
            raise ScopeError(f"cannot read {chain[:60]!r} as an order; write one like 2>1>3; 1>4,5")
        levels = [[int(each) for each in level.split(",")] for level in chain.split(">")]
        for above, below in pairwise(levels):
            edges.extend(product(above, below))
    return edges


@dataclass(frozen=True, init=False)
class Scoping:
    """A strict partial order over the items 1 to `size`: the transitive closure of `edges`.

    Raises `ScopeError` for a cycle or an unknown item.
    """

    size: int
    closure: frozenset[Edge]

    def __init__(self, size: int, edges: Iterable[Edge] = ()) -> None:
        children: dict[int, set[int]] = {}
        for wide, narrow in edges:
            for item in (wide, narrow):
                if not 1 <= item <= size:
                    raise ScopeError(f"there is no item {item}: the sentence has {size}")
            children.setdefault(wide, set()).add(narrow)
        below: dict[int, set[int]] = {}
        try:
            for item in TopologicalSorter(children).static_order():
                direct = children.get(item, set())
                below[item] = direct.union(*(below[child] for child in direct))
        except CycleError as error:
            cycle = ">".join(map(str, reversed(error.args[1])))
            raise CyclicError(f"the order has a cycle: {cycle}") from None
        object.__setattr__(self, "size", size)
        object.__setattr__(self, "closure", frozenset((a, b) for a in below for b in below[a]))

    @classmethod
    def parse(cls, notation: str, size: int) -> Scoping:
        return cls(size, parse_edges(notation))

    @cached_property
    def reduction(self) -> frozenset[Edge]:
        """The fewest edges that have the same closure."""
        below: dict[int, set[int]] = {item: set() for item in range(1, self.size + 1)}
        for wide, narrow in self.closure:
            below[wide].add(narrow)
        return frozenset(
            (wide, narrow)
            for wide, reached in below.items()
            for narrow in reached.difference(*(below[middle] for middle in reached))
        )

    def outscopes(self, a: int, b: int) -> bool:
        return (a, b) in self.closure

    def relation(self, a: int, b: int) -> Relation:
        """`wide` if a outscopes b, `narrow` if b outscopes a, else `none`."""
        return "wide" if self.outscopes(a, b) else "narrow" if self.outscopes(b, a) else "none"

    def __str__(self) -> str:
        """The reduction as chains and lists, which `parse` reads back."""
        children: dict[int, list[int]] = {}
        for wide, narrow in sorted(self.reduction):
            children.setdefault(wide, []).append(narrow)
        above = {item: sum(narrow == item for _, narrow in self.closure) for item in children}
        chains = []
        for top in sorted(children, key=lambda item: (above[item], item)):
            levels = [[top]]
            while len(levels[-1]) == 1 and levels[-1][0] in children:
                levels.append(children.pop(levels[-1][0]))
            if len(levels) > 1:
                chains.append(">".join(",".join(map(str, level)) for level in levels))
        return "; ".join(chains) or "-"

    def __repr__(self) -> str:
        return f"Scoping.parse({str(self)!r}, {self.size})"
