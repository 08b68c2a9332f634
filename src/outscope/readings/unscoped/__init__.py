"""The unscoped form of a sentence: its quantifiers and predicates, before any choice of scope."""

from outscope.readings.unscoped.build import unscoped_form, unscoped_forms
from outscope.readings.unscoped.form import UnscopedForm

__all__ = ["UnscopedForm", "unscoped_form", "unscoped_forms"]
