"""Terms with arguments, and the patterns that make one function of many phrases."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from outscope.readings.formula import (
    Const,
    Formula,
    Quantifier,
    Term,
    Var,
    map_children,
    substitute,
    terms,
    walk,
)

__all__ = ["Thing", "abstracted", "canonical", "put", "variables_in"]


@dataclass(frozen=True, slots=True)
class Thing(Const):
    """What a description picks out, perhaps as a function of other things: *its owner*."""

    arguments: tuple[Term, ...] = ()


def variables_in(term: Term) -> Iterator[Var]:
    if isinstance(term, Var):
        yield term
    for argument in term.arguments if isinstance(term, Thing) else ():
        yield from variables_in(argument)


def put(formula: Formula, old: Term, new: Term) -> Formula:
    """With `new` for `old`, in the arguments of a `Thing` too."""

    def changed(term: Term) -> Term:
        if term != old and isinstance(term, Thing):
            return replace(term, arguments=tuple(map(changed, term.arguments)))
        return new if term == old else term

    used = {term for node in walk(formula) for term in terms(node)}
    return substitute(formula, {term: changed(term) for term in used if changed(term) != term})


def canonical(formula: Formula, depth: int = 0) -> Formula:
    """With bound variables named by their depth."""
    if isinstance(formula, Quantifier):
        old, new = Var(formula.variable), Var(f"bound{depth}")
        parts = (put(each, old, new) for each in (formula.restriction, formula.body))
        restriction, body = (canonical(each, depth + 1) for each in parts)
        return replace(formula, variable=new.name, restriction=restriction, body=body)
    return map_children(formula, lambda child: canonical(child, depth))


def abstracted(formula: Formula, kept: Collection[Var] = ()) -> tuple[Formula, tuple[Term, ...]]:
    """The formula with numbered gaps for the things that it names, and those things.

    So *her desk* and *the desk of Ann* are one function, of different things.
    """
    formula = canonical(formula)
    own = {*kept, *(Var(n.variable) for n in walk(formula) if isinstance(n, Quantifier))}
    found = (term for node in walk(formula) for term in terms(node))
    others = tuple(dict.fromkeys(term for term in found if own.isdisjoint(variables_in(term))))
    gaps: dict[Term, Term] = {term: Const(f"{{{n}}}") for n, term in enumerate(others)}
    return substitute(formula, gaps), others
