"""A modifier at the edge of a coordination: it limits the conjunct beside it, or all of them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from outscope.core.choices import Choice
from outscope.core.items import Span
from outscope.wording.conjuncts import (
    Coordination,
    coordinations,
    is_labelled,
    labelled,
    labels,
    listed,
)
from outscope.wording.question import Option, Wording
from outscope.wording.words import SUBJECTS, Edit, Word, Words, insert, need

__all__ = ["modifier"]

_REPEATED = 8  # the most words that a repetition may add, where "in each case" would do
_SWAPPED = 12  # the most words in a list that is reordered without labels
_POINTING = frozenset(
    """other others another such its their his her it them those thereof thereto therein otherwise
    related associated similar same corresponding then""".split()  # noqa: SIM905
)
_IN_CASE = "in (?:each|either|any|the latter|the last) case"
_TAILS = ("less", "more", "fewer", "greater", "later", "earlier", "not", "both", "otherwise", "so")
_PLACES = ("first", "last", "middle")  # which make a term with their noun: "first name"
_DETERMINERS = ("det", "predet", "poss")
_BOUND = ("of", "to", "by", "as", "from", "into", "than")  # what they open cannot be fronted

_Edits = tuple[list[Edit], list[Edit]]
"""For `near`, and for `all`."""


def modifier(words: Words, choice: Choice) -> Wording:
    anchor = words.at(choice.start)
    need(not words.follows(anchor.start, f"{_IN_CASE}[,)]?"))
    need(not words.precedes(anchor.start, rf"(?:\w+, )?{_IN_CASE}"))
    found = [run for each in coordinations(words) for run in each.runs()]
    found = [each for each in found if each.joiner.word not in ("but", "yet", "than", "not")]
    found = [each for each in found if each.heads[-1].word not in _TAILS]
    found = [each for each in found if each.heads[0].tag != "DT"]  # "all or part"
    later = [each for each in found if _is_before(words, anchor, each)]
    earlier = [each for each in found if each.heads[-1].n < anchor.n]
    if later and (not earlier or not _opens_phrase(anchor)):
        return _leading(words, anchor, min(later, key=lambda each: each.heads[0].n))
    top = _opened_by(anchor)
    need(top is not anchor or not anchor.is_noun or anchor.dep == "npadvmod")
    need(top.dep not in ("conj", "dobj", "pobj", "cc", "xcomp", "attr", "acomp"))
    last = top.below()[-1]
    if last.tag == "IN" and not words.precedes(last.end, "[,.;:?!)]|$"):  # its object is lost
        last = _opened_by(words.at(last.end)).below()[-1]
    if top.dep in ("acl", "relcl"):  # it describes a noun
        earlier = [each for each in earlier if not each.is_verbal]
    previous = words.before(anchor.start)
    touching = [each for each in earlier if previous in each.heads[-1].below()]
    own = [each for each in touching if top.head in each.heads]
    own = own or touching or [each for each in earlier if top.head in each.heads]
    need(own)
    return _trailing(words, words.span(anchor, last), top, own[-1])


def _opened_by(first: Word) -> Word:
    """The head of the largest phrase that starts with a word."""
    top = first
    while top.head and top.head.n > first.n and top.head.below()[0].n >= first.n:
        top = top.head
    return top


def _opens_phrase(word: Word) -> bool:
    return word.tag in ("IN", "TO", "WDT", "WP", "WRB") or word.dep in ("acl", "prep", "advcl")


def _is_before(words: Words, anchor: Word, found: Coordination) -> bool:
    """Whether the word ends a modifier that stands right before the first conjunct."""
    first = found.heads[0]
    if anchor.n >= first.n:
        return False
    top = _top(anchor, first)
    shares_head = first.dep in ("nmod", "compound", "amod") and top.head is first.head
    ends = words.span(top, top)[1] >= top.below()[-1].end or top.below()[-1].n <= anchor.n + 2
    return ends and top.dep not in SUBJECTS and (top.head in found.heads or shares_head)


def _top(anchor: Word, first: Word) -> Word:
    while anchor.head and anchor.head.n < first.n and anchor.head not in first.ancestors():
        anchor = anchor.head
    return anchor


def _wording(
    words: Words, own: Span, near: Span, far: Sequence[Span], edits: _Edits, shape: str
) -> Wording:
    every = "both" if len(far) == 1 else "all of them"
    return Wording(
        "modifier-reach",
        (own, (far[0][0], far[-1][1])),
        f"Does {words.quote(own)} apply to {listed(words, far)} as well as {words.quote(near)}?",
        {
            "near": Option(f"No, only to {words.quote(near)}", edits[0]),
            "all": Option(f"Yes, to {every}", edits[1]),
        },
        "all",
        shape,
    )


def _leading(words: Words, anchor: Word, found: Coordination) -> Wording:
    first, *rest = found.heads
    need(anchor.word not in ("other", "such") and not (anchor.word in _PLACES and first.is_noun))
    top = _top(anchor, first)
    if top.dep in ("compound", "nmod") and top is not anchor and not anchor.tag.startswith("POS"):
        top = anchor
    own = words.span(top.below()[0], anchor)
    said, far = words.read(own), found.spans[1:]
    after = words.within((own[1], found.spans[0][1]))
    need(after and not is_labelled(words, far[0][0]))
    need(said.lower() not in words.read(far[-1]).lower())
    need(all(head.word != first.word for head in rest))  # "old maps and maps"
    near = words.span(after[0], after[-1])
    if found.is_verbal:
        edits = _before_verbs(words, own, top, found)
        return _wording(words, own, near, far, edits, "before verbs")
    need(not (anchor.tag == "RB" and first.is_noun))  # "wholly owned firms or affiliates"
    need(own[0] >= found.spans[0][0] or top.head is first.head)
    far = [*far[:-1], (far[-1][0], _own_end(words, found))]
    places = [_after_determiner(words, *each, top) for each in zip(rest, far, strict=True)]
    repeated = [insert(at, f"{said} ") for at in places]
    start, (opening, *_) = own[0], words.within((found.spans[0][0], first.end))
    is_article = opening.word in ("a", "an") and rest[0].tag != "NN"
    if opening.dep in _DETERMINERS and (is_article or rest[0].find(*_DETERMINERS)):
        start = min(start, found.spans[0][0])
    spans = [(start, near[1]), *far]
    is_long = words.length((start, far[-1][1])) > _SWAPPED
    is_crowded = _has_own_modifier(words, rest[0], far[0]) and not words.follows(start, r"\ban?")
    if start and (is_long or is_crowded or _points_back(words, far)):
        apart = labelled(words, [span[0] for span in spans])
    else:
        apart = [_filled(words, spans, [words.read(span) for span in (*far, spans[0])])]
    shape = "noun before nouns" if anchor.is_noun else "before nouns"
    return _wording(words, own, near, far, (apart, repeated), shape)


def _before_verbs(words: Words, own: Span, top: Word, found: Coordination) -> _Edits:
    starts = [start for start, _ in found.spans]
    if top.dep != "advmod" or words.precedes(own[1], ","):  # "If it fails, stop and report"
        need(starts[0] >= own[1])
        anyway = [words.aside((start, start), "in any case") for start in starts[-1:]]
        anyway = [edit._replace(text=f"{edit.text} ") for edit in anyway]
        need(len(starts) == 2)
        return anyway, labelled(words, starts)
    said, first = words.read(own), found.heads[0]
    repeated = [insert(head.start, f"{said} ") for head in found.heads[1:]]
    if own[0]:
        return labelled(words, [own[0], *starts[1:]]), repeated
    need(found.spans[0][1] > first.end)
    return [Edit(0, own[1] + 1, ""), insert(found.spans[0][1], f" {said}")], repeated


def _own_end(words: Words, found: Coordination) -> int:
    """Where the last conjunct ends, without a phrase after it that all of them share."""
    last, end = found.heads[-1], found.spans[-1][1]
    shared = [each.start for each in _shared(words) if last.end < each.start < end]
    return words.span(last, words.before(shared[0]))[1] if shared else end


def _shared(words: Words) -> list[Choice]:
    return [c for c in words.sentence.choices or () if c.kind == "modifier" and c.best == "all"]


def _after_determiner(words: Words, head: Word, span: Span, top: Word) -> int:
    opening = words.at(span[0])
    if opening.word in ("other", "otherwise") and opening is not head and top.dep != "poss":
        return opening.end + 1
    if opening.dep not in _DETERMINERS or opening is head:
        return span[0]
    need(top.dep not in _DETERMINERS)
    return opening.end + 1


def _points_back(words: Words, spans: Sequence[Span]) -> bool:
    """Whether a conjunct leans on an earlier one, as *other fees* does, and so cannot go first."""
    return any(word.word in _POINTING for span in spans for word in words.within(span))


def _has_own_modifier(words: Words, head: Word, span: Span) -> bool:
    return any(word.dep not in _DETERMINERS for word in words.within((span[0], head.start)))


def _filled(words: Words, spans: Sequence[Span], texts: Sequence[str]) -> Edit:
    """Other conjuncts between the same commas and conjunctions."""
    gaps = [words.read((left[1], right[0])) for left, right in pairwise(spans)]
    said = "".join(text + gap for text, gap in zip(texts, [*gaps, ""], strict=True))
    return Edit(spans[0][0], spans[-1][1], said)


def _trailing(words: Words, own: Span, top: Word, found: Coordination) -> Wording:
    *far, last = found.spans
    near = words.span(words.within(last)[0], words.before(own[0]))
    said, opening = words.read(own), words.at(own[0])
    need(said.lower() not in words.text[far[0][0] : own[0]].lower())
    need(words.length(own) > 1 or not opening.is_verb or _is_closed(words, own))
    need(not words.follows(far[0][0], r"\b(?:either|neither|both)"))
    need(words.length(own) < 3 or words.text.count(said) == 1)
    need(not is_labelled(words, near[0]) or words.follows(own[0], "[,;]"))
    need(not words.follows(opening.start + 1, r"\(") and not words.follows(own[0], r"\("))
    need(opening.word != "of" or not any(_has_of(head) for head in found.heads[:-1]))
    need(top.dep != "relcl" or not _agreement_settles(top, found))
    every = _repeated(words, own, top, found) or _in_case(words, own, "each")
    if found.is_verbal:
        apart, shape = _before_last_verb(words, own, top, found, near), "after verbs"
    else:
        apart = _last_first(words, own, found, near)
        shape = "of after nouns" if opening.word == "of" else "after nouns"
    apart = apart or _in_case(words, own, "the latter" if len(far) == 1 else "the last")
    return _wording(words, own, near, far, (apart, every), shape)


def _in_case(words: Words, own: Span, which: str) -> list[Edit]:
    """*In each case*, or *in the latter case*, which needs nothing moved."""
    opening, said = words.at(own[0]), f"in {which} case"
    if opening.word in ("that", "which", "who") and opening.tag[0] == "W":
        return [words.aside((opening.end, opening.end), said)]
    if opening.word in ("of", "to", "whose", "whom") or not _is_closed(words, own):
        return [insert(own[0], f"({said}) ")]
    return [words.aside(own, f"{said} {words.read(own)}")]


def _is_closed(words: Words, own: Span) -> bool:
    """Whether what follows a modifier is surely no part of it."""
    if words.precedes(own[1], r"[,.;:?!)]|$"):
        return True
    following = words.at(own[1])
    return following.tag in ("MD", "VBZ", "VBP", "VBD")


def _stand_alone(words: Words, found: Coordination) -> bool:
    """Whether the earlier verbs are whole, unlike *collect* in *collect and store data*."""
    lasts = [words.before(end) for _, end in found.spans[:-1]]
    return not any(last in found.heads or last.tag in ("IN", "TO") for last in lasts)


def _repeated(words: Words, own: Span, top: Word, found: Coordination) -> list[Edit]:
    far, is_relative = found.spans[:-1], top.dep == "relcl"
    is_tight = is_relative or words.at(own[0]).word == "of"
    fits = len(far) * words.length(own) <= _REPEATED * (2 if is_tight else 1)
    fits &= not words.follows(own[0], ",") and (not found.is_verbal or _stand_alone(words, found))
    fits &= "," not in words.read(own)
    if is_relative:
        fits &= all(_number(top) in (None, head.is_plural) for head in found.heads)
        fits &= _is_closed(words, own)
    return [insert(end, f" {words.read(own)}") for _, end in far] if fits else []


def _has_of(noun: Word) -> bool:
    return any(each.word == "of" for each in noun.find("prep"))


def _number(clause: Word) -> bool | None:
    """Whether a relative clause's verb shows that its noun is plural; None if it shows nothing."""
    finite = (clause.find("aux", "auxpass") or [clause])[0]
    if not any(each.tag in ("WDT", "WP") for each in clause.find(*SUBJECTS)):
        return None
    if finite.tag == "VBZ" or finite.word == "was":
        return False
    return True if finite.tag == "VBP" or finite.word == "were" else None


