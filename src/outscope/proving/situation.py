"""A counter-model in plain words."""

from __future__ import annotations

from collections.abc import Iterator

from outscope.proving.theory import Theory
from outscope.readings.logic.clauses import ACTUAL, Sense
from outscope.readings.logic.models import Fact, Model, small_model
from outscope.syntax.dictionary import inflect

__all__ = ["counter_model", "in_plain_words"]

_WHOLE = 12  # with more sentences than this, those that do not bear on the conclusion are set aside
_WORLDS = {
    "accessible": "In one permitted case",
    "advised": "In one advised case",
    "possible": "In one possible case",
}


def counter_model(theory: Theory, deadline: float) -> tuple[str, ...]:
    """All that is so where the premises hold and the conclusion does not; empty if not found."""
    goal = theory.select("presupposed", "denial")
    chosen = theory.select("claim", "assumed", asked=False) | goal
    notes = []
    if len(theory.claims) > _WHOLE:
        chosen = theory.problem.relevant(chosen) | goal
        notes.append("(Sentences that do not bear on the conclusion are set aside.)")
    model = small_model(theory.problem.whole(chosen).values(), deadline)
    return () if model is None else (*in_plain_words(model), *notes)


def in_plain_words(model: Model) -> list[str]:
    actual = model.constants.get(ACTUAL.function)
    worlds: dict[int | None, str] = {}
    for symbol, things in model.facts:
        reaches = symbol.kind == "added" and symbol.name not in ("member", "holds")
        if reaches and things[0] == actual != things[1]:
            worlds.setdefault(things[1], _WORLDS.get(symbol.name, "On one occasion"))
    names: dict[int, str] = {}
    lines = []
    for symbol, thing in sorted(model.constants.items(), key=lambda pair: pair[0].kind != "name"):
        if symbol.kind != "added" and names.setdefault(thing, symbol.name) != symbol.name:
            lines.append(f"{symbol.name} is {names[thing]}")
    lines += _said(model, actual, names, True)
    for world, heading in worlds.items():
        lines.append(
            f"{heading}, {'; '.join(_said(model, world, names, False)) or 'nothing is done'}"
        )
    named = tuple(each.name for each in model.constants if each.kind == "name")
    lines = [each if each.startswith(named) else each[0].upper() + each[1:] for each in lines]
    return [f"{each}." for each in lines] or ["Nothing that the sentences speak of is so."]


def _said(model: Model, world: int | None, names: dict[int, str], actual: bool) -> Iterator[str]:
    facts = [
        Fact(symbol, things[:-1] if symbol.worldly else things)
        for symbol, things in model.facts
        if (things[-1] == world if symbol.worldly else actual)
        and (symbol.kind != "added" or symbol.name == "member")
    ]
    for fact in facts:
        if any(other != fact and _says_more(other, fact) for other in facts):
            continue
        for thing in fact.things:
            names.setdefault(
                thing, f"thing {sum(e.startswith('thing ') for e in names.values()) + 1}"
            )
        sense, (first, *_) = fact.symbol.sense, [names[each] for each in fact.things] or [""]
        described = first.startswith(("the ", "a certain "))
        if not (sense and not sense.verb and described and sense.word in first.casefold().split()):
            yield _clause(fact, [names[each] for each in fact.things]).replace("_", " ")


def _says_more(rich: Fact, poor: Fact) -> bool:
    more, less = rich.symbol.sense, poor.symbol.sense
    if more is None or less is None or more[:2] != less[:2]:
        return False
    known = {*zip(more.roles, rich.things, strict=True), *more.modifiers}
    return {*zip(less.roles, poor.things, strict=True), *less.modifiers} < known


def _clause(fact: Fact, names: list[str]) -> str:
    symbol = fact.symbol
    if symbol.sense is None:
        relation = "one of" if symbol.name == "member" else symbol.name
        return " ".join([*names[:1], *["is"] * bool(names), relation, *names[1:]])
    roles = list(zip(symbol.sense.roles, names, strict=True))
    rest = [name if role == "object" else f"{role} {name}" for role, name in roles[1:]]
    if not roles or roles[0][0] not in ("subject", "object"):
        roles, rest = [("subject", "something")], [f"{role} {name}" for role, name in roles]
    return " ".join([roles[0][1], _verb_phrase(symbol.sense, *roles[0]), *rest])


def _verb_phrase(sense: Sense, role: str, subject: str) -> str:
    plain = subject in ("I", "you", "we", "they")
    be = "am" if subject == "I" else "are" if plain else "is"
    if not sense.verb:
        words = " ".join([*sense.modifiers, sense.word])
        article = "an " if words[:1] in "aeiou" else "a "
        return f"{be} {article * sense.noun}{words}"
    verb, *particles = sense.word.split("_")
    if role == "object":
        return " ".join([be, *sense.modifiers, sense.participle or inflect(verb, "VBN")])
    return " ".join([*sense.modifiers, verb if plain else inflect(verb, "VBZ"), *particles])
