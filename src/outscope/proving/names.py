"""What is assumed of named things: which may be the same, and which are people."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from outscope.proving.descriptions import conjuncts
from outscope.readings.formula import (
    Atom,
    Const,
    Equals,
    Formula,
    Not,
    Predicate,
    Quantifier,
    Role,
    Term,
    Var,
    terms,
    walk,
)
from outscope.syntax.dictionary import is_person

__all__ = ["aliases", "is_name", "persons"]

_PLACES = ("in", "at", "on", "within", "into", "inside", "during")
_PERSONAL = ("I", "we", "you", "he", "she")


def is_name(term: Term | None) -> bool:
    return type(term) is Const and term.kind == "name"


def aliases(formulas: Sequence[Formula]) -> dict[str, str]:
    """One name for each set of names that the sentences equate, or wonder whether to."""
    found: dict[str, str] = {}
    for node in (node for formula in formulas for node in walk(formula)):
        if isinstance(node, Equals) and is_name(node.left) and is_name(node.right):
            kept, other = (found.setdefault(each.name, each.name) for each in terms(node))
            found = {name: kept if own == other else own for name, own in found.items()}
    return found


def _noun(word: str, term: Term) -> Predicate:
    return Predicate(word, "noun", (Role("subject", term),))


def persons(formulas: Sequence[Formula]) -> Iterator[tuple[Formula, str]]:
    """Who counts as a `person`, as a formula and in words.

    Where being a person is itself at issue, a name with any other noun is not taken for one.
    """
    nodes = [node for formula in formulas for node in walk(formula)]
    nouns = [each for each in nodes if isinstance(each, Predicate) and each.category == "noun"]
    if not (uses := [each for each in nouns if each.word == "person"]):
        return
    ranges = [p for e in nodes if isinstance(e, Quantifier) for p in conjuncts(e.restriction)]
    at_issue = any(all(each is not part for part in ranges) for each in uses)
    kinds = defaultdict(set)
    for noun in (each for each in nouns if each.word != "person"):
        for term in terms(noun)[:1]:
            kinds[term].add(is_person(noun.word))
    places = {term for node in nodes for term in _places(node)}
    stated = {part for formula in formulas for part in conjuncts(formula)}
    for term in dict.fromkeys(term for node in nodes for term in terms(node)):
        known = kinds[term]
        other = False in known or term in places or (at_issue and known == {None})
        claim = _noun("person", term)
        named = is_name(term) and not other and Not(claim) not in stated and claim not in formulas
        if named or (
            isinstance(term, Const)
            and not is_name(term)
            and term.name.partition(" ")[0] in _PERSONAL
        ):
            yield claim, f"{term.name} is a person"
    x = Var("x")
    for word in dict.fromkeys(each.word for each in nouns if each.word != "person"):
        if is_person(word) and not at_issue:
            everyone = Quantifier("every", x.name, _noun(word, x), _noun("person", x))
            yield everyone, f"every {word} is a person"


def _places(node: Formula) -> list[Term | Formula]:
    if isinstance(node, Predicate):
        return [value for name, value in node.roles if name in _PLACES]
    return [*node.arguments[1:]] if isinstance(node, Atom) and node.name in _PLACES else []
