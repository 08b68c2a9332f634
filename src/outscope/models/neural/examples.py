"""Labelled sentences as training batches, with noise in case, punctuation and words."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from outscope.core.grades import grades
from outscope.core.items import MARKS
from outscope.core.pairs import Pairs
from outscope.core.quantifiers import force, is_contested
from outscope.core.scoping import Scoping
from outscope.core.sentence import Sentence
from outscope.models.neural.anchors import choice_labels
from outscope.models.neural.arcs import tree_labels
from outscope.models.neural.heads import selectors
from outscope.models.neural.tags import IGNORED, to_tags
from outscope.models.neural.words import WordPieces

__all__ = ["Example", "collate", "soft_targets", "sorted_batches"]

_OPEN_SHARE = 0.35  # of an OPEN pair's probability, what goes to the reading not chosen
_VOTED_WEIGHT = 1.0  # more, for a sentence's graded pairs: a share pulls less hard than a label
_DIVIDED = 0.3  # a graded pair is OPEN if each order has this share
_BATCH_PIECES = 320
_PADDED_AS_IGNORED = ("tags", "refers", "word_tags", "heads", "labels")

Arrays = dict[str, NDArray[Any]]


def soft_targets(sentence: Sentence) -> NDArray[np.float32]:
    """`[a, b]`: the probability that a outscopes b: by its votes, or shared if it is `OPEN`."""
    target = Pairs.certain(sentence.scoping or Scoping(0)).matrix.astype(np.float32)
    for a, b in np.array(sentence.open_pairs, dtype=int).reshape(-1, 2) - 1:
        if target[a, b] + target[b, a]:
            wide, narrow = (a, b) if target[a, b] > target[b, a] else (b, a)
            target[wide, narrow], target[narrow, wide] = 1 - _OPEN_SHARE, _OPEN_SHARE
        else:
            target[a, b] = target[b, a] = _OPEN_SHARE / 2
    for votes in sentence.votes:
        a, b = votes.a - 1, votes.b - 1
        target[a, b], target[b, a], _ = votes.shares
    return target


@dataclass(frozen=True)
class Example:
    sentence: Sentence
    length: int
    labels: Arrays

    @classmethod
    def of(cls, sentence: Sentence, pieces: WordPieces) -> Example:
        items, size = sentence.items, len(sentence.items)
        # A sentence weighs in by its items, not its pairs, and real choices count double.
        weight = np.triu(np.full((size, size), 2 / max(size, 2) ** 0.75, dtype=np.float32), 1)
        for a, b in combinations([item for item in items if force(item)], 2):
            weight[a.id - 1, b.id - 1] *= 2 if is_contested(a, b) or size == 2 else 1
        is_open = np.zeros((size, size), dtype=np.float32)
        for first, second in sentence.open_pairs:
            is_open[min(first, second) - 1, max(first, second) - 1] = 1
        for votes in sentence.votes:
            pair = min(votes.a, votes.b) - 1, max(votes.a, votes.b) - 1
            weight[pair] += _VOTED_WEIGHT / len(sentence.votes)
            is_open[pair] = max(is_open[pair], min(votes.shares[:2]) >= _DIVIDED)
        antecedents = dict(sentence.refs)
        labels: Arrays = {
            "over": soft_targets(sentence),
            "weight": weight,
            "open": is_open,
            "refers": np.array([antecedents.get(item.id, 0) for item in items], dtype=np.int64),
            "marks": np.array(
                [[mark in item.marks for mark in MARKS] for item in items], dtype=np.float32
            ).reshape(size, len(MARKS)),
        }
        return cls(sentence, len(pieces.encode(sentence.text).ids), labels)

    def noisy(self, rng: random.Random, noise: float) -> Example:
        """The same example as a hastier writer would type it. No item or anchor moves."""
        text = self.sentence.text
        draw = rng.random()
        recased = text.lower() if draw < noise else text.upper() if draw < 1.1 * noise else text
        text = recased if len(recased) == len(text) else text
        if rng.random() < noise and len(text) > _last_marked(self.sentence):
            text = text[:-1] if text.endswith(".") else text + "." * text[-1].isalnum()
        return replace(self, sentence=replace(self.sentence, text=text))


def _last_marked(sentence: Sentence) -> int:
    """Where its last item or anchor ends, and at least 1."""
    ends = [item.end for item in sentence.items]
    ends += [choice.end for choice in sentence.choices or ()]
    return max([1, *ends, *(end for *_, end in grades(sentence))])


def sorted_batches(examples: Sequence[Example], rng: random.Random) -> list[list[Example]]:
    """One epoch in random order, each batch of sentences of about one length."""
    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda each: each.length + 2 * rng.random()):
        if batches[-1] and example.length * (len(batches[-1]) + 1) > _BATCH_PIECES:
            batches.append([])
        batches[-1].append(example)
    rng.shuffle(batches)
    return batches


def collate(
    batch: Sequence[Example], pieces: WordPieces, rng: random.Random, masked: float
) -> Arrays:
    """Padded arrays, with the share `masked` of the word pieces hidden."""
    rows = []
    for example in batch:
        encoded = pieces.encode(example.sentence.text)
        ranges = encoded.word_ranges(item.span for item in example.sentence.items)
        spans = [(encoded.firsts[first], encoded.firsts[end]) for first, end in ranges]
        tags = np.full(len(encoded.rows), IGNORED)
        if not example.sentence.operators_only:  # else the unmarked words may be items too
            tags[1:] = to_tags(ranges, len(encoded.words))
        ids = np.array(encoded.ids)
        keep = {0, len(ids) - 1, *(start for start, _ in spans)}  # never hide a determiner
        ids[[i for i in range(len(ids)) if rng.random() < masked and i not in keep]] = pieces.mask
        inputs = {
            "ids": ids,
            "shapes": np.array(encoded.shapes),
            "attended": np.ones_like(ids),
            "firsts": np.array(encoded.rows),
            "tags": tags,
            "select": selectors(spans, max(1, len(spans)), len(ids)),
        }
        inputs |= tree_labels(example.sentence.tree, encoded)
        inputs |= choice_labels(example.sentence, encoded)
        rows.append(inputs | example.labels)
    return {name: _stack([row[name] for row in rows], name) for name in rows[0]}


def _stack(arrays: list[NDArray[Any]], name: str) -> NDArray[Any]:
    shape = np.maximum(1, np.max([array.shape for array in arrays], axis=0))
    padding = IGNORED if name in _PADDED_AS_IGNORED else 0
    stacked = np.full((len(arrays), *shape), padding, dtype=arrays[0].dtype)
    for row, array in zip(stacked, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return stacked
