"""The quantifier that a noun phrase has where it stands."""

from __future__ import annotations

from outscope.core.determiners import Determiner
from outscope.readings.formula import TRUE, Quantifier
from outscope.readings.solver.sites import Binder
from outscope.readings.unscoped.draft import Draft
from outscope.readings.unscoped.generics import is_generic
from outscope.readings.unscoped.lexicon import CUMULATIVE, UNIQUE
from outscope.readings.unscoped.nominals import is_aforesaid
from outscope.readings.unscoped.plurals import (
    has_a_figure,
    is_a_lot,
    is_a_whole,
    is_cumulative,
    is_distributed,
    is_summed,
    is_tallied,
)
from outscope.syntax.nodes import Node
from outscope.syntax.units import Unit

__all__ = ["quantifier_of"]


def quantifier_of(draft: Draft, unit: Unit, binder: Binder, determiner: Determiner) -> Quantifier:
    """With no restriction yet. It sets the binder's other traits as well."""
    node, phrase = unit.node, unit.phrase
    assert phrase is not None
    x, name, number = binder.quantifier.variable, determiner.name, determiner.number
    subject = node.first_conjunct.dep.startswith("nsubj")
    unique = not phrase.plural and node.word.partition(" ")[0] in UNIQUE and " " in node.word
    if phrase.is_measure:
        binder.item = binder.item if subject or name == "the" else None
        return Quantifier("the" if name == "the" else "a", x, TRUE, TRUE)
    if name == "numeral" and node in draft.exact:
        name = "at_most" if any(each.operator == "modal" for each in draft.nodes) else "exactly"
    elif name == "bare" and (is_aforesaid(node) or unit.find("poss") or unique):
        name = "the"
    elif is_generic(draft, node, name, binder.home) and (name != "numeral" or _is_any(node)):
        name, binder.implicit = "every", True
    elif name == "not_numeral":
        denial = draft.operator(node, binder.home, "negation", "not")
        draft.musts.append((denial, binder))
        name, binder.negated, denial.item = "numeral", True, None
    together = binder.negated or (name == "every" and number is not None)
    option = None
    if phrase.plural and not together and name != "no" and determiner is phrase.determiner:
        together = node.has_mark("COLL") and name not in ("bare", "some")
        together |= name == "the" and (is_a_whole(draft, node) or is_tallied(node))
        together |= is_summed(draft, node) and name != "numeral"
        law = name == "every" and not (together or determiner.partitive)  # "all owls hunt"
        law &= not has_a_figure(node)
        law |= not together and is_distributed(node, name)
        if not law and (option := draft.setting.option("plural", (node.start, node.end))):
            together, binder.cumulative = option != "each", option == CUMULATIVE
        if together and name == "bare" and is_summed(draft, node):
            name = "the"
    if name == "many" and is_a_lot(node):
        name = "a_lot"
    subject &= not any(each.word == "to" for each in (node.parent or node).find("aux"))
    if name == "bare" and not subject and (phrase.plural or draft.force != "command"):
        counted = (e for e in draft.nodes if e.phrase and e.phrase.determiner.number)
        counted = (each for each in counted if node not in each.ancestors())
        if not (phrase.plural and any(draft.outscopes(node, each) for each in counted)):
            binder.item = None  # it names a kind, whose place in the order changes nothing
    if name == "bare" or (not together and option != "each" and is_cumulative(draft, binder, name)):
        name = "some"
    elif together and name == "every" and number is None:
        name = "the"
    return Quantifier(name, x, TRUE, TRUE, number, phrase.plural, together, determiner.upper)


def _is_any(node: Node) -> bool:
    return node.word.startswith("any ") and node.is_plural
