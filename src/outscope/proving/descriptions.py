"""What a noun phrase says of its thing: comparing descriptions, and putting them into words."""

from __future__ import annotations

import re

from outscope.readings.formula import (
    TRUE,
    And,
    Atom,
    Const,
    Equals,
    Formula,
    Or,
    Predicate,
    Quantifier,
    Role,
    Term,
    Var,
    conjoin,
    map_children,
    terms,
    walk,
)
from outscope.readings.logic.terms import Thing, canonical, put
from outscope.syntax.dictionary import lemma_of

__all__ = [
    "IT",
    "conjuncts",
    "fits",
    "has_verb",
    "in_words",
    "is_weak",
    "plainly",
    "sets_apart",
    "uniqueness",
]

IT = Var("it")
"""The thing described. No formula has a variable of this name."""

_RANKS = re.compile(
    r"first|second|third|(four|fif|six|seven|eigh|nin|ten|\d+)th|\d+(st|nd|rd)"
    r"|last|next|only|best|worst"
)


def conjuncts(formula: Formula) -> tuple[Formula, ...]:
    return formula.parts if isinstance(formula, And) else (formula,)


def has_verb(formula: Formula) -> bool:
    return any(isinstance(each, Predicate) and each.category == "verb" for each in walk(formula))


def plainly(node: Quantifier) -> Formula:
    """Its body, where *a backup exists* is *there is a backup*.

    What is said of a group may be so of it as a whole, or of each member.
    """
    x, member = Var(node.variable), Var(f"one of {node.variable}")
    exists = Predicate("exist", "verb", (Role("subject", x),))

    def plain(part: Formula) -> Formula:
        if part == exists and node.determiner != "the":
            return TRUE
        part = map_children(part, plain)
        if node.collective and isinstance(part, Predicate) and x in terms(part):
            each = Quantifier(
                "every", member.name, Atom("member", (member, x)), put(part, x, member)
            )
            return Or((part, each))
        return part

    return plain(node.body)


def fits(short: Formula, full: Formula) -> bool:
    """Whether one description says part of what another says, or all of it.

    *The first lab* need not be *the first new lab*, so one that ranks must say all.
    """
    less, more = conjuncts(canonical(short)), conjuncts(canonical(full))
    if any(isinstance(each, Predicate) and _ranks(each) for each in less):
        return set(less) == set(more)
    return all(any(_covers(each, part) for each in more) for part in less)


def _ranks(node: Predicate) -> bool:
    word = node.word.casefold()
    superlative = word.endswith("st") and lemma_of(word, "ADJ") not in (None, word)
    ranking = superlative or _RANKS.fullmatch(word) or {"most", "least"} & set(node.modifiers)
    return node.category == "adjective" and bool(ranking)


def sets_apart(description: Formula) -> bool:
    """Whether it says that there are more of its kind, as *the other lab* and *the first* do."""
    words = (each for each in conjuncts(description) if isinstance(each, Predicate))
    return any(_ranks(each) or each.word in ("other", "same") for each in words)


def uniqueness(description: Formula, thing: Term) -> list[Formula]:
    """Nothing else is what *the only lab in Oslo* is."""
    only, x = Predicate("only", "adjective", (Role("subject", IT),)), Var("any other")
    if only not in conjuncts(description):
        return []
    rest = conjoin(*(each for each in conjuncts(description) if each != only))
    return [Quantifier("every", x.name, put(rest, IT, x), Equals(x, thing))]


def is_weak(node: Quantifier) -> bool:
    """Whether a definite picks out no one thing, as *the core of an apple* does not."""
    if node.determiner != "the" or node.plural or node.collective:
        return False
    return any(
        isinstance(part, Quantifier)
        and part.determiner == "a"
        and part.body == Atom("of", (Var(node.variable), Var(part.variable)))
        for part in conjuncts(node.restriction)
    )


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
