"""Where DeBERTa's attention looks up the distance between two word pieces."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

__all__ = ["distance_lookup"]

_BUCKETS, _EXACT, _FURTHEST = 256, 128, 511


def distance_lookup(length: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The bucket of each distance from `1 - length` up, and for `[i, j]` the place of `i - j`."""
    distances = np.arange(1 - length, length, dtype=np.int64)
    sizes = np.abs(distances)
    share = np.log(sizes.clip(min=_EXACT) / _EXACT) / np.log(_FURTHEST / _EXACT)
    far = np.sign(distances) * (np.ceil(share * (_EXACT - 1)).astype(np.int64) + _EXACT)
    buckets = (np.where(sizes <= _EXACT, distances, far) + _BUCKETS).clip(0, 2 * _BUCKETS - 1)
    places = np.arange(length, dtype=np.int64)
    return buckets, places[:, None] - places + length - 1
