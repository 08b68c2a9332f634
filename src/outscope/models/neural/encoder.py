"""Running the merged encoder with ONNX Runtime, and keeping it in the cache."""

from __future__ import annotations

import os
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from outscope.core.errors import ModelError
from outscope.core.files import atomic_path, cache_folder
from outscope.models.card import Tensors
from outscope.models.neural.base_encoder import matching_base
from outscope.models.neural.words import Encoded, WordPieces

__all__ = ["Encoder", "thread_count"]

_GRAPH_VERSION = 1  # part of the cache key: raise it when graph.py builds another graph


def thread_count() -> int:
    """`OUTSCOPE_THREADS`, or else the cores that this process may use, up to 8."""
    given = os.environ.get("OUTSCOPE_THREADS")
    if not given:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return min(cores or 1, 8)
    if not given.isdecimal() or not int(given):
        raise ModelError(f"OUTSCOPE_THREADS must be a whole number above 0, not {given!r}")
    return int(given)


def _provider(device: str) -> str:
    if device == "cpu":
        return "CPUExecutionProvider"
    if device != "cuda":
        raise ModelError(f"unknown device {device!r}; use cpu or cuda")
    if "CUDAExecutionProvider" not in onnxruntime.get_available_providers():
        raise ModelError(
            "this build of ONNX Runtime cannot use a GPU. For cuda, run: "
            "pip uninstall onnxruntime && pip install onnxruntime-gpu"
        )
    return "CUDAExecutionProvider"


def _build(card: dict[str, Any], trained: Tensors, quantised: bool) -> tuple[bytes, Path]:
    """The merged graph, and the folder that has its tokenizer."""
    from outscope.models.neural.graph import build_graph

    base = matching_base(card["base"])
    layers = card.get("settings", {}).get("layers", base.config["num_hidden_layers"])
    return build_graph(base, trained, layers=layers, quantised=quantised), base.folder


def _store(folder: Path, graph: bytes, source: Path) -> None:
    with atomic_path(folder) as scratch:
        scratch.mkdir()
        (scratch / "encoder.onnx").write_bytes(graph)
        shutil.copyfile(source / "tokenizer.json", scratch / "tokenizer.json")


def _cached(card: dict[str, Any], trained: Tensors, quantised: bool) -> tuple[Path, Path]:
    """The same for a saved model, from the cache, into which it is built on first use."""
    precision, checksum = "int8" if quantised else "fp32", card["weights"]["sha256"][:16]
    folder = cache_folder() / f"encoder-{_GRAPH_VERSION}-{precision}-{checksum}"
    if not folder.is_dir():
        from filelock import FileLock

        try:
            with FileLock(folder.with_suffix(".lock")):
                if not folder.is_dir():  # another process may have built it meanwhile
                    _store(folder, *_build(card, trained, quantised))
        except OSError as error:
            raise ModelError(
                f"cannot write the encoder to {folder}: {error.strerror}. "
                "Set OUTSCOPE_CACHE to another folder"
            ) from error
    return folder / "encoder.onnx", folder


class Encoder:
    """Runs one sentence a call, on one thread, so that several can run side by side.

    8-bit products scale their input by its largest value. In a batch, that would make a sentence's
    answer depend on the others.
    """

    def __init__(self, card: dict[str, Any], trained: Tensors, device: str) -> None:
        provider = _provider(device)
        quantised = device == "cpu" and os.environ.get("OUTSCOPE_PRECISION") != "fp32"
        # A model that was just trained may never be saved, and is not worth a place in the cache.
        graph, folder = (_cached if "weights" in card else _build)(card, trained, quantised)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for every length
        options.log_severity_level = 4
        try:
            self.pieces = WordPieces(folder / "tokenizer.json")
            self._session = onnxruntime.InferenceSession(graph, options, providers=[provider])
        except Exception as error:  # neither library has a base class of its own for errors
            raise ModelError(f"cannot load the encoder in {folder}; delete it: {error}") from None
        if provider not in self._session.get_providers():
            raise ModelError("ONNX Runtime could not start CUDA: check the driver, CUDA and cuDNN")

    def __call__(self, sentence: Encoded) -> NDArray[np.float32]:
        """The state of each word piece."""
        rows = {
            "ids": sentence.ids,
            "shapes": sentence.shapes,
            "positions": range(len(sentence.ids)),
        }
        inputs = {name: np.array([row], dtype=np.int64) for name, row in rows.items()}
        states: NDArray[np.float32] = self._session.run(None, inputs)[0][0]
        return states
