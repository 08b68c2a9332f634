"""Readings in plain English: full rewrites, glosses, and questions that tell two orders apart."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from outscope.core.scoping import Edge
from outscope.readings.paraphrase.bearers import bearers
from outscope.readings.paraphrase.gloss import gloss
from outscope.readings.paraphrase.questions import question
from outscope.readings.paraphrase.rewrite import rewrite
from outscope.readings.paraphrase.telling import telling_orders
from outscope.readings.unscoped import UnscopedForm

__all__ = ["Paraphrase", "paraphrase", "question"]


class Paraphrase(NamedTuple):
    text: str
    rewritten: bool
    """False if it is the sentence itself, with a gloss where it needs one."""


def paraphrase(
    form: UnscopedForm,
    order: Collection[Edge],
    *,
    stress: Collection[Edge] = (),
    apart: Collection[Edge] = (),
) -> Paraphrase:
    """Say a sentence with its items in this order.

    The orders in `stress` are always spelt out, and the pairs in `apart` are said to have none.
    """
    found = bearers(form)
    telling = telling_orders(form, found, order)
    extra = [(found[a], found[b]) for a, b in sorted(stress) if (found[a], found[b]) not in telling]
    groups = [each for each in found.values() if each.is_group and each.node.dep != "pobj"]
    if not apart and (text := rewrite(form, [*telling, *extra], order)):
        return Paraphrase(text, True)
    loose = [(found[a], found[b]) for a, b in apart]
    return Paraphrase(gloss(form.sentence.text, [*telling, *extra], groups, loose), False)
