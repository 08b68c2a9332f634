"""Scope models behind one interface, found by name or by folder."""

from __future__ import annotations

import os
from pathlib import Path

from outscope.core.errors import ModelError
from outscope.models.base import Abstention, Model
from outscope.models.baselines import RULES, Baseline
from outscope.models.card import read_card

__all__ = ["SHIPPED", "Abstention", "Model", "load_model", "model_names"]

SHIPPED = Path(__file__).parent / "shipped"
"""The trained models that come with the package, one folder each."""


def model_names() -> list[str]:
    return [*sorted(card.parent.name for card in SHIPPED.glob("*/model.json")), *RULES]


def load_model(model: str | os.PathLike[str] = "default", *, device: str = "cpu") -> Model:
    """A model by one of `model_names()`, or from a folder that `outscope train` wrote."""
    if isinstance(model, str) and model in RULES:
        return Baseline(model)
    folder = SHIPPED / model if model in model_names() else Path(model)
    if not folder.is_dir():
        raise ModelError(
            f"{os.fspath(model)!r} is neither a model folder nor one of: {', '.join(model_names())}"
        )
    kind = read_card(folder)["kind"]
    if kind != "neural":
        raise ModelError(f"{folder} holds a model of the kind {kind!r}, which this Outscope lacks")
    from outscope.models.neural.model import load

    return load(folder, device=device)
