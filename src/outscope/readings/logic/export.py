"""First-order formulas in the syntaxes of NLTK, TPTP and SMT-LIB.

Users' words become ASCII identifiers that no syntax reads as a variable or a keyword. Two words
that would then be spelt alike, or one word with two arities, are told apart by a number.
"""

from __future__ import annotations

import itertools
import re
import unicodedata
from collections.abc import Sequence

from outscope.readings.formula import Force, Formula
from outscope.readings.logic.first_order import (
    Apply,
    Bind,
    Clause,
    Connect,
    Same,
    Symbol,
    first_order,
    symbols,
)

__all__ = ["SORT", "smtlib_parts", "to_nltk", "to_smtlib", "to_tptp"]

SORT = "(declare-sort Entity 0)"

_Names = dict[Symbol, str]

# What NLTK takes for a variable or an operator.
_RESERVED = re.compile(r"[A-Za-z]\d*|all|and|exists?|forall|iff|implies|iota|not|or|some")
_CHAIN = 20  # NLTK nests a chain of "&" and refuses a depth over 200, so longer ones are bracketed
_NLTK = {"and": " & ", "or": " | ", "if": " -> ", "iff": " <-> "}
_TPTP = {"and": " & ", "or": " | ", "if": " => ", "iff": " <=> "}
_SMTLIB = {"not": "not", "and": "and", "or": "or", "if": "=>", "iff": "="}


def _identifier(word: str) -> str:
    letters = (c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    spelt = "".join(c if c.isascii() or not c.isalnum() else f"u{ord(c):04x}" for c in letters)
    name = "_".join(re.findall(r"[A-Za-z0-9]+", spelt))
    name = name or "".join(f"u{ord(c):04x}" for c in word) or "empty"
    if name[0].isdigit():
        name = f"n_{name}"
    return f"{name}_" if _RESERVED.fullmatch(name) else name


def _names(clauses: Sequence[Clause]) -> _Names:
    """Sorted first, so that all readings of a sentence spell a word alike."""
    found = {symbol for clause in clauses for symbol in symbols(clause)}
    spelt = {symbol: _identifier(symbol.name) for symbol in found}
    names: _Names = {}
    taken = set()
    for symbol in sorted(found, key=lambda s: (spelt[s] != s.name, s.kind, s.name, s.arity or 0)):
        numbered = (f"{spelt[symbol]}_{number}" for number in itertools.count(2))
        name = next(n for n in itertools.chain([spelt[symbol]], numbered) if n not in taken)
        names[symbol] = name
        taken.add(name)
    return names


def to_nltk(formula: Formula) -> str:
    """For `nltk.sem.Expression.fromstring`. Raises `NotFirstOrderError`, which says why."""
    clauses = first_order([formula])
    return _nltk(clauses[0], _names(clauses))


def _nltk(clause: Clause, names: _Names) -> str:
    def term(value: str | Symbol) -> str:
        return value if isinstance(value, str) else names[value]

    match clause:
        case Apply(symbol, arguments):
            return names[symbol] + (f"({','.join(map(term, arguments))})" if arguments else "")
        case Same(left, right):
            return f"({term(left)} = {term(right)})"
        case Connect("not", (part,)):
            return "-" + _nltk(part, names)
        case Connect(connective, ()):  # NLTK has no truth constants
            return "all z0.(z0 = z0)" if connective == "and" else "exists z0.-(z0 = z0)"
        case Connect(connective, parts) if len(parts) > _CHAIN:
            runs = (parts[n : n + _CHAIN] for n in range(0, len(parts), _CHAIN))
            return _nltk(Connect(connective, tuple(Connect(connective, r) for r in runs)), names)
        case Connect(connective, parts):
            return f"({_NLTK[connective].join([_nltk(part, names) for part in parts])})"
        case Bind(quantifier, variables, body):
            return f"{quantifier} {' '.join(variables)}.{_nltk(body, names)}"


def to_tptp(formula: Formula, force: Force = "statement") -> str:
    """One FOF formula, named after its force: a conjecture for a question, else an axiom."""
    clauses = first_order([formula])
    names = {s: n if n[0].islower() else f"'{n}'" for s, n in _names(clauses).items()}
    role = "conjecture" if force == "question" else "axiom"
    return f"fof({force}, {role}, {_tptp(clauses[0], names)})."


def _tptp(clause: Clause, names: _Names) -> str:
    def term(value: str | Symbol) -> str:
        return value.upper() if isinstance(value, str) else names[value]

    match clause:
        case Apply(symbol, arguments):
            return names[symbol] + (f"({','.join(map(term, arguments))})" if arguments else "")
        case Same(left, right):
            return f"({term(left)} = {term(right)})"
        case Connect("not", (part,)):
            return "~ " + _tptp(part, names)
        case Connect(connective, ()):
            return "$true" if connective == "and" else "$false"
        case Connect(connective, parts):
            return f"({_TPTP[connective].join([_tptp(part, names) for part in parts])})"
        case Bind(quantifier, variables, body):
            sign = "!" if quantifier == "all" else "?"
            return f"{sign} [{','.join(map(term, variables))}] : {_tptp(body, names)}"


def to_smtlib(formula: Formula, force: Force = "statement") -> str:
    """Declarations and one assertion, with the force in a comment."""
    declarations, (term,) = smtlib_parts([formula])
    return f"; {force}\n{declarations}\n(assert {term})"


def smtlib_parts(formulas: Sequence[Formula]) -> tuple[str, list[str]]:
    """The declarations that some formulas share, and each one as a term.

    Solvers define words such as `select`, `store` and `union`, so every name gets a prefix.
    """
    clauses = first_order(formulas)
    names = {s: f"{'c' if s.arity is None else 'p'}_{n}" for s, n in _names(clauses).items()}
    lines = [SORT]
    for symbol, name in names.items():
        sorts = " ".join(["Entity"] * (symbol.arity or 0))
        lines.append(
            f"(declare-fun {name} ({sorts}) {'Entity' if symbol.arity is None else 'Bool'})"
        )
    return "\n".join(lines), [_smtlib(clause, names) for clause in clauses]


def _smtlib(clause: Clause, names: _Names) -> str:
    def term(value: str | Symbol) -> str:
        return value if isinstance(value, str) else names[value]

    match clause:
        case Apply(symbol, arguments):
            return f"({' '.join(map(term, (symbol, *arguments)))})" if arguments else names[symbol]
        case Same(left, right):
            return f"(= {term(left)} {term(right)})"
        case Connect(connective, ()):
            return "true" if connective == "and" else "false"
        case Connect(connective, parts):
            return f"({_SMTLIB[connective]} {' '.join([_smtlib(part, names) for part in parts])})"
        case Bind(quantifier, variables, body):
            typed = " ".join(f"({variable} Entity)" for variable in variables)
            word = "forall" if quantifier == "all" else "exists"
            return f"({word} ({typed}) {_smtlib(body, names)})"
