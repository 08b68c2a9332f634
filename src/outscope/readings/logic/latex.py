"""First-order formulas for LaTeX, as a textbook writes them."""

from __future__ import annotations

from outscope.readings.formula import Formula
from outscope.readings.logic.clauses import Apply, Bind, Call, Clause, Connect, Same, Value
from outscope.readings.logic.counting import counted_out
from outscope.readings.logic.first_order import first_order
from outscope.readings.logic.notation import LATEX

__all__ = ["to_latex_fol"]

_CONNECTIVES = {
    "and": LATEX.conjunction,
    "or": LATEX.disjunction,
    "if": r" \rightarrow ",
    "iff": r" \leftrightarrow ",
}


def to_latex_fol(formula: Formula, *, events: bool = False) -> str:
    """With ∀ and ∃, for mathematics mode. Raises `NotFirstOrderError`, which says why.

    With `events`, a verb is a predicate of an event, and each of its roles a relation.
    """
    return _write(counted_out(first_order(formula, events=events)), bare=True)


def _write(node: Clause | Value, *, bare: bool = False) -> str:
    """`bare` leaves out the outer brackets."""
    match node:
        case str():
            return LATEX.variable(node)
        case Apply(symbol, arguments) | Call(symbol, arguments):
            head = (LATEX.predicate if isinstance(node, Apply) else LATEX.constant)(symbol.name)
            written = [_write(each) for each in arguments]
            head += f"_{{{written.pop()}}}" if symbol.worldly else ""
            return f"{head}({LATEX.comma.join(written)})" if written else head
        case Same(left, right):
            return f"{_write(left)} = {_write(right)}"
        case Connect("not", (Same(left, right),)):
            return rf"{_write(left)} \neq {_write(right)}"
        case Connect("not", (part,)):
            return rf"\lnot {_write(part)}"
        case Connect(connective, ()):
            return LATEX.true if connective == "and" else LATEX.false
        case Connect(connective, parts):
            text = _CONNECTIVES[connective].join(map(_write, parts))
            return text if bare else f"({text})"
        case Bind(quantifier, variables, body):
            sign = r"\forall" if quantifier == "all" else r"\exists"
            return "".join(rf"{sign} {_write(each)}\, " for each in variables) + _write(body)
    raise TypeError(node)
