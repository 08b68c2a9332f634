"""What kind a named thing is of, where a text lets that go without saying."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from outscope.proving.descriptions import conjuncts
from outscope.proving.names import is_name
from outscope.proving.wording import kinds_of, nouns, one
from outscope.readings.formula import (
    TRUE,
    And,
    Atom,
    Formula,
    If,
    Predicate,
    Quantifier,
    Role,
    Term,
    Var,
    conjoin,
    terms,
    walk,
)

__all__ = ["subjects"]

_RULES = 3  # how many sentences must tell cases of a kind apart

_Kind = tuple[str, tuple[str, ...]]


def subjects(premises: Sequence[Formula], conclusion: Formula) -> Iterator[tuple[Formula, str]]:
    """In a text of rules for tenants, one who has no noun and does what they speak of is a tenant.

    *Tenants who smoke pay* is such a rule. *All tenants pay* is none, so to pay is no sign.
    A kind that some rule concludes, or that the conclusion asks about, is not taken for granted.
    """
    said: dict[_Kind, set[tuple[str, str]]] = defaultdict(set)
    rules: Counter[_Kind] = Counter()
    concluded = {"person", "thing"}
    for formula in premises:
        binders = (each for each in walk(formula) if isinstance(each, Quantifier))
        own = set()
        for rule in (each for each in binders if each.determiner in ("every", "no")):
            x, kinds = Var(rule.variable), kinds_of(rule)
            others = {each.word for each in nouns(rule.body) if x in terms(each)}
            concluded |= others - {each.word for each in kinds}
            given = rule.body.condition if isinstance(rule.body, If) else TRUE
            cases = _places(conjoin(rule.restriction, given), x)
            for kind in kinds:
                if cases - (noun := {(kind.word, "subject")}):
                    own.add(key := (kind.word, kind.modifiers))
                    said[key] |= _places(rule, x) - noun
        rules.update(own)
    topics = [kind for kind, n in rules.items() if n >= _RULES and kind[0] not in concluded]
    stated = [part for formula in premises for part in conjuncts(formula)]
    known = {
        x for e in stated if isinstance(e, Predicate) and e.category == "noun" for x in terms(e)
    }
    found = (term for formula in premises for node in walk(formula) for term in terms(node))
    for name in dict.fromkeys(term for term in found if is_name(term) and term not in known):
        places = {place for formula in premises for place in _places(formula, name)}
        shared = Counter({kind: len(places & said[kind]) for kind in topics})
        best = [kind for kind, n in shared.items() if n == max(shared.values()) > 0]
        for word, modifiers in best if len(best) == 1 else ():
            claim = Predicate(word, "noun", (Role("subject", name),), modifiers)
            if not any(_asks(each, claim) for each in [*premises, conclusion]):
                yield claim, f"{name.name} is {one(*modifiers, word)}"


def _places(formula: Formula, x: Term) -> set[tuple[str, str]]:
    """The words that are said of a thing, each with the thing's role."""
    found = set()
    for node in walk(formula):
        if isinstance(node, Predicate):
            found |= {(node.word, name) for name, value in node.roles if value == x}
        elif isinstance(node, Atom) and node.arguments[:1] == (x,):
            found.add((node.name, "subject"))
    return found


def _asks(formula: Formula, claim: Predicate) -> bool:
    """Whether it has the noun alone, and not as in *a late tenant*."""
    lists = (each.parts for each in walk(formula) if isinstance(each, And))
    described = sum(parts.count(claim) for parts in lists if _describes(parts))
    return sum(each == claim for each in walk(formula)) > described


def _describes(parts: tuple[Formula, ...]) -> bool:
    return any(not (isinstance(e, Predicate) and e.category == "noun") for e in parts)
