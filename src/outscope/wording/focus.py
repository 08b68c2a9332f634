"""What an *only* limits. Each rewrite puts it right beside that."""

from __future__ import annotations

from contextlib import suppress

from outscope.core.choices import Choice
from outscope.core.items import Span
from outscope.wording.question import Key, Option, Wording
from outscope.wording.words import SUBJECTS, Edit, NoWordingError, Word, Words, insert, need

__all__ = ["only"]

_ADJUNCTS = ("prep", "agent", "advcl", "npadvmod", "dative")


def only(words: Words, choice: Choice) -> Wording:
    """The question is about the two likeliest options that have a phrase of their own."""
    anchor = words.at(choice.start)
    need(anchor.word in ("only", "solely", "exclusively", "just"))
    need(words.span(anchor, anchor) == (anchor.start, anchor.end))  # not "read-only"
    need(not words.follows(anchor.start, r"\b(?:but|not|the|if and)"))
    found: dict[Key, tuple[Span, list[Edit]]] = {}
    for option in sorted(choice.options, key=lambda each: -choice.probabilities[each]):
        with suppress(NoWordingError):
            span, edits = _FOCI[option](words, anchor)
            if all(span[0] != other[0] for other, _ in found.values()):
                found[option] = span, edits
    need(len(found) > 1)
    first, second = sorted([span for span, _ in found.values()][:2])
    following = words.at(anchor.end) if words.within((anchor.end, len(words.text))) else anchor
    follows_verb = anchor.n > 0 and words.all[anchor.n - 1].tag.startswith("VB")
    is_on_object = follows_verb and any(e.dep == "dobj" for e in (following, following.head) if e)
    is_purpose = following.tag == "TO" and anchor.n > 0 and words.all[anchor.n - 1].is_noun
    is_manner = anchor.word in ("solely", "exclusively") and following.tag[0] in "VJ"
    return Wording(
        "only",
        (first, second),
        f'What does "{anchor.word}" limit: {words.quote(first)} or {words.quote(second)}?',
        {key: Option(f"Only {words.quote(span)}", edits) for key, (span, edits) in found.items()},
        is_moot=following.tag in ("IN", "WRB") or is_purpose or is_on_object or is_manner,
    )


def _verb(words: Words, anchor: Word) -> Word:
    following = words.at(anchor.end)
    verbs = [each for each in (following, *anchor.ancestors()) if each.is_verb]
    need(verbs)
    return verbs[0].head if verbs[0].dep in ("aux", "auxpass") and verbs[0].head else verbs[0]


def _moved(words: Words, anchor: Word, span: Span) -> tuple[Span, list[Edit]]:
    need(span[0] != anchor.end + 1 and not span[0] <= anchor.start < span[1])
    return span, [
        words.remove(anchor),
        insert(span[0], f"{words.read((anchor.start, anchor.end))} "),
    ]


def _next(words: Words, anchor: Word) -> tuple[Span, list[Edit]]:
    top = following = words.at(anchor.end)
    need(not following.is_mark and following.dep != "cc")
    need(not following.is_verb or following.dep == "amod")  # no place for it says "the verb"
    while top.head and top.head.n > following.n and top.dep not in ("nsubj", "nsubjpass"):
        top = top.head
    if top.is_noun:
        span = words.span(following, top)
        need(not words.precedes(span[1], r"\d"))  # "only slots 64 and above"
        return span, [words.remove(anchor), insert(span[1], " alone")]
    span = words.span(following, top.below()[-1])
    need(top.dep in (*_ADJUNCTS, "acl") and anchor.n and top.word != "of")
    return span, [
        words.aside((anchor.start, span[1]), f"but {words.read((anchor.start, span[1]))}")
    ]


def _object(words: Words, anchor: Word) -> tuple[Span, list[Edit]]:
    verb = _verb(words, anchor)
    verb = next(iter(verb.find("xcomp")), verb) if not verb.find("dobj") else verb
    objects = verb.find("dobj", "attr")
    need(objects and (verb.word != "have" or objects[0].below()[0] is not objects[0]))  # "access"
    return _moved(words, anchor, words.span(objects[0].below()[0], objects[0]))


def _adjunct(words: Words, anchor: Word) -> tuple[Span, list[Edit]]:
    verb = _verb(words, anchor)
    own = verb.find(*_ADJUNCTS)
    inner = [
        each for child in verb.find("dobj", "xcomp", "acomp") for each in child.find(*_ADJUNCTS)
    ]
    later = [e for e in (*own, *inner) if e.n > max(verb.n, anchor.n + 1) and e.word != "of"]
    later = [e for e in later if e.children and not words.follows(e.below()[0].start, "[(,]")]
    later = [e for e in later if e.dep != "prep" or e.find("pobj", "pcomp")]
    need(later)
    conditions = [each for each in later if each.dep == "advcl" and each.find("mark", "advmod")]
    return _moved(words, anchor, words.extent((conditions or later)[0]))


def _previous(words: Words, anchor: Word) -> tuple[Span, list[Edit]]:
    last = words.before(anchor.start)
    need(last.is_noun)
    need(not words.at(anchor.end).is_verb or last.dep in SUBJECTS)  # "access to it only requires"
    start = last.below()[0]
    if last.dep == "pobj" and last.head and last.head.word != "of":
        start = last.head
    return _moved(words, anchor, words.span(start, last))


_FOCI = {"next": _next, "object": _object, "adjunct": _adjunct, "previous": _previous}
