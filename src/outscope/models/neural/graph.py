"""The base encoder and a model's adapters, merged into one ONNX graph."""

from __future__ import annotations

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from outscope.core.errors import ModelError
from outscope.models.card import Tensors
from outscope.models.neural.base_encoder import BaseEncoder

__all__ = ["build_graph"]

_FUSED = "com.microsoft"  # the domain of ONNX Runtime's fused operators
_LEVELS = 63  # 7 bits: with 8, sums of products saturate on processors that lack VNNI


def _merged(base: BaseEncoder, trained: Tensors) -> Tensors:
    weights = dict(base.tensors)
    for name, tensor in trained.items():
        layer, _, part = name.rpartition(".")
        if part == "down" and f"{layer}.weight" in weights:
            change = trained[f"{layer}.up"] @ tensor
            weights[f"{layer}.weight"] = weights[f"{layer}.weight"] + change
        elif name in weights:
            weights[name] = tensor
        elif part != "up" and layer != "head":
            raise ModelError(f"the trained tensor {name} has no place in {base.name}")
    return weights


class _Builder:
    def __init__(self, weights: Tensors, epsilon: float, quantised: bool) -> None:
        self.weights, self.epsilon, self.quantised = weights, epsilon, quantised
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def node(
        self, operator: str, *inputs: str | np.ndarray, domain: str = "", **options: float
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
        weight, bias = self.weights[f"{layer}.weight"].T, self.weights[f"{layer}.bias"]
        if not self.quantised:
            return self.node("Add", self.node("MatMul", x, weight), bias)
        scale = np.maximum(np.abs(weight).max(axis=0), 1e-9) / _LEVELS
        rounded = np.rint(weight / scale).astype(np.int8)
        return self.node("DynamicQuantizeMatMul", x, rounded, scale, "", bias, domain=_FUSED)

    def add_and_norm(self, layer: str, x: str, residual: str) -> str:
        norm = (self.weights[f"{layer}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return self.node(
            "SkipLayerNormalization", x, residual, *norm, domain=_FUSED, epsilon=self.epsilon
        )

    def layer(self, name: str, x: str, heads: int) -> str:
        parts = [self.linear(f"{name}.attention.self.{p}", x) for p in ("query", "key", "value")]
        attended = self.node("MultiHeadAttention", *parts, domain=_FUSED, num_heads=heads)
        output = f"{name}.attention.output"
        x = self.add_and_norm(output, self.linear(f"{output}.dense", attended), x)
        inner = self.node("Gelu", self.linear(f"{name}.intermediate.dense", x), domain=_FUSED)
        return self.add_and_norm(f"{name}.output", self.linear(f"{name}.output.dense", inner), x)


def build_graph(base: BaseEncoder, trained: Tensors, *, layers: int, quantised: bool) -> bytes:
    """A graph from one sentence's `ids`, `shapes` and `positions` to its `states`.

    It has at most `layers` layers. If `quantised`, matrix products are in 8-bit integers.
    """
    weights = _merged(base, trained)
    build = _Builder(weights, base.config["layer_norm_eps"], quantised)
    tables = {"ids": "word", "shapes": "token_type", "positions": "position"}
    word, shape, position = (
        build.node("Gather", weights[f"embeddings.{table}_embeddings.weight"], name)
        for name, table in tables.items()
    )
    x = build.add_and_norm("embeddings", build.node("Add", word, shape), position)
    for index in range(min(layers, base.config["num_hidden_layers"])):
        x = build.layer(f"encoder.layer.{index}", x, base.config["num_attention_heads"])
    build.nodes[-1].output[0] = "states"

    sizes: list[int | str] = [1, "pieces"]
    inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, sizes) for name in tables]
    output = helper.make_tensor_value_info(
        "states", TensorProto.FLOAT, [*sizes, base.config["hidden_size"]]
    )
    graph = helper.make_graph(build.nodes, "encoder", inputs, [output], build.constants)
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
    return bytes(helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString())
