"""Amounts for a prover: soundly, where they cannot be counted out.

A large number, and a word such as *most*, becomes a predicate of its own. Lemmas tie it to the
others. Each lemma is true of finite sets, so every proof stands; but a model of the lemmas need not
be a real one.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from outscope.readings.logic.clauses import (
    Apply,
    Clause,
    Count,
    Fresh,
    Symbol,
    added,
    both,
    every,
    free,
    map_inside,
    negated,
    nodes,
    renamed,
    some,
    symbols,
    variables,
)
from outscope.readings.logic.counting import needed, witnessed
from outscope.readings.logic.proportions import MOST, Kind, Share, claims_of
from outscope.readings.logic.signs import signs

__all__ = ["approximated"]

_ALL_PAIRS = 12  # with more amounts than this, only those that share two words are compared
_NONE, _ALL = Share(Fraction(0), False), Share(Fraction(1), False)


class _Amount(NamedTuple):
    """`claim` stands for: `kind` of `restriction` fit `body`."""

    kind: Kind
    claim: Apply
    x: str
    restriction: Clause
    body: Clause

    @property
    def yes(self) -> Clause:
        return both(self.restriction, self.body)

    @property
    def no(self) -> Clause:
        return both(self.restriction, negated(self.body))

    def apart(self, fresh: Fresh) -> _Amount:
        """A copy that shares only the counted variable, `x0`, with any other."""
        names = {name: fresh("x") for name in sorted(variables(self.yes))} | {self.x: "x0"}
        claim = self.claim._replace(arguments=tuple(names[str(v)] for v in self.claim.arguments))
        parts = renamed(self.restriction, names), renamed(self.body, names)
        return _Amount(self.kind, claim, "x0", *parts)


def approximated(clauses: Sequence[Clause], limit: int) -> tuple[list[Clause], list[Clause]]:
    """The clauses in plain first-order logic, and lemmas for words and numbers past `limit`."""
    amounts: dict[tuple[object, ...], _Amount] = {}
    largest = 1  # of the numbers that are counted out

    def stand_in(kind: Kind, node: Count) -> Clause:
        key = kind, node.variable, node.restriction, node.body
        if key not in amounts:
            outer = sorted(free(node))
            claim = added(f"amount{len(amounts) + 1}", *outer)
            amounts[key] = _Amount(kind, claim, *key[1:])
        return amounts[key].claim

    def spell(node: Clause, fresh: Fresh) -> Clause:
        nonlocal largest
        node = map_inside(node, lambda part: spell(part, fresh))
        if not isinstance(node, Count):
            return node
        if node.word is not None:
            sides = {True: node, False: node._replace(body=negated(node.body))}
            return both(*(stand_in(kind, sides[do]) for kind, do in claims_of(node.word)))
        if needed(node) <= limit:
            largest = max(largest, node.least, (node.most or 0) + 1)
            return witnessed(node, fresh)
        upper = [] if node.most is None else [negated(stand_in(node.most + 1, node))]
        if node.least > limit:
            return both(stand_in(node.least, node), *upper)
        largest = max(largest, node.least)
        return both(witnessed(node._replace(most=None), fresh), *upper)

    spelt = [
        spell(each, Fresh(variables(each)))
        if any(isinstance(node, Count) for node in nodes(each))
        else each
        for each in clauses
    ]
    return spelt, _useful(list(_lemmas(list(amounts.values()), largest)), spelt)


def _useful(lemmas: list[tuple[Clause, set[Symbol]]], clauses: list[Clause]) -> list[Clause]:
    """Those that lead from amounts that are affirmed somewhere to amounts that are denied."""
    present = set().union(*map(signs, clauses)) if lemmas else set()
    waiting = {n: signs(lemma) for n, (lemma, _) in enumerate(lemmas)}
    while ready := [
        n
        for n, signed in waiting.items()
        if all((s, not sign) in present for s, sign in signed if s in lemmas[n][1])
    ]:
        for n in ready:  # the amounts inside these amounts may now have other signs
            present |= {each for each in waiting.pop(n) if each[0] not in lemmas[n][1]}
    return [lemma for n, (lemma, _) in enumerate(lemmas) if n not in waiting]


def _lemmas(amounts: list[_Amount], largest: int) -> Iterator[tuple[Clause, set[Symbol]]]:
    """Each with the amounts that it is about."""
    words = [
        {s.sense.word if s.sense else s.name for s, predicate in symbols(each.yes) if predicate}
        for each in amounts
    ]
    for i, amount in enumerate(amounts):
        fresh = Fresh()
        a = amount.apart(fresh)
        outer = [str(each) for each in a.claim.arguments]
        for sides in _alone(a, largest, fresh):
            yield every(outer, *sides), {a.claim.symbol}
        for j, other in enumerate(amounts):
            shared = len(words[i] & words[j]) >= min(2, len(words[i]), len(words[j]))
            if (i != j or outer) and (shared or len(amounts) <= _ALL_PAIRS):
                b = other.apart(Fresh(fresh.taken))
                names = [*outer, *map(str, b.claim.arguments)]
                for sides in _between(a, b):
                    yield every(names, *sides), {a.claim.symbol, b.claim.symbol}


def _within(inner: Clause, outer: Clause) -> Clause:
    return every(["x0"], inner, outer)


def _alone(a: _Amount, largest: int, fresh: Fresh) -> Iterator[tuple[Clause, Clause]]:
    """Each lemma as its condition and its consequence."""
    any_, all_ = some("x0", a.yes), _within(a.restriction, a.body)
    match a.kind:
        case int():
            yield a.claim, witnessed(Count("x0", a.restriction, a.body, least=largest), fresh)
        case Share():
            yield a.claim, any_ if a.kind > _NONE else some("x0", a.restriction)
            if a.kind <= _ALL:
                yield both(any_, all_), a.claim
            if a.kind >= _ALL:
                yield a.claim, all_
        case "few":
            yield negated(any_), a.claim
        case "many" | "a_lot" | "almost_every":
            yield a.claim, any_


def _between(a: _Amount, b: _Amount) -> Iterator[tuple[Clause, Clause]]:
    grows = both(a.claim, _within(a.yes, b.yes))
    gains = both(grows, _within(b.no, a.no))  # more do, and fewer do not
    same_range = both(_within(a.restriction, b.restriction), _within(b.restriction, a.restriction))
    if a.kind == b.kind == "almost_every":
        yield gains, b.claim
    one, other = (MOST if each.kind == "almost_every" else each.kind for each in (a, b))
    match one, other:
        case int(n), int(m):
            if m <= n:
                yield grows, b.claim
        case Share(p, p_strict), Share(q, q_strict):
            if (q, q_strict) <= (p, p_strict) and other == b.kind:
                yield gains, b.claim
            if (p + q, p_strict or q_strict) > _ALL:  # the two must overlap
                yield both(a.claim, _within(a.yes, b.no), _within(b.yes, a.no)), negated(b.claim)
            if (p + q, p_strict and q_strict) <= _ALL and (one, other) == (a.kind, b.kind):
                rest = _within(a.no, b.yes), _within(b.no, a.yes), some("x0", a.restriction)
                yield both(negated(a.claim), *rest, some("x0", b.restriction)), b.claim
        case "few", "few":
            yield both(a.claim, _within(b.yes, a.yes)), b.claim
        case "a_lot", "a_lot":
            yield grows, b.claim
        case "many" | "a_lot", "many" | "a_lot":
            yield both(grows, same_range), b.claim
        case kind, "few" if kind in ("many", "a_lot") or (isinstance(kind, Share) and kind >= MOST):
            yield both(grows, same_range), negated(b.claim)
        case _ if one == other:
            yield both(grows, same_range, _within(b.yes, a.yes)), b.claim
