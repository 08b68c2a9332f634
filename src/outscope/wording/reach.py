"""A modifier at the edge of a coordination: its words, and the conjuncts that it may reach."""

from __future__ import annotations

import re
from typing import NamedTuple

from outscope.core.choices import Choice
from outscope.core.items import Span
from outscope.syntax.dictionary import lemma
from outscope.wording.conjuncts import LABEL, Coordination, coordinations, is_labelled, is_whole
from outscope.wording.words import SUBJECTS, Word, Words, need

__all__ = [
    "CONDITIONS",
    "DETERMINERS",
    "Reach",
    "ends_phrase",
    "hangs_outside",
    "is_closed",
    "is_medial",
    "number_shown",
    "reach_of",
]

DETERMINERS = ("det", "predet", "poss")

CONDITIONS = (
    r"(?:if|unless|except|when|where|whenever|once|until|provided|subject to|[sa][os] long"
    r"|to the extent|as (?:applicable|appropriate|necessary|needed))\b"
)

_BREAKS = re.compile(r"[:\u2022]|\be\.g\.|\bi\.e\.")
_IN_CASE = r"in (?:(?:each|either|any|the latter|the last) case|case \(\w+\))"
_PROVISO = r"provided(?:,? however)?,? (?:that|all|the|an?|such|no|it|they|you|we)\b"
_PAIRED = r"\b(?:either|neither|both)\b"
_SORTS = frozenset(
    "form type kind sort combination part portion member amount number variety".split()  # noqa: SIM905
)
_COMPLETING = ("into", "onto", "to", "from", "away", "out", "off", "up", "down", "back")
_TAILS = ("less", "more", "fewer", "greater", "later", "earlier", "not", "both", "otherwise", "so")
_POINTERS = ("other", "such", "following")
_PLACES = ("first", "last", "middle")  # which make a term with their noun: "first name"


class Reach(NamedTuple):
    own: Span
    """The modifier."""
    top: Word
    """Its head."""
    found: Coordination
    near: Span
    """The conjunct beside it."""
    far: list[Span]
    """The others."""

    @property
    def is_leading(self) -> bool:
        return self.own < self.near

    def covers(self, other: Reach) -> bool:
        """Whether to settle this one is to settle the other: a part of it, beside the same list."""
        is_part = self.own[0] <= other.own[0] and other.own[1] <= self.own[1]
        return is_part and self.found.heads == other.found.heads


def reach_of(words: Words, anchor: Word) -> Reach:
    """From the last word of a modifier before a list, or the first of one after it."""
    reach = _reach(words, anchor)
    need(all(is_whole(words, span) for span in (reach.own, reach.near, *reach.far)))
    need(len({words.read(span).lower() for span in (reach.near, *reach.far)}) > len(reach.far))
    need(not reach.found.is_doublet)
    need(not re.search(rf"(?i)\b{_IN_CASE}", words.read(reach.own)))  # its end is answered
    need(f"(whether or not {words.read(reach.own)})".lower() not in words.text.lower())
    need(f"(not only {words.read(reach.own)} ".lower() not in words.text.lower())
    need(not (reach.is_leading and "(of any kind)" in words.text[reach.near[1] :]))
    need(not words.follows(reach.own[0], r"\((?:not only|whether or not)"))
    start, end = min(reach.own[0], reach.far[0][0]), max(reach.own[0], reach.far[-1][1])
    need(not _BREAKS.search(words.read((start, end))) and reach.found.is_parallel)
    need(words.text.count("(", start, end) >= words.text.count(")", start, end))
    return reach


