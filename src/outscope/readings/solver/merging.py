"""Which other orders of a pair are readings of their own, and which merge into the likelier one.

Formulas tell apart more orders than readers do. *The same use for every rule*, *some particular
time* and *not all of the forms* for *not the forms* say nothing that the other order does not.
"""

from __future__ import annotations

import math
import re
from dataclasses import replace
from typing import Literal

from outscope.readings.solver.sites import Binder, Operator, Scoper
from outscope.syntax.nodes import Node
from outscope.syntax.phrases import Nominal, NounPhrase

__all__ = ["PLAUSIBLE", "VARYING_DEFINITE", "bar", "is_argument", "verb_of"]

PLAUSIBLE = 0.02
"""From this probability an order of two explicit operators of one clause is tried."""
VARYING_DEFINITE = 0.1
"""From this probability of being outscoped, a definite may vary: *the winner* of every race."""
REMOTE = 0.28
"""From this probability an order is tried that readers seldom think of, as across clauses."""
NEVER = math.inf

_Kind = Literal[
    "every", "generic", "plural", "one", "count", "the", "inert", "name", "wh",
    "no", "not", "modal", "adverb",
]  # fmt: skip
_INDEFINITE = ("one", "count")
_OPPOSED = {
    order
    for pair in [
        *(("every", kind) for kind in ("wh", "not", "no", "adverb")),
        ("not", "modal"),
        ("not", "adverb"),
    ]
    for order in (pair, pair[::-1])
}
_SETTLED = re.compile(r"\b(?:same|different|separate|unique|distinct|own|single|corresponding)\b")
_SINGLED_OUT = re.compile(r"\b(?:particular|specifi(?:c|ed)|certain|given)\b")
_QUANTITY = re.compile(
    r"(?:\w+ (?:than|least) )?\d|multiple|one or more"
    r"|at (?:least one|most)|no more|up to|a m(?:ax|in)imum|\w+ (?:more|\()"
)
_PORTION = re.compile(
    r"half|a (?:little|lot|bit|\d+th)\b|\w+[ -](?:third|quarter|fifth|tenth)|.*\bamount$"
)
_CORE = ("nsubj", "nsubjpass", "dobj", "dative", "attr")
_SAME_PLURAL = ("sheep", "fish", "deer", "aircraft", "series", "species")
_DUTIES = ("must", "shall", "should")


def bar(wide: Scoper, narrow: Scoper) -> float:
    """The probability from which this order is a reading, where the likeliest lacks it."""
    a, b, kinds = wide.node, narrow.node, (_kind(wide), _kind(narrow))
    if "name" in kinds or kinds == ("one", "one") or _is_worded_away(a, b, kinds):
        return NEVER
    is_close = verb_of(a, strict=True) is verb_of(b, strict=True) or _is_shared(a, b)
    is_close |= kinds[0] == "every" and _is_fronted(a)
    if kinds[0] in _INDEFINITE or kinds[1] in _INDEFINITE:
        least = _with_indefinite(a, b, kinds)
    elif kinds == ("every", "the"):
        is_own = a in b.walk() or b.dep == "dobj" or _is_fronted(a)
        least = VARYING_DEFINITE if is_own else REMOTE
    elif kinds in _OPPOSED:
        is_apart = "modal" in kinds and a.parent is not b.parent
        least = NEVER if is_apart else PLAUSIBLE
    elif {"every", "generic"}.isdisjoint(kinds) or ("plural" in kinds and "every" not in kinds):
        least = NEVER
    else:
        is_idle = kinds[0] == "plural" or kinds[1] == "generic" or "modal" in kinds
        is_idle |= kinds[0] == "generic" and kinds[1] != "not" and not a.word.startswith("any ")
        is_idle |= kinds == ("generic", "the") and b.text.split()[-1].istitle()  # a defined term
        least = NEVER if is_idle else REMOTE
    if is_close:
        return least
    if kinds[0] in ("the", "inert") and a.dep not in _CORE and b not in a.walk():
        return NEVER
    is_loose = "plural" in kinds or ("generic" in kinds and not a.word.startswith("any "))
    return NEVER if is_loose and "every" not in kinds and "not" not in kinds else max(least, REMOTE)


def _with_indefinite(wide: Node, narrow: Node, kinds: tuple[_Kind, _Kind]) -> float:
    """For a pair of which one at least is an indefinite or is counted."""
    is_wide = kinds[0] in _INDEFINITE
    (own, other), kind = (wide, narrow) if is_wide else (narrow, wide), kinds[is_wide]
    is_quantity = is_wide and bool(_QUANTITY.match(own.word))
    if kind == "every":
        return VARYING_DEFINITE if is_quantity else PLAUSIBLE
    if kind in ("the", "inert", "wh") or (kind == "plural" and not is_argument(own)):
        return REMOTE if other.word.startswith("per ") else NEVER
    if is_quantity or not is_argument(own):
        return REMOTE
    if kind in _INDEFINITE:
        is_pair = is_argument(other) and {own.dep, other.dep}.isdisjoint(("conj", "appos"))
        return PLAUSIBLE if is_pair and not {own.dep, other.dep}.isdisjoint(_CORE) else REMOTE
    if kind in ("generic", "plural"):
        return PLAUSIBLE if other.dep.startswith("nsubj") and own.dep in _CORE else REMOTE
    if kind == "modal":
        return PLAUSIBLE if own.dep in _CORE and other.word in _DUTIES else REMOTE
    is_verbs = other.parent is not None and other.parent.is_verb
    return PLAUSIBLE if is_verbs and (own.dep in _CORE or kind == "not") else REMOTE


