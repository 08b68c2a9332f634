"""Counting in first-order logic: exactly where it can be done, and else soundly.

A number that is too large to count out, and a word such as *most*, becomes a predicate of its own.
Lemmas tie it to the others. Each lemma is true of finite sets, so every proof stands; but a model
of the lemmas need not be a real one.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from outscope.readings.logic.clauses import (
    FALSE,
    TRUE,
    Apply,
    Bind,
    Clause,
    Connect,
    Count,
    Fresh,
    NotFirstOrderError,
    Same,
    Symbol,
    added,
    both,
    either,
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
from outscope.readings.logic.signs import family, signs

__all__ = ["MAX_NUMBER", "PROVER_NUMBER", "approximated", "counted_out", "is_exact"]

MAX_NUMBER = 20
"""The largest number that is counted out. It takes n variables and n(n - 1)/2 inequalities."""
PROVER_NUMBER = 4
"""The largest that is counted out for a prover, which slows down steeply past it."""

_ALL_PAIRS = 12  # with more amounts than this, only those that share two words are compared


def _needed(count: Count) -> int:
    return count.least if count.most is None else count.most


def is_exact(clause: Clause) -> bool:
    """Whether a prover gets its exact meaning."""
    counts = (each for each in nodes(clause) if isinstance(each, Count))
    return all(each.word is None and _needed(each) <= PROVER_NUMBER for each in counts)


def counted_out(clause: Clause) -> Clause:
    """The same in plain first-order logic. Raises `NotFirstOrderError`, which says why not."""
    fresh = Fresh(variables(clause))

    def spell(node: Clause) -> Clause:
        node = map_inside(node, spell)
        if not isinstance(node, Count):
            return node
        if node.word is not None:
            why = "how many it takes depends on the context"
            if family(node.word) in ("most", "half"):
                why = "it compares the sizes of two sets, which first-order logic cannot do"
            raise NotFirstOrderError(f"'{node.word}' has no first-order form: {why}")
        if _needed(node) > MAX_NUMBER:
            raise NotFirstOrderError(
                f"counting to {_needed(node)} takes that many variables; the limit is {MAX_NUMBER}"
            )
        return _witnessed(node, fresh)

    return spell(clause)


def _witnessed(count: Count, fresh: Fresh) -> Clause:
    """The counted formula is written once, so nesting adds and never doubles."""
    x, least, most = count.variable, count.least, count.most
    case = both(count.restriction, count.body)
    if most is not None and most < least:
        return FALSE
    if most == 0:
        return negated(some(x, case))
    if most is None and least <= 1:
        return some(x, case) if least == 1 else TRUE
    witnesses = tuple(fresh(x[0]) for _ in range(_needed(count)))
    distinct = [negated(Same(a, b)) for a, b in itertools.combinations(witnesses[:least], 2)]
    listed = either(*(Same(x, witness) for witness in witnesses))
    if most is None:
        tie = Connect("if", (listed, case))
    else:
        tie = Connect("iff" if least else "if", (case, listed))
    return Bind("exists", witnesses, both(*distinct, Bind("all", (x,), tie)))


class _Amount(NamedTuple):
    """`claim` stands for: `kind` of `restriction` fit `body`. A kind may be *at least* a number."""

    kind: str | int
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


def approximated(clauses: Sequence[Clause]) -> tuple[list[Clause], list[Clause]]:
    """The clauses in plain first-order logic, and the lemmas for what is not counted out."""
    amounts: dict[tuple[object, ...], _Amount] = {}
    largest = 1  # of the numbers that are counted out

    def stand_in(kind: str | int, node: Count) -> Clause:
        key = kind, node.variable, node.restriction, node.body
        if key not in amounts:
            outer = sorted(free(node))
            name = f"at_least_{kind}" if isinstance(kind, int) else kind
            claim = added(f"{name}_set{len(amounts) + 1}", *outer)
            amounts[key] = _Amount(kind, claim, *key[1:])
        return amounts[key].claim

    def spell(node: Clause, fresh: Fresh) -> Clause:
        nonlocal largest
        node = map_inside(node, lambda part: spell(part, fresh))
        if not isinstance(node, Count):
            return node
        if node.word is not None:
            if family(node.word) == "half":  # at least half: it is not so that most do not
                others = stand_in("most", node._replace(body=negated(node.body)))
                return both(some(node.variable, node.restriction, node.body), negated(others))
            return stand_in(family(node.word), node)
        if _needed(node) <= PROVER_NUMBER:
            largest = max(largest, node.least, (node.most or 0) + 1)
            return _witnessed(node, fresh)
        upper = [] if node.most is None else [negated(stand_in(node.most + 1, node))]
        if node.least > PROVER_NUMBER:
            return both(stand_in(node.least, node), *upper)
        largest = max(largest, node.least)
        return both(_witnessed(node._replace(most=None), fresh), *upper)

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
    any_ = some("x0", a.yes)
    if isinstance(a.kind, int):
        yield a.claim, _witnessed(Count("x0", a.restriction, a.body, least=largest), fresh)
    elif a.kind == "few":
        yield negated(any_), a.claim
    elif a.kind in ("most", "many"):
        yield a.claim, any_
    if a.kind == "most":
        yield both(any_, _within(a.restriction, a.body)), a.claim


def _between(a: _Amount, b: _Amount) -> Iterator[tuple[Clause, Clause]]:
    grows = both(a.claim, _within(a.yes, b.yes))
    same_range = both(_within(a.restriction, b.restriction), _within(b.restriction, a.restriction))
    match a.kind, b.kind:
        case int(n), int(m):
            if m <= n:
                yield grows, b.claim
        case "most", "most":  # there are more that do than that do not
            yield both(grows, _within(b.no, a.no)), b.claim
            yield both(a.claim, _within(a.yes, b.no), _within(b.yes, a.no)), negated(b.claim)
        case "few", "few":
            yield both(a.claim, _within(b.yes, a.yes)), b.claim
        case "many", "many":
            yield both(grows, same_range), b.claim
        case "many" | "most", "few":
            yield both(grows, same_range), negated(b.claim)
        case one, other if one == other:
            yield both(grows, same_range, _within(b.yes, a.yes)), b.claim
