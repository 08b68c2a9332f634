"""Sources of constraints against some of the project's triples, which the estimator is denied.

python benchmarks/constraints.py qc-estimator qc-lm qc-lm-corrected [--triples 100]
"""

from __future__ import annotations

import argparse
import random

from outscope.models import load_model
from outscope.models.constraints.estimator import EstimatorModel
from outscope.models.constraints.table import TRIPLES, read_table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+")
    parser.add_argument("--triples", type=int, default=100, help="how many are held out")
    options = parser.parse_args()
    table = read_table(TRIPLES)
    held = random.Random(1).sample(sorted({each.triple for each in table}), options.triples)
    nouns = {frozenset(triple[::2]) for triple in held}  # no other relation may give them away
    rest = {q: many for q, many in table.items() if frozenset(q.triple[::2]) not in nouns}
    questions = [question for question in table if question.triple in held]
    print("| Source | Answered | Right, of those |\n| --- | --- | --- |")
    for name in options.models:
        model = load_model(name)
        if isinstance(model, EstimatorModel):
            model = model.fit([], table=rest)
        answers = zip(questions, model.many(questions), strict=True)
        right = [(many > 0.5) == table[question] for question, many in answers if many is not None]
        share = f"{100 * sum(right) / len(right):.1f}" if right else "-"
        print(f"| {name} | {len(right)} of {len(questions)} | {share} |", flush=True)


if __name__ == "__main__":
    main()
