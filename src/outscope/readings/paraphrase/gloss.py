"""The sentence as it is, with a note in brackets on how to take it."""

from __future__ import annotations

from collections.abc import Sequence

from outscope.core.choices import Choice
from outscope.readings.paraphrase.bearers import CHOSEN, RANGING, Bearer, Order
from outscope.wording import Words, word_choice

__all__ = [
    "cases",
    "choice_note",
    "is_many",
    "order_notes",
    "rules_out",
    "the_same",
    "with_notes",
    "word_of",
]

_POSSIBILITY = ("may", "can", "could", "might", "ca")
_OPTIONS = {
    "near": "applies only to the item beside it",
    "all": "applies to every item of the list",
    "left": "joins what follows it to all that comes before",
    "right": "joins only the two items beside it",
    "neither": "rules out each item on its own",
    "not-both": "rules out only the items together",
    "reason": "gives the reason why not",
    "denied": "gives a reason that is ruled out",
    "next": "limits what comes right after it",
    "object": "limits what the verb acts on",
    "adjunct": "limits when, where or how",
    "previous": "limits what comes before it",
    "specific": "means a particular one",
    "any": "means no particular one",
    "together": "means all of them together",
    "each": "means each of them separately",
    "cumulative": "means between them, each taking some share of the total",
}


def with_notes(text: str, notes: Sequence[str]) -> str:
    if not notes:
        return text
    body = text.rstrip().rstrip(".!")
    return f"{body} ({'; '.join(dict.fromkeys(notes))}){text.rstrip()[len(body) :]}"


def choice_note(words: Words, choice: Choice, option: str) -> str:
    """It quotes a modifier whole, and a noun phrase, where those are known."""
    wording = word_choice(words, choice)
    spans = [*(wording.spans if wording else ()), *(item.span for item in words.sentence.items)]
    whole = choice.kind in ("attitude", "plural") or (choice.kind == "modifier" and wording)
    own = (span for span in spans if whole and span[0] <= choice.start < span[1])
    return f"{words.quote(next(own, choice.span))} {_OPTIONS[option]}"


def order_notes(
    orders: Sequence[Order], groups: Sequence[Bearer], apart: Sequence[Order]
) -> list[str]:
    varying: dict[Bearer, list[Bearer]] = {}
    shared: dict[Bearer, list[Bearer]] = {}
    others = []
    for wide, narrow in orders:
        if wide.sort in RANGING and narrow.sort in CHOSEN:
            varying.setdefault(narrow, []).append(wide)
        elif wide.sort in CHOSEN and narrow.sort in RANGING:
            shared.setdefault(wide, []).append(narrow)
        else:
            others.append(_other(wide, narrow))
    notes = [f"{the_same(one)} {cases(many, 'every')}" for one, many in shared.items()]
    notes += [f"{_different(one)} {cases(many, 'each')}" for one, many in varying.items()]
    others += [f"{each.words} taken together" for each in groups]
    others += [f'"{word_of(b)}" does not depend on "{word_of(a)}"' for a, b in apart]
    return [*notes, *others]


def the_same(bearer: Bearer) -> str:
    number = bearer.phrase.determiner.name in ("numeral", "exactly") and bearer.plural
    if (number or bearer.phrase.is_measure) and not bearer.phrase.determiner.partitive:
        bounded = bearer.phrase.determiner.name not in ("numeral", "exactly")
        return f"the same {'amount' if bounded else bearer.words.removeprefix('exactly ')}"
    return f"the same {bearer.nouns if is_many(bearer) else bearer.noun}"


def cases(ranging: Sequence[Bearer], word: str) -> str:
    """*for each gate and each night*."""
    nouns = [each.each(word) for each in ranging if each.sort != "adverb"]
    parts = [f"for {' and '.join(dict.fromkeys(nouns))}"] if nouns else []
    return " and ".join(parts + [f"{word} time"] * (len(nouns) < len(ranging)))


def is_many(bearer: Bearer) -> bool:
    return bearer.plural and bearer.phrase.determiner.number != 1


def _different(bearer: Bearer) -> str:
    if bearer.phrase.is_measure or (is_many(bearer) and bearer.phrase.determiner.number):
        return f"{bearer.words}, counted separately"
    if is_many(bearer) or bearer.phrase.determiner.name in ("bare", "many", "how_many"):
        return f"not necessarily the same {bearer.nouns}"
    return f"not necessarily the same {bearer.noun}"


def _other(wide: Bearer, narrow: Bearer) -> str:
    denying = ("not", "no")
    if wide.sort in CHOSEN and narrow.sort in (*denying, "modal"):
        if is_many(wide):
            return f"this is about certain particular {wide.nouns}"
        return f"this is about one particular {wide.noun}"
    if wide.sort == "not" and narrow.sort == "every":
        return f"not {narrow.each('every')}, though perhaps some"
    if wide.sort == "no" and narrow.sort == "every":
        return f"no single {wide.noun} for {narrow.each('every')}, though perhaps for some"
    if wide.sort == "every" and narrow.sort == "not":
        return f'the "{word_of(narrow)}" holds for {wide.each("every single")}'
    if wide.sort == "every" and narrow.sort == "no":
        return f"no {narrow.noun} at all, for any {wide.noun}"
    if wide.sort in denying and narrow.sort in CHOSEN:
        if is_many(narrow) or narrow.phrase.determiner.number is not None:
            return f'"{narrow.words}" is part of what is denied'
        return f"meaning any {narrow.noun} at all"
    if wide.sort == "modal" and narrow.sort in CHOSEN:
        return f"no particular {narrow.nouns if is_many(narrow) else narrow.noun}"
    if {wide.sort, narrow.sort} == {"modal", "not"}:
        return (
            "it is ruled out" if rules_out(wide, narrow) else "it is left open, and not ruled out"
        )
    if wide.sort in denying:
        return f'"{word_of(narrow)}" is part of what "{word_of(wide)}" denies'
    return f'"{word_of(narrow)}" depends on "{word_of(wide)}"'


def rules_out(wide: Bearer, narrow: Bearer) -> bool:
    """For a modal and a negation: whether this order forbids, as *not can* and *must not* do."""
    modal = wide if wide.sort == "modal" else narrow
    return (modal is narrow) == (modal.node.word in _POSSIBILITY)


def word_of(bearer: Bearer) -> str:
    return {"n't": "not", "ca": "can", "sha": "shall"}.get(bearer.node.word, bearer.words)