def _kind(scoper: Scoper) -> _Kind:
    """What is `inert` has no cases to go through: an amount, a mass, a possession.

    What is like a `name` means the same wherever it stands, as a predicate and *the same key* do.
    """
    node, phrase = scoper.node, scoper.node.phrase
    if isinstance(scoper, Operator):
        if scoper.kind == "adverb":
            return "adverb" if node.parent is not None and node.parent.is_verb else "name"
        return "not" if scoper.kind == "negation" else "modal"
    if phrase is None or phrase.kind != "common" or _SETTLED.search(node.word):
        return "name"
    if phrase.determiner.only:
        return "name"
    name, first = phrase.determiner.name, node.word.split()[0]
    if name in ("wh", "how_many"):
        return "wh"
    if (
        first == "either"
        or (node.dep == "conj" and node.word == "both")
        or re.match("any[otbw]", first)
    ):
        return "name"
    if name == "no":
        return "inert" if re.match(r"no \w+ than", node.word) else "no"
    heads = tuple(Nominal(each.head) for each in phrase.nominals)
    is_amount = (
        phrase.is_measure
        or replace(phrase, nominals=heads).has_unit
        or bool(_PORTION.match(node.word))
    )
    is_amount |= (phrase.determiner.number or 0) > 1 and phrase.head.lower() == _noun(phrase)
    is_counted = phrase.plural or phrase.head.endswith("s") or bool(phrase.determiner.noun)
    if name == "every" and isinstance(scoper, Binder) and scoper.quantifier.collective:
        return "plural"
    if name == "every" or (first == "any" and node.is_universal):
        is_mass = first in ("all", "any") and phrase.head and not is_counted
        is_rate = first == "per" or (first == "every" and phrase.plural and not is_amount)
        return "inert" if is_rate else "generic" if is_mass or first == "any" else "every"
    if first == "any" or _describes(node):
        return "name"
    if is_amount or (node.dep == "npadvmod" and name != "the"):
        return "inert"
    if name in ("the", "bare") and phrase.plural:
        return "generic" if node.is_universal else "plural"
    if name == "the":
        return "the" if first == "the" and not any(e.names for e in phrase.nominals) else "inert"
    if node.is_universal:
        return "generic" if name == "a" else "name"
    if name == "bare" or (name in ("most", "many", "few") and not is_counted):
        return "inert"
    return "count" if phrase.plural and phrase.determiner.number != 1 else "one"


def _noun(phrase: NounPhrase) -> str | None:
    """Its head in the singular, if a number before that makes an amount: *300 gas*."""
    head = phrase.nominals[-1].head if phrase.nominals else None
    return None if head in _SAME_PLURAL else head


def _describes(node: Node) -> bool:
    """*Is a key*, *as a key*."""
    above = node.first_conjunct.parent
    if above is None:
        return False
    return above.word == "as" or (node.first_conjunct.dep == "attr" and not above.find("expl"))


def _is_worded_away(wide: Node, narrow: Node, kinds: tuple[_Kind, _Kind]) -> bool:
    """*Can never*, *could not* and the person *one* have one sense, and a phrase that says
    *particular* is that under a modal or negation too.
    """
    if kinds == ("modal", "not"):
        return wide.word == "could" or (wide.word, narrow.word) == ("can", "never")
    if "all" in (wide.word, narrow.word) and "not" not in kinds:  # "all I want is a nap"
        return True
    if "one" in (wide.word, narrow.word) and "modal" in kinds:
        return True
    is_operator = not {"not", "no", "modal"}.isdisjoint(kinds)
    return is_operator and bool(_SINGLED_OUT.search(f"{wide.word} {narrow.word}"))


def _is_fronted(node: Node) -> bool:
    """*For each year, ...* reaches the whole sentence."""
    return node.parent is not None and (node.parent.start, node.parent.word) == (0, "for")


def _is_shared(one: Node, other: Node) -> bool:
    """Whether one is a subject or operator that the verb of the other shares."""
    return any(
        (a.dep.startswith("nsubj") or a.operator) and verb_of(a) is verb_of(b) and is_argument(b)
        for a, b in ((one, other), (other, one))
    )


def is_argument(node: Node) -> bool:
    """Whether it goes with a verb of its own clause, and not with another noun."""
    while node.parent is not None and not node.parent.is_verb:
        if node.parent.phrase and node.dep != "conj":
            return False
        node = node.parent
    return True


def verb_of(node: Node, *, strict: bool = False) -> Node:
    """The head of its clause. Unless `strict`, verbs that share a subject make one clause."""
    shared = ("xcomp",) if strict else ("xcomp", "conj", "acl")
    while node.parent is not None and node.dep not in ("ROOT", "aside"):
        own = node.dep not in shared or node.find("nsubj", "nsubjpass", "expl")
        if node.is_verb and node.item is None and own:
            break
        node = node.parent
    return node
