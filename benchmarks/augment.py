"""Whether augmentation helps a model that is trained on few sentences.

python benchmarks/augment.py corpus/train corpus/test [MORE TEST SETS]

Each run draws sentences with one universal and one existential, either as they come or skewed to
first-wide as mined text is. The score is forced choice between the two orders, with given items.
"""

import argparse
import random
import statistics

import outscope
from outscope import evaluation, formats
from outscope.core.quantifiers import cell
from outscope.core.sentence import Sentence
from outscope.models import load_model
from outscope.workbench.augmentation import augment

CONDITIONS = {"none": (), "voice, swap": ("passive", "active", "swap"), "synonym": ("synonym",)}
FIRST_WIDE = 0.85


def draw(pool: list[Sentence], size: int, skewed: bool, seed: int) -> list[Sentence]:
    rng = random.Random(seed)
    if not skewed:
        return rng.sample(pool, size)
    first = [sentence for sentence in pool if cell(sentence).startswith("first")]
    second = [sentence for sentence in pool if cell(sentence).startswith("second")]
    count = round(FIRST_WIDE * size)
    return rng.sample(first, count) + rng.sample(second, size - count)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train")
    parser.add_argument("tests", nargs="+")
    parser.add_argument("--model", default="svm")
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    pool = [s for s in formats.load(arguments.train) if len(s.items) == 2 and cell(s)]
    tests = {
        path: [s for s in formats.load(path) if s.operators_only or (len(s.items) == 2 and cell(s))]
        for path in arguments.tests
    }
    print(", ".join(f"{path}: {len(test)} sentences" for path, test in tests.items()))
    template = load_model(arguments.model)
    for skewed in (False, True):
        scores: dict[tuple[str, str], list[float]] = {}
        added = dict.fromkeys(CONDITIONS, 0)
        for seed in range(arguments.runs):
            sample = draw(pool, arguments.size, skewed, seed)
            for name, kinds in CONDITIONS.items():
                new = [each for _, variants in augment(sample, kinds) for each in variants]
                added[name] += len(new)
                nlp = outscope.load(template.fit(sample + new, seed=seed))
                for path, test in tests.items():
                    results = evaluation.predict(nlp, test, given_items=True)
                    score = evaluation.report(results, resamples=0)["forced_choice"]
                    scores.setdefault((name, path), []).append(100 * score)
        print(f"\n{arguments.size} sentences, {'skewed' if skewed else 'as they come'}")
        for (name, path), own in scores.items():
            gains = [a - b for a, b in zip(own, scores["none", path], strict=True)]
            error = statistics.stdev(gains) / len(gains) ** 0.5
            print(
                f"{name:<12} +{added[name] / arguments.runs:3.0f} sentences  "
                f"{statistics.mean(own):5.1f}  {statistics.mean(gains):+5.1f} ± {error:.1f}  {path}"
            )


if __name__ == "__main__":
    main()
