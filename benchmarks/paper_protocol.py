"""Manshadi and Allen's experiments: tables 1 and 2, an ablation, and section 8 on cycles.

python benchmarks/paper_protocol.py corpus/train/commands.qsd [--sentences 500]
"""

from __future__ import annotations

import argparse
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from outscope import Scoping, Sentence, evaluation
from outscope.core.decoder import decode
from outscope.core.errors import ScopeError
from outscope.core.metrics import compare
from outscope.core.pairs import Pairs
from outscope.evaluation.predictions import assign_folds
from outscope.formats import load_labelled
from outscope.models import Model, load_model
from outscope.models.base import partial_pairs
from outscope.models.classic.model import ClassicModel, Sample
from outscope.models.classic.variants import VARIANTS
from outscope.pipeline import Pipeline

FOLDS = 5
SVM = VARIANTS["svm"]


def row(*cells: object) -> None:
    shown = (f"{100 * cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print("| " + " | ".join(shown) + " |", flush=True)


def header(title: str, *cells: str) -> None:
    print(f"\n{title}\n")
    row(*cells)
    row(*["---"] * len(cells))


def folded(model: Model, sentences: Sequence[Sentence]) -> dict:
    return evaluation.report(evaluation.cross_validate(model, sentences, FOLDS, given_items=True))


def tables(sentences: Sequence[Sentence], svm: Model) -> None:
    records = {"Baseline": folded(load_model("left-to-right"), sentences)}
    records["SVM-MC"] = folded(svm, sentences)
    header("Table 1: constraints", "System", "P", "R", "F", "95% interval of F")
    for name, record in records.items():
        for short, key in (("TC", "closure"), ("TR", "reduction")):
            interval = "–".join(f"{100 * end:.1f}" for end in record["intervals"][f"{key}.f"])
            row(f"{name} ({short})", *record[key].values(), interval)
    header("Table 2: sentences", "System", "Acc", "Acc-EZ")
    for name, record in records.items():
        row(name, record["acc"], record["acc_ez"])


def ablation(sentences: Sequence[Sentence], c: float) -> None:
    header("Ablation", "Features", "Closure F", "Reduction F", "Acc")
    for size in (3, 2, 1):
        for groups in combinations(SVM.groups, size):
            record = folded(ClassicModel("svm", SVM._replace(groups=groups, c=c)), sentences)
            row(", ".join(groups), record["closure"]["f"], record["reduction"]["f"], record["acc"])


def randomised(samples: Sequence[Sample], rng: random.Random) -> list[Sample]:
    """Each feature takes the value that it has in a pair drawn at random, each on its own."""
    slots = sorted({name.partition("=")[0] for sample in samples for name in sample.features})

    def drawn(slot: str) -> list[str]:
        return [name for name in rng.choice(samples).features if name.partition("=")[0] == slot]

    return [s._replace(features=[name for slot in slots for name in drawn(slot)]) for s in samples]


def classified(
    svm: ClassicModel, sentences: Sequence[Sentence], samples: Sequence[Sample]
) -> list[Pairs]:
    """Cross-validated pair probabilities, before any decoding."""
    folds = assign_folds(sentences, FOLDS)
    scored: list[dict] = [{} for _ in sentences]
    for fold in range(FOLDS):
        held = [sample for sample in samples if folds[sample.place] == fold]
        model = svm.fit_samples([sample for sample in samples if folds[sample.place] != fold])
        for sample, shares in zip(held, model.classify(held), strict=True):
            scored[sample.place][sample.a.id, sample.b.id] = shares
    return [partial_pairs(len(s.items), own) for s, own in zip(sentences, scored, strict=True)]


def faults(size: int, edges: set[tuple[int, int]]) -> Iterator[str]:
    try:
        if Scoping(size, edges).closure != edges:
            yield "intransitive"
    except ScopeError:
        yield from ("cycle", "intransitive")


def cycle_row(name: str, sentences: Sequence[Sentence], answers: Sequence[Pairs]) -> None:
    raw: Counter[str] = Counter()
    decoded: Counter[str] = Counter()
    results, right = [], 0
    found = sum(len(sentence.scoping.closure) for sentence in sentences)
    for sentence, pairs in zip(sentences, answers, strict=True):
        best = ((pair, np.argmax(pair[2:])) for pair in pairs)
        edges = {(p.a, p.b) if label == 0 else (p.b, p.a) for p, label in best if label < 2}
        raw.update(faults(pairs.size, edges))
        right, found = right + len(edges & sentence.scoping.closure), found + len(edges)
        scoping = decode(pairs).scoping
        decoded.update(faults(pairs.size, set(scoping.closure)))
        results.append(compare(sentence, Sentence(sentence.text, sentence.items, scoping)))
    shares = [
        own[key] / len(sentences) for own in (raw, decoded) for key in ("cycle", "intransitive")
    ]
    closure = evaluation.report(results, resamples=0)["closure"]["f"]
    row(name, *shares[:2], 2 * right / found, *shares[2:], closure)


def cycles(sentences: Sequence[Sentence], svm: ClassicModel, rng: random.Random) -> None:
    columns = ("Cycle", "Not transitive", "F")
    header("Cycles", "Pairs", *columns, *(f"Decoded: {name}" for name in columns))
    samples = svm.samples(sentences)
    cycle_row("SVM-MC", sentences, classified(svm, sentences, samples))
    coins = [
        Pairs.build(len(sentence.items), lambda a, b: [rng.random() for _ in range(3)])
        for sentence in sentences
    ]
    cycle_row("Random graphs", sentences, coins)
    cycle_row("Random features", sentences, classified(svm, sentences, randomised(samples, rng)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="+")
    parser.add_argument("--sentences", type=int, default=500, help="the size of the sample")
    options = parser.parse_args()
    rng = random.Random(0)
    pool = [each for each in load_labelled(options.corpus)[0] if len(each.items) > 1]
    sample = rng.sample(pool, min(options.sentences, len(pool)))
    folds = assign_folds(sample, 5)
    development = [each for each, fold in zip(sample, folds, strict=True) if fold == 0]
    rest = [each for each, fold in zip(sample, folds, strict=True) if fold]

    def on_development(c: float) -> float:
        nlp = Pipeline(ClassicModel("svm", SVM._replace(c=c)).fit(rest))
        results = evaluation.predict(nlp, development, given_items=True)
        return evaluation.report(results, resamples=0)["closure"]["f"]

    c = max((0.01, 0.03, 0.1, 0.3, 1.0), key=on_development)
    items = sum(len(each.items) for each in rest) / len(rest)
    print(f"{len(development)} development sentences chose C = {c}.")
    print(f"{FOLDS} folds over {len(rest)} sentences, with {items:.1f} items each.")
    svm = ClassicModel("svm", SVM._replace(c=c))
    tables(rest, svm)
    ablation(rest, c)
    cycles(rest, svm, rng)


if __name__ == "__main__":
    main()
