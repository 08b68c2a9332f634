"""A noun after a list of nouns, which they may all describe: *combustion and emission control*."""

from __future__ import annotations

from outscope.wording.conjuncts import Coordination, coordinations, filled, is_mass, points_back
from outscope.wording.reach import Reach, ends_phrase
from outscope.wording.words import Edit, Word, Words, insert, need

__all__ = ["apart", "head_reach", "is_head", "shared"]

_LONGEST = 3  # words of a conjunct, or of the noun


def _described_by(words: Words, anchor: Word) -> list[Coordination]:
    noun = anchor.head if anchor.dep == "compound" else anchor
    lists = (each for each in coordinations(words) if each.heads[0].head is noun)
    return [e for e in lists if e.heads[-1].n + 1 == anchor.n and e.heads[0].is_noun]


def is_head(words: Words, anchor: Word) -> bool:
    return anchor.is_noun and bool(_described_by(words, anchor))


def head_reach(words: Words, anchor: Word) -> Reach:
    found = _described_by(words, anchor)[0]
    noun = found.heads[0].head
    assert noun is not None
    need(len(found.heads) == 2 and found.joiner.word in ("and", "or") and not found.is_doublet)
    need(all(each.tag in ("NN", "NNP") and not each.find("case") for each in found.heads))
    own, (far, near) = words.span(anchor, noun), found.spans
    need(all(words.length(each) <= _LONGEST for each in (own, far, near)) and near[1] < own[0])
    is_determined = bool(noun.find("det", "poss") or found.heads[0].find("det", "poss"))
    need(is_determined or is_mass(found.heads[0]) or found.heads[0].word.endswith("ion"))
    need(words.at(far[0]).dep not in ("det", "poss") and words.at(near[0]).dep != "det")
    return Reach(own, noun, found, near, [far])


def shared(words: Words, reach: Reach) -> list[Edit]:
    return [insert(reach.far[0][1], f" {words.read(reach.own)}")]


def apart(words: Words, reach: Reach) -> list[Edit]:
    """*Emission control and combustion*."""
    first, last = reach.far[0], (reach.near[0], reach.own[1])
    if points_back(words, [last]) or not ends_phrase(words, last[1]):
        return []
    return [filled(words, [first, last], [words.read(last), words.read(first)])]
