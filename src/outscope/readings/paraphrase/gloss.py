"""Notes that state an order. They call a phrase by its noun where that is safe, or quote it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from outscope.readings.paraphrase.bearers import CHOSEN, RANGING, Bearer
from outscope.readings.paraphrase.telling import is_universal

__all__ = ["cases", "order_note", "rules_out", "sharing_note", "the_same"]

_POSSIBILITY = ("may", "can", "could", "might", "ca")
_TIMES = ("time", "hour", "day", "night", "morning", "evening", "week", "month", "year")
_DENYING = ("not", "no")


def cases(ranging: Sequence[Bearer], word: str) -> str:
    """*for each gate and each night*, *every time*."""
    said = dict.fromkeys(
        f"{word} time" if each.sort == "adverb" or each.is_period else each.each(word)
        for each in ranging
    )
    nouns = [each for each in said if each.removeprefix(f"{word} ") not in _TIMES]
    parts = [f"for {' and '.join(nouns)}"] if nouns else []
    return " and ".join([*parts, *(each for each in said if each not in nouns)])


def the_same(bearer: Bearer) -> str:
    """*the same guard*, *the same two poems*."""
    if not bearer.is_nameable:
        return f"the same {bearer.quoted}"
    is_counted = bearer.phrase.determiner.name in ("numeral", "exactly") and bearer.plural
    return f"the same {bearer.words.removeprefix('exactly ') if is_counted else bearer.nouns}"


def sharing_note(bearer: Bearer, shared: Sequence[Bearer], varying: Sequence[Bearer]) -> str:
    """That a phrase is the same for all cases of some items, and may vary with others."""
    every, each = cases(shared, "every"), cases(varying, "each")
    if bearer.is_asked:
        every, each = (re.sub("^(?!for )", "for ", said) for said in (every, each))
        one = [f"one answer that is the same {every}"] if shared else []
        if shared and all(each.node.word.startswith(("all ", "both ")) for each in shared):
            one = [f"one answer for {' and '.join(each.words for each in shared)} together"]
        return "asking for " + ", but ".join(one + [f"a separate answer {each}"] * bool(varying))
    if bearer.phrase.is_measure and not shared:
        return f"{bearer.quoted} is counted separately {each}"
    is_stuff = bearer.phrase.determiner.name == "bare" and not bearer.plural
    if is_stuff or not bearer.is_nameable or (is_universal(bearer) and not bearer.plural):
        ones = "refers to the same ones" if bearer.is_many else "is the same"
        other = (
            "refer to different ones" if bearer.is_many or is_universal(bearer) else "be different"
        )
        if not shared:
            return f"{bearer.quoted} may {other} {each}"
        return f"{bearer.quoted} {ones} {every}" + f", but not necessarily {each}" * bool(varying)
    if not shared:
        return f"not necessarily the same {bearer.nouns} {each}"
    return f"{the_same(bearer)} {every}" + f", but not necessarily {each}" * bool(varying)


def order_note(wide: Bearer, narrow: Bearer) -> str:
    """For an order with an operator or a negative, or of two universals."""
    sorts = wide.sort, narrow.sort
    if wide.sort in CHOSEN and narrow.sort in (*_DENYING, "modal"):
        if re.search(r"\b(?:particular|specific|specified|certain|given)\b", wide.node.word):
            return f"{wide.quoted} is fixed in advance"
        if not wide.is_nameable or wide.phrase.determiner.name not in ("a", "bare", "some"):
            return f"{wide.quoted} refers to {_particular(wide)}"
        is_one = wide.is_countable and not wide.plural
        return f"meaning {'one' if is_one else 'some'} particular {wide.nouns}"
    if wide.sort == "modal" and narrow.sort in CHOSEN:
        if narrow.is_nameable:
            return f"no particular {narrow.nouns} {'are' if narrow.is_many else 'is'} meant"
        return f"{narrow.quoted} does not refer to {_particular(narrow)}"
    if wide.sort in _DENYING and narrow.sort in CHOSEN:
        return _denied(wide, narrow)
    if wide.sort in _DENYING and narrow.sort == "every":
        if narrow.node.word.split()[0] == "both":
            return "meaning not both, though perhaps one of them"
        every = narrow.each("every") if narrow.has_singular else "all of them"
        return f"meaning not {every}, though perhaps some"
    if sorts == ("every", "not") and wide.node.word.split()[0] == "both":
        return "meaning neither of them"
    if sorts == ("every", "not") and wide.node.word == "all":
        return "meaning none at all"
    if sorts == ("every", "not"):
        if wide.has_singular and (one := wide.each("a single")).startswith("a single"):
            return f"meaning not {one}"
        return f"meaning none of {wide.quoted}"
    if sorts == ("every", "no"):
        return f"{narrow.quoted} holds for {wide.each('each')} on its own"
    if "modal" in sorts and not set(sorts).isdisjoint(_DENYING):
        return _modal_denial(wide, narrow)
    if wide.sort == "fixed" and narrow.sort in RANGING:
        return f"{wide.quoted} stands for the same thing {cases([narrow], 'every')}"
    if wide.sort in RANGING and narrow.sort == "fixed":
        return f"{narrow.quoted} may stand for something different {cases([wide], 'each')}"
    if wide.sort in RANGING and wide.node.phrase:
        return f"{narrow.quoted} holds {cases([wide], 'each')} separately"
    if wide.sort in _DENYING:
        return f"{narrow.quoted} is part of what {wide.quoted} denies"
    if wide.node.phrase and narrow.node.phrase:
        return f"{narrow.quoted} may vary with {wide.quoted}, and not the reverse"
    if sorts == ("adverb", "not"):
        return f'meaning "{wide.words} not", rather than "not {wide.words}"'
    return f"{wide.quoted} applies to all that is said with {narrow.quoted}, and not the reverse"


def _particular(bearer: Bearer) -> str:
    if bearer.is_many:
        return "particular ones"
    return "a particular one" if bearer.is_countable else "something in particular"


def _denied(denial: Bearer, narrow: Bearer) -> str:
    determiner = narrow.phrase.determiner
    if determiner.name == "the":
        return f"there may be no such thing as {narrow.quoted}"
    if narrow.node.word == "some":
        return "meaning none at all"
    if determiner.name == "some" and determiner.partitive:
        return f"meaning none of {narrow.words.partition(' of ')[2]}"
    if determiner.name not in ("a", "bare", "some") or determiner.partitive:
        return f"{narrow.quoted} does not refer to {_particular(narrow)}"
    if narrow.is_nameable:
        is_first = narrow.item.id < denial.item.id
        return f"meaning {'no' if is_first else 'any'} {narrow.nouns} at all"
    return f"{narrow.quoted} means any at all, not {_particular(narrow)}"


def _modal_denial(wide: Bearer, narrow: Bearer) -> str:
    modal, denial = (wide, narrow) if wide.sort == "modal" else (narrow, wide)
    pair = " with ".join(e.quoted for e in sorted((modal, denial), key=lambda e: e.item.id))
    if rules_out(wide, narrow):
        return f"{pair} rules this out altogether"
    if modal is wide:
        return f"{pair} states only a possibility, and rules nothing out"
    return f"{pair} means that this is not required, and rules nothing out"


def rules_out(wide: Bearer, narrow: Bearer) -> bool:
    """For a modal and a negation: whether this order forbids, as *not can* and *must not* do."""
    modal = wide if wide.sort == "modal" else narrow
    return (modal is narrow) == (modal.node.word in _POSSIBILITY)
