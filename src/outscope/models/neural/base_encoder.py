"""The pretrained encoder that the adapters sit on: from a folder, or from the model hub by name."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file

from outscope.core.errors import ModelError
from outscope.models.card import Tensors

__all__ = ["WORD_TABLE", "BaseEncoder", "fetch_base", "matching_base"]

WORD_TABLE = "embeddings.word_embeddings.weight"

_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_RENAMED = {".gamma": ".weight", ".beta": ".bias", "_proj.": "."}
_DEBERTA_V3 = {
    "model_type": "deberta-v2",
    "relative_attention": True,
    "position_biased_input": False,
    "share_att_key": True,
    "norm_rel_ebd": "layer_norm",
    "position_buckets": 256,
    "max_position_embeddings": 512,
}


@dataclass(frozen=True)
class BaseEncoder:
    """The files of a BERT or DeBERTa-v3 encoder. Both have their tensors under BERT's names."""

    name: str
    folder: Path

    def __post_init__(self) -> None:
        if missing := [file for file in _FILES if not (self.folder / file).is_file()]:
            raise ModelError(f"the encoder folder {self.folder} lacks {', '.join(missing)}")

    @cached_property
    def config(self) -> dict[str, Any]:
        try:
            config = dict(json.loads((self.folder / "config.json").read_text(encoding="utf-8")))
        except (ValueError, TypeError) as error:
            raise ModelError(f"cannot read the encoder in {self.folder}: {error}") from None
        is_deberta = _DEBERTA_V3.items() <= config.items() and not config.get("conv_kernel_size")
        if config.get("hidden_act") != "gelu" or not (is_deberta or config["model_type"] == "bert"):
            raise ModelError(f"{self.name} is neither a BERT nor a DeBERTa-v3 encoder")
        return config

    @cached_property
    def tensors(self) -> Tensors:
        try:
            stored = load_file(self.folder / "model.safetensors")
        except (ValueError, TypeError, SafetensorError) as error:
            raise ModelError(f"cannot read the encoder in {self.folder}: {error}") from None
        tensors = {}
        for key, tensor in stored.items():
            key = key.removeprefix("bert.").removeprefix("deberta.")
            for old, new in _RENAMED.items():
                key = key.replace(old, new)
            if key.startswith(("embeddings.", "encoder.")) and key.endswith((".weight", ".bias")):
                tensors[key] = tensor.astype("float32", copy=False)
        return tensors

    @property
    def relative(self) -> bool:
        """Whether attention reads the distances between pieces (DeBERTa), and not their places."""
        return bool(self.config["model_type"] != "bert")

    def distance_table(self, layer: int, part: str) -> NDArray[np.float32]:
        """`[head, bucket]`: each distance as a layer's `query` or `key`, with no adapter."""
        table = self.tensors["encoder.rel_embeddings.weight"]
        table = table - table.mean(-1, keepdims=True)
        table /= np.sqrt(table.var(-1, keepdims=True) + self.config["layer_norm_eps"])
        table = table * self.tensors["encoder.LayerNorm.weight"]
        table += self.tensors["encoder.LayerNorm.bias"]
        name = f"encoder.layer.{layer}.attention.self.{part}"
        projected = table @ self.tensors[f"{name}.weight"].T + self.tensors[f"{name}.bias"]
        by_head = projected.reshape(len(table), self.config["num_attention_heads"], -1)
        return np.ascontiguousarray(by_head.swapaxes(0, 1))

    def identity(self) -> dict[str, Any]:
        """What a model card records, so that the same encoder is found again."""
        revision = self.folder.name if self.folder.parent.name == "snapshots" else None
        return {"name": self.name, "revision": revision, "files": self._checksums()}

    def _checksums(self) -> dict[str, str]:
        checksums = {}
        for file in _FILES:
            with open(self.folder / file, "rb") as stream:
                checksums[file] = hashlib.file_digest(stream, "sha256").hexdigest()
        return checksums

    def check(self, identity: Mapping[str, Any]) -> None:
        """Raise `ModelError` unless this is the encoder that a model card names."""
        if "files" in identity:
            own = self._checksums()
            wrong = [file for file in _FILES if own[file] != identity["files"].get(file)]
        else:  # a card of version 1 has one checksum, of the tensors
            digest = hashlib.sha256()
            for name in sorted(self.tensors):
                digest.update(name.encode() + self.tensors[name].tobytes())
            wrong = ["model.safetensors"] * (digest.hexdigest() != identity["sha256"])
        if wrong:
            raise ModelError(
                f"{self.folder} does not hold the {wrong[0]} of {self.name} that this model needs"
            )


def fetch_base(name: str, revision: str | None = None) -> BaseEncoder:
    """The encoder in the folder `name`, or in the hub's cache, fetched if need be."""
    if Path(name).is_dir():
        return BaseEncoder(str(Path(name).resolve()), Path(name))
    return BaseEncoder(name, _download(name, revision))


def matching_base(identity: Mapping[str, Any]) -> BaseEncoder:
    """The encoder that a model was trained on: in a folder of `OUTSCOPE_BASE`, or else fetched.

    Files in the hub's cache that fail their checksum are fetched again.
    """
    name, revision = identity["name"], identity["revision"]
    faults = []
    for folder in filter(None, os.environ.get("OUTSCOPE_BASE", "").split(os.pathsep)):
        try:
            return _checked(BaseEncoder(name, Path(folder).expanduser()), identity)
        except ModelError as error:
            faults.append(f"{error}; ")
    try:
        base = fetch_base(name, revision)
        try:
            return _checked(base, identity)
        except ModelError as error:
            if Path(name).is_dir():
                raise
            faults.append(f"{error}; ")
        return _checked(BaseEncoder(name, _download(name, revision, anew=True)), identity)
    except ModelError as error:
        raise ModelError("".join(faults) + str(error)) from error


def _checked(base: BaseEncoder, identity: Mapping[str, Any]) -> BaseEncoder:
    base.check(identity)
    return base


def _download(name: str, revision: str | None, *, anew: bool = False) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        for file in _FILES:
            cached = None if anew else try_to_load_from_cache(name, file, revision=revision)
            path = (
                cached
                if isinstance(cached, str)
                else hf_hub_download(name, file, revision=revision, force_download=anew)
            )
    except Exception as error:  # the hub's client passes on its HTTP library's errors too
        raise ModelError(
            f"cannot fetch the encoder {name} ({type(error).__name__}). Run the command again "
            f"while online, or copy {', '.join(_FILES)} from "
            f"https://huggingface.co/{name}/tree/{revision or 'main'} into a folder, "
            "and set OUTSCOPE_BASE to that folder"
        ) from error
    return Path(path).parent
