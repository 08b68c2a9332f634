"""Running the merged encoder with ONNX Runtime."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from types import ModuleType
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from outscope.core.errors import ModelError
from outscope.core.streams import batches
from outscope.models.card import Tensors
from outscope.models.neural.distances import distance_lookup
from outscope.models.neural.merged import cached, merge
from outscope.models.neural.words import Encoded, WordPieces

__all__ = ["Encoder", "like_lengths", "padded_length", "precision", "thread_count"]

_BATCH_PIECES = 96  # more are no faster
_STEP = 4  # kernels take rows in twos or fours, and would round a row that is left over differently
_SLOWER = ["SkipLayerNormFusion"]  # on a CPU, the fused kernel takes four times as long


def padded_length(sentence: Encoded) -> int:
    return -(-len(sentence.ids) // _STEP) * _STEP


def like_lengths(sentences: Mapping[int, Encoded]) -> list[list[int]]:
    """The keys in batches for the encoder, the longest sentences first."""
    groups = defaultdict(list)
    for key, sentence in sentences.items():
        groups[padded_length(sentence)].append(key)
    return [
        batch
        for length in sorted(groups, reverse=True)
        for batch in batches(groups[length], max(1, _BATCH_PIECES // length))
    ]


def thread_count() -> int:
    """`OUTSCOPE_THREADS`, or else the cores that this process may use, up to 8."""
    given = os.environ.get("OUTSCOPE_THREADS")
    if not given:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return min(cores or 1, 8)
    if not given.isdecimal() or not int(given):
        raise ModelError(f"OUTSCOPE_THREADS must be a whole number above 0, not {given!r}")
    return int(given)


def precision(device: str) -> str:
    """`int8` on a CPU, unless `OUTSCOPE_PRECISION` asks for `fp32`."""
    return "int8" if device == "cpu" and os.environ.get("OUTSCOPE_PRECISION") != "fp32" else "fp32"


def _runtime() -> ModuleType:
    """ONNX Runtime, which unless told not to sends usage data to its makers as it starts."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    return cast(ModuleType, onnxruntime)


def _provider(device: str) -> str:
    if device == "cpu":
        return "CPUExecutionProvider"
    if device != "cuda":
        raise ModelError(f"unknown device {device!r}; use cpu or cuda")
    if "CUDAExecutionProvider" not in _runtime().get_available_providers():
        raise ModelError(
            "this build of ONNX Runtime cannot use a GPU. For cuda, run: "
            "pip uninstall onnxruntime && pip install onnxruntime-gpu"
        )
    return "CUDAExecutionProvider"


class Encoder:
    """Runs one batch a call, on one thread, so that several can run side by side."""

    def __init__(self, card: dict[str, Any], trained: Tensors, device: str) -> None:
        provider, runtime = _provider(device), _runtime()
        quantised = precision(device) == "int8"
        # A model that was just trained may never be saved, and is not worth a place in the cache.
        is_fresh = trained and "weights" not in card
        self._files = (merge if is_fresh else cached)(card, trained, quantised)
        options = runtime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for every length
        options.log_severity_level = 4
        try:
            self.pieces = WordPieces(self._files.tokenizer)
            self._session = runtime.InferenceSession(
                self._files.graph, options, providers=[provider], disabled_optimizers=_SLOWER
            )
        except Exception as error:  # neither library has a base class of its own for errors
            raise ModelError(f"cannot load the encoder {card['base']['name']}: {error}") from None
        if provider not in self._session.get_providers():
            raise ModelError("ONNX Runtime could not start CUDA: check the driver, CUDA and cuDNN")
        self._sizes = {each.name: each.shape for each in self._session.get_inputs()}

    def __call__(self, batch: Sequence[Encoded]) -> list[NDArray[np.float32]]:
        """The state of each word piece. In a batch of `like_lengths`, each is as it is alone."""
        length, sizes = max(map(padded_length, batch)), [len(each.ids) for each in batch]
        attended = np.arange(length) < np.array(sizes)[:, None]
        ids, shapes = np.zeros((2, *attended.shape), dtype=np.int64)
        ids[attended] = np.concatenate([each.ids for each in batch])
        shapes[attended] = np.concatenate([each.shapes for each in batch])
        inputs: dict[str, NDArray[Any]] = {
            "words": self._files.rows(ids),
            "shapes": shapes,
            "attended": attended.astype(np.int32),
        }
        if "distances" in self._sizes:
            inputs["buckets"], distances = distance_lookup(length)
            heads = self._sizes["distances"][1]
            inputs["distances"] = np.tile(distances, (len(batch), heads, 1, 1))
        else:
            inputs["places"] = np.arange(length, dtype=np.int64)
        (states,) = self._session.run(None, inputs)
        return [rows[:size] for rows, size in zip(states, sizes, strict=True)]
