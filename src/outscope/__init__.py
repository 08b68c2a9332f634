"""Quantifier scope in English: which outscopes which, how sure that is, and what it says.

nlp = outscope.load()
nlp("A guard stands at every gate.").scoping
"""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from outscope.analysis import Analysis
    from outscope.core.errors import OutscopeError
    from outscope.core.items import Item
    from outscope.core.scoping import Scoping
    from outscope.core.sentence import Sentence
    from outscope.pipeline import Pipeline, load
    from outscope.proving import prove

__version__ = "0.1.0"
__all__ = ["Analysis", "Item", "OutscopeError", "Pipeline", "Scoping", "Sentence", "load", "prove"]

# Imported on first use, so that `outscope --help` stays quick.
_HOMES = {
    "Analysis": "analysis",
    "Item": "core.items",
    "OutscopeError": "core.errors",
    "Pipeline": "pipeline",
    "Scoping": "core.scoping",
    "Sentence": "core.sentence",
    "load": "pipeline",
    "prove": "proving",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'outscope' has no attribute {name!r}")
    return getattr(importlib.import_module(f"outscope.{_HOMES[name]}"), name)
