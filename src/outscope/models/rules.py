"""Weighted preference rules, after VanLehn (1978), Moran (1988) and Hurum (1988). No training."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from outscope.core.items import Item
from outscope.core.pairs import Pairs
from outscope.core.sentence import Sentence
from outscope.models.base import Abstention, Model
from outscope.models.features import View, views
from outscope.models.features.view import is_clause

__all__ = ["Firing", "RuleModel"]

_Test = Callable[[View, Item, Item], bool]


class Firing(NamedTuple):
    """A rule's vote on the items a < b, for `wide` (a over b), `narrow` or `none`."""

    a: int
    b: int
    rule: str
    vote: str
    weight: float


def _is(view: View, item: Item, *classes: str) -> bool:
    return view.quantifier_class(item) in classes


def _single(view: View, item: Item) -> bool:
    plural = view.phrases[item.id - 1].plural
    return _is(view, item, "definite", "indefinite", "bare") and not plural


def _fixed(view: View, item: Item) -> bool:
    return _single(view, item) and _is(view, item, "definite") and view.quantifier(item) != "own"


def _inside(view: View, inner: Item, outer: Item) -> bool:
    return outer.id in view.reached[inner.id - 1]


def _inverse_linking(view: View, x: Item, y: Item) -> bool:
    attached = _inside(view, x, y) and view.clause(x) == view.clause(y)
    return attached and _is(view, x, "universal") and view.preposition(x) != "with"


def _island(view: View, x: Item, y: Item) -> bool:
    up, _, down = view.route(x, y)
    return any(map(is_clause, down)) and not any(map(is_clause, up)) and not _single(view, x)


def _coordinated(view: View, x: Item, y: Item) -> bool:
    up, top, down = view.route(x, y)
    shared = view.function(x).endswith("subject") and not any(
        view.parse.children(word, "nsubj", "nsubjpass") for word in down[-1:]
    )
    joined = bool(down) and (down[-1].dep in ("conj", "parataxis")) and not (shared and up)
    return joined or (bool(up) and up[-1].dep == "ccomp" and up[-1].i < top.i)


def _modal_first(view: View, x: Item, y: Item) -> bool:
    permits = view.quantifier(x) in ("can", "ca", "could", "may")
    return x.kind == "modal" and y.kind == "negation" and not permits


# Each says when x prefers to outscope y, wherever the two stand.
_ORDERS: dict[str, tuple[float, _Test]] = {
    "left to right": (0.5, lambda v, x, y: x.id < y.id),
    "subject over object": (0.5, lambda v, x, y: v.function(x) == "subject" != v.function(y)),
    "each is widest": (1.0, lambda v, x, y: v.quantifier(x) == "each"),
    "universal over indefinite": (
        2.5,
        lambda v, x, y: _is(v, x, "universal") and _is(v, y, "indefinite", "counted", "bare"),
    ),
    "a fixed single is wide": (3.0, lambda v, x, y: _fixed(v, x) and not _single(v, y)),
    "inverse linking": (4.5, _inverse_linking),
    "a possessive depends on its owner": (
        2.0,
        lambda v, x, y: v.quantifier(y) == "own" and x.id < y.id and not _single(v, x),
    ),
    "negation covers what follows": (
        2.5,
        lambda v, x, y: _is(v, x, "negative") and x.id < y.id and not _fixed(v, y),
    ),
    "a modal covers indefinites": (
        1.5,
        lambda v, x, y: x.kind == "modal" and _is(v, y, "indefinite", "counted", "bare"),
    ),
    "must not": (3.0, _modal_first),
    "cannot": (
        2.0,
        lambda v, x, y: x.kind == "negation" and y.kind == "modal" and not _modal_first(v, y, x),
    ),
    "a count distributes over what follows": (
        1.0,
        lambda v, x, y: _is(v, x, "counted") and x.id < y.id and not _is(v, y, "definite"),
    ),
    "clause island": (0.7, _island),
}
# Each says when x, the earlier, and y prefer to have no order.
_NO_ORDERS: dict[str, tuple[float, _Test]] = {
    "no interaction by default": (1.2, lambda v, x, y: True),
    "two singles": (3.0, lambda v, x, y: _single(v, x) and _single(v, y)),
    "two universals": (1.5, lambda v, x, y: _is(v, x, "universal") and _is(v, y, "universal")),
    "separate conjuncts": (4.0, _coordinated),
}


def _firings(view: View, a: Item, b: Item) -> Iterator[Firing]:
    for name, (weight, holds) in _ORDERS.items():
        for vote, x, y in (("wide", a, b), ("narrow", b, a)):
            if holds(view, x, y):
                yield Firing(a.id, b.id, name, vote, weight)
    for name, (weight, holds) in _NO_ORDERS.items():
        if holds(view, a, b):
            yield Firing(a.id, b.id, name, "none", weight)


def _pairs(view: View) -> Pairs:
    def weights(a: int, b: int) -> list[float]:
        totals = dict.fromkeys(("wide", "narrow", "none"), 0.0)
        for firing in _firings(view, view.sentence.items[a - 1], view.sentence.items[b - 1]):
            totals[firing.vote] += firing.weight
        return [math.exp(total) for total in totals.values()]

    return Pairs.build(len(view.sentence.items), weights)


class RuleModel(Model):
    """A pair's probabilities are the softmax of the weights that vote for each label."""

    name = "rules"

    def score(self, sentences: Sequence[Sentence]) -> list[Pairs | Abstention]:
        return [_pairs(view) for view in views(sentences)]

    def explain(self, sentence: Sentence) -> list[Firing]:
        """The rules that fire on each pair of the sentence's items."""
        (view,) = views([sentence])
        return [each for a, b in combinations(sentence.items, 2) for each in _firings(view, a, b)]
