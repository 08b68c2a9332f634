"""Products with frozen weights, in the fewest bits that do no harm. Only training imports this."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch.nn import functional

__all__ = ["Product", "fastest_type", "frozen_product"]

Product = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]
"""A linear layer's output, from its input rows and its bias."""


def fastest_type() -> torch.dtype:
    """bfloat16 where the processor multiplies it natively."""
    # oneDNN compiles a kernel for each size of batch, and by default keeps too few.
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "8192")
    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def frozen_product(weight: torch.Tensor) -> Product:
    """In 32 bits, the gradient goes back through 8-bit weights, if the processor has the means.

    The way forward stays exact: DeBERTa's states have outliers, which 8 bits would spoil.
    """
    if weight.dtype != torch.float32 or not torch.cpu._is_vnni_supported():
        return lambda x, bias: functional.linear(x, weight, bias)
    columns = _rounded(weight.T.contiguous())
    return lambda x, bias: _RoundedGradient.apply(x, bias, weight, columns)


class _Rounded(NamedTuple):
    rows: torch.Tensor
    scales: torch.Tensor


def _rounded(matrix: torch.Tensor) -> _Rounded:
    scales = matrix.abs().amax(-1, keepdim=True).clamp_min_(1e-20).div_(127)
    return _Rounded((matrix / scales).round_().to(torch.int8), scales)


class _RoundedGradient(torch.autograd.Function):
    @staticmethod
    def forward(
        context: Any, x: torch.Tensor, bias: torch.Tensor, weight: torch.Tensor, columns: _Rounded
    ) -> torch.Tensor:
        context.columns = columns
        return functional.linear(x, weight, bias)

    @staticmethod
    def backward(context: Any, *gradients: torch.Tensor) -> tuple[torch.Tensor | None, ...]:
        (gradient,), columns = gradients, context.columns
        rows, scales = _rounded(gradient)
        back = torch._int_mm(rows, columns.rows.T).float().mul_(scales).mul_(columns.scales.T)
        return back, gradient.sum(0), None, None
