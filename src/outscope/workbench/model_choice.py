"""A model named in a way that can be sent to workers, each of which loads it once."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from outscope.pipeline import Pipeline

__all__ = ["ModelChoice"]


@dataclass(frozen=True)
class ModelChoice:
    model: str
    device: str
    stamp: str
    """Changes when the model is retrained, so that older shards and loaded copies are not used."""

    @classmethod
    def of(cls, model: str = "default", device: str = "cpu") -> ModelChoice:
        """Raises `ModelError` now, and not in a worker, if the model cannot be read."""
        from outscope.models import SHIPPED, model_names

        named = model in model_names()
        folders = [SHIPPED / "default", SHIPPED / model if named else Path(model)]
        cards = [folder / "model.json" for folder in folders]
        stamp = hashlib.sha256(b"".join(card.read_bytes() for card in cards if card.is_file()))
        place = str(Path(model).absolute()) if not named and Path(model).is_dir() else model
        choice = cls(place, device, stamp.hexdigest())
        choice.load()
        return choice

    def load(self) -> Pipeline:
        return _load(self)


@lru_cache(maxsize=2)
def _load(choice: ModelChoice) -> Pipeline:
    from outscope.pipeline import load

    return load(choice.model, device=choice.device)
