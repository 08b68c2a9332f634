"""What holds by the meaning of the symbols alone, among those that some clauses use."""

from __future__ import annotations

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from outscope.readings.logic.clauses import (
    ACTUAL,
    Apply,
    Clause,
    Sense,
    Symbol,
    Value,
    added,
    both,
    every,
    map_inside,
    negated,
    some,
    symbols,
)
from outscope.readings.logic.first_order import PERIODIC

__all__ = ["axioms", "predicates", "share_worlds"]

_TIMES = """morning afternoon evening night day week weekday weekend month year season spring summer
    autumn winter hour minute"""
_SITUATED = ("live", "reside", "stay", "work", "die", "bear", "born", "base", "happen", "occur")


def predicates(clauses: Iterable[Clause]) -> list[Symbol]:
    """In the order of their first use."""
    found = (symbol for each in clauses for symbol, is_predicate in symbols(each) if is_predicate)
    return list(dict.fromkeys(found))


def share_worlds(clauses: Sequence[Clause]) -> list[Clause]:
    """A predicate that takes a world anywhere takes one everywhere: else it is `actual`."""
    worldly = {
        each._replace(arity=each.arity - 1, worldly=False): each
        for each in predicates(clauses)
        if each.worldly
    }

    def shared(node: Clause) -> Clause:
        if isinstance(node, Apply) and node.symbol in worldly:
            return Apply(worldly[node.symbol], (*node.arguments, ACTUAL))
        return map_inside(node, shared)

    return list(map(shared, clauses) if worldly else clauses)


def axioms(clauses: Iterable[Clause]) -> list[Clause]:
    """For clauses that share their worlds."""
    used = predicates(clauses)
    relations = {each.name for each in used if each.kind == "added"}
    return [
        *_dropping(used),
        *_compounds(used),
        *_spellings(used),
        *_kin(used),
        *_opposites(used),
        *_orders(used),
        *_times(used),
        *_worlds(relations),
        *_scale(used),
    ]


def at(symbol: Symbol, *things: Value) -> Apply:
    """In the actual world."""
    return Apply(symbol, (*things, *[ACTUAL] * symbol.worldly))


def _senses(symbol: Symbol) -> Iterator[Sense]:
    """*Closed* is the same whether it was taken for a passive or for an adjective."""
    if (sense := symbol.sense) is not None:
        yield sense
        if sense.participle and sense.roles[:1] == ("object",):
            roles = ("subject", *sense.roles[1:])
            yield Sense(sense.participle, False, roles, sense.modifiers)


def _dropping(used: list[Symbol]) -> Iterator[Clause]:
    """A predicate entails each of its word with fewer roles or modifiers."""
    families = defaultdict(list)
    for symbol in used:
        for sense in _senses(symbol):
            families[sense.word, sense.verb].append((symbol, sense))
    seen = set()
    for members in families.values():
        for (rich, more), (poor, less) in itertools.product(members, repeat=2):
            if not set(less.modifiers) <= set(more.modifiers):
                continue
            names = tuple(f"x{n}" for n in range(1, len(more.roles) + 1))
            places = [
                [x for x, role in zip(names, more.roles, strict=True) if role == wanted]
                for wanted in less.roles
            ]
            world: Value = "w" if rich.worldly and poor.worldly else ACTUAL
            for kept in itertools.islice(itertools.product(*places), 64):
                if (rich, names) != (poor, kept) and (rich, poor, kept) not in seen:
                    seen.add((rich, poor, kept))
                    yield every(
                        (*names, *["w"] * (world == "w")),
                        Apply(rich, (*names, *[world] * rich.worldly)),
                        Apply(poor, (*kept, *[world] * poor.worldly)),
                    )


def _compounds(used: list[Symbol]) -> Iterator[Clause]:
    """*A Cuban cigar* is the same whether *Cuban* was taken for an adjective or for a noun."""
    nouns: dict[tuple[str, tuple[str, ...]], Symbol] = {}
    adjectives = dict(nouns)
    for each in used:
        if (sense := each.sense) and not sense.verb and sense.roles == ("subject",):
            (nouns if sense.noun else adjectives)[sense.word, sense.modifiers] = each
    for (word, modifiers), whole in nouns.items():
        for n, modifier in enumerate(modifiers):
            if adjective := adjectives.get((modifier, ())):
                yield every("x", at(whole, "x"), at(adjective, "x"))
                if rest := nouns.get((word, modifiers[:n] + modifiers[n + 1 :])):
                    yield every("x", both(at(adjective, "x"), at(rest, "x")), at(whole, "x"))


