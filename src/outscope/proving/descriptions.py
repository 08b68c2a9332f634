"""What a noun phrase says of its thing: comparing descriptions, and putting them into words."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from outscope.readings.formula import (
    And,
    Atom,
    Const,
    Formula,
    Predicate,
    Quantifier,
    Term,
    Var,
    map_children,
    substitute,
    terms,
    walk,
)
from outscope.readings.logic.first_order import Thing

__all__ = [
    "IT",
    "abstracted",
    "conjuncts",
    "fits",
    "has_verb",
    "in_words",
    "put",
    "variables_in",
]

IT = Var("it")
"""The thing described. No formula has a variable of this name."""


def conjuncts(formula: Formula) -> tuple[Formula, ...]:
    return formula.parts if isinstance(formula, And) else (formula,)


def has_verb(formula: Formula) -> bool:
    return any(isinstance(each, Predicate) and each.category == "verb" for each in walk(formula))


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


def _canonical(formula: Formula, depth: int = 0) -> Formula:
    """With bound variables named by their depth."""
    if isinstance(formula, Quantifier):
        old, new = Var(formula.variable), Var(f"bound{depth}")
        parts = (put(each, old, new) for each in (formula.restriction, formula.body))
        restriction, body = (_canonical(each, depth + 1) for each in parts)
        return replace(formula, variable=new.name, restriction=restriction, body=body)
    return map_children(formula, lambda child: _canonical(child, depth))


def abstracted(description: Formula) -> tuple[Formula, tuple[Term, ...]]:
    """The description with numbered gaps for the other things that it names, and those things.

    So *her desk* and *the desk of Ann* are one function, of different things.
    """
    description = _canonical(description)
    own = {IT, *(Var(n.variable) for n in walk(description) if isinstance(n, Quantifier))}
    found = (term for node in walk(description) for term in terms(node))
    others = tuple(dict.fromkeys(term for term in found if own.isdisjoint(variables_in(term))))
    gaps: dict[Term, Term] = {term: Const(f"{{{n}}}") for n, term in enumerate(others)}
    return substitute(description, gaps), others


def fits(short: Formula, full: Formula) -> bool:
    """Whether one description says part of what another says, or all of it."""
    known = conjuncts(_canonical(full))
    return all(any(_covers(each, part) for each in known) for part in conjuncts(_canonical(short)))


def _covers(more: Formula, less: Formula) -> bool:
    if not (isinstance(more, Predicate) and isinstance(less, Predicate)):
        return more == less
    same_word = more.word.casefold() == less.word.casefold()
    return same_word and {*less.roles, *less.modifiers} <= {*more.roles, *more.modifiers}


def in_words(description: Formula) -> str:
    """Roughly the noun phrase, with no determiner: *red desk of Ann*."""
    before: list[str] = []
    nouns: list[str] = []
    after: list[str] = []
    for part in conjuncts(description):
        match part:
            case Predicate(word, "noun" | "adjective" as category, ((_, subject),)) if (
                subject == IT
            ):
                (nouns if category == "noun" else before).extend([*part.modifiers, word])
            case Atom(name, (subject, Const() as other)) if subject == IT:
                after += [other.name] if name == "label" else [name, _named(other)]
            case _:
                after = [*after, "..."] if after[-1:] != ["..."] else after
    return " ".join([*before, *(nouns or ["thing"]), *after]).replace("_", " ")


def _named(term: Term) -> str:
    if isinstance(term, Thing):
        name = term.name
        for n, argument in enumerate(term.arguments):
            name = name.replace(f"{{{n}}}", _named(argument))
        return name
    return term.name
