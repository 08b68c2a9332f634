"""Formulas written out: with generalised quantifiers, in first-order syntaxes, and for Z3."""

from outscope.readings.logic.clauses import NotFirstOrderError
from outscope.readings.logic.entailment import entailments, entails
from outscope.readings.logic.export import to_nltk, to_smtlib, to_tptp
from outscope.readings.logic.force import split_force
from outscope.readings.logic.latex import to_latex_fol
from outscope.readings.logic.notation import to_latex, to_text

__all__ = [
    "NotFirstOrderError",
    "entailments",
    "entails",
    "split_force",
    "to_latex",
    "to_latex_fol",
    "to_nltk",
    "to_smtlib",
    "to_text",
    "to_tptp",
]
