"""Swapping two constituents after a verb."""

from __future__ import annotations

from contextlib import suppress
from itertools import pairwise

from outscope.core.sentence import Sentence
from outscope.syntax.dictionary import is_person
from outscope.syntax.parser import Word
from outscope.workbench.augmentation.phrases import check_noun_phrase, is_adjunct, only_child
from outscope.workbench.augmentation.rewriting import Declined, Draft, Piece, require

__all__ = ["swap_constituents"]

# These say the same with "someone something" as with "something to someone"...
_GIVING = frozenset(("give", "award", "grant", "assign", "allocate"))
# ...and these do if the recipient is a person.
_SENDING = frozenset(
    str.split("send hand offer show lend sell mail email issue teach pay serve owe")
)
_GOALS = ("to", "into", "onto")
_PLACES = (*_GOALS, "from", "at", "in", "near")
_CLAUSAL = ("punct", "cc", "conj", "advcl")


def swap_constituents(draft: Draft) -> Sentence:
    """Turn *gave X to Y* into *gave Y X* and back, or swap two phrases that end a clause."""
    for verb in draft.words:
        if verb.pos == "VERB":
            with suppress(Declined):
                return _swapped(draft, verb)
    raise Declined


def _swapped(draft: Draft, verb: Word) -> Sentence:
    after = [w for w in draft.parse.children(verb) if w.i > verb.i and w.dep not in _CLAUSAL]
    require(len(after) >= 2 and draft.extent(after[0]).start == verb.i + 1)
    require(all(draft.extent(a).stop == draft.extent(b).start for a, b in pairwise(after)))
    end = draft.extent(after[-1]).stop
    # What follows could belong to the last phrase, whatever the parser says.
    require(end == len(draft.words) or draft.words[end].text in ".;!" or _opens_clause(draft, end))
    if verb.lemma in _GIVING | _SENDING and "dobj" in (after[0].dep, after[1].dep):
        with suppress(Declined):
            return _shift_recipient(draft, verb, after)
    *objects, first, second = after
    require([word.dep for word in objects] in ([], ["dobj"], ["prt"]))
    require(_commute(draft, first, second, after_noun=any(w.dep == "dobj" for w in objects)))
    before, moved = _phrase(draft, first), _phrase(draft, second)
    draft.check_crossing(before, moved)
    return _exchanged(draft, before, [*draft.take(moved), *draft.take(before)], moved)


def _opens_clause(draft: Draft, place: int) -> bool:
    word = draft.words[place + (draft.words[place].text == "," and place + 1 < len(draft.words))]
    if word.dep == "cc":
        return draft.words[word.head].pos == "VERB"
    return word.dep == "mark" or word.text in ("when", "so")


def _commute(draft: Draft, first: Word, second: Word, *, after_noun: bool) -> bool:
    """Whether both belong to the verb in either order, and not to the noun before them."""
    if not {first.dep, second.dep} <= {"prep", "agent", "npadvmod"}:
        return False
    times = [is_adjunct(draft, word) for word in (first, second)]
    if all(times):
        return False
    if any(times):
        other = second if times[0] else first
        return other.dep == "agent" or other.text in (_GOALS if after_noun else _PLACES)
    return "agent" in (first.dep, second.dep) and (first.text in _GOALS or second.text in _GOALS)


def _phrase(draft: Draft, head: Word) -> range:
    if head.dep == "npadvmod":
        require(draft.parse.children(head, "det"))
        return check_noun_phrase(draft, head)
    inner = check_noun_phrase(draft, only_child(draft, head, "pobj"))
    require(draft.extent(head) == range(head.i, inner.stop) and inner.start == head.i + 1)
    return draft.extent(head)


def _shift_recipient(draft: Draft, verb: Word, after: list[Word]) -> Sentence:
    first, second, *others = after
    require(all(is_adjunct(draft, word) for word in others))
    before = check_noun_phrase(draft, first)
    if first.dep == "dative":
        moved = check_noun_phrase(draft, second)
        middle = [*draft.take(moved), Piece("to"), *draft.take(before)]
    else:
        require(second.text == "to")
        moved = _phrase(draft, second)[1:]
        recipient = only_child(draft, second, "pobj")
        require(verb.lemma in _GIVING or is_person(recipient.lemma.lower()))
        require(not draft.ranges_over(before, moved))  # the second object cannot be wide
        middle = [*draft.take(moved), *draft.take(before)]
    draft.check_crossing(before, moved)
    return _exchanged(draft, before, middle, moved)


def _exchanged(draft: Draft, first: range, middle: list[Piece], last: range) -> Sentence:
    return draft.rebuilt([*draft.pieces[: first.start], *middle, *draft.pieces[last.stop :]])
