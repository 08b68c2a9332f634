"""Quantificational constraints: how many of one noun stand in a relation to one of another."""

from outscope.models.constraints.model import Constraint, ConstraintModel
from outscope.models.constraints.triples import Triple

__all__ = ["Constraint", "ConstraintModel", "Triple"]
