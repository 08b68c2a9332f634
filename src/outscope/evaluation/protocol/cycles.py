"""Section 8 of the paper: how often pairs that are labelled one by one make no partial order."""

from __future__ import annotations

import random
from collections.abc import Sequence

import numpy as np

from outscope.core.decoder import decode
from outscope.core.errors import CyclicError
from outscope.core.metrics import compare, scores
from outscope.core.pairs import Pairs
from outscope.core.scoping import Scoping
from outscope.core.sentence import Sentence
from outscope.evaluation.predictions import assign_folds
from outscope.evaluation.resampling import total_counts
from outscope.formats.results import Cell, Column, Table, percent
from outscope.models.base import partial_pairs
from outscope.models.classic.model import ClassicModel, Sample

__all__ = ["cycle_table"]


def cycle_table(sentences: Sequence[Sentence], svm: ClassicModel, folds: int, seed: int) -> Table:
    rng, assigned = random.Random(seed), assign_folds(sentences, folds, seed=seed)

    def classified(samples: Sequence[Sample]) -> list[Pairs]:
        scored: list[dict[tuple[int, int], list[float]]] = [{} for _ in sentences]
        for fold in range(folds):
            held = [sample for sample in samples if assigned[sample.place] == fold]
            model = svm.fit_samples([s for s in samples if assigned[s.place] != fold], seed=seed)
            for sample, shares in zip(held, model.classify(held).tolist(), strict=True):
                scored[sample.place][sample.a.id, sample.b.id] = shares
        return [partial_pairs(len(s.items), own) for s, own in zip(sentences, scored, strict=True)]

    samples = svm.samples(sentences)
    answers = {
        "SVM-MC": classified(samples),
        "Random graphs": [
            Pairs.build(len(sentence.items), lambda a, b: [rng.random() for _ in range(3)])
            for sentence in sentences
        ],
        "Random features": classified(_randomised(samples, rng)),
    }
    names = ("cycle", "not transitive", "closure F", "closure F, decoded")
    return Table(
        [Column("pairs from", is_text=True), *map(Column, names)],
        [[name, *_row(sentences, own)] for name, own in answers.items()],
        "Per cent of sentences whose pairs, each with its best label, make no partial order (the "
        "paper's section 8). Closure F is on those edges, and then on the decoder's order.",
    )


def _randomised(samples: Sequence[Sample], rng: random.Random) -> list[Sample]:
    """Each feature takes the value that it has in a pair drawn at random, each on its own."""
    slots = sorted({name.partition("=")[0] for sample in samples for name in sample.features})

    def drawn(slot: str) -> list[str]:
        return [name for name in rng.choice(samples).features if name.partition("=")[0] == slot]

    return [s._replace(features=[name for slot in slots for name in drawn(slot)]) for s in samples]


def _row(sentences: Sequence[Sentence], answers: Sequence[Pairs]) -> list[Cell]:
    cyclic = intransitive = right = edges_in_all = 0
    decoded = []
    for sentence, pairs in zip(sentences, answers, strict=True):
        best = ((pair, np.argmax(pair[2:])) for pair in pairs)
        edges = {(p.a, p.b) if label == 0 else (p.b, p.a) for p, label in best if label < 2}
        try:
            intransitive += Scoping(pairs.size, edges).closure != edges
        except CyclicError:
            cyclic, intransitive = cyclic + 1, intransitive + 1
        result = compare(sentence, Sentence(sentence.text, sentence.items, decode(pairs).scoping))
        right += len(edges & result.truth.closure)
        edges_in_all += len(edges) + len(result.truth.closure)
        decoded.append(result)
    raw = 2 * right / edges_in_all if edges_in_all else None
    shares = cyclic / len(sentences), intransitive / len(sentences)
    return [*map(percent, (*shares, raw, scores(total_counts(decoded))["closure.f"]))]
