"""Claims from formulas, so that no test here hangs on a model."""

import ast

import pytest

from outscope.core.scoping import Scoping
from outscope.documents import Passage
from outscope.proving import Claim, Settings, decide
from outscope.readings import formula as f
from outscope.readings.reading import Reading

VERBS = """bark bite carry dance enter export have keep know leave log own pay read refuse regret
    ring sign sing sleep smoke swim want wear write fail exist live"""
ADJECTIVES = "big red old open late calm first biggest older only safe unsafe"
DETERMINERS = """every a no the only most half many few several exactly at_least at_most more_than
    fewer_than numeral almost_every almost_no two_thirds less_than_half at_most_half
    exactly_half more_than_a_third some a_lot"""
WRAPPERS = dict.fromkeys(["must", "may", "can", "should"], f.Modal)
WRAPPERS |= dict.fromkeys(["always", "never", "sometimes", "usually", "daily"], f.Adverb)


def build(node):
    match node:
        case ast.Constant(True):
            return f.TRUE
        case ast.Constant(str(name)):
            return f.Const(name)
        case ast.Constant(number):
            return f.Const(str(number), "number")
        case ast.Name("he" | "she" | "it" | "they" as word):
            return f.Const(word, "pronoun")
        case ast.Name("you"):
            return f.Const("you", "speaker")
        case ast.Name(name):
            return f.Const(name) if name[0].isupper() else f.Var(name)
        case ast.UnaryOp(_, body):
            return f.Not(build(body))
        case ast.BinOp(left, ast.BitAnd(), right):
            return f.conjoin(build(left), build(right))
        case ast.BinOp(left, ast.BitOr(), right):
            return f.Or((build(left), build(right)))
        case ast.Compare(left, _, [right]):
            return f.Equals(build(left), build(right))
    word, parts = node.func.id, [build(each) for each in node.args]
    if word in WRAPPERS:
        return WRAPPERS[word](word, *parts)
    if word in ("If", "Iff"):
        return getattr(f, word)(*parts)
    if word in DETERMINERS.split() and len(parts) > 2:
        options = {each.arg: each.value.value for each in node.keywords}
        return f.Quantifier(word, parts[0].name, *parts[1:], **options)
    if word in ("at", "in_", "with_"):
        return f.Atom(word.strip("_"), tuple(parts))
    if word in ("of", "label", "amount", "at_least", "at_most", "more_than"):
        return f.Atom(word, tuple(parts))
    roles = [f.Role(*each) for each in zip(("subject", "object"), parts, strict=False)]
    roles += [f.Role(each.arg.strip("_"), build(each.value)) for each in node.keywords]
    *modifiers, word = word.split("__")
    category = "verb" if word in VERBS.split() else "adjective" * (word in ADJECTIVES.split())
    return f.Predicate(word, category or "noun", tuple(roles), tuple(modifiers))


def reading(text, probability):
    """Python's syntax: `~` is not, `shall ` a requirement, `? ` doubtful, `a__b` a compound."""
    source = text.removeprefix("? ").removeprefix("shall ")
    force = "requirement" if text.startswith("shall ") else "statement"
    formula = build(ast.parse(source, mode="eval").body)
    confidence = 0.1 if text.startswith("? ") else 0.9
    return Reading(probability, Scoping(0), force, formula, text, True, confidence=confidence)


def claim(text, line=1, asked=False):
    """A second reading follows ` OR `."""
    readings = map(reading, text.split(" OR "), (0.7, 0.3))
    return Claim(Passage(text, line=line), tuple(readings), asked=asked)


@pytest.fixture(scope="session")
def problem():
    """From `premise; premise => conclusion`."""

    def problem(text):
        premises, _, conclusion = " ".join(text.split()).partition(" => ")
        claims = [claim(each, n) for n, each in enumerate(premises.split("; "), 1)]
        return claims, claim(conclusion, asked=True) if conclusion else None

    return problem


@pytest.fixture(scope="session")
def ask(problem):
    def ask(text, **options):
        return decide(
            *problem(text), Settings(**{"seconds": 300, "counter_model": False} | options)
        )

    return ask
