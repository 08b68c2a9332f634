"""The heads on the encoder. One definition serves NumPy, to run, and PyTorch, to train.

The pair scorer keeps a vector for each ordered pair of items. In each round a pair (a, b) reads the
paths a-c-b through third items, and its row and column, so that pairs agree with each other.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from outscope.core.choices import OPTIONS
from outscope.core.items import MARKS, Span
from outscope.models.neural.anchors import OPTION_COUNT, ChoiceLogits
from outscope.models.neural.arcs import LABELS, WORD_TAGS
from outscope.models.neural.tags import TAGS

__all__ = ["Heads", "PairLogits", "head_shapes", "selectors"]

Array = Any  # a NumPy array or a PyTorch tensor, with any leading batch dimensions

_ITEM, _PAIR, _PATH, _GAP = 192, 96, 32, 32
_REACH = 6  # items further apart than this count as equally far
_WORD, _ARC, _LABEL, _CHOICE = 256, 128, 96, 192
_STEPS = (-16, -8, -5, -3, -2, -1, 0, 1, 2, 3, 4, 6, 9, 17)  # where each band of arc lengths starts


class PairLogits(NamedTuple):
    over: Array
    """`[a, b]`: a outscopes b, against zero for no interaction."""
    refers: Array
    """`[a, b]`: a points back to b, against zero for pointing nowhere."""
    open: Array
    marks: Array


class TreeLogits(NamedTuple):
    tags: Array
    arcs: Array
    """`[a, b]`: b is the head of a."""
    below: Array
    """What `Heads.labels` takes of a word, and `above` of its head."""
    above: Array


def head_shapes(width: int, rounds: int, parts: Collection[str]) -> dict[str, tuple[int, int]]:
    """The inputs and outputs of each linear layer, with those of the optional `parts`."""
    shapes = {
        "tag_hidden": (width, 128),
        "tag": (128, TAGS),
        "item": (4 * width, _ITEM),
        "marks": (_ITEM, len(MARKS)),
        "gap": (width, _GAP),
        "sides": (_ITEM, 4 * _PAIR),
        "pair": (_PAIR + _GAP + 2 * _REACH + 1, _PAIR),
        "out": (_PAIR, 4),
    }
    for index in range(rounds):
        shapes[f"send{index}"] = (_PAIR, 5 * _PATH)
        shapes[f"mix{index}"] = (_PAIR + 4 * _PATH, 2 * _PAIR)
        shapes[f"update{index}"] = (2 * _PAIR, _PAIR)
    if "tree" in parts:
        shapes["tree"] = (width, _WORD)
        shapes["word_tag"] = (_WORD, len(WORD_TAGS))
        shapes["arc"] = (_WORD, 2 * _ARC + len(_STEPS) + 1)
        shapes["ends"] = (_WORD, 2 * _LABEL)
        shapes["label"] = (_LABEL, len(LABELS))
    if "choices" in parts:
        shapes["choices"] = (width, _CHOICE)
        shapes["option"] = (_CHOICE, len(OPTIONS) + OPTION_COUNT)
        shapes["divided"] = (_CHOICE, len(OPTIONS))
    return shapes


def selectors(pieces: Sequence[Span], items: int, length: int) -> NDArray[np.float32]:
    """For each item, weights on its first, last and all pieces, the one before, and all before."""
    weights = np.zeros((5, items, length), dtype=np.float32)
    for index, (start, end) in enumerate(pieces):
        weights[0, index, start] = weights[1, index, end - 1] = weights[3, index, start - 1] = 1
        weights[2, index, start:end] = 1 / (end - start)
        weights[4, index, :start] = 1
    return weights


class Heads:
    """`arrays` is the `numpy` or `torch` module, whichever `weights` belong to."""

    def __init__(self, weights: Mapping[str, Array], arrays: ModuleType) -> None:
        self._weights, self._xp = weights, arrays
        self._rounds = sum(f"send{index}_bias" in weights for index in range(len(weights)))

    def _linear(self, name: str, x: Array) -> Array:
        flat = x.reshape(-1, x.shape[-1]) @ self._weights[f"{name}_weight"]
        return (flat + self._weights[f"{name}_bias"]).reshape(*x.shape[:-1], -1)

    def _relu(self, name: str, x: Array) -> Array:
        return _positive(self._linear(name, x))

    def tags(self, states: Array) -> Array:
        return self._linear("tag", self._relu("tag_hidden", states))

    def has(self, part: str) -> bool:
        """Whether it has the head for the `tree`, for `choices`, or for how `divided` they are."""
        return f"{part}_bias" in self._weights

    def tree(self, words: Array) -> TreeLogits:
        """From the states of the start mark and of each word."""
        hidden = self._relu("tree", words)
        arc, ends = self._linear("arc", hidden), self._linear("ends", hidden)
        fit = arc[..., :_ARC] @ arc[..., _ARC : 2 * _ARC].swapaxes(-1, -2) * _ARC**-0.5
        lengths = self._xp.asarray(_arc_lengths(words.shape[-2]))
        arcs = fit + (lengths @ arc[..., 2 * _ARC :, None])[..., 0]
        tags = self._linear("word_tag", hidden)
        return TreeLogits(tags, arcs, ends[..., :_LABEL], ends[..., _LABEL:])

    def labels(self, below: Array, above: Array) -> Array:
        return self._linear("label", _positive(below + above))

    def choices(self, words: Array) -> ChoiceLogits:
        hidden = self._relu("choices", words)
        out = self._linear("option", hidden)
        divided = self._linear("divided", hidden) - 1 if self.has("divided") else None
        return ChoiceLogits(out[..., : len(OPTIONS)] - 5, out[..., len(OPTIONS) :], divided)

    def pairs(self, states: Array, select: Array) -> PairLogits:
        """From the encoder's states and the items' `selectors`."""
        xp = self._xp
        pooled = [select[..., view, :, :] @ states for view in range(4)]
        items = _norm(self._relu("item", xp.concatenate(pooled, -1)))
        passed = select[..., 4, :, :] @ self._relu("gap", states)
        gap = abs(_rows(passed) - _columns(passed))  # what stands between the two
        sides = self._linear("sides", items)
        a, b, c, d = (sides[..., part * _PAIR : (part + 1) * _PAIR] for part in range(4))
        offsets = xp.asarray(_offsets(items.shape[-2])) + 0 * gap[..., :1]
        joint = xp.concatenate([_rows(c) * _columns(d), 2 * gap / (1 + gap), offsets], -1)
        pairs = _rows(a) + _columns(b) + self._linear("pair", joint)

        present = select[..., 0, :, :].sum(-1)[..., None]
        mask = _rows(present) * _columns(present)
        for index in range(self._rounds):
            pairs = pairs + self._round(index, _norm(pairs), mask)
        out = self._linear("out", _norm(_positive(pairs)))
        none, is_open = (out[..., k] + out[..., k].swapaxes(-1, -2) for k in (1, 3))
        return PairLogits(
            out[..., 0] - none, out[..., 2] - 4, is_open - 4, self._linear("marks", items)
        )

    def _round(self, index: int, pairs: Array, mask: Array) -> Array:
        xp = self._xp
        sent = self._relu(f"send{index}", pairs) * mask
        first, second, back, row, column = (
            sent[..., part * _PATH : (part + 1) * _PATH] for part in range(5)
        )
        paths = (second.swapaxes(-1, -3) @ first.swapaxes(-1, -3)).swapaxes(-1, -3)
        heard = [
            pairs,
            _norm(paths),
            back.swapaxes(-2, -3),
            _rows(xp.amax(row, -2)) * mask,
            _columns(xp.amax(column, -3)) * mask,
        ]
        return self._linear(f"update{index}", self._relu(f"mix{index}", xp.concatenate(heard, -1)))


@cache
def _offsets(items: int) -> NDArray[np.float32]:
    """For each pair, a one-hot of how many items later the first is than the second."""
    places = np.arange(items)
    distance = np.clip(places[:, None] - places, -_REACH, _REACH) + _REACH
    one_hot: NDArray[np.float32] = 3 * np.eye(2 * _REACH + 1, dtype=np.float32)[distance]
    return one_hot


def _arc_lengths(words: int) -> NDArray[np.float32]:
    """For each word and head, a one-hot of the band of their distance."""
    places = np.arange(words)
    bands = np.digitize(places - places[:, None], _STEPS)
    one_hot: NDArray[np.float32] = np.eye(len(_STEPS) + 1, dtype=np.float32)[bands]
    return one_hot


def _positive(x: Array) -> Array:
    return np.maximum(x, 0) if isinstance(x, np.ndarray) else x.relu()


def _rows(x: Array) -> Array:
    return x[..., :, None, :]


def _columns(x: Array) -> Array:
    return x[..., None, :, :]


def _norm(x: Array) -> Array:
    return x * ((x * x).sum(-1)[..., None] / x.shape[-1] + 1e-4) ** -0.5
