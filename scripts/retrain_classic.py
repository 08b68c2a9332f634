"""Retrain the classic models that ship with Outscope, on the written and the real sentences.

scripts/rebuild_corpus.py must have written build/real first.

python scripts/retrain_classic.py [NAME...]
"""

from __future__ import annotations

import argparse
import random
from pathlib import Path

from outscope.formats import load_labelled
from outscope.models import SHIPPED, Model
from outscope.models.classic.model import ClassicModel
from outscope.models.classic.variants import VARIANTS
from outscope.models.constraints.estimator import EstimatorModel

ROOT = Path(__file__).parent.parent
CORPORA = [ROOT / "corpus" / "train", ROOT / "build" / "real" / "train"]
SAMPLES = dict.fromkeys(["svm", "logistic", "preposition", "qc-estimator"], 16_000)
"""The models of all pairs, and those that embed text, are slow to fit, so they take a sample."""


def main() -> None:
    models: dict[str, Model] = {name: ClassicModel(name, own) for name, own in VARIANTS.items()}
    models[EstimatorModel.name] = EstimatorModel()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(models))
    names = parser.parse_args().names or list(models)
    if unknown := set(names) - set(models):
        parser.error(f"no classic model is called {min(unknown)}")
    sentences, _ = load_labelled(CORPORA)
    for name in names:
        size = min(SAMPLES.get(name, len(sentences)), len(sentences))
        own = [sentences[n] for n in sorted(random.Random(0).sample(range(len(sentences)), size))]
        models[name].fit(own).save(SHIPPED / name)
        print(f"{name}: trained on {len(own)} sentences", flush=True)


if __name__ == "__main__":
    main()
