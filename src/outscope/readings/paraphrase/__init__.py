"""Readings in plain English: full rewrites, edits in place, and notes where neither is safe."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from outscope.core.choices import Choice
from outscope.core.scoping import Edge
from outscope.readings.formula import Formula
from outscope.readings.paraphrase.bearers import Order, bearers
from outscope.readings.paraphrase.gloss import choice_note, order_notes, with_notes
from outscope.readings.paraphrase.plurals import Taken, plural_notes, plural_rewrite, plurals_taken
from outscope.readings.paraphrase.questions import choice_question, question
from outscope.readings.paraphrase.rewrite import rewrite
from outscope.readings.paraphrase.telling import telling_orders
from outscope.readings.unscoped import UnscopedForm
from outscope.wording import Edit, Words, overlap, word_choice, word_pair

__all__ = ["Paraphrase", "choice_question", "paraphrase", "question"]

_ALWAYS_SAID = ("same-or-different", "not-all")
_SHORT = 16  # words and marks; in a longer sentence, an order that is spelt out is mostly wrong


class Paraphrase(NamedTuple):
    text: str
    rewritten: bool
    """False if it is the sentence itself, or has a note in brackets for want of a safe edit."""


def paraphrase(
    form: UnscopedForm,
    order: Collection[Edge],
    *,
    choices: Mapping[Choice, str] | None = None,
    doubted: Collection[Edge] = (),
    stress: Collection[Edge] = (),
    apart: Collection[Edge] = (),
    formula: Formula | None = None,
    is_first: bool = False,
) -> Paraphrase:
    """Say a sentence with its items in this order, and with these options of its `choices`.

    In a short sentence, an order that a reader could get wrong gets an edit if it is `doubted`, or
    is of two explicit operators. Those in `stress` are always said, and the pairs in `apart` are
    said to have none. Plurals that are set against each other or an indefinite are said as
    `formula` takes them, except in the first reading of a long sentence.
    """
    found = bearers(form)
    stressed = [(found[a], found[b]) for a, b in sorted(stress)]
    taken = plurals_taken(form, found, formula) if formula else []
    if taken and is_first and len(Words(form.sentence).all) > _SHORT:
        taken = []
    said = {each.bearer for each in taken}
    choices = {c: own for c, own in (choices or {}).items() if not any(e.has(c) for e in taken)}
    telling = [each for each in telling_orders(form, found, order) if not said.issuperset(each)]
    orders = list(dict.fromkeys([*telling, *stressed]))
    if not apart and not choices:
        if taken:
            text = None if stress else plural_rewrite(form, found, taken)
        else:
            text = rewrite(form, orders, order)
        if text:
            return Paraphrase(text, True)
    if not (orders or choices or apart or taken or any(e.is_group for e in found.values())):
        return Paraphrase(form.sentence.text, False)
    draft = _Draft(Words(form.sentence))
    draft.groups.update(each.item.id for each in said)
    notes = [*draft.choose(choices), *draft.plurals(taken, form.choices)]
    noted = [(a, b) for a, b in telling if any(e.sort == "every" for e in {a, b} - said)]
    noted = [each for each in noted if said.intersection(each)]
    left = [each for each in orders if each in noted or not draft.order(each, doubted, stress)]
    groups = [each for each in found.values() if each.is_group and each.node.dep != "pobj"]
    groups = [each for each in groups if each.item.id not in draft.groups]
    notes += order_notes(left, groups, [(found[a], found[b]) for a, b in apart])
    text = with_notes(draft.words.edited(draft.edits), notes)
    return Paraphrase(text, bool(draft.edits) and not notes)


class _Draft:
    """Edits that can all be made together."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self.edits: list[Edit] = []
        self.groups: set[int] = set()
        """The plurals that are said to be taken together or singly, and their counterparts."""

    def _add(self, edits: list[Edit]) -> bool:
        fits = not overlap(edits, self.edits)
        self.edits += edits if fits else []
        return fits

    def choose(self, choices: Mapping[Choice, str]) -> Iterator[str]:
        """Every unexpected option, with a note if it has no edit; or else the most doubtful one.

        Several edits to one list seldom read well.
        """
        for choice, key in sorted(choices.items(), key=lambda e: e[0].probabilities.get(e[1], 0)):
            if key == choice.best and (self.edits or key == "next"):
                continue
            wording = word_choice(self.words, choice)
            if wording and key in wording.options and self._add(wording.options[key].edits):
                self.groups.update(wording.group[:1] if wording.group else ())
            elif key != choice.best:
                yield choice_note(self.words, choice, key)

    def plurals(self, taken: Sequence[Taken], choices: Mapping[Choice, str]) -> list[str]:
        """Their notes. A lone plural gets an edit; with two, an edit could mean either."""
        many = [each for each in taken if each.is_group or each.is_each]
        edited: list[Taken] = []
        for choice, key in choices.items():
            if len(many) == 1 and many[0].has(choice):
                wording = word_choice(self.words, choice)
                if wording and key in wording.options and self._add(wording.options[key].edits):
                    edited = many
        return plural_notes(taken, edited)

    def order(self, order: Order, doubted: Collection[Edge], stress: Collection[Edge]) -> bool:
        """Whether it needs no note."""
        edge = order[0].item.id, order[1].item.id
        if self.groups.intersection(edge):
            return edge not in stress
        wording = word_pair(self.words, *edge)
        if wording is None:
            return edge not in stress
        is_plain = wording.rule in _ALWAYS_SAID and wording.shape != "oblique"
        is_wanted = (is_plain or edge in doubted) and len(self.words.all) <= _SHORT
        is_wanted |= edge in stress or (wording.rule == "may-not" and edge == wording.yes)
        if is_wanted and self._add(wording.options[edge].edits):
            self.groups.update(wording.group[:1] if wording.group else ())
            return True
        return edge not in stress
