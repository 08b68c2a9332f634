"""The yes/no question that tells two orders of a pair, or two options of a choice, apart."""

from __future__ import annotations

from outscope.core.choices import Choice
from outscope.core.scoping import Edge
from outscope.readings.paraphrase.bearers import CHOSEN, RANGING, Bearer, bearers
from outscope.readings.paraphrase.draft import Draft
from outscope.readings.paraphrase.gloss import cases, rules_out, the_same
from outscope.readings.paraphrase.options import option_note
from outscope.readings.unscoped import UnscopedForm
from outscope.readings.unscoped.lexicon import CUMULATIVE
from outscope.wording import Words, word_choice, word_pair

__all__ = ["choice_question", "question"]


def question(form: UnscopedForm, a: int, b: int) -> tuple[str, Edge]:
    """The question, and the order that *yes* means. Both are the same for (a, b) and (b, a)."""
    found = bearers(form)
    first, second = found[min(a, b)], found[max(a, b)]
    wording = word_pair(Words(form.sentence), a, b)
    if wording and isinstance(wording.yes, tuple):
        return wording.question, wording.yes
    for wide, narrow in ((second, first), (first, second)):
        if text := _ask(wide, narrow):
            return text, (wide.item.id, narrow.item.id)
    for wide, narrow in ((first, second), (second, first)):
        if wide.sort in ("not", "no"):
            text = f"Is {narrow.quoted} part of what {wide.quoted} denies?"
            return text, (wide.item.id, narrow.item.id)
    text = f"Does {second.quoted} depend on {first.quoted}, and not the reverse?"
    return text, (first.item.id, second.item.id)


def choice_question(form: UnscopedForm, choice: Choice, *options: str) -> tuple[str, str]:
    """A yes/no question between two options of a choice, and the one that *yes* means."""
    words, yes = Words(form.sentence), max(options, key=[*choice.options, CUMULATIVE].index)
    wording = word_choice(words, choice) if yes != CUMULATIVE else None
    if wording and isinstance(wording.yes, str):
        return wording.question, wording.yes
    if wording and yes in wording.options:
        answer = wording.options[yes].answer
        return f"Does it mean {answer[0].lower()}{answer[1:]}?", yes
    return f"Is this what is meant: {option_note(Draft(form), choice, yes)}?", yes


def _ask(wide: Bearer, narrow: Bearer) -> str | None:
    """A question to which *yes* means this order, if there is a plain one."""
    if wide.sort in CHOSEN and narrow.sort in RANGING:
        opening = "Are they" if wide.is_many else "Is it"
        return f"{opening} {the_same(wide)} {cases([narrow], 'every')}?"
    if wide.sort == "fixed" and narrow.sort in RANGING:
        return f'Does "{wide.words}" stand for the same thing {cases([narrow], "every")}?'
    if wide.sort in CHOSEN and narrow.sort in ("not", "no", "modal"):
        if wide.is_many:
            return f"Is it about certain particular {wide.nouns}?"
        return f"Is it about one particular {wide.noun}?"
    if wide.sort == "every" and narrow.sort == "not":
        return f"Does the {narrow.quoted} hold for {wide.each('every single')}?"
    if wide.sort == "every" and narrow.sort == "no":
        return f"Does it mean no {narrow.noun} at all, for any {wide.noun}?"
    if {wide.sort, narrow.sort} == {"modal", "not"} and rules_out(wide, narrow):
        return "Does it rule this out altogether?"
    if wide.sort == "adverb" and narrow.sort == "not":
        return f'Does it mean "{wide.words} not", rather than "not {wide.words}"?'
    return None
