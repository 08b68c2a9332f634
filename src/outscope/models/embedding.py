"""Sentence embeddings from all-MiniLM-L12-v2, as it was published."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from outscope.core.errors import LimitError
from outscope.models.neural.encoder import Encoder

__all__ = ["SIZE", "embed"]

SIZE = 384

_BASE = {
    "name": "sentence-transformers/all-MiniLM-L12-v2",
    "revision": "a50ef00143b4d5391434df20ae11632588ac25be",
    "sha256": "82540d9d63e44eeefb0c35d2f677582fcad9a1d948f80b87ddb3965021d1dc41",
}
_SAFE_CHARACTERS = 160


@cache
def _encoder(device: str) -> Encoder:
    return Encoder({"base": _BASE}, {}, device)


def embed(texts: Sequence[str], device: str = "cpu") -> NDArray[np.float32]:
    """One row a text, of unit length. A text past the encoder's limit is read by its start."""
    vectors = {text: _vector(text, _encoder(device)) for text in dict.fromkeys(texts)}
    return np.array([vectors[text] for text in texts], dtype=np.float32).reshape(-1, SIZE)


def _vector(text: str, encoder: Encoder) -> NDArray[np.float32]:
    try:
        encoded = encoder.pieces.encode(text)
    except LimitError:
        encoded = encoder.pieces.encode(text[:_SAFE_CHARACTERS])
    mean = encoder([encoded._replace(shapes=[0] * len(encoded.ids))])[0].mean(axis=0)
    return np.asarray(mean / np.linalg.norm(mean))
