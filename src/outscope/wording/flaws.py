"""Signs that a list is misparsed, or that one reach of its modifier would make no sense."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from outscope.core.items import Span
from outscope.syntax.dictionary import lemma, lemma_of
from outscope.wording.conjuncts import LABEL
from outscope.wording.reach import CONDITIONS, DETERMINERS, Reach, hangs_outside, is_medial
from outscope.wording.words import SUBJECTS, Word, Words

__all__ = ["MILD", "flaws"]

MILD = {
    True: {"list in the modifier", "name", "long list"},
    False: {
        "odd conjunction",
        "comma in a conjunct",
        "long conjunct",
        "clause and verb",
        "list of modifiers",
        "describes something else",
        "one circumstance of several",
        "each has its own",
        "part of a clause",
        "said twice",
    },
}
"""Flaws that many well-parsed lists have too, by whether the modifier stands before the list."""

_Checks = Iterator[tuple[str, object]]

_GAP = re.compile(rf"(?i)(?:,|,? (?:and|n?or|and/or|&)) (?:{LABEL} )?")
_BRACKETED = re.compile(r"\([^()]*\)")
_LONGEST = 16  # words of a conjunct
_MOST = 5  # conjuncts after a modifier
_MODIFYING = ("amod", "compound", "nmod", "poss", "nummod", "advmod", "npadvmod")
_DETERMINING = ("such", "other", "the", "any")
_RELATING = (
    r"(?:related|associated|similar|separate|corresponding|multiple|several|various|such|its|their"
    r"|his|her|\w+'s)\b"
)
_TERMS = (
    r"joint (?:venture|tenan|inventor)|down payment|time (?:frame|limit|period)|mobile home"
    r"|late (?:fee|charge)|trade (?:secret|mark|name|dress)|real estate|good faith|due diligence"
    r"|gross negligence|intellectual property|credit card|press release|natural person"
    r"|mailing list|fitness for|powers? of attorney|terms of use|causes? of action"
    r"|letters? of credit"
)
"""Names of one thing, no part of which describes another."""
_OF_TERM = r"of [A-Z][a-z]+"
_BACK = r"\b(?:there(?:of|to|for|in|under|on)|the foregoing)\b"
_HERE = r"\b(?:t?here(?:of|to|for|in|under|on))"
_CONTINUING = (
    r"(?:(?:at|in) which (?:time|point|case|event)|whereupon|so that|such|because|since)\b"
)


def flaws(words: Words, reach: Reach) -> Iterator[str]:
    """The name of each that the reach has."""
    leading = _before_verbs if reach.found.is_verbal else _before_nouns
    for checks in (_of_list, *([leading] if reach.is_leading else [_of_attachment, _of_sense])):
        yield from (name for name, is_there in checks(words, reach) if is_there)


def _of_list(words: Words, reach: Reach) -> _Checks:
    own, _, found, near, far = reach
    spans, heads = sorted([near, *far]), found.heads
    first, last = heads[0], heads[-1]
    gaps = [words.read((left[1], right[0])) for left, right in pairwise(spans)]
    bounded = [*spans[:-1], (spans[-1][0], last.end)] if reach.is_leading else spans
    plain = [_BRACKETED.sub("", words.read(span)) for span in bounded]
    breaks = "; " if found.is_verbal and not reach.is_leading else "[,;] "
    yield "odd conjunction", not all(map(_GAP.fullmatch, gaps))
    yield "comma in a conjunct", any(re.search(breaks, each) for each in plain)
    is_proviso = found.is_verbal and not reach.is_leading and words.precedes(own[0], CONDITIONS)
    yield "long conjunct", not is_proviso and any(len(each.split()) > _LONGEST for each in plain)
    yield "two lists", reach.is_leading and found.is_tangled
    yield "unlike conjuncts", len({_sort(head) for head in heads} - {None}) > 1
    is_cut = any(_is_cut(words, span) for span in spans)
    yield "cut conjunct", is_cut and not (is_proviso or _is_stranded(words, reach))
    yield "cut modifier", _is_cut(words, own) and not words.precedes(own[1], "[.;]|$")
    yield "opens with a bracket", any(words.read(span).startswith("(") for span in spans[:1])
    yield "quoted words", any(re.search(',["\u201d]$', words.read(span)) for span in spans)
    if found.is_verbal:
        yield "infinitive and verb", _has_to(last) and not _has_to(first)
        yield "clause and verb", len({bool(head.find(*SUBJECTS)) for head in heads[1:]}) > 1
    else:
        yield "clause in a phrase", any(_has_clause(words, span) for span in bounded)
    if words.before(spans[0][1]) is first:
        is_compound = last.is_plural and last.find("compound")  # "parking and transfer charges"
        is_quality = last.find("amod") and lemma_of(first.word, "ADJ")  # "present or likely harm"
        are_bare = all(each.tag == "NN" for each in heads[:-1]) and not last.find(*DETERMINERS)
        yield "shared noun", are_bare and (is_compound or is_quality)
        is_bare = found.is_verbal or words.at(spans[-1][0]) is last
        yield "one word twice", is_bare and _lemma(first) == _lemma(last)


def _lemma(word: Word) -> str:
    return lemma(word.word, word.tag)


def _has_to(verb: Word) -> bool:
    return any(each.tag == "TO" for each in verb.find("aux"))


def _sort(head: Word) -> str | None:
    """None for a participle, which goes with several sorts."""
    if head.tag in ("VBG", "VBN"):
        return None
    return "noun" if head.is_noun else head.tag[:2].replace("TO", "IN").replace("MD", "VB")


def _is_cut(words: Words, span: Span) -> bool:
    """Whether it ends with a preposition, auxiliary or *only* that belongs to what follows."""
    last = words.before(span[1])
    if last.dep in ("aux", "auxpass"):
        return True
    return last.word in ("only", "solely", "exclusively") or last.tag in ("IN", "TO", "CC", "MD")


def _is_stranded(words: Words, reach: Reach) -> bool:
    """*Material breach of or default under the lease*."""
    last = words.before(reach.near[1])
    return reach.is_leading and last.tag == "IN" and last.n == reach.found.heads[0].n + 1


def _has_clause(words: Words, span: Span) -> bool:
    """Whether it holds a finite verb that no word of its own brings in."""
    inside = words.within(span)
    finite = (each for each in inside if each.tag in ("MD", "VBZ", "VBP"))
    clauses = (each.head if each.dep.startswith("aux") and each.head else each for each in finite)
    return any(each.head not in inside for each in clauses)


def _before_verbs(words: Words, reach: Reach) -> _Checks:
    own, top, found, _, far = reach
    is_adverb = top.dep == "advmod" and words.length(own) == 1
    is_adverb &= top.word.endswith("ly") or top.word in ("first", "forthwith")
    is_fronted = words.precedes(own[1], ",") and words.precedes(own[0], CONDITIONS)
    is_fronted &= not own[0] or words.follows(own[0], r"[,;)]|\b(?:that|and|or|but)")
    yield "no manner or condition", not (is_adverb or is_fronted or is_medial(words, reach))
    yield "own subject", found.heads[-1].find(*SUBJECTS) and not is_fronted
    yield "own auxiliary", any(each.find("aux", "auxpass", "neg") for each in found.heads[1:])
    yield "own adverb", is_adverb and any(words.at(at).tag == "RB" for at, _ in far)


def _before_nouns(words: Words, reach: Reach) -> _Checks:
    own, top, found, near, far = reach
    heads, inside = found.heads, words.within(own)
    starts = (start for start, _ in far)
    theirs = [
        e for at, h in zip(starts, heads[1:], strict=True) for e in words.within((at, h.start))
    ]
    yield "no modifier", top.dep not in _MODIFYING
    yield "determiner", inside[0].word in _DETERMINING and top.dep != "poss"
    yield "quantified owner", top.dep == "poss" and inside[0].word in ("any", "all", "each", "no")
    yield "article in the modifier", any(each.dep == "det" for each in inside[1:])
    yield "list in the modifier", top.is_noun and any(each.tag == "CC" for each in inside)
    is_plain = top.dep == "advmod" or (top.dep == "amod" and len(heads) == 2 and heads[0].is_noun)
    yield "describes a shared noun", top.head not in heads and not is_plain
    yield "two ends", words.follows(found.spans[0][0], r"\bbetween")
    yield "each has its own", len(far) > 1 and all(head.find("amod") for head in heads)
    yield "long list", len(heads) > _MOST
    yield "own determiner", any(each.dep in DETERMINERS for each in theirs)
    yield "own relation", any(words.precedes(start, _RELATING) for start, _ in far)
    yield "list in a conjunct", any(each.tag == "CC" for each in theirs)
    has_phrase = any(each.tag in ("IN", "TO", "RP") for each in words.within(near))
    yield "phrase before the others", has_phrase and not _is_stranded(words, reach)
    yield "number", top.tag == "CD" and not all(head.is_plural for head in heads)
    yield "name", top.tag == "NNP" and top.dep != "poss" and words.text[near[0]].isupper()
    yield "set term", words.precedes(inside[-1].start, _TERMS)
    yield "said twice", _content(inside) & _content(words.within((far[0][0], heads[-1].end)))


def _content(some: list[Word]) -> set[str]:
    return {_lemma(each) for each in some if each.tag[0] in "NJ"}


def _phrases(words: Words, reach: Reach) -> list[Word]:
    """Those that follow the far conjuncts' heads, and hang on them or on something above."""
    found = []
    for head, (_, end) in zip(reach.found.heads, reach.far, strict=False):
        after = words.within((head.end, end))
        found += [each for each in after if each.head not in after]
    return found


