"""Which orders of a reading are worth spelling out: those that a reader could get wrong."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

from outscope.core.scoping import Edge
from outscope.readings.paraphrase.bearers import CHOSEN, RANGING, Bearer, Order
from outscope.readings.solver.merging import is_argument, verb_of
from outscope.readings.unscoped import UnscopedForm

__all__ = ["is_obvious_doubt", "is_predicate", "is_universal", "telling_orders"]

_DENYING = ("not", "no")
_SETTLING = re.compile(
    r"\b(?:same|different|separate|unique|distinct|own|single|current|given|specifi(?:c|ed)"
    r"|particular|certain)\b"
)


def telling_orders(
    form: UnscopedForm, found: Mapping[int, Bearer], order: Collection[Edge]
) -> list[Order]:
    denials = [n for n, each in found.items() if each.sort in _DENYING]
    telling = []
    for a, b in sorted(order):
        wide, narrow = found[a], found[b]
        hidden = any((a, n) in order and (n, b) in order for n in denials)
        if wide.sort == "every" and narrow.sort in CHOSEN:  # "not every guest ate a bun"
            hidden |= any((n, a) in order for n in denials)
        if wide.sort in _DENYING and narrow.sort in CHOSEN:
            between = [found[n] for m, n in order if m == a and (n, b) in order]
            hidden |= any(each.sort in RANGING for each in between)
        is_force = form.force == "requirement" and narrow.node.word == "shall"
        if not hidden and not is_force and _tells(wide, narrow):
            telling.append((wide, narrow))
    return telling


def is_obvious_doubt(wide: Bearer, narrow: Bearer) -> bool:
    """Whether it is a universal with *not*, or with an *a* that is a subject or object."""
    for one, other in ((wide, narrow), (narrow, wide)):
        is_article = other.node.determiner == "a" and other.node.dep != "pobj"
        if is_universal(one) and not one.node.word.startswith(("per ", "any")):
            return other.sort == "not" or (other.sort == "one" and is_article)
    return False


def is_predicate(bearer: Bearer) -> bool:
    """Whether it is a noun phrase after *be* or *as*, which describes and picks out nothing."""
    verb = bearer.node.parent
    if verb is not None and verb.word == "as" and bearer.node.determiner == "a":
        return True
    return bearer.node.dep == "attr" and verb is not None and not verb.find("expl")


def _tells(wide: Bearer, narrow: Bearer) -> bool:
    if "fixed" in (wide.sort, narrow.sort) or wide.sort == "the" or is_predicate(narrow):
        return False
    if not _is_nameable(wide) or not _is_nameable(narrow):
        return False
    if narrow.node.word.startswith("per ") and narrow.node.parent is not wide.node:
        return False
    if wide.node.phrase and (wide.phrase.is_measure or is_predicate(wide)):
        return False
    if _goes_without_saying(wide, narrow) or (wide.is_asked and not is_universal(narrow)):
        return False
    if wide.node.phrase and narrow.node in wide.node.walk():
        return _tells_within(wide, narrow)
    mates = verb_of(wide.node) is verb_of(narrow.node)
    if wide.sort in RANGING and narrow.sort in CHOSEN:
        if narrow.sort == "the":
            tied = bool(narrow.node.children or narrow.phrase.determiner.owner)
            tied |= wide.node.phrase is not None and narrow.head == wide.head
            tied |= not narrow.is_nameable
            return mates and is_universal(wide) and not tied and is_argument(narrow.node)
        if not narrow.is_explicit or not (
            is_argument(narrow.node) or wide.node in narrow.node.walk()
        ):
            return False
        if narrow.phrase.is_measure:
            return mates and is_universal(wide)
        return is_universal(wide) or (mates and (wide.is_explicit or wide.sort == "every"))
    if not mates or not wide.is_explicit or not narrow.is_explicit:
        return False
    if wide.sort in CHOSEN:
        if narrow.sort == "several":
            return narrow.node.dep.startswith("nsubj") and narrow.phrase.determiner.name != "bare"
        if narrow.sort == "every":
            return wide.phrase.determiner.name != "bare" and narrow.phrase.determiner.name != "the"
        plain = narrow.sort in CHOSEN or (narrow.sort in _DENYING and not _denies_verb(narrow))
        plain |= wide.phrase.determiner.name in ("wh", "how_many") and narrow.sort != "adverb"
        return not plain and wide.phrase.determiner.name != "bare"
    if "modal" in (wide.sort, narrow.sort) and wide.node.parent is not narrow.node.parent:
        return False
    if narrow.sort == "modal":
        return wide.sort == "not" and narrow.node.word == "may"
    if wide.sort == "modal":
        return narrow.sort == "not" and wide.node.word in ("may", "can", "could")
    if wide.sort == "every":
        return narrow.sort in _DENYING and is_universal(wide) and _denies_verb(narrow)
    if wide.sort in _DENYING and narrow.sort in CHOSEN:
        plain = narrow.sort == "the" or narrow.node.word.startswith("any")
        return not plain and is_argument(narrow.node) and narrow.phrase.determiner.name != "bare"
    return wide.sort in _DENYING and is_universal(narrow) and not narrow.negated


def _goes_without_saying(wide: Bearer, narrow: Bearer) -> bool:
    """Whether the words settle this order, or no reader would think of the other one."""
    first = wide.node.start < narrow.node.start
    close = verb_of(wide.node, strict=True) is verb_of(narrow.node, strict=True)
    if wide.node.word.startswith("per ") and narrow.sort in CHOSEN:
        return True
    if "without" in (wide.node.word, narrow.node.word) and "modal" in (wide.sort, narrow.sort):
        return True
    if narrow.node.dep == "conj" and narrow.node.phrase and narrow.node.parent is wide.node:
        return True
    if first and narrow.node.phrase and narrow.phrase.determiner.owner in ("its", "his", "her"):
        return wide.sort in CHOSEN  # "a firm sold all its vans"
    if narrow.sort in CHOSEN and narrow.node.word.startswith("any "):
        return True
    for each in (wide, narrow):
        if each.sort in CHOSEN and _is_settled(each):
            return True
        is_mass = is_universal(each) and each.phrase.head and not each.is_countable
        if is_mass and each.node.word.startswith("all ") and "not" not in (wide.sort, narrow.sort):
            return True
        if each.sort == "adverb" and not (each.node.parent and each.node.parent.is_verb):
            return True
    if wide.sort in CHOSEN and narrow.sort in (*_DENYING, "modal"):
        return first or wide.node.word.startswith("any")
    if wide.sort in _DENYING and narrow.sort in CHOSEN:
        plain = narrow.phrase.determiner.name == "a" and not narrow.node.word.startswith("either")
        return first and (not plain or not _denies_verb(wide))
    if wide.sort in RANGING and narrow.sort in CHOSEN and not is_universal(wide):
        acts = wide.sort == "adverb" or wide.node.dep.startswith("nsubj")
        return not close or not (acts or (wide.is_explicit and not first))
    if wide.sort in CHOSEN and narrow.sort in RANGING:
        if re.search(r"\d", wide.node.word) and wide.plural and not is_universal(narrow):
            return not narrow.node.dep.startswith("nsubj") or not close  # "keys of 64 bits"
        if wide.node in narrow.node.walk():  # "delete all files in a folder"
            return not verb_of(narrow.node).find("nsubj", "nsubjpass", "expl")
        return not close and (first or not is_universal(narrow))
    return False


def _is_settled(bearer: Bearer) -> bool:
    """*The same key*, *a different key*, *a key "K1"*, *a week* and *no two keys*."""
    phrase = bearer.phrase
    if _SETTLING.search(bearer.node.word) or phrase.determiner.name == "not_numeral":
        return True
    if phrase.has_unit and phrase.determiner.name in ("a", "several"):
        return True
    return not phrase.plural and any(each.names for each in phrase.nominals)


def _is_nameable(bearer: Bearer) -> bool:
    """Whether a gloss has a good noun to call it by."""
    phrase = bearer.node.phrase
    if phrase is None or phrase.pronoun or bearer.node.word == "all":
        return True
    return bool(phrase.nominals) and not any(e.opaque or e.noun == "one" for e in phrase.nominals)


def _tells_within(wide: Bearer, narrow: Bearer) -> bool:
    """For a phrase and one that describes it: *a key to every lock*, *every room with a view*."""
    if wide.sort == "one" and wide.is_explicit:
        return is_universal(narrow)
    direct = narrow.node.parent is not None and narrow.node.parent.parent is wide.node
    direct &= narrow.node.parent is not None and narrow.node.parent.word == "with"
    single = narrow.sort == "one" and narrow.phrase.determiner.name == "a"
    return is_universal(wide) and single and direct and narrow.node.dep == "pobj"


def _denies_verb(bearer: Bearer) -> bool:
    parent = bearer.node.parent
    if bearer.sort == "no":
        return is_argument(bearer.node) and not bearer.node.find("conj")
    return bearer.node.word != "without" and parent is not None and parent.is_verb


def is_universal(bearer: Bearer) -> bool:
    """Whether it is one by its own determiner."""
    words = bearer.node.phrase and bearer.phrase.determiner.name == "every"
    return bearer.sort == "every" and bool(words or bearer.node.word.startswith("any"))