def _reach(words: Words, anchor: Word) -> Reach:
    need(not words.follows(anchor.start, f"{_IN_CASE}(?: only)?[,)]?"))
    need(not words.precedes(anchor.start, rf"(?:\w+, )?{_IN_CASE}"))
    found = [run for each in coordinations(words) for run in each.runs()]
    found = [each for each in found if each.joiner.word not in ("but", "yet", "than", "not")]
    found = [each for each in found if each.heads[-1].word not in _TAILS]
    found = [each for each in found if each.heads[0].tag != "DT"]  # "all or part"
    found = [
        each for each in found if each.heads[0].tag != "IN" or each.heads[0].find("pobj", "pcomp")
    ]
    inner = [pair for each in coordinations(words) for pair in each.inner_pairs()]
    inner = [e for e in inner if e.heads[0].is_noun and not words.follows(e.joiner.start, "[,;]")]
    anchor = _last_word(words, anchor, [*found, *inner])
    later = [each for each in (*found, *inner) if _is_before(words, anchor, each)]
    earlier = [each for each in found if each.heads[-1].n < anchor.n]
    if later and (not earlier or not _opens_phrase(anchor)):
        return _leading(words, anchor, min(later, key=lambda each: each.heads[0].n))
    top = _opened_by(anchor)
    need(top is not anchor or not anchor.is_noun or anchor.dep == "npadvmod")
    need(top.dep not in ("conj", "dobj", "pobj", "cc", "xcomp", "attr", "acomp"))
    last, adverb = top.below()[-1], words.before(anchor.start)
    if adverb.word.endswith("ly") and adverb.dep == "advmod" and adverb.head is top:
        anchor = adverb  # "maps currently on sale"
    if last.tag == "IN" and not words.precedes(last.end, "[,.;:?!)]|$"):  # its object is lost
        last = _opened_by(words.at(last.end)).below()[-1]
    if words.follows(anchor.start, "[,;]") and words.precedes(anchor.start, _PROVISO):
        last = words.before(anchor.start + len(words.text[anchor.start :].split(";")[0]))
    elif top.dep in ("acl", "relcl"):  # it describes a noun
        earlier = [each for each in earlier if not each.is_verbal]
    previous = words.before(anchor.start)
    touching = [each for each in earlier if previous in each.heads[-1].below()]
    own = [each for each in touching if top.head in each.heads]
    own = own or touching or [each for each in earlier if top.head in each.heads]
    if words.precedes(anchor.start, rf"{CONDITIONS}|(?:upon|other than)\b"):
        verbal = [each for each in earlier if each.is_verbal and each in (*own, *touching)]
        is_clipped = top.dep == "advcl" and not top.find(*SUBJECTS)  # "tools or parts, if needed"
        own = verbal or [each for each in own if is_clipped or _are_apart(words, each)]
    need(own)
    is_purpose = top.dep == "advcl" and words.precedes(anchor.start, r"(?:in order )?to\b")
    need(own[-1].is_verbal or not is_purpose)
    return _trailing(words, words.span(anchor, last), top, _innermost(words, own[-1]))


def _innermost(words: Words, found: Coordination) -> Coordination:
    """The list after the last label or other conjunction: *a map, and pens, ink or chalk*."""
    cuts = [n for n, (start, _) in enumerate(found.spans) if is_labelled(words, start)]
    cuts += [
        n
        for n, joiner in enumerate(found.joiners, 1)
        if joiner and joiner.word != found.joiner.word
    ]
    cut = max(cuts, default=0)
    if not 0 < cut < len(found.heads) - 1:
        return found
    (start, end), *spans = found.spans[cut:]
    label = re.match(rf"{LABEL} ", words.text[start:end])
    first = start + (label.end() if label else 0), end
    return Coordination(found.heads[cut:], found.joiners[cut:], [first, *spans])


def _are_apart(words: Words, found: Coordination) -> bool:
    """Unlike *its agents or employees*, which are one phrase."""
    last = found.heads[-1]
    return (
        not last.is_noun or bool(last.find(*DETERMINERS)) or words.follows(found.joiner.start, ",")
    )


def _last_word(words: Words, anchor: Word, found: list[Coordination]) -> Word:
    """Of *fully assembled*, *self-signed* or *Upon approval*, if the anchor is an earlier one."""
    firsts = [each.heads[0] for each in found]
    top = _opened_by(anchor)
    if _opens_phrase(anchor) and top.head in firsts and top.head.is_verb and top.n < top.head.n:
        return top.below()[-1]
    if anchor.dep in ("amod", "nmod") and anchor.head in firsts and anchor.find("conj"):
        return anchor.below()[-1]
    head = anchor.head
    if head and head.dep in ("amod", "compound") and head.head in firsts and head.n > anchor.n:
        is_glued = " " not in words.read((anchor.end, head.start))
        return head if is_glued or anchor.dep in ("advmod", "npadvmod", "amod") else anchor
    return anchor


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


