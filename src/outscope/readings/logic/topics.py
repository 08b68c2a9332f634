"""Splitting clauses into topics, each of which has a model whatever the others say."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from outscope.readings.logic.clauses import Clause, Connect, Count, Same, Symbol, symbols
from outscope.readings.logic.signs import signed

__all__ = ["conjuncts", "topics"]

_T = TypeVar("_T")


def topics(clauses: Iterable[Clause]) -> list[list[Clause]]:
    """Clauses go together if they share a predicate, or a thing that an equation might touch.

    What speaks only of how worlds are related goes into every topic.
    """
    own = {each: _vocabulary(each) for each in clauses}
    shared = [each for each, words in own.items() if words.is_frame]
    found = _joined({each: words.predicates for each, words in own.items() if not words.is_frame})
    equated = [any(own[each].equates for each in topic) for topic in found]
    things = [frozenset().union(*(own[each].things for each in topic)) for topic in found]
    touched = frozenset().union(*(each for each, yes in zip(things, equated, strict=True) if yes))
    merged = _joined({n: each & touched for n, each in enumerate(things)})
    return [[*(c for n in topic for c in found[n]), *shared] for topic in merged] or [shared]


def conjuncts(clause: Clause) -> Iterator[Clause]:
    if isinstance(clause, Connect) and clause.connective == "and":
        for part in clause.parts:
            yield from conjuncts(part)
    else:
        yield clause


class _Vocabulary(NamedTuple):
    predicates: frozenset[Symbol]
    """Without the relations between worlds, and between propositions and worlds."""
    things: frozenset[Symbol]
    equates: bool
    """Whether it could force two things to be one."""

    @property
    def is_frame(self) -> bool:
        return not (self.predicates or self.things or self.equates)


@lru_cache(maxsize=4096)
def _vocabulary(clause: Clause) -> _Vocabulary:
    used = {each for each in symbols(clause) if each[0].kind != "added" or each[0].name == "member"}
    return _Vocabulary(
        frozenset(symbol for symbol, is_predicate in used if is_predicate),
        frozenset(symbol for symbol, is_predicate in used if not is_predicate),
        any(_equates(node, sign) for node, sign in signed(clause)),
    )


def _equates(node: Clause, affirmed: bool) -> bool:
    if isinstance(node, Count):
        return node.word is None and (node.most is not None if affirmed else node.least > 1)
    return isinstance(node, Same) and affirmed


def _joined(keys: Mapping[_T, frozenset[Symbol]]) -> list[list[_T]]:
    """The connected groups, where two are connected by any symbol in common."""
    users = defaultdict(list)
    for key, own in keys.items():
        for symbol in own:
            users[symbol].append(key)
    leader: dict[_T, _T] = {}
    for first in keys:
        stack = [first]
        while stack:
            if (key := stack.pop()) not in leader:
                leader[key] = first
                stack += [each for symbol in keys[key] for each in users.pop(symbol, ())]
    groups = defaultdict(list)
    for key in keys:
        groups[leader[key]].append(key)
    return list(groups.values())