def _of_attachment(words: Words, reach: Reach) -> _Checks:
    """Of a modifier after a list that belongs to something else."""
    own, top, found, near, _ = reach
    heads, is_condition = found.heads, words.precedes(own[0], CONDITIONS)
    is_inside = top.head not in heads and top.head in words.within(near)
    is_outside = hangs_outside(words, reach) and not is_condition
    describes = top.dep in ("acl", "amod", "relcl")
    is_bare_after_verbs = found.is_verbal and not top.find("prep")  # "express or implied"
    has_clause = any(each.dep == "relcl" for each in words.within(near))
    yield "inside a clause", has_clause and top.dep == "prep" and not is_condition
    yield "glued to a word", words.at(own[0]) not in top.below()
    yield "dash", words.follows(own[0], "[\u2013\u2014-]")
    yield "goes on", words.precedes(own[0], _CONTINUING)
    yield "list of modifiers", heads[0].dep in ("amod", "compound", "nmod", "advmod")
    is_on_noun = top.head is not None and top.head.is_noun
    yield "describes something else", describes and is_outside
    yield (
        "describes no verb",
        describes and (is_bare_after_verbs or (found.is_verbal and is_on_noun)),
    )
    yield "one circumstance of several", is_outside and heads[0].tag == "IN"
    yield "clause on no noun", top.dep == "relcl" and heads[-1].is_verb and heads[0].is_noun
    phrases = _phrases(words, reach)
    alike = [each for each in phrases if each.dep == top.dep and each.word != "of"]
    yield "each has its own", is_inside and alike and not is_condition
    is_complement = top.dep == "prep" and top.word in ("of", "to") and not is_condition
    yield "completes the last", is_complement and phrases and (is_inside or top.head is heads[-1])
    is_state = len({_lemma(head) == "be" for head in heads}) > 1
    yield "state and act", is_state and top.dep == "prep" and not is_condition
    is_free = is_condition or words.follows(own[0], ",") or top.word in ("within", "without")
    is_clause = found.is_verbal and heads[-1].find(*SUBJECTS)
    yield "part of a clause", is_clause and top.dep == "prep" and not is_free


