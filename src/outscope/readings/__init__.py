"""What a sentence can mean: ranked readings, each as logic and in plain English."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from outscope.readings.listing import Readings
    from outscope.readings.paraphrase.contrast import Contrast, contrast, contrasts
    from outscope.readings.ranking import rank_all, rank_readings
    from outscope.readings.reading import Reading
    from outscope.readings.unscoped import UnscopedForm, unscoped_form

__all__ = [
    "Contrast",
    "Reading",
    "Readings",
    "UnscopedForm",
    "contrast",
    "contrasts",
    "rank_all",
    "rank_readings",
    "unscoped_form",
]

# Imported on first use, so that the chart can be had without the model.
_HOMES = {
    "Contrast": "paraphrase.contrast",
    "Reading": "reading",
    "Readings": "listing",
    "UnscopedForm": "unscoped",
    "contrast": "paraphrase.contrast",
    "contrasts": "paraphrase.contrast",
    "rank_all": "ranking",
    "rank_readings": "ranking",
    "unscoped_form": "unscoped",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'outscope.readings' has no attribute {name!r}")
    return getattr(importlib.import_module(f"outscope.readings.{_HOMES[name]}"), name)
