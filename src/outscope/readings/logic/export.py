"""First-order formulas in the syntaxes of NLTK, TPTP and SMT-LIB.

Users' words become ASCII identifiers that no syntax reads as a variable or a keyword. A word that
loses anything on the way gets a checksum, so that two words differ even in separate formulas.
"""

from __future__ import annotations

import hashlib
import itertools
import re
import unicodedata
from collections.abc import Iterable

from outscope.readings.formula import Force, Formula
from outscope.readings.logic.clauses import (
    Apply,
    Bind,
    Call,
    Clause,
    Connect,
    Same,
    Symbol,
    Value,
    symbols,
)
from outscope.readings.logic.counting import counted_out
from outscope.readings.logic.first_order import first_order

__all__ = ["LOGIC", "SORT", "Spelling", "to_nltk", "to_smtlib", "to_tptp"]

LOGIC = "(set-logic UF)"
SORT = "(declare-sort Entity 0)"

# What NLTK takes for a variable or an operator.
_RESERVED = re.compile(r"[A-Za-z]\d*|all|and|exists?|forall|iff|implies|iota|not|or|some")
_LONGEST = 60
_CHAIN = 20  # NLTK nests a chain of "&" and refuses a depth over 200, so longer ones are bracketed
_NLTK = {"and": " & ", "or": " | ", "if": " -> ", "iff": " <-> "}
_TPTP = {"and": " & ", "or": " | ", "if": " => ", "iff": " <=> "}
_SMTLIB = {"not": "not", "and": "and", "or": "or", "if": "=>", "iff": "="}


def _identifier(symbol: Symbol) -> str:
    word = symbol.name
    letters = (c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    pieces = re.findall(r"[A-Za-z0-9]+", "".join(letters))
    name = "_".join(pieces)[:_LONGEST].rstrip("_")
    between = "_" if symbol.kind in ("predicate", "added") else " "
    if not pieces or name.replace("_", between) != word or re.match(r"n_\d", name):
        checksum = hashlib.sha256(word.encode(errors="surrogatepass")).hexdigest()[:6]
        name = f"{name or 'word'}_{checksum}"
    if name[0].isdigit():
        name = f"n_{name}"
    if symbol.worldly:
        name += "_w"
    return f"{name}_" if _RESERVED.fullmatch(name) else name


class Spelling:
    """One name for each symbol of some clauses, and those clauses in each syntax."""

    def __init__(self, clauses: Iterable[Clause]) -> None:
        self._is_predicate = dict(each for clause in clauses for each in symbols(clause))
        spelt = {symbol: _identifier(symbol) for symbol in self._is_predicate}
        self.names: dict[Symbol, str] = {}
        taken = set()
        # Sorted first, so that all readings of a sentence spell a word alike.
        for symbol in sorted(spelt, key=lambda s: (spelt[s] != s.name, s[:3], s.sense or ())):
            numbered = (f"{spelt[symbol]}_{number}" for number in itertools.count(2))
            name = next(n for n in itertools.chain([spelt[symbol]], numbered) if n not in taken)
            self.names[symbol] = name
            taken.add(name)

    def nltk(self, node: Clause | Value) -> str:
        match node:
            case str():
                return node
            case Apply(symbol, arguments) | Call(symbol, arguments):
                inner = ",".join(map(self.nltk, arguments))
                return self.names[symbol] + (f"({inner})" if arguments else "")
            case Same(left, right):
                return f"({self.nltk(left)} = {self.nltk(right)})"
            case Connect("not", (part,)):
                return "-" + self.nltk(part)
            case Connect(connective, ()):  # NLTK has no truth constants
                return "all z0.(z0 = z0)" if connective == "and" else "exists z0.-(z0 = z0)"
            case Connect(connective, parts) if len(parts) > _CHAIN:
                runs = (parts[n : n + _CHAIN] for n in range(0, len(parts), _CHAIN))
                return self.nltk(Connect(connective, tuple(Connect(connective, r) for r in runs)))
            case Connect(connective, parts):
                return f"({_NLTK[connective].join(map(self.nltk, parts))})"
            case Bind(quantifier, variables, body):
                return f"{quantifier} {' '.join(variables)}.{self.nltk(body)}"
        raise TypeError(node)

    def tptp(self, node: Clause | Value) -> str:
        match node:
            case str():
                return node.upper()
            case Apply(symbol, arguments) | Call(symbol, arguments):
                name, inner = self.names[symbol], ",".join(map(self.tptp, arguments))
                return (name if name[0].islower() else f"'{name}'") + (inner and f"({inner})")
            case Same(left, right):
                return f"({self.tptp(left)} = {self.tptp(right)})"
            case Connect("not", (part,)):
                return "~ " + self.tptp(part)
            case Connect(connective, ()):
                return "$true" if connective == "and" else "$false"
            case Connect(connective, parts):
                return f"({_TPTP[connective].join(map(self.tptp, parts))})"
            case Bind(quantifier, variables, body):
                sign = "!" if quantifier == "all" else "?"
                return f"{sign} [{','.join(map(self.tptp, variables))}] : {self.tptp(body)}"
        raise TypeError(node)

    def smtlib_name(self, symbol: Symbol) -> str:
        """Solvers define words such as `select`, `store` and `union`, so each has a prefix."""
        return f"{'p' if self._is_predicate[symbol] else 'c'}_{self.names[symbol]}"

    def declarations(self) -> str:
        lines = [SORT]
        for symbol in self.names:
            sorts = " ".join(["Entity"] * symbol.arity)
            result = "Bool" if self._is_predicate[symbol] else "Entity"
            lines.append(f"(declare-fun {self.smtlib_name(symbol)} ({sorts}) {result})")
        return "\n".join(lines)

    def smtlib(self, node: Clause | Value) -> str:
        match node:
            case str():
                return node
            case Apply(symbol, arguments) | Call(symbol, arguments):
                name = self.smtlib_name(symbol)
                return f"({name} {' '.join(map(self.smtlib, arguments))})" if arguments else name
            case Same(left, right):
                return f"(= {self.smtlib(left)} {self.smtlib(right)})"
            case Connect(connective, ()):
                return "true" if connective == "and" else "false"
            case Connect(connective, parts):
                return f"({_SMTLIB[connective]} {' '.join(map(self.smtlib, parts))})"
            case Bind(quantifier, variables, body):
                typed = " ".join(f"({variable} Entity)" for variable in variables)
                word = "forall" if quantifier == "all" else "exists"
                return f"({word} ({typed}) {self.smtlib(body)})"
        raise TypeError(node)


def to_nltk(formula: Formula, *, events: bool = False) -> str:
    """For `nltk.sem.Expression.fromstring`. Raises `NotFirstOrderError`, which says why."""
    clause = counted_out(first_order(formula, events=events))
    return Spelling([clause]).nltk(clause)


def to_tptp(formula: Formula, force: Force = "statement") -> str:
    """One FOF formula, named after its force: a conjecture for a question, else an axiom."""
    clause = counted_out(first_order(formula))
    role = "conjecture" if force == "question" else "axiom"
    return f"fof({force}, {role}, {Spelling([clause]).tptp(clause)})."


def to_smtlib(formula: Formula, force: Force = "statement") -> str:
    """Declarations and one assertion, with the force in a comment."""
    clause = counted_out(first_order(formula))
    spelling = Spelling([clause])
    return f"; {force}\n{LOGIC}\n{spelling.declarations()}\n(assert {spelling.smtlib(clause)})"
