"""A sentence with the edits and notes that say how to take it."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from outscope.core.scoping import Edge
from outscope.readings.unscoped import UnscopedForm
from outscope.wording import Edit, Words, overlap

__all__ = ["Draft"]

_SHORT = 16  # words and marks; in a longer sentence, an order that is spelt out is mostly wrong


class Draft:
    """Each point is made by an edit, by an aside after its phrase, or by a note at the end."""

    def __init__(
        self, form: UnscopedForm, order: Collection[Edge] = (), *, keeps_lists: bool = False
    ) -> None:
        """With `keeps_lists`, no modifier is moved or repeated."""
        self.order, self.keeps_lists = order, keeps_lists
        self.said: set[Edge] = set()
        """The orders that a note on a choice has said already."""
        self.form, self.words = form, Words(form.sentence)
        self.is_short = len(self.words.all) <= _SHORT
        self._edits: list[Edit] = []
        self._asides: list[tuple[Edit, str]] = []
        self._notes: list[str] = []

    def edit(self, edits: Sequence[Edit]) -> bool:
        """False if there are none, or if they clash with an earlier one and so are not made."""
        if edits and set(edits) <= set(self._edits):
            return True
        fits = bool(edits) and not overlap(edits, self._edits)
        self._edits += edits if fits else []
        return fits

    def aside(self, at: int, text: str, note: str) -> None:
        """Words in brackets at a place. Beside other brackets, `note` says the same at the end."""
        self._asides.append((Edit(at, at, f" ({text})"), note))

    def note(self, text: str) -> None:
        self._notes.append(text)

    def misquotes(self) -> bool:
        """Whether a note quotes words that an edit has taken apart."""
        quotes = re.findall('"([^"]+?)(?: \\.\\.\\..*?)?"', " ".join(self._notes).lower())
        before, after = self.words.text.lower(), self.words.edited(self._edits).lower()
        return any(each in before and each not in after for each in quotes)

    def finished(self) -> tuple[str, bool]:
        """Its text, and whether edits and an aside say it all."""
        edits, notes = self._edits, [*self._notes, *(note for _, note in self._asides)]
        if len(notes) == len(self._asides) == 1:
            aside = self._asides[0][0]
            if not any(each.start < aside.start <= each.end for each in edits):
                edits, notes = [*edits, aside], []
        text = self.words.edited(edits) if edits else self.words.sentence.text
        return _with_notes(text, notes), bool(edits) and not notes


def _gathered(notes: Sequence[str]) -> list[str]:
    """Modifiers that apply to the same conjuncts share one note."""
    groups: dict[str, list[str]] = {}
    for note in dict.fromkeys(notes):
        found = re.fullmatch('("[^"]*") applies (.*)', note)
        groups.setdefault(found[2] if found else note, []).extend([found[1]] if found else [])
    return [
        f"{' and '.join(own)} {'apply' if own[1:] else 'applies'} {rest}" if own else rest
        for rest, own in groups.items()
    ]


def _with_notes(text: str, notes: Sequence[str]) -> str:
    """They stand before a full stop, and else after the sentence."""
    if not notes:
        return text
    text, said = text.rstrip(), "; ".join(_gathered(notes))
    if text.endswith(".") and not re.search(r"(?:[).\s]|\b(?:etc|Inc|Ltd|\w\.\w))\.$", text):
        return f"{text[:-1]} ({said})."
    if re.search('[.?!]["\u201d)]?$', text):
        if said.startswith('"'):
            said = f"here {said}"
        elif said.startswith(("the same", "not necessarily")):
            said = f"that is, {said}"
        return f"{text} ({said[0].upper()}{said[1:]}.)"
    return f"{text} ({said})"
