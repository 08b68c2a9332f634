"""The files of a merged encoder, and their place in the cache."""

from __future__ import annotations

import hashlib
import json
import mmap
import shutil
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from outscope.core.errors import ModelError
from outscope.core.files import atomic_path, cache_folder
from outscope.models.card import Tensors
from outscope.models.neural.base_encoder import WORD_TABLE, matching_base

__all__ = ["Merged", "cached", "merge"]

_VERSION = 3  # part of the cache key: raise it when graph.py builds another graph
_GRAPH, _WORDS, _TOKENIZER = _FILES = ("encoder.onnx", "words.npy", "tokenizer.json")
_CHECKSUMS = "checksums"


class Merged(NamedTuple):
    graph: bytes | Path
    words: NDArray[Any]
    """The word table, which from the cache is mapped."""
    tokenizer: Path

    def rows(self, ids: NDArray[np.int64]) -> NDArray[np.float32]:
        rows = self.words[ids].astype(np.float32)
        # The system maps a row's neighbours too, and so would soon hold the whole table for us.
        if isinstance(self.words.base, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
            self.words.base.madvise(mmap.MADV_DONTNEED)
        return rows


def merge(card: Mapping[str, Any], trained: Tensors, quantised: bool) -> Merged:
    from outscope.models.neural.graph import build_graph

    base = matching_base(card["base"])
    layers = card.get("settings", {}).get("layers", base.config["num_hidden_layers"])
    graph = build_graph(base, trained, layers=layers, quantised=quantised)
    words = base.tensors[WORD_TABLE].astype(np.float16 if quantised else np.float32, copy=False)
    return Merged(graph, words, base.folder / _TOKENIZER)


def cached(card: Mapping[str, Any], trained: Tensors, quantised: bool) -> Merged:
    """The same from the cache, into which it is built on first use, and again if it is damaged."""
    made_of = [card["base"], card.get("weights"), card.get("settings", {}).get("layers")]
    key = hashlib.sha256(json.dumps(made_of, sort_keys=True).encode()).hexdigest()[:16]
    folder = cache_folder() / f"encoder-{_VERSION}-{'int8' if quantised else 'fp32'}-{key}"
    if not _is_whole(folder):
        from filelock import FileLock

        try:
            with FileLock(folder.with_suffix(".lock")):
                if not _is_whole(folder):  # another process may have built it meanwhile
                    _store(folder, merge(card, trained, quantised))
        except OSError as error:
            raise ModelError(
                f"cannot write the encoder to {folder}: {error.strerror}. "
                "Set OUTSCOPE_CACHE to another folder"
            ) from error
    return Merged(folder / _GRAPH, np.load(folder / _WORDS, mmap_mode="r"), folder / _TOKENIZER)


def _store(folder: Path, merged: Merged) -> None:
    assert isinstance(merged.graph, bytes)
    for left in [folder, *folder.parent.glob(f".{folder.name}.*")]:  # damaged, or cut off
        shutil.rmtree(left, ignore_errors=True)
    with atomic_path(folder) as scratch:
        scratch.mkdir()
        (scratch / _GRAPH).write_bytes(merged.graph)
        np.save(scratch / _WORDS, merged.words)
        shutil.copyfile(merged.tokenizer, scratch / _TOKENIZER)
        (scratch / _CHECKSUMS).write_bytes(_checksums(scratch))


def _checksums(folder: Path) -> bytes:
    lines = []
    for name in _FILES:
        checksum = 0
        with open(folder / name, "rb") as file:
            while block := file.read(1 << 18):
                checksum = zlib.crc32(block, checksum)
        lines.append(f"{checksum:08x} {name}\n")
    return "".join(lines).encode()


def _is_whole(folder: Path) -> bool:
    try:
        return (folder / _CHECKSUMS).read_bytes() == _checksums(folder)
    except OSError:
        return False
