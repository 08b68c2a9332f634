"""An amount before a list, as in *three copies of the plan and the report*."""

from __future__ import annotations

from outscope.wording.conjuncts import coordinations, filled, is_whole, points_back
from outscope.wording.reach import DETERMINERS, Reach
from outscope.wording.words import Edit, Word, Words, insert, need

__all__ = ["amount_reach", "apart", "is_amount", "shared"]

_LONGEST = 10  # words of a conjunct


def is_amount(numeral: Word) -> bool:
    """Whether it counts a noun that an *of* follows."""
    noun = numeral.head
    if numeral.dep != "nummod" or noun is None or noun.n < numeral.n:
        return False
    is_unit = noun.is_plural or noun.word in ("%", "percent")
    return is_unit and any(e.word == "of" and e.n == noun.n + 1 for e in noun.find("prep"))


def amount_reach(words: Words, numeral: Word) -> Reach:
    """The tree may join the second conjunct to the first, or to the amount."""
    noun = numeral.head
    assert noun is not None
    link = words.all[noun.n + 1]
    firsts = link.find("pobj")
    lists = [each for each in coordinations(words) if each.heads[0] in (noun, *firsts)]
    need(firsts and len(lists) == 1 and len(lists[0].heads) == 2 and not lists[0].is_doublet)
    found, own = lists[0], words.span(noun.below()[0], link)
    last, (start, end) = found.heads[1], found.spans[1]
    far = start, min(end, last.end + len(words.text[last.end :].split(", ")[0]))
    need(firsts[0].n < last.n and firsts[0].is_noun and last.is_noun)
    need(found.joiner.word in ("and", "or") and not words.follows(found.joiner.start, "[,;]"))
    need(found.heads[0] is not noun or last.find(*DETERMINERS))
    need(all(each.tag != "CD" for each in words.within((far[0], last.end))))
    need(not words.precedes(far[0], r"an?\b") or words.precedes(own[1], r"an?\b"))
    near = words.span(words.at(own[1]), words.before(found.spans[0][1]))
    need(words.read(own) not in words.read(far) and not words.precedes(near[0], "each|both|either"))
    need(all(is_whole(words, e) and words.length(e) <= _LONGEST for e in (near, far)))
    found = found._replace(heads=[firsts[0], last], spans=[near, far])
    return Reach(own, numeral, found, near, [far])


def _determiner(words: Words, reach: Reach) -> str:
    """That of the first conjunct and a space, if the second shares it."""
    first, last = reach.found.heads
    own = [] if last.find(*DETERMINERS) else first.find("det")
    return "".join(f"{words.read((each.start, each.end))} " for each in own)


def shared(words: Words, reach: Reach) -> list[Edit]:
    return [insert(reach.far[0][0], f"{words.read(reach.own)} {_determiner(words, reach)}")]


def apart(words: Words, reach: Reach) -> list[Edit]:
    """*The report and three copies of the plan*."""
    first, far = (reach.own[0], reach.near[1]), reach.far[0]
    if points_back(words, [far]):
        return []
    texts = [_determiner(words, reach) + words.read(far), words.read(first)]
    return [filled(words, [first, far], texts)]
