"""The yes/no question that tells the two orders of a pair of items apart."""

from __future__ import annotations

from outscope.core.scoping import Edge
from outscope.readings.paraphrase.bearers import CHOSEN, RANGING, Bearer, bearers
from outscope.readings.paraphrase.gloss import cases, is_many, rules_out, the_same, word_of
from outscope.readings.unscoped import UnscopedForm

__all__ = ["question"]


def question(form: UnscopedForm, a: int, b: int) -> tuple[str, Edge]:
    """The question, and the order that *yes* means. Both are the same for (a, b) and (b, a)."""
    found = bearers(form)
    first, second = found[min(a, b)], found[max(a, b)]
    for wide, narrow in ((second, first), (first, second)):
        if text := _ask(wide, narrow):
            return text, (wide.item.id, narrow.item.id)
    text = f'Is "{word_of(second)}" to be read within "{word_of(first)}", and not the reverse?'
    return text, (first.item.id, second.item.id)


def _ask(wide: Bearer, narrow: Bearer) -> str | None:
    """A question to which *yes* means this order, if there is a plain one."""
    if wide.sort in CHOSEN and narrow.sort in RANGING:
        opening = "Are they" if is_many(wide) else "Is it"
        return f"{opening} {the_same(wide)} {cases([narrow], 'every')}?"
    if wide.sort == "fixed" and narrow.sort in RANGING:
        return f'Does "{wide.words}" stand for the same thing {cases([narrow], "every")}?'
    if wide.sort in CHOSEN and narrow.sort in ("not", "no", "modal"):
        if is_many(wide):
            return f"Is it about certain particular {wide.nouns}?"
        return f"Is it about one particular {wide.noun}?"
    if wide.sort == "every" and narrow.sort == "not":
        return f'Does the "{word_of(narrow)}" hold for {wide.each("every single")}?'
    if wide.sort == "every" and narrow.sort == "no":
        return f"Does it mean no {narrow.noun} at all, for any {wide.noun}?"
    if {wide.sort, narrow.sort} == {"modal", "not"} and rules_out(wide, narrow):
        return "Does it rule this out altogether?"
    if wide.sort == "adverb" and narrow.sort == "not":
        return f'Does it mean "{word_of(wide)} not", rather than "not {word_of(wide)}"?'
    return None
