"""The two-quantifier models under Higgins and Sadock's protocol: ten folds, accuracy on the pair.

python benchmarks/two_quantifiers.py corpus/train [--sentences 890]
"""

from __future__ import annotations

import argparse
import random
from collections import Counter

from outscope import evaluation
from outscope.formats import load_labelled
from outscope.models.classic.model import ClassicModel
from outscope.models.classic.variants import VARIANTS
from outscope.models.features.view import quantifier_pair


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="+")
    parser.add_argument("--sentences", type=int, default=890, help="the size of the sample")
    options = parser.parse_args()
    pool = [
        each
        for each in load_labelled(options.corpus)[0]
        if quantifier_pair(each) and each.meta.get("set") != "contrast"
    ]
    sample = random.Random(0).sample(pool, min(options.sentences, len(pool)))
    pairs = [tuple(item.id for item in quantifier_pair(each)) for each in sample]
    gold = [each.scoping.relation(*pair) for each, pair in zip(sample, pairs, strict=True)]
    counts = Counter(gold)
    ordered = len(gold) - counts["none"]
    print(f"{len(sample)} sentences: {dict(counts)}\n")
    print("| Model | Three labels | First or second only |\n| --- | --- | --- |")
    majority = max(counts.values()) / len(gold), max(counts["wide"], counts["narrow"]) / ordered
    print(f"| majority | {100 * majority[0]:.1f} | {100 * majority[1]:.1f} |")
    for name, variant in VARIANTS.items():
        if variant.two_quantifiers:
            model = ClassicModel(name, variant)
            results = evaluation.cross_validate(model, sample, 10, given_items=True)
            three = two = 0
            for result, pair, label in zip(results, pairs, gold, strict=True):
                three += result.predicted.scoping.relation(*pair) == label
                two += label != "none" and result.chooses(*pair[:: 1 if label == "wide" else -1])
            print(f"| {name} | {100 * three / len(gold):.1f} | {100 * two / ordered:.1f} |")


if __name__ == "__main__":
    main()
