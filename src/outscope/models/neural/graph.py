"""The base encoder and a model's adapters, merged into one fp32 ONNX graph."""

from __future__ import annotations

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from outscope.core.errors import ModelError
from outscope.models.card import Tensors
from outscope.models.neural.base_encoder import BaseEncoder

__all__ = ["build_graph"]

_FUSED = "com.microsoft"  # ONNX Runtime's fused operators, on both its CPU and CUDA providers


def _merged(base: BaseEncoder, trained: Tensors) -> Tensors:
    weights = dict(base.tensors)
    for name, tensor in trained.items():
        layer, _, part = name.rpartition(".")
        if part == "down" and f"{layer}.weight" in weights:
            weights[f"{layer}.weight"] = (
                weights[f"{layer}.weight"] + trained[f"{layer}.up"] @ tensor
            )
        elif name in weights:
            weights[name] = tensor
        elif part != "up" and layer != "head":
            raise ModelError(f"the trained tensor {name} has no place in {base.name}")
    return weights


def build_graph(base: BaseEncoder, trained: Tensors) -> bytes:
    """A graph from `ids`, `shapes` and `positions` to `states`.

    It has no attention mask: a batch holds sentences of one length, so none is padded.
    """
    weights = _merged(base, trained)
    nodes: list[NodeProto] = []
    constants: list[TensorProto] = []

    def node(operator: str, *inputs: str | np.ndarray, domain: str = "", **options: float) -> str:
        names = []
        for value in inputs:
            if not isinstance(value, str):
                constants.append(numpy_helper.from_array(value, f"constant{len(constants)}"))
            names.append(value if isinstance(value, str) else constants[-1].name)
        output = f"value{len(nodes)}"
        nodes.append(
            helper.make_node(operator, names, [output], None, None, domain, None, **options)
        )
        return output

    def dense(layer: str, x: str) -> str:
        return node("MatMul", x, weights[f"{layer}.dense.weight"].T)

    def add_and_norm(layer: str, x: str, residual: str, *bias: np.ndarray) -> str:
        scale, shift = (weights[f"{layer}.LayerNorm.{part}"] for part in ("weight", "bias"))
        inputs = (x, residual, scale, shift, *bias)
        epsilon = base.config["layer_norm_eps"]
        return node("SkipLayerNormalization", *inputs, domain=_FUSED, epsilon=epsilon)

    def project(layer: str, x: str, residual: str) -> str:
        return add_and_norm(layer, dense(layer, x), residual, weights[f"{layer}.dense.bias"])

    tables = {"ids": "word", "shapes": "token_type", "positions": "position"}
    word, shape, position = (
        node("Gather", weights[f"embeddings.{table}_embeddings.weight"], name)
        for name, table in tables.items()
    )
    x = add_and_norm("embeddings", node("Add", word, shape), position)
    for index in range(base.config["num_hidden_layers"]):
        layer = f"encoder.layer.{index}"
        parts = [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
        attended = node(
            "Attention",
            x,
            np.concatenate([weights[f"{part}.weight"] for part in parts]).T,
            np.concatenate([weights[f"{part}.bias"] for part in parts]),
            domain=_FUSED,
            num_heads=base.config["num_attention_heads"],
        )
        x = project(f"{layer}.attention.output", attended, x)
        bias = weights[f"{layer}.intermediate.dense.bias"]
        inner = node("BiasGelu", dense(f"{layer}.intermediate", x), bias, domain=_FUSED)
        x = project(f"{layer}.output", inner, x)
    nodes[-1].output[0] = "states"

    sizes = ["batch", "pieces"]
    inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, sizes) for name in tables]
    output = helper.make_tensor_value_info(
        "states", TensorProto.FLOAT, [*sizes, base.config["hidden_size"]]
    )
    graph = helper.make_graph(nodes, "encoder", inputs, [output], constants)
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
    return bytes(helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString())
