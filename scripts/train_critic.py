"""Train the linter's critic on the graded doubts, onward from the default model's adapters.

    python scripts/rebuild_corpus.py
    python scripts/train_critic.py [--epochs N] [-o FOLDER]

Then fit the score again, with `benchmarks/lint.py --fit`. It needs the `train` extra.
"""

from __future__ import annotations

import argparse
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from outscope.ambiguity.critic import FOLDER, ROLES, Verdict, pooling, shown
from outscope.ambiguity.graded import Graded, read_graded
from outscope.ambiguity.rules import RULES
from outscope.core.streams import batches
from outscope.models.card import write_model
from outscope.models.neural.adapted import AdaptedEncoder
from outscope.models.neural.base_encoder import matching_base
from outscope.models.neural.encoder import padded_length
from outscope.models.neural.frozen import fastest_type
from outscope.models.neural.model import NeuralModel, default_model
from outscope.models.neural.words import SHAPE_TABLE, Encoded, WordPieces

ROOT = Path(__file__).parent.parent
WEIGHTS = Verdict(raised=1, sensible=0.5, malformed=0.3, yes=0.4)
EASY, KEPT = 0.1, 0.4  # doubts that are raised less are so many that an epoch shows only this share
WRITTEN = 0.6  # the weight of a written sentence, against a real one
BATCH, BATCHES_PER_STEP, WARM_UP = 16, 2, 0.04
MASKED, DROPOUT = 0.03, 0.1


class Example(NamedTuple):
    encoded: Encoded
    targets: list[float]
    weights: list[float]
    is_written: bool
    share: float
    """Of the epochs that show it."""


def example(graded: Graded, pieces: WordPieces, *, is_written: bool) -> Example:
    targets = [getattr(graded, name) for name in Verdict._fields]
    share = KEPT if graded.raised < EASY else 1
    scale = (WRITTEN if is_written else 1) / share
    weights = [scale * w * (t is not None) for w, t in zip(WEIGHTS, targets, strict=True)]
    return Example(
        shown(graded.point, pieces), [t or 0 for t in targets], weights, is_written, share
    )


def epoch(examples: Sequence[Example], rng: random.Random) -> list[Sequence[Example]]:
    """Batches of like lengths. Those of real sentences come later on the whole, and so last."""
    kept = [each for each in examples if rng.random() < each.share]
    kept.sort(key=lambda each: (each.is_written, padded_length(each.encoded), rng.random()))
    return sorted(
        batches(kept, BATCH), key=lambda e: rng.random() * (0.8 if e[0].is_written else 1)
    )


class Network:
    def __init__(self, start: NeuralModel) -> None:
        base, settings = matching_base(start.card["base"]), start.card["settings"]
        self.pieces = WordPieces(base.folder / "tokenizer.json")
        self.encoder = AdaptedEncoder(
            base, layers=settings["layers"], rank=settings["rank"], dtype=fastest_type()
        )
        self.learned = self.encoder.learned
        self.learned |= {name: torch.tensor(start.tensors[name]) for name in self.learned}
        shapes, outputs = self.learned[SHAPE_TABLE], len(Verdict._fields)
        width = shapes.shape[1]
        roles = [shapes + 0.15 * torch.randn(width) for _ in range(1, ROLES)]
        rules = shapes[0] + 0.15 * torch.randn(len(RULES), width)
        self.learned[SHAPE_TABLE] = torch.cat([shapes, *roles, rules])
        self.learned["head.weight"] = 0.005 * torch.randn(ROLES * width, outputs)
        self.learned["head.bias"] = torch.tensor(Verdict(-2.0, -0.5, -2.0, 0.5))
        # Far more written doubts are raised than real ones. This takes that up, and is not saved.
        self.written = torch.tensor(Verdict(1.0, 1.0, -0.5, 0.0))
        self.parameters = [each.requires_grad_() for each in (*self.learned.values(), self.written)]

    def loss(self, batch: Sequence[Example]) -> torch.Tensor:
        length = max(padded_length(each.encoded) for each in batch)
        ids, shapes, attended = torch.zeros((3, len(batch), length), dtype=torch.long)
        for row, each in enumerate(batch):
            size = len(each.encoded.ids)
            ids[row, :size], shapes[row, :size] = map(torch.tensor, each.encoded[:2])
            attended[row, :size] = 1
        ids[:, 1:][torch.rand(len(batch), length - 1) < MASKED] = self.pieces.mask
        states = functional.dropout(self.encoder(ids, shapes, attended), DROPOUT)
        pooled = torch.from_numpy(np.stack([pooling(row) for row in shapes.tolist()])) @ states
        logits = pooled.flatten(1) @ self.learned["head.weight"] + self.learned["head.bias"]
        _, targets, weights, are_written, _ = zip(*batch, strict=True)
        logits = logits + torch.tensor(are_written)[:, None] * self.written
        return functional.binary_cross_entropy_with_logits(
            logits, torch.tensor(targets), torch.tensor(weights), reduction="sum"
        )


def steps(network: Network, plan: Sequence[Sequence[Example]], rate: float) -> Iterator[float]:
    """Trains, and gives the loss after each batch."""
    optimizer = torch.optim.Adam(network.parameters, betas=(0.9, 0.98), fused=True)
    for done, batch in enumerate(plan, 1):
        loss = network.loss(batch)
        loss.backward()
        if done % BATCHES_PER_STEP == 0:
            share = done / (len(plan) + 1)
            optimizer.param_groups[0]["lr"] = rate * min(share / WARM_UP, 1 - share)
            torch.nn.utils.clip_grad_norm_(network.parameters, 1.0)
            optimizer.step()
            optimizer.zero_grad()
        yield loss.item() / len(batch)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--real", type=Path, default=ROOT / "build/real/doubts/train")
    parser.add_argument("--written", type=Path, default=ROOT / "corpus/doubts/train")
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--rate", type=float, default=4e-4)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", "-o", type=Path, default=FOLDER)
    options = parser.parse_args()
    if not options.real.is_dir():
        parser.error(f"there is no {options.real}; run scripts/rebuild_corpus.py")
    rng, start = random.Random(options.seed), default_model("cpu")
    torch.manual_seed(options.seed)
    network = Network(start)
    examples = [
        example(each, network.pieces, is_written=folder is options.written)
        for folder in (options.real, options.written)
        for each in read_graded(folder)
    ]
    plan = [batch for _ in range(options.epochs) for batch in epoch(examples, rng)]
    for number, losses in enumerate(batches(steps(network, plan, options.rate), 100), 1):
        print(f"{min(100 * number, len(plan))} of {len(plan)}: {fmean(losses):.3f}", flush=True)
    settings = {name: getattr(options, name) for name in ("epochs", "rate", "seed")}
    card = {
        "base": start.card["base"],
        "settings": {"layers": start.card["settings"]["layers"], **settings},
        "doubts": len(examples),
        "started_from": start.card["weights"]["sha256"],
    }
    tensors = {name: each.detach().half().numpy() for name, each in network.learned.items()}
    write_model(options.output, "critic", card, tensors)


if __name__ == "__main__":
    main()
