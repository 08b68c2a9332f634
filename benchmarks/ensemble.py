"""Fit the weights of the `accurate` model's members, by likelihood on held-out sentences.

python benchmarks/ensemble.py build/real/validation \\
    corpus/validation/{two-operator,short,contrast,neutral,leaning}.qsd
"""

from __future__ import annotations

import sys
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from outscope import Sentence, formats
from outscope.core.pairs import Pairs
from outscope.models.accurate import WEIGHTS, AccurateModel, combine
from outscope.models.neural.examples import soft_targets


def main() -> None:
    gold, _ = formats.load_labelled(sys.argv[1:])
    plain = [Sentence(each.text, each.items).settled() for each in gold]
    answers = list(zip(*(member.score(plain) for member in AccurateModel().members), strict=True))
    targets = np.array([pair[2:] for each in gold for pair in Pairs(soft_targets(each))])

    def loss(weights: Sequence[float]) -> float:
        rows = [pair[2:] for own in answers for pair in combine(own, weights)]
        return float(-(targets * np.log(np.maximum(rows, 1e-9))).sum(axis=1).mean())

    best = minimize(loss, list(WEIGHTS.values()), method="L-BFGS-B", options={"maxiter": 8})
    print(dict(zip(WEIGHTS, best.x.round(2).tolist(), strict=True)))
    print(f"loss for a pair: {best.fun:.4f}, and {loss([1, 0]):.4f} for the default model alone")


if __name__ == "__main__":
    main()
