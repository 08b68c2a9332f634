"""Draw the learning curve: six epochs on random parts of the training split.

python benchmarks/learning_curve.py MODELS_FOLDER REAL.qsd

Models already in the folder are used again. The last point is the shipped model.
"""

from __future__ import annotations

import random
import sys
from pathlib import Path

from matplotlib.figure import Figure

import outscope
from outscope import evaluation, formats
from outscope.models.neural.settings import Settings
from outscope.models.neural.training import train

ROOT = Path(__file__).parent.parent
SIZES = (300, 1000, 3000)


def main() -> None:
    folder, real = Path(sys.argv[1]), sys.argv[2]
    training = list(formats.load(ROOT / "corpus" / "train"))
    validation = list(formats.load(ROOT / "corpus" / "validation"))
    random.Random(0).shuffle(training)
    for size in SIZES:
        if not (folder / f"n{size}").is_dir():
            train(training[:size], Settings(epochs=6), validation=validation).save(
                folder / f"n{size}"
            )
    models = [*(outscope.load(folder / f"n{size}") for size in SIZES), outscope.load()]
    sizes = [*SIZES, len(training)]

    figure = Figure(figsize=(6, 3.8), layout="constrained")
    axes = figure.add_subplot(
        xscale="log", xlabel="training sentences", ylabel="closure F, raw text"
    )
    for label, gold in (("validation split", validation), ("real text", list(formats.load(real)))):
        reports = [evaluation.report(evaluation.predict(nlp, gold)) for nlp in models]
        scores = [100 * report["closure"]["f"] for report in reports]
        low, high = ([100 * r["intervals"]["closure.f"][end] for r in reports] for end in (0, 1))
        axes.plot(sizes, scores, marker="o", label=label)
        axes.fill_between(sizes, low, high, alpha=0.15)
        print(label, {size: round(score, 1) for size, score in zip(sizes, scores, strict=True)})
    axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
    axes.minorticks_off()
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    figure.savefig(ROOT / "docs" / "images" / "learning-curve.png", dpi=110)


if __name__ == "__main__":
    main()