def _spellings(used: list[Symbol]) -> Iterator[Clause]:
    """*Ice cream* is *ice-cream*."""
    spelt = defaultdict(list)
    for each in used:
        if (sense := each.sense) and not sense.verb and sense.roles == ("subject",):
            spelt[tuple(re.split("[-_]", "_".join([*sense.modifiers, sense.word])))].append(each)
    for same in spelt.values():
        for one, other in itertools.permutations(same, 2):
            if one.sense and other.sense and one.sense.word != other.sense.word:
                yield every("x", at(one, "x"), at(other, "x"))


def _kin(used: list[Symbol]) -> Iterator[Clause]:
    """Ann has what is Ann's or what she owns, and a non-smoker is no smoker."""
    plain = defaultdict(list)
    for each in used:
        if each.kind == "predicate" and not (each.sense and each.sense.modifiers):
            roles = each.sense.roles if each.sense else each.arity - each.worldly
            plain[each.sense.word if each.sense else each.name, roles].append(each)
    for have in plain["have", ("subject", "object")]:
        for of in plain["of", 2]:
            yield every("xy", at(of, "x", "y"), at(have, "y", "x"))
        for owns in plain["own", ("subject", "object")]:
            yield every("xy", at(owns, "x", "y"), at(have, "x", "y"))
    for (word, roles), own in list(plain.items()):
        if word.startswith(("non_", "non-")) and roles == ("subject",):
            for non, base in itertools.product(own, plain[word[4:], roles]):
                yield every("x", at(non, "x"), negated(at(base, "x")))


def _opposites(used: list[Symbol]) -> Iterator[Clause]:
    """What is unsafe is not safe. What is unlocked may have been locked, so verbs are left out."""
    states = defaultdict(list)
    for symbol in used:
        for sense in _senses(symbol):
            if not (sense.verb or sense.noun or sense.modifiers) and sense.roles == ("subject",):
                states[sense.word].append(symbol)
    for word, own in states.items():
        denials = [each for each in own if each.sense and not each.sense.verb]
        for un, base in itertools.product(denials, states.get(word.removeprefix("un"), ())):
            if word.startswith("un"):
                yield every("x", at(un, "x"), negated(at(base, "x")))


def _orders(used: list[Symbol]) -> Iterator[Clause]:
    """*Taller than* is an order. Who lives in Oslo lives wherever Oslo is."""
    within = [e for e in used if (e.name, e.arity - e.worldly, e.sense) == ("in", 2, None)]
    for each in used:
        sense = each.sense
        if sense and not (sense.verb or sense.noun) and sense.roles == ("subject", "than"):
            graded = sense.word.endswith("er") and sense.word != "other" and not sense.modifiers
            if graded or sense.modifiers in (("more",), ("less",)):
                yield every("x", both(), negated(at(each, "x", "x")))
                yield every("xyz", both(at(each, "x", "y"), at(each, "y", "z")), at(each, "x", "z"))
        placed = sense and sense.word in _SITUATED and sense.roles[1:] == ("in",)
        for inside in (
            within if each in within or (placed and sense and not sense.modifiers) else ()
        ):
            yield every("xyz", both(at(each, "x", "y"), at(inside, "y", "z")), at(each, "x", "z"))


def _times(used: list[Symbol]) -> Iterator[Clause]:
    """There are days, so who swims every day swims."""
    for each in used:
        sense = each.sense
        if sense and sense.noun and not sense.modifiers and sense.word in _TIMES.split():
            yield some("x", at(each, "x"))


def _worlds(used: set[str]) -> Iterator[Clause]:
    """Something is advised; what is advised is permitted, and so possible; so is what is so."""
    chain = [name for name in ("advised", "accessible", "possible") if name in used]
    if chain and chain[0] != "possible":
        yield some("w", added(chain[0], ACTUAL, "w"))
    for narrow, wide in itertools.pairwise(chain):
        yield every("vw", added(narrow, "v", "w"), added(wide, "v", "w"))
    for name in sorted(used & {"possible", "occasion", *PERIODIC}):
        yield every("w", both(), added(name, "w", "w"))
        if name in PERIODIC and "occasion" in used:
            yield every("vw", added(name, "v", "w"), added("occasion", "v", "w"))


def _scale(used: list[Symbol]) -> Iterator[Clause]:
    """What passes a number passes each lower one."""

    def height(symbol: Symbol) -> tuple[Fraction, bool]:
        return Fraction(symbol.name.split()[-1]), symbol.name.startswith("more")

    marks = sorted((each for each in used if each.kind == "measure"), key=height)
    for low, high in itertools.pairwise(marks):
        yield every("x", Apply(high, ("x",)), Apply(low, ("x",)))
