"""The force of a reading: what its *shall* does to the sentence as a whole."""

from __future__ import annotations

from dataclasses import replace

from outscope.readings.formula import And, Force, Formula, If, Modal, Quantifier, conjoin

__all__ = ["split_force"]

# "No guest shall smoke" requires that no guest smokes. "A guard shall stay", said of a certain
# guard, says more than that some guard must, so an indefinite keeps the modal in its place.
_TRANSPARENT = {"name", "pronoun", "the", "every", "no"}


def split_force(formula: Formula, force: Force = "statement") -> tuple[Force, Formula]:
    """Take an outermost *shall* out of a statement, which makes it a requirement.

    *Shall* is outermost if only names, definites, *every*, *no* and conditions are above it, and
    in a conjunction if it is so in each part. Any other formula or force comes back as it is.
    """
    required = _required(formula) if force == "statement" else None
    return (force, formula) if required is None else ("requirement", required)


def _required(formula: Formula) -> Formula | None:
    match formula:
        case Modal("shall", body):
            return body
        case Quantifier(determiner) if determiner not in _TRANSPARENT:
            return None
        case Quantifier() | If():
            inner = _required(formula.body)
            return None if inner is None else replace(formula, body=inner)
        case And(parts) if parts:
            found = [each for part in parts if (each := _required(part)) is not None]
            return conjoin(*found) if len(found) == len(parts) else None
    return None
