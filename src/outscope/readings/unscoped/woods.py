"""Woods's notation: `<Every x Line> <A y Digit> End-with(x, y)`."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence

from outscope.readings.formula import (
    TRUE,
    Adverb,
    And,
    Atom,
    Const,
    Equals,
    Formula,
    Hole,
    If,
    Iff,
    Modal,
    Not,
    Or,
    Predicate,
    Quantifier,
    Term,
    Var,
    conjoin,
)
from outscope.readings.solver.sites import Binder, Listing, Operator, Scoper, Site

__all__ = ["to_woods"]


def to_woods(top: Site, sites: Mapping[str, Site], scopers: Sequence[Scoper]) -> str:
    """Each quantifier and operator stands in angle brackets before the clause it comes from."""
    homes: dict[Site, list[Scoper]] = {}
    for each in sorted(scopers, key=lambda each: each.node.start):
        homes.setdefault(each.home, []).append(each)

    def site(own: Site, body: Formula | Term) -> str:
        prefix = [scoper(each) for each in homes.get(own, ())]
        return " ".join([*prefix, operand(body) if prefix else write(body)])

    def scoper(each: Scoper) -> str:
        if isinstance(each, Operator):
            return f"<{_name(each.word)}>"
        if isinstance(each, Listing):
            members = "; ".join(site(own, terms[0]) for own, terms in each.members)
            return f"<{_name(each.connective)} {' '.join(each.variables)} {members}>"
        assert isinstance(each, Binder)
        left = [Not(each.exception)] if each.exception else []
        return bracket(each.quantifier, conjoin(each.quantifier.restriction, *left))

    def bracket(quantifier: Quantifier, restriction: Formula) -> str:
        words = [quantifier.determiner] if quantifier.determiner != "numeral" else []
        words += [str(n) for n in (quantifier.number, quantifier.upper) if n is not None]
        words += ["together"] * quantifier.collective
        described = write(restriction)
        if isinstance(restriction, Predicate):
            described = described.removesuffix(f"({quantifier.variable})")
        return f"<{_name('_'.join(words))} {quantifier.variable} {described}>"

    def operand(part: Formula | Term) -> str:
        inner = part
        while isinstance(inner, Hole) and sites[inner.name] not in homes:
            inner = sites[inner.name].formula
        grouped = isinstance(inner, And | Or) and inner != TRUE
        return f"[{write(part)}]" if grouped or isinstance(inner, Hole) else write(part)

    def call(head: str, arguments: Sequence[str]) -> str:
        return f"{head}({', '.join(arguments)})" if arguments else head

    def write(node: Formula | Term) -> str:
        match node:
            case Var(name):
                return name
            case Const(name):
                return name if re.fullmatch(r"\w\w+|I|\d", name) else _quoted(name)
            case Hole(name):
                return site(sites[name], sites[name].formula)
            case Atom(name, arguments, opaque):
                return call(
                    f"?{_quoted(name)}" if opaque else _name(name), [*map(write, arguments)]
                )
            case Predicate():
                name, placed, named = node.spelt()
                roles = (f"{role}: {write(value)}" for role, value in named)
                return call(_name(name), [*map(write, placed), *roles])
            case Equals(left, right):
                return f"{write(left)} = {write(right)}"
            case Quantifier():
                return f"{bracket(node, node.restriction)} {operand(node.body)}"
            case And(parts):
                return " & ".join(map(operand, parts)) or "True"
            case Or(parts):
                return " | ".join(map(operand, parts))
            case If(first, second) | Iff(first, second):
                return call(type(node).__name__, [write(first), write(second)])
            case Not(body):
                return call("Not", [write(body)])
            case Modal(word, body) | Adverb(word, body):
                return call(_name(word), [write(body)])

    return site(top, top.formula)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _name(word: str) -> str:
    plain = re.fullmatch(r"[\w-]+", word)
    return (word[0].upper() + word[1:]).replace("_", "-") if plain else _quoted(word)