def _leading(words: Words, anchor: Word, found: Coordination) -> Reach:
    first, *rest = found.heads
    need(anchor.tag not in ("DT", "PDT") and anchor.word not in _POINTERS)
    need(not (anchor.word in _PLACES and first.is_noun))
    top = _top(anchor, first)
    need(top.dep != "poss" or (anchor.n >= top.n and not words.follows(top.start, r"\bhis or")))
    if top.dep in ("compound", "nmod") and anchor.dep != "conj" and anchor.tag != "POS":
        top = anchor
    stacked = [e for e in first.find("amod", "compound", "nmod") if e.n < top.n]
    stacked = [each for each in stacked if each.word not in _POINTERS]
    own = words.span((stacked or [top])[0].below()[0], anchor)
    if figures := re.match(r" \(\d+\)", words.text[own[1] :]):  # "three (3)"
        own = own[0], own[1] + figures.end()
    said, far = words.read(own), found.spans[1:]
    after = words.within((own[1], found.spans[0][1]))
    need(after and not is_labelled(words, far[0][0]))
    need(said.lower() not in words.read(far[-1]).lower())
    need(len(after) > 1 or all(head.word != first.word for head in rest))  # "old maps and maps"
    if not found.is_verbal:
        need(not (anchor.tag == "RB" and first.is_noun))  # "wholly owned firms or affiliates"
        need(own[0] >= found.spans[0][0] or top.head is first.head)
        need(not _is_name(words, own, after[0]) and all(words.at(at).tag != "CD" for at, _ in far))
        need(top.head is first or not words.follows(own[0], r"\ban?"))  # "a big red and blue flag"
        need(top.tag not in ("NN", "NNS") or words.at(far[0][0]).tag != "JJ")  # "fire exits or old"
        need(top.dep != "nummod" or not words.precedes(far[-1][0], "other"))
        far = [*far[:-1], (far[-1][0], _own_end(words, found))]
    return Reach(own, top, found, words.span(after[0], after[-1]), far)


def _is_name(words: Words, own: Span, following: Word) -> bool:
    """Whether a modifier opens a name or defined term, as in *the Closing Date or Term*."""
    said = words.read(own)
    is_capital = own[0] and said.istitle() and words.text[following.start].isupper()
    return bool(is_capital) and not re.search("['\u2019]s?$", said)


def _own_end(words: Words, found: Coordination) -> int:
    """Where the last conjunct ends, without a phrase after it that all of them share."""
    last, end = found.heads[-1], found.spans[-1][1]
    shared = [each.start for each in _shared_modifiers(words) if last.end < each.start < end]
    return words.span(last, words.before(shared[0]))[1] if shared else end


def _shared_modifiers(words: Words) -> list[Choice]:
    return [c for c in words.sentence.choices or () if c.kind == "modifier" and c.best == "all"]


def _trailing(words: Words, own: Span, top: Word, found: Coordination) -> Reach:
    *far, last = found.spans
    near = words.span(words.within(last)[0], words.before(own[0]))
    if is_exception := re.fullmatch(rf"(?i)\((?:{CONDITIONS}|other than)[^()]*\)", words.read(own)):
        own = own[0] + 1, own[1] - 1
    said, opening = words.read(own), words.at(own[0])
    need(said.lower() not in words.text[far[0][0] : own[0]].lower())
    need(words.read(near) not in (head.word for head in found.heads[:-1]))  # "fees or fees due"
    need(top.dep not in (*SUBJECTS, "ROOT", "ccomp", "appos"))
    need(words.length(own) > 1 or not opening.is_verb or is_closed(words, own))
    need(not words.precedes(far[0][0], _PAIRED) and not words.follows(far[0][0], r"\bboth"))
    need(not words.precedes(own[0], r"(?:whichever|including|such as|respectively)\b"))
    if found.heads[-1].is_verb and words.length(near) == 1:  # "sent or brought into the state"
        need(opening.word not in _COMPLETING)
    is_such = any(words.precedes(start, r"such\b") for start, _ in (far[0], near))
    need(not (is_such and opening.word in ("as", "that", "which")))
    is_repeated = words.length(own) > 2 and words.precedes(own[0], CONDITIONS)
    are_qualities = all(words.length(e) == 1 and words.at(e[0]).tag == "JJ" for e in (*far, near))
    need(not are_qualities or opening.word == "in")  # "fit and proper for the post"
    need(said.lower() not in words.text[: own[0]].lower() or not is_repeated)
    is_loose = words.precedes(own[0], CONDITIONS) and not words.follows(found.joiner.start, "[,;]")
    is_last = (is_loose or words.follows(own[0], "[,;]")) and words.precedes(own[1], "[.;]|$")
    need(is_last or not is_labelled(words, near[0]))
    need(is_exception or not (said.startswith("(") or words.follows(own[0], r"\(")))
    need(opening.word != "of" or not _of_is_settled(words, own, found))
    need(top.dep != "relcl" or not _agreement_settles(top, found))
    return Reach(own, top, found, near, far)


