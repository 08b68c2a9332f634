"""Pair probabilities: what every model gives, and the decoder and the chart take."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import combinations
from typing import NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from outscope.core.scoping import Scoping

__all__ = ["Pair", "Pairs"]


class Pair(NamedTuple):
    """For items `a` < `b`, the probabilities that a outscopes b, that b outscopes a, or neither."""

    a: int
    b: int
    wide: float
    narrow: float
    none: float


class Pairs(Sequence[Pair]):
    """Every pair of `size` items, in the order (1, 2), (1, 3), ... (2, 3), ...

    `matrix[i, j]` is the probability that item i + 1 outscopes item j + 1. A model may also give
    `openness`, a symmetric matrix of the probability that a pair is `OPEN`.
    """

    def __init__(self, matrix: ArrayLike, *, openness: ArrayLike | None = None) -> None:
        self.matrix: NDArray[np.float64] = np.array(matrix, dtype=np.float64)
        np.fill_diagonal(self.matrix, 0)
        self.matrix.flags.writeable = False
        self.openness = None if openness is None else np.array(openness, dtype=np.float64)
        self.size = len(self.matrix)

    @classmethod
    def build(cls, size: int, weights: Callable[[int, int], Sequence[float]]) -> Pairs:
        """From `weights(a, b)`: wide, narrow and none for ids a < b, normalised here."""
        matrix = np.zeros((size, size))
        for a, b in combinations(range(size), 2):
            wide, narrow, none = weights(a + 1, b + 1)
            total = wide + narrow + none
            matrix[a, b], matrix[b, a] = wide / total, narrow / total
        return cls(matrix)

    @classmethod
    def certain(cls, scoping: Scoping) -> Pairs:
        """All probability on one scoping."""
        matrix = np.zeros((scoping.size, scoping.size))
        for wide, narrow in scoping.closure:
            matrix[wide - 1, narrow - 1] = 1
        return cls(matrix)

    def over(self, a: int, b: int) -> float:
        """The probability that item a outscopes item b, for ids in either order."""
        return float(self.matrix[a - 1, b - 1])

    def none(self, a: int, b: int) -> float:
        """The probability that items a and b do not interact."""
        return max(0.0, 1 - self.over(a, b) - self.over(b, a))

    @cached_property
    def _rows(self) -> list[Pair]:
        over = self.matrix.tolist()
        return [
            Pair(a + 1, b + 1, over[a][b], over[b][a], max(0.0, 1 - over[a][b] - over[b][a]))
            for a, b in combinations(range(self.size), 2)
        ]

    @overload
    def __getitem__(self, index: int) -> Pair: ...
    @overload
    def __getitem__(self, index: slice) -> list[Pair]: ...
    def __getitem__(self, index: int | slice) -> Pair | list[Pair]:
        return self._rows[index]

    def __iter__(self) -> Iterator[Pair]:
        return iter(self._rows)

    def __len__(self) -> int:
        return self.size * (self.size - 1) // 2

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pairs) and np.array_equal(self.matrix, other.matrix)

    def __hash__(self) -> int:
        return hash(self.matrix.tobytes())

    def __repr__(self) -> str:
        return f"Pairs({self._rows!r})"
