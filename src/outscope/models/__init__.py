"""Scope models behind one interface, found by name or by folder."""

from __future__ import annotations

import importlib
import os
from pathlib import Path
from typing import Any, NamedTuple

from outscope.core.errors import ModelError, research_extra
from outscope.core.files import files_below
from outscope.models.base import Abstention, Model
from outscope.models.baselines import RULES, Baseline
from outscope.models.card import card_files, read_card

__all__ = [
    "SHIPPED",
    "Abstention",
    "Model",
    "absolute_name",
    "load_model",
    "model_files",
    "model_names",
    "model_path",
]

SHIPPED = Path(__file__).parent / "shipped"
"""The trained models that come with the package, one folder each."""


class _Maker(NamedTuple):
    """A class or function, imported on first use, and what it takes after `NAME:`."""

    module: str
    attribute: str
    setting: str = ""
    required: bool = False
    on_device: bool = False


_MAKERS = {
    "rules": _Maker("rules", "RuleModel"),
    "qc-table": _Maker("constraints.table", "TableModel", "FILE"),
    "qc-counts": _Maker("constraints.counts", "from_file", "FILE", required=True),
    "qc-lm": _Maker("constraints.probes", "PerplexityModel", "NAME", on_device=True),
    "qc-lm-prefix": _Maker("constraints.probes", "PrefixedModel", "NAME", on_device=True),
    "qc-lm-corrected": _Maker("constraints.probes", "CorrectedModel", "NAME", on_device=True),
    "nli": _Maker("inference", "InferenceModel", "NAME", on_device=True),
    "qa": _Maker("inference", "QuestionModel", "NAME", on_device=True),
}
_KINDS = {
    "neural": "neural.model",
    "classic": "classic.model",
    "qc-counts": "constraints.counts",
    "qc-estimator": "constraints.estimator",
}
"""For each kind of model card, the module whose `load` reads it."""


def model_names() -> list[str]:
    shipped = sorted(card.parent.name for card in SHIPPED.glob("*/model.json"))
    return [*shipped, *RULES, *_MAKERS]


def load_model(model: str | os.PathLike[str] = "default", *, device: str = "cpu") -> Model:
    """A model by one of `model_names()`, or from a folder that `outscope train` wrote.

    Some names take a setting after a colon: `qc-table:counts.csv`, `qc-lm:distilgpt2`.
    """
    if isinstance(model, str):
        name, colon, setting = model.partition(":")
        if name in _MAKERS and (_MAKERS[name].setting or not colon):
            return _make(name, setting, device)
        if colon and name in model_names():
            raise ModelError(f"the model {name!r} takes no setting after a colon")
        if model in RULES:
            return Baseline(model)
    folder = SHIPPED / model if model in model_names() else Path(model)
    if not folder.is_dir():
        raise ModelError(
            f"{os.fspath(model)!r} is neither a model folder nor one of: {', '.join(model_names())}"
        )
    kind = read_card(folder)["kind"]
    if str(kind) not in _KINDS:
        raise ModelError(f"{folder} holds a model of the kind {kind!r}, which this Outscope lacks")
    loaded: Model = _imported(_KINDS[kind], "load")(folder, device=device)
    return loaded


def model_path(model: str) -> tuple[str, Path] | None:
    """The user's file or folder in a model's name, if it has one, after what stands before it."""
    name, colon, setting = model.partition(":")
    if colon and name in _MAKERS:
        path = os.path.expanduser(setting)
        return (f"{name}:", Path(path)) if os.path.exists(path) else None
    return ("", Path(model)) if model not in model_names() and os.path.isdir(model) else None


def absolute_name(model: str) -> str:
    """A name that means the same model in any working folder."""
    found = model_path(model)
    return f"{found[0]}{found[1].absolute()}" if found else model


def model_files(model: str) -> list[Path]:
    """The user's files that `load_model` reads for this name: none for a model that is shipped."""
    if (found := model_path(model)) is None:
        return []
    maker, path = found
    return card_files(path) if not maker else [path] if path.is_file() else files_below(path)


def _make(name: str, setting: str, device: str) -> Model:
    maker = _MAKERS[name]
    if maker.required and not setting:
        raise ModelError(f"the model {name!r} needs a setting: {name}:{maker.setting}")
    settings = [os.path.expanduser(setting)] if setting else []  # no shell does so after a colon
    options = {"device": device} if maker.on_device else {}
    made: Model = _imported(maker.module, maker.attribute)(*settings, **options)
    return made


@research_extra()
def _imported(module: str, attribute: str) -> Any:
    return getattr(importlib.import_module(f"{__name__}.{module}"), attribute)
