"""The base encoder and a model's adapters, merged into one ONNX graph."""

from __future__ import annotations

from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from outscope.core.errors import ModelError
from outscope.models.card import Tensors
from outscope.models.neural.base_encoder import BaseEncoder
from outscope.models.neural.words import SHAPE_TABLE

__all__ = ["build_graph"]

_FUSED = "com.microsoft"  # the domain of ONNX Runtime's fused operators
_BLOCK = 128  # so many weights, or inputs, share one scale
_LEVELS = 127
_IN_INTEGERS = 4  # the `accuracy_level` at which MatMulNBits rounds its input to 8 bits too


def _merged(base: BaseEncoder, trained: Tensors) -> Tensors:
    weights = dict(base.tensors)
    for name, tensor in trained.items():
        layer, _, part = name.rpartition(".")
        if part == "down" and f"{layer}.weight" in weights:
            change = trained[f"{layer}.up"] @ tensor
            weights[f"{layer}.weight"] = weights[f"{layer}.weight"] + change
        elif name in weights or name == SHAPE_TABLE:
            weights[name] = tensor
        elif part != "up" and layer != "head":
            raise ModelError(f"the trained tensor {name} has no place in {base.name}")
    return weights


class _Builder:
    def __init__(self, base: BaseEncoder, trained: Tensors, quantised: bool) -> None:
        self.base, self.weights, self.quantised = base, _merged(base, trained), quantised
        self.heads: int = base.config["num_attention_heads"]
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def node(
        self, operator: str, *inputs: str | np.ndarray, domain: str = "", **options: Any
    ) -> str:
        names = []
        for value in inputs:
            if not isinstance(value, str):
                name = f"constant{len(self.constants)}"
                self.constants.append(numpy_helper.from_array(value, name))
            names.append(value if isinstance(value, str) else name)
        output = f"value{len(self.nodes)}"
        self.nodes.append(
            helper.make_node(operator, names, [output], None, None, domain, None, **options)
        )
        return output

    def linear(self, layer: str, x: str) -> str:
        weight, bias = self.weights[f"{layer}.weight"], self.weights[f"{layer}.bias"]
        outputs, inputs = weight.shape
        if not self.quantised or inputs % _BLOCK:
            return self.node("Add", self.node("MatMul", x, weight.T), bias)
        blocks = weight.reshape(outputs, -1, _BLOCK)
        scales = np.maximum(np.abs(blocks).max(axis=-1), 1e-9) / _LEVELS
        rounded = (np.rint(blocks / scales[..., None]) + _LEVELS + 1).astype(np.uint8)
        sizes = {"K": inputs, "N": outputs, "bits": 8, "block_size": _BLOCK}
        operands = (x, rounded, scales, "", "", bias)
        return self.node(
            "MatMulNBits", *operands, domain=_FUSED, accuracy_level=_IN_INTEGERS, **sizes
        )

    def norm(self, layer: str, x: str) -> str:
        norm = (self.weights[f"{layer}.LayerNorm.{part}"] for part in ("weight", "bias"))
        epsilon = self.base.config["layer_norm_eps"]
        return self.node("LayerNormalization", x, *norm, epsilon=epsilon)

    def add_and_norm(self, layer: str, x: str, residual: str) -> str:
        return self.norm(layer, self.node("Add", x, residual))

    def embedded(self) -> str:
        shapes = self.node("Gather", self.weights[SHAPE_TABLE], "shapes")
        if self.base.relative:
            return self.node("Add", self.norm("embeddings", "words"), shapes)
        places = self.node(
            "Gather", self.weights["embeddings.position_embeddings.weight"], "places"
        )
        return self.add_and_norm("embeddings", self.node("Add", "words", shapes), places)

    def distance_bias(self, index: int, query: str, key: str, scale: float) -> str:
        """What DeBERTa adds to attention: each query on a distance, and each distance on a key."""
        far_query, far_key = (
            self.node("Gather", self.base.distance_table(index, part) * scale, "buckets", axis=1)
            for part in ("query", "key")
        )
        by_head = np.array([0, 0, self.heads, -1], dtype=np.int64)
        query, key = (
            self.node("Transpose", self.node("Reshape", each, by_head), perm=[0, 2, 1, 3])
            for each in (query, key)
        )
        by_query = self.node("FusedMatMul", query, far_key, domain=_FUSED, transB=1)
        by_key = self.node("FusedMatMul", far_query, key, domain=_FUSED, transB=1)
        return self.node(
            "Add",
            self.node("GatherElements", by_query, "distances", axis=3),
            self.node("GatherElements", by_key, "distances", axis=2),
        )

    def layer(self, index: int, x: str) -> str:
        name, relative = f"encoder.layer.{index}", self.base.relative
        parts = [self.linear(f"{name}.attention.self.{p}", x) for p in ("query", "key", "value")]
        scale = (self.base.config["hidden_size"] / self.heads * (3 if relative else 1)) ** -0.5
        parts += ["", "attended"]
        if relative:
            parts += [self.distance_bias(index, parts[0], parts[1], scale)]
        attended = self.node(
            "MultiHeadAttention", *parts, domain=_FUSED, num_heads=self.heads, scale=scale
        )
        output = f"{name}.attention.output"
        x = self.add_and_norm(output, self.linear(f"{output}.dense", attended), x)
        inner = self.node("Gelu", self.linear(f"{name}.intermediate.dense", x), domain=_FUSED)
        return self.add_and_norm(f"{name}.output", self.linear(f"{name}.output.dense", inner), x)


def build_graph(base: BaseEncoder, trained: Tensors, *, layers: int, quantised: bool) -> bytes:
    """A graph from a batch's `words` (rows of the word table) and `shapes` to its `states`.

    `attended` is 0 for padding. BERT also takes the pieces' `places`, and DeBERTa the `buckets` and
    `distances` that `distance_lookup` gives. If `quantised`, matrix products are in 8-bit integers.
    """
    build = _Builder(base, trained, quantised)
    x = build.embedded()
    for index in range(min(layers, base.config["num_hidden_layers"])):
        x = build.layer(index, x)
    build.nodes[-1].output[0] = "states"

    sizes: dict[str, list[int | str]] = {"shapes": ["batch", "pieces"]}
    if base.relative:
        sizes |= {"buckets": ["buckets"], "distances": ["batch", build.heads, "pieces", "pieces"]}
    else:
        sizes["places"] = ["pieces"]
    words, states = (
        helper.make_tensor_value_info(
            name, TensorProto.FLOAT, ["batch", "pieces", base.config["hidden_size"]]
        )
        for name in ("words", "states")
    )
    inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, sizes[name]) for name in sizes]
    inputs.append(helper.make_tensor_value_info("attended", TensorProto.INT32, sizes["shapes"]))
    graph = helper.make_graph(build.nodes, "encoder", [words, *inputs], [states], build.constants)
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
    return bytes(helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString())
