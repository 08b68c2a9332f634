"""Readings in plain English: full rewrites, edits in place, and notes where neither is safe."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from outscope.core.choices import Choice
from outscope.core.scoping import Edge
from outscope.readings.formula import Formula
from outscope.readings.paraphrase.bearers import Bearer, Order, bearers
from outscope.readings.paraphrase.draft import Draft
from outscope.readings.paraphrase.options import say_option
from outscope.readings.paraphrase.orders import has_short_form, say_orders
from outscope.readings.paraphrase.plurals import (
    plural_orders,
    plural_rewrite,
    plurals_taken,
    say_plurals,
)
from outscope.readings.paraphrase.questions import choice_question, question
from outscope.readings.paraphrase.rewrite import rewrite
from outscope.readings.paraphrase.senses import is_live
from outscope.readings.paraphrase.telling import is_obvious_doubt, telling_orders
from outscope.readings.unscoped import UnscopedForm

__all__ = ["Paraphrase", "choice_question", "is_live", "paraphrase", "question"]


class Paraphrase(NamedTuple):
    text: str
    rewritten: bool
    """False if it is the sentence itself, or ends in a note for want of a safe edit."""


def paraphrase(
    form: UnscopedForm,
    order: Collection[Edge],
    *,
    choices: Mapping[Choice, str] | None = None,
    contrasted: Collection[Choice] = (),
    doubted: Collection[Edge] = (),
    changed: Collection[Edge] = (),
    stress: Sequence[Edge] = (),
    apart: Collection[Edge] = (),
    formula: Formula | None = None,
) -> Paraphrase:
    """Say a sentence with its items in this order, and with these options of its `choices`.

    In a short sentence, an order that a reader could get wrong is said if it is `doubted`, or is
    of two explicit operators, and plurals that are set against each other or an indefinite are
    said as `formula` takes them. In any sentence, such an order is said if it has `changed` from
    the first reading. Those in `stress` are always said, and the pairs in `apart` are said to have
    no order. So is the option of a choice that is `contrasted`, even if the words favour it.
    """
    found, draft = bearers(form), Draft(form)
    stressed = [(found[a], found[b]) for a, b in stress]
    taken = plurals_taken(form, found, formula) if formula and draft.is_short else []
    plurals = {each.bearer for each in taken}
    choices = {c: own for c, own in (choices or {}).items() if not any(e.has(c) for e in taken)}
    telling = [each for each in telling_orders(form, found, order) if not plurals.issuperset(each)]
    orders = list(dict.fromkeys([*stressed, *telling]))
    if not apart and not choices:
        if taken:
            text = plural_rewrite(form, found, taken) if plurals >= _of(stressed) else None
        else:
            text = None if has_short_form(draft.words, orders) else rewrite(form, orders, order)
        if text:
            return Paraphrase(text, True)

    def is_wanted(wide: Bearer, narrow: Bearer) -> bool:
        if (wide.sort, narrow.node.word) == ("not", "may"):  # it forbids
            return True
        edge = wide.item.id, narrow.item.id
        is_open = edge in doubted or is_obvious_doubt(wide, narrow)
        return edge in changed or (draft.is_short and is_open)

    wanted = [*stressed, *(each for each in telling if is_wanted(*each)), *plural_orders(taken)]
    for keeps_lists in (False, True):
        draft = Draft(form, order, keeps_lists=keeps_lists)
        for choice, option in choices.items():
            say_option(draft, choice, option, always=choice in contrasted)
        say_plurals(draft, taken, form.choices)
        left = [e for e in dict.fromkeys(wanted) if (e[0].item.id, e[1].item.id) not in draft.said]
        say_orders(draft, left, [(found[a], found[b]) for a, b in apart])
        if not draft.misquotes():
            break
    return Paraphrase(*draft.finished())


def _of(orders: Sequence[Order]) -> set[Bearer]:
    return {each for pair in orders for each in pair}
