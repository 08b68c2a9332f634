"""The neural model in PyTorch, with its loss. Only training imports this."""

from __future__ import annotations

import numpy as np
import torch
from peft import LoraConfig, inject_adapter_in_model
from torch.nn import functional
from transformers import BertConfig, BertModel

from outscope.models.card import Tensors
from outscope.models.neural.base_encoder import BaseEncoder
from outscope.models.neural.heads import Heads, PairLogits, head_shapes
from outscope.models.neural.settings import Settings
from outscope.models.neural.words import SHAPES

__all__ = ["Network"]

_SHAPE_TABLE = "embeddings.token_type_embeddings.weight"  # reused for the shapes of words
_STORED_NAMES = {
    "bert.": "",
    "base_layer.": "",
    "lora_A.default.weight": "down",
    "lora_B.default.weight": "up",
}


class Network(torch.nn.Module):
    """What learns: the heads, and the encoder's adapters, biases, norms and shape table."""

    def __init__(self, base: BaseEncoder, settings: Settings) -> None:
        super().__init__()
        changes = {
            "type_vocab_size": SHAPES,
            "num_hidden_layers": min(settings.layers, base.config["num_hidden_layers"]),
            "hidden_dropout_prob": settings.dropout,
            "attention_probs_dropout_prob": 0.0,
            "gradient_checkpointing": False,
        }
        self.bert = BertModel(BertConfig.from_dict(base.config | changes), add_pooling_layer=False)
        weights = base.tensors | {_SHAPE_TABLE: np.tile(base.tensors[_SHAPE_TABLE][0], (SHAPES, 1))}
        self.bert.load_state_dict({n: torch.tensor(weights[n]) for n in self.bert.state_dict()})
        # With alpha equal to the rank, an adapter's product is added to its layer unscaled.
        layers = ["query", "key", "value", "dense"]
        adapters = LoraConfig(r=settings.rank, lora_alpha=settings.rank, target_modules=layers)
        inject_adapter_in_model(adapters, self.bert)
        for name, parameter in self.bert.named_parameters():
            if parameter.ndim == 1 or name == _SHAPE_TABLE:
                parameter.requires_grad_()
        self.head = torch.nn.ParameterDict()
        for name, sizes in head_shapes(base.config["hidden_size"], settings.rounds).items():
            self.head[f"{name}_weight"] = torch.randn(sizes) * (2 * sizes[0]) ** -0.5
            self.head[f"{name}_bias"] = torch.zeros(sizes[1])
        self.heads = Heads(dict(self.head), torch)

    def learned(self) -> dict[str, torch.nn.Parameter]:
        """The parameters that training changes, by the names under which they are saved."""
        named = {}
        for name, parameter in self.named_parameters():
            if parameter.requires_grad:
                for long, short in _STORED_NAMES.items():
                    name = name.replace(long, short)
                named[name] = parameter
        return named

    def export(self) -> Tensors:
        return {name: each.detach().half().numpy() for name, each in self.learned().items()}

    def restore(self, tensors: Tensors) -> None:
        for name, parameter in self.learned().items():
            parameter.data.copy_(torch.tensor(tensors[name]))

    def forward(self, batch: dict[str, torch.Tensor]) -> tuple[torch.Tensor, PairLogits]:
        states = self.bert(
            input_ids=batch["ids"], token_type_ids=batch["shapes"], attention_mask=batch["attended"]
        ).last_hidden_state
        return self.heads.tags(states), self.heads.pairs(states, batch["select"])

    def loss(self, batch: dict[str, torch.Tensor]) -> torch.Tensor:
        """Summed over the batch, so that each sentence counts the same in any batch."""
        tags, logits = self(batch)
        present = batch["select"][:, 0].sum(-1)
        over, target = logits.over, batch["over"]
        choices = torch.stack([over, over.mT, torch.zeros_like(over)], 1)
        targets = torch.stack([target, target.mT, 1 - target - target.mT], 1)
        order = functional.cross_entropy(choices, targets, reduction="none")
        binary = functional.binary_cross_entropy_with_logits
        is_open = binary(logits.open, batch["open"], reduction="none")
        marks = binary(logits.marks, batch["marks"], reduction="none")
        antecedents = functional.pad(logits.refers - 1e4 * (1 - present[:, None]), (1, 0))
        total: torch.Tensor = (
            (order * batch["weight"]).sum()
            + 0.5 * (is_open * (batch["weight"] > 0)).sum()
            + 0.5 * functional.cross_entropy(tags.mT, batch["tags"], reduction="sum")
            + 0.3 * (marks * present[..., None]).sum()
            + 0.3 * functional.cross_entropy(antecedents.mT, batch["refers"], reduction="sum")
        )
        return total
