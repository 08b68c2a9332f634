"""A labelled corpus as data for inference or for yes/no question answering."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations, tee
from typing import Any

from outscope.core.determiners import read_determiner
from outscope.core.items import Item
from outscope.core.quantifiers import force
from outscope.core.sentence import Sentence
from outscope.models.inference import choices
from outscope.readings import Contrast, contrasts

__all__ = ["VERSION", "nli_records", "yes_no_records"]

VERSION = 1

_UPWARD = ("a", "some", "several", "numeral", "at_least", "more_than")


def _ordered(sentences: Iterable[Sentence], all_pairs: bool) -> Iterator[tuple[Sentence, Contrast]]:
    """A contrast for each ordered pair that is not `OPEN`, with the wide item as `a`."""
    jobs, ahead = tee(
        (sentence, x.id, y.id)
        for sentence in sentences
        for a, b in (combinations(sentence.items, 2) if all_pairs else choices(sentence))
        if not {(a.id, b.id), (b.id, a.id)}.intersection(sentence.open_pairs)
        for x, y in ((a, b), (b, a))
        if sentence.scoping and sentence.scoping.outscopes(x.id, y.id)
    )
    return zip((sentence for sentence, _, _ in jobs), contrasts(ahead), strict=True)


def _source(sentence: Sentence) -> dict[str, Any]:
    return {"version": VERSION, "id": sentence.meta.get("id"), "group": sentence.group}


def _entails_reverse(wide: Item, narrow: Item) -> bool:
    """One guard at all gates is a guard at each. So too for *all not*, and for *not a*."""
    if force(narrow) == "universal":
        return read_determiner(wide.text).name in _UPWARD
    return (force(wide), force(narrow)) in (("universal", "negative"), ("negative", "indefinite"))


def nli_records(
    sentences: Iterable[Sentence], *, all_pairs: bool = False
) -> Iterator[dict[str, Any]]:
    """Two records a pair. The reading that is not `intended` may be entailed all the same."""
    for sentence, own in _ordered(sentences, all_pairs):
        weaker = _entails_reverse(sentence.items[own.a - 1], sentence.items[own.b - 1])
        rows = [([own.a, own.b], own.wide, True), ([own.b, own.a], own.narrow, False)]
        for order, hypothesis, intended in sorted(rows) if own.wide != own.narrow else ():
            yield _source(sentence) | {
                "premise": sentence.text,
                "hypothesis": hypothesis,
                "label": "entailment" if intended or weaker else "not_entailment",
                "intended": intended,
                "order": order,
                "rewritten": own.rewritten,
            }


def yes_no_records(
    sentences: Iterable[Sentence], *, all_pairs: bool = False
) -> Iterator[dict[str, Any]]:
    """One record a pair. `order` is what *yes* means."""
    for sentence, own in _ordered(sentences, all_pairs):
        yield _source(sentence) | {
            "passage": sentence.text,
            "question": own.question,
            "answer": "yes" if own.yes == (own.a, own.b) else "no",
            "order": list(own.yes),
        }
