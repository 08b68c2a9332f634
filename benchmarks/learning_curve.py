"""Draw the learning curve, from the four stages that `make model` leaves in a folder.

python benchmarks/learning_curve.py build
"""

from __future__ import annotations

import sys
from itertools import accumulate
from pathlib import Path

from matplotlib.figure import Figure

import outscope
from outscope import evaluation, formats

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "learning-curve.png"
ADDED = ([], ["random", "picked"], ["unsure"], ["operators"])
"""The batches of real sentences that each stage sees first."""


def main() -> None:
    folder = Path(sys.argv[1])
    models = [outscope.load(folder / f"stage-{n}") for n in range(1, len(ADDED) + 1)]
    train = folder / "real" / "draft-1" / "train"
    sizes = list(
        accumulate(sum(1 for name in own for _ in formats.load(train / name)) for own in ADDED)
    )
    figure = Figure(figsize=(6, 3.8), layout="constrained")
    axes = figure.add_subplot(xlabel="real training sentences", ylabel="closure F, raw text")
    for label, split in (("kinds trained on", "test"), ("unseen kinds", "unseen")):
        gold = list(formats.load(folder / "real" / "draft-1" / split))
        reports = [evaluation.report(evaluation.predict(nlp, gold)) for nlp in models]
        scores = [100 * report["closure"]["f"] for report in reports]
        low, high = ([100 * r["intervals"]["closure.f"][end] for r in reports] for end in (0, 1))
        axes.plot(sizes, scores, marker="o", label=label)
        axes.fill_between(sizes, low, high, alpha=0.15)
        print(label, {size: round(score, 1) for size, score in zip(sizes, scores, strict=True)})
    axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    figure.savefig(PICTURE, dpi=110)


if __name__ == "__main__":
    main()
