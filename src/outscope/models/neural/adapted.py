"""The frozen encoder with its adapters, in PyTorch. Only training imports this.

It is written out here, since a CPU trains it several times as fast as the general code of
transformers: the frozen weights are multiplied in few bits, and distances are projected once.
"""

from __future__ import annotations

import torch
from torch.nn import functional

from outscope.models.neural.base_encoder import WORD_TABLE, BaseEncoder
from outscope.models.neural.distances import distance_lookup
from outscope.models.neural.frozen import Product, frozen_product
from outscope.models.neural.words import SHAPE_TABLE, SHAPES

__all__ = ["AdaptedEncoder"]


class AdaptedEncoder:
    """`learned` holds the adapters, biases, norms and shape table, by their stored names."""

    def __init__(self, base: BaseEncoder, *, layers: int, rank: int, dtype: torch.dtype) -> None:
        self._config, self._relative, self._dtype = base.config, base.relative, dtype
        self._layers = min(layers, base.config["num_hidden_layers"])
        self._frozen: dict[str, torch.Tensor] = {}
        self._products: dict[str, Product] = {}
        self.learned: dict[str, torch.Tensor] = {}
        used = ("embeddings.", *(f"encoder.layer.{index}." for index in range(self._layers)))
        for name, array in sorted(base.tensors.items()):
            if not name.startswith(used):
                continue
            tensor, layer = torch.from_numpy(array), name.removesuffix(".weight")
            if array.ndim == 1:
                self.learned[name] = tensor.clone()
            elif name.startswith("embeddings."):
                self._frozen[name] = tensor
            else:
                self._products[layer] = frozen_product(tensor.to(dtype))
                outputs, inputs = array.shape
                self.learned[f"{layer}.down"] = (2 * torch.rand(rank, inputs) - 1) * inputs**-0.5
                self.learned[f"{layer}.up"] = torch.zeros(outputs, rank)
        plain = self._frozen.get(SHAPE_TABLE, torch.zeros(1, base.config["hidden_size"]))
        self.learned[SHAPE_TABLE] = plain[0].repeat(SHAPES, 1)
        for tensor in self.learned.values():
            tensor.requires_grad_()
        self._distances = [
            [torch.from_numpy(base.distance_table(index, part)) for part in ("query", "key")]
            for index in range(self._layers * base.relative)
        ]

    def _linear(self, name: str, x: torch.Tensor) -> torch.Tensor:
        bias, down, up = (self.learned[f"{name}.{p}"].to(x.dtype) for p in ("bias", "down", "up"))
        return self._products[name](x, bias).addmm_(x @ down.T, up.T)

    def _norm(self, name: str, x: torch.Tensor) -> torch.Tensor:
        weight, bias = (self.learned[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(x, x.shape[-1:], weight, bias, self._config["layer_norm_eps"])

    def _embedded(self, ids: torch.Tensor, shapes: torch.Tensor) -> torch.Tensor:
        words = self._frozen[WORD_TABLE][ids]
        shaped = functional.embedding(shapes, self.learned[SHAPE_TABLE])
        if self._relative:
            return self._norm("embeddings", words) + shaped
        places = self._frozen["embeddings.position_embeddings.weight"][: ids.shape[1]]
        return self._norm("embeddings", words + shaped + places)

    def _attention(self, index: int, x: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        heads, (batch, length) = self._config["num_attention_heads"], mask.shape
        query, key, value = (
            self._linear(f"encoder.layer.{index}.attention.self.{part}", x)
            .view(batch, length, heads, -1)
            .permute(2, 0, 1, 3)
            .to(torch.float32, memory_format=torch.contiguous_format, copy=True)
            for part in ("query", "key", "value")
        )
        scores = query @ key.mT
        if self._relative:
            buckets, places = map(torch.from_numpy, distance_lookup(length))
            far_query, far_key = (table[:, buckets].mT for table in self._distances[index])
            wide = (heads, batch, length, -1)
            by_query = (query.flatten(1, 2) @ far_key).view(wide)
            by_key = (key.flatten(1, 2) @ far_query).view(wide)
            scores = scores + by_query.gather(-1, places.expand(wide))
            scores = scores + by_key.gather(-1, places.T.expand(wide)).mT
        scale = (query.shape[-1] * (3 if self._relative else 1)) ** -0.5
        attended = torch.add(mask[:, None], scores, alpha=scale).softmax(-1) @ value
        return attended.to(x.dtype).permute(1, 2, 0, 3).reshape(batch * length, -1)

    def __call__(
        self, ids: torch.Tensor, shapes: torch.Tensor, attended: torch.Tensor
    ) -> torch.Tensor:
        """The state of each word piece of a padded batch."""
        x, mask = self._embedded(ids, shapes).flatten(0, 1), 1e9 * (attended - 1.0)
        for index in range(self._layers):
            layer = f"encoder.layer.{index}"
            heard = self._attention(index, x.to(self._dtype), mask)
            output = f"{layer}.attention.output"
            x = self._norm(output, x + self._linear(f"{output}.dense", heard))
            inner = functional.gelu(self._linear(f"{layer}.intermediate.dense", x.to(self._dtype)))
            x = self._norm(f"{layer}.output", x + self._linear(f"{layer}.output.dense", inner))
        return x.view(*ids.shape, -1)
