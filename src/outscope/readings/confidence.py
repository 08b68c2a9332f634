"""How likely a form is to be free of faults."""

from __future__ import annotations

import math

from outscope.readings.unscoped import UnscopedForm

__all__ = ["confidence"]


def confidence(form: UnscopedForm) -> float:
    if form.opaque:
        return 0.0
    nodes = sum(not each.is_punctuation for each in form.tree.walk())
    return 1 / (1 + math.exp(0.15 * nodes + 0.8 * sum(form.doubts.values()) - 3))
