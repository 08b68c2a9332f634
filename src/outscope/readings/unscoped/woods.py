"""Woods's notation: `<Every x Line> <A y Digit> End-with(x, y)`."""

from __future__ import annotations

import json
import re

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
    Modal,
    Not,
    Or,
    Quantifier,
    Term,
    Var,
    conjoin,
)
from outscope.readings.unscoped.form import UnscopedForm
from outscope.readings.unscoped.places import Places

__all__ = ["to_woods"]


def to_woods(form: UnscopedForm) -> str:
    """Each quantifier and operator stands in angle brackets before the clause it comes from."""
    places = Places(form)

    def slot(name: str) -> str:
        own = form.slots[name]
        prefix = [(each.node.start, f"<{_name(each.word)}>") for each in form.operators(name)]
        for variable, binder in form.binders.items():
            if places.parent[variable] == name:
                restriction = conjoin(binder.quantifier.restriction, binder.modifiers)
                written = bracket(binder.quantifier, restriction, "Not-" * binder.negated)
                prefix.append((binder.node.start, written))
        body = operand(own.formula) if prefix else write(own.formula)
        return " ".join([*(text for _, text in sorted(prefix)), body])

    def bracket(quantifier: Quantifier, restriction: Formula, before: str = "") -> str:
        words = [quantifier.determiner] if quantifier.determiner != "numeral" else []
        words += [str(n) for n in (quantifier.number, quantifier.upper) if n is not None]
        words += ["together"] * quantifier.collective
        described = write(restriction)
        if isinstance(restriction, Atom) and restriction.arguments == (Var(quantifier.variable),):
            described = described.removesuffix(f"({quantifier.variable})")
        return f"<{before}{_name('_'.join(words))} {quantifier.variable} {described}>"

    def operand(part: Formula) -> str:
        inner = part
        while isinstance(inner, Hole) and not _has_prefix(form, places, inner.name):
            inner = form.slots[inner.name].formula
        grouped = isinstance(inner, And | Or) and inner != TRUE
        return f"[{write(part)}]" if grouped or isinstance(inner, Hole) else write(part)

    def write(node: Formula | Term) -> str:
        match node:
            case Var(name):
                return name
            case Const(name):
                return name if re.fullmatch(r"\w\w+|I|\d", name) else _quoted(name)
            case Hole(name):
                return slot(name)
            case Atom(name, arguments, opaque):
                head = f"?{_quoted(name)}" if opaque else _name(name)
                return f"{head}({', '.join(map(write, arguments))})" if arguments else head
            case Equals(left, right):
                return f"{write(left)} = {write(right)}"
            case Quantifier():
                return f"{bracket(node, node.restriction)} {operand(node.body)}"
            case And(parts):
                return " & ".join(map(operand, parts)) or "True"
            case Or(parts):
                return " | ".join(map(operand, parts))
            case If(condition, body):
                return f"If({write(condition)}, {write(body)})"
        assert isinstance(node, Not | Modal | Adverb)
        return f"{'Not' if isinstance(node, Not) else _name(node.word)}({write(node.body)})"

    text = slot(form.top)
    return text if form.force == "statement" else f"{form.force}: {text}"


def _has_prefix(form: UnscopedForm, places: Places, name: str) -> bool:
    return bool(form.operators(name)) or any(places.parent[v] == name for v in form.binders)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _name(word: str) -> str:
    word = "not" if word in ("n't", "nt") else word
    plain = re.fullmatch(r"[\w-]+", word)
    return (word[0].upper() + word[1:]).replace("_", "-") if plain else _quoted(word)
