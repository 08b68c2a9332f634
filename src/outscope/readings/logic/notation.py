"""Formulas with their generalised quantifiers, as plain text and as LaTeX."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from outscope.readings.formula import (
    Adverb,
    And,
    Atom,
    Const,
    Equals,
    Force,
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
)
from outscope.readings.logic.constants import with_constants

__all__ = ["LATEX", "to_latex", "to_text"]

_WORD = re.compile(r"\w+(?:[-+.]\w+)*")
_VARIABLE = re.compile(r"([a-z])(\d*)")
_OWN_WORDS = {"true", "false", "not", "if", "iff"}
_TEX = {character: "\\" + character for character in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "`": r"\textasciigrave{}",
    "|": r"\textbar{}",
    '"': "''",
}


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def _quoted(text: str) -> str:
    return '"' + _printable(text.replace("\\", "\\\\").replace('"', '\\"')) + '"'


def _word(text: str) -> str:
    return text if _WORD.fullmatch(text) and text not in _OWN_WORDS else _quoted(text)


def _tex(font: str) -> Callable[[str], str]:
    return lambda text: f"\\{font}{{{''.join(_TEX.get(c, c) for c in _printable(text))}}}"


def _tex_variable(name: str) -> str:
    if match := _VARIABLE.fullmatch(name):
        return f"{match[1]}_{{{match[2]}}}" if match[2] else name
    return _tex("textit")(name)


class _Style(NamedTuple):
    variable: Callable[[str], str]
    constant: Callable[[str], str]
    predicate: Callable[[str], str]
    opaque: Callable[[str], str]
    operator: Callable[[str], str]
    comma: str
    conjunction: str
    disjunction: str
    negation: str
    implication: str
    equivalence: str
    role: str
    true: str
    false: str


_TEXT = _Style(
    variable=_word,
    constant=lambda name: _quoted(name) if _VARIABLE.fullmatch(name) else _word(name),
    predicate=_word,
    opaque=lambda name: "?" + _quoted(name),
    operator=_word,
    comma=", ",
    conjunction=" & ",
    disjunction=" | ",
    negation="not({})",
    implication="if({}, {})",
    equivalence="iff({}, {})",
    role="{}: {}",
    true="true",
    false="false",
)
LATEX = _Style(
    variable=_tex_variable,
    constant=_tex("textsf"),
    predicate=_tex("textrm"),
    opaque=lambda name: _tex("textit")(f"?[{name}]"),
    operator=_tex("textbf"),
    comma=r",\, ",
    conjunction=r" \land ",
    disjunction=r" \lor ",
    negation=r"\lnot({})",
    implication=r"({} \rightarrow {})",
    equivalence=r"({} \leftrightarrow {})",
    role=r"{}\colon {}",
    true=r"\top",
    false=r"\bot",
)


def to_text(formula: Formula, force: Force = "statement") -> str:
    """As in `every(y, gate(y), a(x, guard(x), stand_at(x, y)))`, after the force if it has one."""
    text = _write(with_constants(formula), _TEXT)
    return text if force == "statement" else f"{force}: {text}"


def to_latex(formula: Formula, force: Force = "statement") -> str:
    """The same for LaTeX's mathematics mode. It needs no package."""
    text = _write(with_constants(formula), LATEX)
    return text if force == "statement" else rf"{LATEX.operator(force + ':')}\; {text}"


def _determiner(quantifier: Quantifier) -> str:
    words = ["some" if quantifier.determiner == "numeral" else quantifier.determiner]
    words += [str(each) for each in (quantifier.number, quantifier.upper) if each is not None]
    if quantifier.collective:
        words.append("group")
    elif quantifier.plural and quantifier.determiner == "the":
        words.insert(0, "each_of")
    return "_".join(words)


def _write(node: Formula | Term, style: _Style) -> str:
    def call(head: str, *arguments: Formula | Term) -> str:
        written = style.comma.join([_write(each, style) for each in arguments])
        return f"{head}({written})" if arguments else head

    def operand(part: Formula) -> str:
        written = _write(part, style)
        return f"({written})" if isinstance(part, And | Or) and part.parts else written

    match node:
        case Var(name):
            return style.variable(name)
        case Const(name):
            return style.constant(name)
        case Hole(name):
            return f"[{style.variable(name)}]"
        case Atom(name, arguments, opaque):
            return call(style.opaque(name) if opaque else style.predicate(name), *arguments)
        case Predicate():
            name, placed, named = node.spelt()
            written = [_write(each, style) for each in placed]
            written += [style.role.format(style.predicate(n), _write(v, style)) for n, v in named]
            return style.predicate(name) + (f"({style.comma.join(written)})" if written else "")
        case Iff(left, right):
            return style.equivalence.format(_write(left, style), _write(right, style))
        case Equals(left, right):
            return f"{_write(left, style)} = {_write(right, style)}"
        case Quantifier(_, variable, restriction, body):
            return call(style.operator(_determiner(node)), Var(variable), restriction, body)
        case Not(body):
            return style.negation.format(_write(body, style))
        case Modal(word, body) | Adverb(word, body):
            return call(style.operator(word), body)
        case And(parts):
            return style.conjunction.join(map(operand, parts)) or style.true
        case Or(parts):
            return style.disjunction.join(map(operand, parts)) or style.false
        case If(condition, body):
            return style.implication.format(_write(condition, style), _write(body, style))
