"""The neural model in PyTorch, with its loss. Only training imports this."""

from __future__ import annotations

from collections.abc import Collection

import torch
from torch.nn import functional

from outscope.models.card import Tensors
from outscope.models.neural.adapted import AdaptedEncoder
from outscope.models.neural.anchors import KIND_COLUMNS
from outscope.models.neural.base_encoder import BaseEncoder
from outscope.models.neural.frozen import fastest_type
from outscope.models.neural.heads import Heads, PairLogits, head_shapes
from outscope.models.neural.settings import Settings

__all__ = ["Network"]

Batch = dict[str, torch.Tensor]

_binary = functional.binary_cross_entropy_with_logits


class Network:
    """`learned` holds what training changes, by the names under which it is saved.

    `parts` names the optional heads that it has: `tree` and `choices`.
    """

    def __init__(
        self,
        base: BaseEncoder,
        settings: Settings,
        parts: Collection[str] = (),
        dtype: torch.dtype | None = None,
    ) -> None:
        self.encoder = AdaptedEncoder(
            base, layers=settings.layers, rank=settings.rank, dtype=dtype or fastest_type()
        )
        own = {}
        for name, sizes in head_shapes(base.config["hidden_size"], settings.rounds, parts).items():
            own[f"{name}_weight"] = (torch.randn(sizes) * (2 * sizes[0]) ** -0.5).requires_grad_()
            own[f"{name}_bias"] = torch.zeros(sizes[1], requires_grad=True)
        self.heads, self._dropout = Heads(own, torch), settings.dropout
        self.learned = self.encoder.learned | {f"head.{name}": own[name] for name in own}

    def export(self) -> Tensors:
        return {name: each.detach().half().numpy() for name, each in self.learned.items()}

    def restore(self, tensors: Tensors) -> None:
        """A head that `tensors` lack stays new."""
        for name in self.learned.keys() & tensors.keys():
            self.learned[name].data.copy_(torch.tensor(tensors[name]))

    def loss(self, batch: Batch) -> torch.Tensor:
        """Summed over the batch, so that each sentence counts the same in any batch."""
        states = self.encoder(batch["ids"], batch["shapes"], batch["attended"])
        states = functional.dropout(states, self._dropout)
        words = states.gather(1, batch["firsts"][..., None].expand(-1, -1, states.shape[-1]))
        total = _pair_loss(self.heads.pairs(states, batch["select"]), batch)
        total += 0.5 * _summed(self.heads.tags(words), batch["tags"])
        if self.heads.has("tree"):
            total += self._tree_loss(words, batch)
        if self.heads.has("choices"):
            total += self._choice_loss(words, batch)
        return total

    def _tree_loss(self, words: torch.Tensor, batch: Batch) -> torch.Tensor:
        tags, arcs, below, above = self.heads.tree(words)
        arcs = arcs - 1e4 * (1 - batch["governs"][:, None])
        heads = above.gather(1, batch["heads"].clip(min=0)[..., None].expand_as(above))
        return (
            0.15 * _summed(arcs, batch["heads"])
            + 0.1 * _summed(self.heads.labels(below, heads), batch["labels"])
            + 0.1 * _summed(tags, batch["word_tags"])
        )

    def _choice_loss(self, words: torch.Tensor, batch: Batch) -> torch.Tensor:
        anchors, options, divided = self.heads.choices(words)
        found = _binary(anchors, batch["anchors"], reduction="none").sum(-1) * batch["judged"]
        logs = torch.cat([options[..., own].log_softmax(-1) for own in KIND_COLUMNS.values()], -1)
        assert divided is not None  # a network with choices has that head
        is_open = _binary(divided, batch["divided"], batch["graded"], reduction="sum")
        total: torch.Tensor = 0.7 * (found.sum() + is_open) - (logs * batch["options"]).sum()
        return total


def _summed(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    return functional.cross_entropy(logits.flatten(0, 1), labels.flatten(), reduction="sum")


def _pair_loss(logits: PairLogits, batch: Batch) -> torch.Tensor:
    present = batch["select"][:, 0].sum(-1)
    over, target = logits.over, batch["over"]
    choices = torch.stack([over, over.mT, torch.zeros_like(over)], 1)
    targets = torch.stack([target, target.mT, 1 - target - target.mT], 1)
    order = functional.cross_entropy(choices, targets, reduction="none")
    is_open = _binary(logits.open, batch["open"], reduction="none")
    marks = _binary(logits.marks, batch["marks"], reduction="none")
    antecedents = functional.pad(logits.refers - 1e4 * (1 - present[:, None]), (1, 0))
    total: torch.Tensor = (
        (order * batch["weight"]).sum()
        + 0.5 * (is_open * (batch["weight"] > 0)).sum()
        + 0.3 * (marks * present[..., None]).sum()
        + 0.3 * _summed(antecedents, batch["refers"])
    )
    return total
