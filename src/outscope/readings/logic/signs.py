"""Which parts of a clause are affirmed, and which denied."""

from __future__ import annotations

from collections.abc import Iterator

from outscope.readings.logic.clauses import Apply, Bind, Clause, Connect, Count, Symbol
from outscope.readings.logic.proportions import Share, claims_of

__all__ = ["Signs", "signed", "signs"]

Signs = frozenset[tuple[Symbol, bool]]

_UP, _DOWN, _BOTH = (True,), (False,), (True, False)


def signs(clause: Clause) -> Signs:
    """Each predicate, with True where it is affirmed and with False where it is denied."""
    return frozenset((e.symbol, sign) for e, sign in signed(clause) if isinstance(e, Apply))


def signed(clause: Clause) -> Iterator[tuple[Clause, bool]]:
    """Each part with each of its signs."""
    stack = [(clause, {True})]
    while stack:
        node, own = stack.pop()
        yield from ((node, sign) for sign in own)
        stack += [
            (part, {s == way for s in own for way in ways}) for part, ways in _directions(node)
        ]


def _directions(node: Clause) -> Iterator[tuple[Clause, tuple[bool, ...]]]:
    match node:
        case Connect("if", (condition, body)):
            yield from ((condition, _DOWN), (body, _UP))
        case Connect(connective, parts):
            ways = {"not": _DOWN, "iff": _BOTH}.get(connective, _UP)
            yield from ((part, ways) for part in parts)
        case Bind():
            yield node.body, _UP
        case Count(_, restriction, body, None, least, most):
            ways = _UP if most is None else _BOTH if least else _DOWN
            yield from ((restriction, ways), (body, ways))
        case Count(_, restriction, body, str(word)):
            yield restriction, _BOTH
            for kind, do in claims_of(word):
                grows = isinstance(kind, Share) or kind in ("many", "a_lot", "almost_every")
                ways = _UP if grows else _DOWN if kind == "few" else _BOTH
                yield body, tuple(way == do for way in ways)