def _agreement_settles(clause: Word, found: Coordination) -> bool:
    """*The pumps and the tank that leaks*."""
    is_plural, has_and = _number(clause), found.joiner.word == "and"
    if is_plural is False:
        return has_and and any(head.is_plural for head in found.heads[:-1])
    return bool(is_plural) and has_and and found.heads[-1].tag == "NN"


def _before_last_verb(
    words: Words, own: Span, top: Word, found: Coordination, near: Span
) -> list[Edit]:
    said, last = words.read(own), found.heads[-1]
    closing = words.follows(own[0], ",") and words.precedes(own[1], ",")
    taken = Edit(near[1], own[1] + closing, "")
    if top.dep == "advmod" and top.word.endswith("ly") and words.length(own) == 1:
        return [insert(last.start, f"{said} "), taken]
    is_free = top.dep == "advcl" or (top.dep == "prep" and top.word not in _BOUND)
    is_free &= top.head in found.heads and _is_closed(words, own) and _stand_alone(words, found)
    if is_free and not is_labelled(words, near[0]):
        return [Edit(len(words.text[: near[0]].rstrip(" ,")), near[0], f", {said}, "), taken]
    return []


def _last_first(words: Words, own: Span, found: Coordination, near: Span) -> list[Edit]:
    """*(a) schools in rural areas and (b) clinics*, for two short phrases that share no words."""
    (first, *rest), far = found.heads, found.spans[0]
    is_simple = len(rest) == 1 and first.is_noun and words.length((far[0], own[1])) <= 2 * _REPEATED
    is_simple &= _is_closed(words, own) and "," not in words.read((far[0], own[1]))
    shares = any(far[0] <= each.start < first.start for each in _shared(words))
    if not is_simple or shares or _points_back(words, [near]) or is_labelled(words, near[0]):
        return []
    moved = words.read((near[0], own[1]))
    if first.find(*_DETERMINERS) and not rest[0].find(*_DETERMINERS):
        opening = words.at(far[0])
        if opening.word in ("a", "an") or opening.tag not in ("DT", "PRP$"):
            return []
        moved = f"{opening.word} {moved}"
    a, b = labels(words, 2)
    opener = "" if far[0] else "both " if found.joiner.word == "and" else "either "
    return [_filled(words, [far, (near[0], own[1])], [opener + a + moved, b + words.read(far)])]
