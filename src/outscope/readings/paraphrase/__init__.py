"""Readings in plain English: full rewrites, glosses, and questions that tell two orders apart."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from outscope.core.scoping import Edge
from outscope.readings.paraphrase.bearers import bearers, telling_orders
from outscope.readings.paraphrase.gloss import gloss
from outscope.readings.paraphrase.questions import question
from outscope.readings.paraphrase.rewrite import rewrite
from outscope.readings.unscoped import UnscopedForm

__all__ = ["Paraphrase", "paraphrase", "question"]


class Paraphrase(NamedTuple):
    text: str
    rewritten: bool
    """False if it is the sentence itself, with a gloss where it needs one."""


def paraphrase(
    form: UnscopedForm, order: Collection[Edge], *, stress: Collection[Edge] = ()
) -> Paraphrase:
    """Say a sentence with its items in this order. The orders in `stress` are always spelt out."""
    found = bearers(form)
    telling = telling_orders(found, order)
    extra = [(found[a], found[b]) for a, b in sorted(stress) if (found[a], found[b]) not in telling]
    if not extra and (text := rewrite(form, telling, order)):
        return Paraphrase(text, True)
    return Paraphrase(gloss(form.sentence.text, [*telling, *extra]), False)
