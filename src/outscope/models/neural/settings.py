"""What can be set when the neural model is trained."""

from __future__ import annotations

from dataclasses import dataclass

__all__ = ["Settings"]


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The defaults are those of the shipped model."""

    base: str = "cross-encoder/nli-deberta-v3-xsmall"
    """A DeBERTa-v3 or BERT encoder, by hub name or folder."""
    layers: int = 12
    """At most this many of the encoder's layers are used, from the bottom."""
    epochs: int = 4
    rank: int = 32
    rounds: int = 2
    """How many times the pairs of a sentence read each other."""
    rate: float = 1.2e-3
    dropout: float = 0.1
    noise: float = 0.1
    """The share of sentences shown in lower case, and the share shown with no full stop."""
    seed: int = 0