def _of_sense(words: Words, reach: Reach) -> _Checks:
    """Of a modifier after a list that the far conjuncts cannot take."""
    own, top, found, near, far = reach
    opening, said = words.at(own[0]), words.read(own)
    nouns = [_lemma(each) for each in words.within(own) if each.dep in ("pobj", "nsubj")][:2]
    yield "circular", not found.is_verbal and any(_lemma(e) in nouns for e in found.heads[:-1])
    yield "set term", words.precedes(words.before(own[0]).start, _TERMS)
    yield "emphasis", said.lower() in ("at all", "as well", "whatsoever", "if any")
    is_title = words.text[words.before(own[0]).start].isupper() and re.fullmatch(_OF_TERM, said)
    yield "defined term", is_title and not words.text[far[-1][0]].isupper()
    yield "comparison", opening.word == "as" and words.precedes(far[0][0], r"as\b")
    yield "such as", opening.word == "as" and "such" in words.read(near).split()[:2]
    yield (
        "denies the last",
        words.precedes(near[0], r"no\b") and not words.precedes(far[0][0], r"no\b"),
    )
    yield "points back", re.search(_BACK, said) and words.length(own) <= 3
    yield "points at the others", said.endswith(" them") and words.length(own) <= 5
    is_infinitive = opening.tag == "TO" and not words.precedes(own[0], r"to be\b")
    yield "complement", top.dep == "acl" and (is_infinitive or opening.dep == "mark")
    two, three = (" ".join(said.split()[:count]) for count in (2, 3))
    yield "own phrase", any(each.below()[0].word == opening.word for each in _phrases(words, reach))
    yield "own place", re.fullmatch(_HERE, said) and any(words.follows(e, _HERE) for _, e in far)
    is_telling = " " in two and opening.tag not in ("IN", "TO", "WDT")  # "pursuant to"
    yield "like phrase", is_telling and two in words.read((far[0][0], far[-1][1]))
    yield "inside its like", " " in two and words.follows(far[0][0], re.escape(two))
    yield "said twice", " " in three and said.count(three) > 1
