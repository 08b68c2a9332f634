"""Count the default model's wrong pairs by kind, and draw its calibration plot.

python benchmarks/errors.py corpus/test REAL.qsd
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from matplotlib.figure import Figure

import outscope
from outscope import evaluation, formats
from outscope.core.metrics import BINS, Comparison
from outscope.core.quantifiers import force

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "calibration.png"


def wrong_pairs(comparison: Comparison) -> Iterator[str]:
    truth, items = comparison.truth, comparison.gold.items
    for a, b in {tuple(sorted(edge)) for edge in comparison.closure ^ truth.closure}:
        if not {a, b} <= set(comparison.to_predicted):
            yield "an item missed or made up"
        elif truth.relation(a, b) == "none":
            yield "an order where there is none"
        elif not {(a, b), (b, a)} & comparison.closure:
            yield "an order missed"
        elif force(items[a - 1]) and force(items[b - 1]):
            yield "reversed, both explicitly quantified"
        else:
            yield "reversed, with a definite, a bare noun or a modal"


def main() -> None:
    nlp = outscope.load()
    figure = Figure(figsize=(4.6, 4.2), layout="constrained")
    axes = figure.add_subplot(
        xlabel="probability of a pair's likeliest label", ylabel="share right"
    )
    axes.plot([0.4, 1], [0.4, 1], color="grey", linestyle=":", label="perfect calibration")
    for path, label in zip(sys.argv[1:], ("test split", "real text"), strict=True):
        results = evaluation.predict(nlp, list(formats.load(path)))
        kinds = Counter(kind for each in results for kind in wrong_pairs(each))
        print(f"{label}: {kinds.total()} wrong pairs")
        for kind, count in kinds.most_common():
            print(f"  {count / kinds.total():4.0%}  {kind}")
        counts = evaluation.total_counts(results)
        bins = [f"bin{index}" for index in range(BINS) if counts[f"bin{index}.all"] >= 20]
        stated, right = (
            [counts[f"{name}.{part}"] / counts[f"{name}.all"] for name in bins]
            for part in ("confidence", "right")
        )
        axes.plot(stated, right, marker="o", label=label)
    axes.grid(alpha=0.3)
    axes.legend(loc="upper left")
    figure.savefig(PICTURE, dpi=110)


if __name__ == "__main__":
    main()
