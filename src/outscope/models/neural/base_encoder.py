"""The pretrained encoder that the adapters sit on: from a folder, or from the model hub by name."""

from __future__ import annotations

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from safetensors.numpy import load_file

from outscope.core.errors import ModelError
from outscope.models.card import Tensors

__all__ = ["BaseEncoder", "fetch_base", "matching_base"]

_FILES = ("config.json", "tokenizer.json", "model.safetensors")


@dataclass(frozen=True)
class BaseEncoder:
    """A BERT encoder's files, with the tensors that Outscope uses."""

    name: str
    folder: Path
    config: dict[str, Any]
    tensors: Tensors

    def identity(self) -> dict[str, str | None]:
        """What a model card records, so that the same encoder is found again."""
        digest = hashlib.sha256()
        for name in sorted(self.tensors):
            digest.update(name.encode() + self.tensors[name].tobytes())
        revision = self.folder.name if self.folder.parent.name == "snapshots" else None
        return {"name": self.name, "revision": revision, "sha256": digest.hexdigest()}


def fetch_base(name: str, revision: str | None = None) -> BaseEncoder:
    """Read an encoder from the folder `name`, or from the hub's cache, fetching it if need be."""
    if Path(name).is_dir():
        return _read(str(Path(name).resolve()), Path(name))
    return _read(name, _download(name, revision))


def matching_base(identity: dict[str, Any]) -> BaseEncoder:
    """The encoder that a model was trained on. `OUTSCOPE_BASE` names a folder that holds it."""
    name = identity["name"]
    folder = os.environ.get("OUTSCOPE_BASE")
    base = _read(name, Path(folder)) if folder else fetch_base(name)
    if base.identity()["sha256"] == identity["sha256"]:
        return base
    if not folder and identity["revision"]:  # the hub's main branch has moved on
        base = fetch_base(name, identity["revision"])
        if base.identity()["sha256"] == identity["sha256"]:
            return base
    raise ModelError(f"{base.folder} does not hold the weights of {name} that this model needs")


def _download(name: str, revision: str | None) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        for file in _FILES:
            cached = try_to_load_from_cache(name, file, revision=revision)
            path = (
                cached
                if isinstance(cached, str)
                else hf_hub_download(name, file, revision=revision)
            )
    except Exception as error:  # the hub's client passes on its HTTP library's errors too
        raise ModelError(
            f"cannot fetch the encoder {name} ({type(error).__name__}). Without a network, copy "
            f"{', '.join(_FILES)} from https://huggingface.co/{name} into a folder, "
            "and set OUTSCOPE_BASE to that folder"
        ) from error
    return Path(path).parent


def _read(name: str, folder: Path) -> BaseEncoder:
    if missing := [file for file in _FILES if not (folder / file).is_file()]:
        raise ModelError(f"the encoder folder {folder} lacks {', '.join(missing)}")
    try:
        config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        stored = load_file(folder / "model.safetensors")
    except (ValueError, TypeError, SafetensorError) as error:
        raise ModelError(f"cannot read the encoder in {folder}: {error}") from None
    if (config.get("model_type"), config.get("hidden_act")) != ("bert", "gelu"):
        raise ModelError(f"{name} is not a BERT encoder, the only kind that Outscope trains on")
    tensors = {}
    for key, tensor in stored.items():
        key = key.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias")
        if key.startswith(("embeddings.", "encoder.")) and key.endswith((".weight", ".bias")):
            tensors[key] = tensor.astype("float32", copy=False)
    return BaseEncoder(name, folder, config, tensors)