def hangs_outside(words: Words, reach: Reach) -> bool:
    """Whether a modifier after a list belongs to something above it.

    Of a relative clause, the model's choice of a reach says more than its tree does.
    """
    if reach.top.dep == "relcl" and _is_chosen(words, reach):
        return False
    return reach.top.head not in (*reach.found.heads, *words.within(reach.near))


def _is_chosen(words: Words, reach: Reach) -> bool:
    """Whether the sentence has a choice at a modifier after a list, beyond what its tree allows."""
    choices = words.sentence.choices or ()
    return any(each.kind == "modifier" and each.start == reach.own[0] for each in choices)


def is_medial(words: Words, reach: Reach) -> bool:
    """Whether a phrase stands between a modal and verbs: *shall, within a week, pay and go*."""
    is_phrase = reach.top.dep in ("prep", "advcl") and reach.is_leading and reach.found.is_verbal
    return is_phrase and reach.own[0] > 0 and words.before(reach.own[0]).tag == "MD"


def is_closed(words: Words, own: Span) -> bool:
    """Whether what follows a modifier is surely no part of it."""
    if words.precedes(own[1], r"[,.;:?!)]|$"):
        return True
    return _resumes(words, words.at(own[1]))


def ends_phrase(words: Words, end: int) -> bool:
    """Whether nothing after there can belong to what stands before it, not even after a comma."""
    if words.precedes(end, r"[.;:?!)]|$") or not words.within((end, len(words.text))):
        return True
    following = words.at(end + words.precedes(end, ","))
    if not words.precedes(end, ","):
        return _resumes(words, following)
    above = [following, *following.ancestors()]
    opens_clause = any(e.dep in SUBJECTS and e.below()[0] is following for e in above)
    return _resumes(words, following) or (opens_clause and following.tag[0] != "W")


def _resumes(words: Words, word: Word) -> bool:
    """Whether the clause around a phrase goes on here: with its verb, or with *and* and another."""
    if word.tag == "CC" and word.n + 1 < len(words.all):
        return words.all[word.n + 1].tag == "MD"
    if word.is_verb and word.dep in ("ROOT", "aux", "auxpass"):
        return True
    return word.tag in ("MD", "VBZ", "VBP") or (word.tag == "VBD" and word.dep != "acl")


def _of_is_settled(words: Words, own: Span, found: Coordination) -> bool:
    """Another conjunct has its own *of*, or this one is part of a term: *other forms of proof*."""
    *others, last = found.heads
    if any(each.word == "of" and each.n < last.n for head in others for each in head.find("prep")):
        return True
    is_term = [each.tag for each in words.within(own)[1:]] == ["NN"] and last.n > others[-1].n + 2
    return is_term or lemma(last.word, last.tag) in _SORTS


def number_shown(clause: Word) -> bool | None:
    """Whether a relative clause's verb shows that its noun is plural; None if it shows nothing."""
    finite = (clause.find("aux", "auxpass") or [clause])[0]
    if not any(each.tag in ("WDT", "WP") for each in clause.find(*SUBJECTS)):
        return None
    if finite.tag == "VBZ" or finite.word == "was":
        return False
    return True if finite.tag == "VBP" or finite.word == "were" else None


def _agreement_settles(clause: Word, found: Coordination) -> bool:
    """*The pumps and the tank that leaks*."""
    is_plural, has_and = number_shown(clause), found.joiner.word == "and"
    if is_plural is False:
        return has_and and any(head.is_plural for head in found.heads[:-1])
    return bool(is_plural) and has_and and found.heads[-1].tag == "NN"
