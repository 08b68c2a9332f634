"""The places where a sentence's tree allows a choice, whether or not the model saw one."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from outscope.wording import Word, Words
from outscope.wording.amounts import is_amount
from outscope.wording.conjuncts import Coordination, conjunction, coordinations
from outscope.wording.plurals import shares_quantity

__all__ = ["sites"]

_BEFORE = ("amod", "compound", "poss", "nummod", "advmod")
_AFTER = ("prep", "relcl", "acl", "advcl", "agent")


def sites(words: Words) -> Iterator[tuple[str, Word]]:
    """Each kind with its anchor. Most have no wording, or are clear to a reader."""
    yield from (("modifier", word) for word in words.all if is_amount(word))
    shared = (item for item in words.sentence.items if shares_quantity(words, item))
    yield from (("plural", words.at(item.start)) for item in shared)
    for each in coordinations(words):
        joiners = [joiner for joiner in each.joiners if joiner]
        for earlier, later in pairwise(joiners):
            if [conjunction(words, earlier), conjunction(words, later)].count("and") == 1:
                yield "grouping", later
        for run in each.runs():
            yield from (("modifier", word) for word in _edges(run))


def _edges(found: Coordination) -> Iterator[Word]:
    first, last = found.heads[0], found.heads[-1]
    yield from (each.below()[-1] for each in first.find(*_BEFORE) if each.n < first.n)
    for head in (first, last):
        yield from (each.below()[0] for each in head.find(*_AFTER) if each.n > last.n)
