"""Sentence embeddings from all-MiniLM-L6-v2, the encoder under the default model, unadapted."""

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
    "name": "sentence-transformers/all-MiniLM-L6-v2",
    "revision": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "sha256": "2e3eea07d8fccb606d05a87617183aaa313c9a413381049d7a13a4f2d846b84a",
}
_LAYERS = 6
_PARTS = ("up", "down")
_SAFE_CHARACTERS = 160


@cache
def _encoder(device: str) -> Encoder:
    """The graph holds the layers that have an adapter, so each gets one that changes nothing."""
    layers = (f"encoder.layer.{index}.output.dense" for index in range(_LAYERS))
    blank = {f"{layer}.{part}": np.zeros((1, 1), np.float32) for layer in layers for part in _PARTS}
    return Encoder({"base": _BASE}, blank, device)


def embed(texts: Sequence[str], device: str = "cpu") -> NDArray[np.float32]:
    """One row a text, of unit length. A text past the encoder's limit is read by its start."""
    vectors = {text: _vector(text, _encoder(device)) for text in dict.fromkeys(texts)}
    return np.array([vectors[text] for text in texts], dtype=np.float32).reshape(-1, SIZE)


def _vector(text: str, encoder: Encoder) -> NDArray[np.float32]:
    try:
        encoded = encoder.pieces.encode(text)
    except LimitError:
        encoded = encoder.pieces.encode(text[:_SAFE_CHARACTERS])
    mean = encoder(encoded._replace(shapes=[0] * len(encoded.ids))).mean(axis=0)
    return np.asarray(mean / np.linalg.norm(mean))
