"""Which options of a choice have a sense of their own, and so are worth a reading or a note."""

from __future__ import annotations

import re

from outscope.core.choices import Choice
from outscope.core.determiners import read_determiner
from outscope.readings.paraphrase.conjuncts import shared_by
from outscope.readings.paraphrase.draft import Draft
from outscope.readings.paraphrase.groups import SUMS
from outscope.readings.paraphrase.options import focus_of
from outscope.readings.unscoped import UnscopedForm
from outscope.wording import Words
from outscope.wording.nouns import INDEFINITES

__all__ = ["is_live"]

_COUNTED = (*INDEFINITES, "several", "most", "few", "between", "about")
_SPELT_OUT = re.compile(r"\b(?:together|jointly|combined|collectively|separately|individually)\b")
_IN_CONJUNCT = re.compile(r"-\w+(?:,| and | or )")  # the "one" of "one-time or monthly"
_SETTLED = re.compile(r"\d|\w+ (?:different|separate|particular|specific|certain)\b")


def is_live(form: UnscopedForm, choice: Choice, option: str) -> bool:
    """False if the words settle the choice, or the option has nothing to act on."""
    if choice.kind == "only":
        focus = focus_of(Words(form.sentence), choice, option)
        return focus is not None and not focus.startswith(('"of ', '"each"'))
    if choice.kind == "attitude":
        return not _SETTLED.match(form.sentence.text, choice.start)
    if choice.kind == "modifier":
        is_part = _IN_CONJUNCT.match(form.sentence.text, choice.end)
        return not is_part and not _is_misplaced(Draft(form), choice)
    return choice.kind != "plural" or _is_opposed(form, choice)


def _is_misplaced(draft: Draft, choice: Choice) -> bool:
    """Whether the formula takes a word in the middle of an opening phrase for that whole phrase."""
    reach = shared_by(draft, choice)
    if reach is None or not reach.leads:
        return False
    before, after = (reach.own[0], choice.end), (choice.start, reach.own[1])
    return min(draft.words.length(before), draft.words.length(after)) > 1


def _is_opposed(form: UnscopedForm, choice: Choice) -> bool:
    """Whether a plural has an amount, an indefinite or a sum to be set against."""
    text = form.sentence.text
    is_asked = read_determiner(text[choice.start :]).name in ("wh", "how_many")
    if is_asked or text.startswith("whose", choice.start) or _SPELT_OUT.search(text):
        return False
    others = (each for each in form.tree.walk() if not each.start <= choice.start < each.end)
    return any(each.determiner in _COUNTED or SUMS.search(each.text) for each in others)
