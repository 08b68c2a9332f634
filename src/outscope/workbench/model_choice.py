"""A model named in a way that can be sent to workers, each of which loads it once."""

from __future__ import annotations

import hashlib
import platform
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from outscope.core.errors import ModelError

if TYPE_CHECKING:
    from outscope.pipeline import Pipeline

__all__ = ["ModelChoice"]


@dataclass(frozen=True)
class ModelChoice:
    model: str
    device: str
    stamp: str
    """Changes with the model's files, so that no other model or older shard is taken for it."""
    precision: str

    @classmethod
    def of(cls, model: str = "default", device: str = "cpu") -> ModelChoice:
        """Raises `ModelError` now, and not in a worker, if the model cannot be read."""
        from outscope.models import absolute_name
        from outscope.models.neural.encoder import precision

        model = absolute_name(model)
        choice = cls(model, device, _stamp(model), precision(device))
        choice.load()
        return choice

    def load(self) -> Pipeline:
        """Raises `ModelError` if this process would answer with another model or precision."""
        from outscope.models.neural.encoder import precision

        if (own := precision(self.device)) != self.precision:
            raise ModelError(
                f"a worker on {platform.node()} runs in {own}, and this command in "
                f"{self.precision}; give both the same OUTSCOPE_PRECISION"
            )
        return _load(self)


def _stamp(model: str) -> str:
    """Of the user's files, and the shipped cards: a model may take items or scores from those."""
    from outscope.models import SHIPPED, model_files

    stamp = hashlib.sha256()
    for path in (*sorted(SHIPPED.glob("*/model.json")), *model_files(model)):
        with suppress(FileNotFoundError), open(path, "rb") as file:  # loading will report that
            stamp.update(hashlib.file_digest(file, "sha256").digest())
    return stamp.hexdigest()


@lru_cache(maxsize=2)
def _load(choice: ModelChoice) -> Pipeline:
    from outscope.pipeline import load

    pipeline = load(choice.model, device=choice.device)
    if _stamp(choice.model) != choice.stamp:
        raise ModelError(
            f"on {platform.node()}, {choice.model} is not the model that this command started "
            "with; give every worker the same files"
        )
    return pipeline
