"""Self-training against the same labelled sentences alone, over several samples.

python benchmarks/self_training.py corpus/train/commands.qsd TEXT corpus/test/commands.qsd
"""

from __future__ import annotations

import argparse
import random

from outscope import Sentence, evaluation, formats, load
from outscope.models import Model, load_model
from outscope.workbench.self_training import confident_labels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labelled")
    parser.add_argument("text", help="one sentence a line")
    parser.add_argument("test")
    parser.add_argument("--model", default="logistic")
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 400])
    parser.add_argument("--unlabelled", type=int, default=1500)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    pool, test = (formats.load_labelled([path])[0] for path in (options.labelled, options.test))
    lines = list(formats.load(options.text, "lines"))
    lines = random.Random(0).sample(lines, min(options.unlabelled, len(lines)))
    texts = [each for each in load().find_items(lines) if isinstance(each, Sentence)]
    template = load_model(options.model)

    def closure_f(model: Model) -> float:
        results = evaluation.predict(load(model), test, given_items=True)
        return 100 * evaluation.report(results, resamples=0)["closure"]["f"]

    print("| Labelled | Seed | Added | Closure F alone | Self-trained | Change |")
    print("| --- " * 6 + "|")
    for size in options.sizes:
        for seed in range(options.runs):
            labelled = random.Random(seed).sample(pool, min(size, len(pool)))
            teacher = template.fit(labelled, seed=seed)
            added = confident_labels(teacher, texts, known=labelled + test)
            alone, both = closure_f(teacher), closure_f(template.fit(labelled + added, seed=seed))
            scores = f"{alone:.1f} | {both:.1f} | {both - alone:+.1f}"
            print(f"| {size} | {seed} | {len(added)} | {scores} |", flush=True)


if __name__ == "__main__":
    main()
