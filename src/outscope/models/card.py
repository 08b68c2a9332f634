"""A saved model's folder: `model.json`, which says what it is, and its arrays as safetensors."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load, save

from outscope.core.errors import ModelError
from outscope.core.files import atomic_path, open_output
from outscope.core.sentence import Sentence
from outscope.formats import qsd

__all__ = [
    "VERSION",
    "Tensors",
    "card_files",
    "corpus_hash",
    "foreign_card",
    "read_card",
    "read_tensors",
    "write_model",
]

VERSION = 2
"""Version 1 had BERT encoders only, and no checksum of their tokenizer. It is still read."""

Tensors = dict[str, NDArray[Any]]

_CARD = "model.json"


def corpus_hash(sentences: Iterable[Sentence]) -> str:
    return hashlib.sha256(qsd.dumps(sentences).encode()).hexdigest()


def read_card(folder: Path) -> dict[str, Any]:
    """The card of a saved model. Its `kind` names the model that reads the rest."""
    path = folder / _CARD
    try:
        card = json.loads(path.read_text(encoding="utf-8-sig"))
        version, _ = card["version"], card["kind"]
    except FileNotFoundError:
        raise ModelError(f"{folder} is not a model: it has no {_CARD}") from None
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelError(f"{path} is not a model card: {error}") from None
    if version not in (1, VERSION):
        raise ModelError(f"{path} is version {version}, and this Outscope reads up to {VERSION}")
    if not isinstance(card.get("training_hashes", ""), str):
        raise ModelError(f"{path} is not a model card: its training_hashes are not a string")
    return dict(card)


def card_files(folder: Path) -> list[Path]:
    """The card and the weights that it names; nothing if the folder holds no model."""
    try:
        return [folder / _CARD, folder / Path(read_card(folder)["weights"]["file"]).name]
    except (ModelError, KeyError, TypeError):
        return []


def foreign_card(folder: Path) -> Path | None:
    """A file that has the card's name, and is not a card that this Outscope wrote."""
    return folder / _CARD if (folder / _CARD).exists() and not card_files(folder) else None


def read_tensors(folder: Path, card: Mapping[str, Any]) -> Tensors:
    try:
        path = folder / Path(card["weights"]["file"]).name
        data = path.read_bytes()
        if hashlib.sha256(data).hexdigest() != card["weights"]["sha256"]:
            raise ModelError(f"{path} is damaged: its checksum is not the one in {_CARD}")
        return load(data)
    except (OSError, KeyError, TypeError, SafetensorError) as error:
        raise ModelError(f"cannot read the weights in {folder}: {error}") from None


def write_model(folder: Path, kind: str, card: Mapping[str, Any], tensors: Tensors) -> None:
    """Write a model. An older one in the folder stays whole until the new card replaces its own."""
    if foreign := foreign_card(folder):
        raise ModelError(f"{foreign} is not an Outscope model's card; save to another folder")
    replaced = card_files(folder)[1:]
    data = save(tensors)
    checksum = hashlib.sha256(data).hexdigest()
    weights = {"file": f"weights-{checksum[:8]}.safetensors", "sha256": checksum}
    with atomic_path(folder / weights["file"]) as path:
        path.write_bytes(data)
    with open_output(folder / _CARD) as file:
        json.dump({"version": VERSION, "kind": kind, **card, "weights": weights}, file, indent=1)
        file.write("\n")
    for older in replaced:
        if older.name != weights["file"]:
            older.unlink(missing_ok=True)
