"""How the readings of real sentences fare, and how well their confidence is calibrated.

    python benchmarks/readings.py POOL [--sample 1000] [--seed 0] [--show 100]
    python benchmarks/readings.py --fit

POOL is a folder of JSON Lines files whose records have a `key` and a `text`. The sample leaves out
sentences that are labelled or judged already. `--show` prints top readings to judge, each with its
columns of `readings_judged.tsv`. `--fit` reads that file, which holds no text: it prints the
confidence's weights, fitted on the part `fit`, and the figures of each part.
"""

import argparse
import csv
import json
import random
import re
import time
from collections import Counter
from pathlib import Path

import numpy as np

import outscope
from outscope.readings import rank_all, unscoped_form
from outscope.readings.confidence import INTERCEPT, WEIGHTS, signs
from outscope.readings.formula import free_variables

JUDGED = Path(__file__).with_name("readings_judged.tsv")
LABELS = Path(__file__).parent.parent / "labels"
BANDS = ((0.0, 0.3), (0.3, 0.5), (0.5, 0.8), (0.8, 1.01))


def sample(pool: Path, size: int, seed: int) -> list[dict[str, str]]:
    texts = (path.read_text(encoding="utf-8") for path in [*LABELS.rglob("*.jsonl"), JUDGED])
    labelled = {key for text in texts for key in re.findall(r"\b[0-9a-f]{12}\b", text)}
    lines = (line for path in sorted(pool.glob("*.jsonl")) for line in path.open(encoding="utf-8"))
    records = [each for each in map(json.loads, lines) if each["key"] not in labelled]
    return random.Random(seed).sample(records, size)


def measure(records: list[dict[str, str]], show: int) -> None:
    """A crash is not caught, so it ends the run."""
    nlp = outscope.load()
    nlp("Every run starts warm.").readings()
    start = time.process_time()
    analyses = list(nlp.pipe(each["text"] for each in records))
    middle = time.process_time()
    ranked = list(rank_all(analyses))
    ratio = (time.process_time() - middle) / (middle - start)
    counts: Counter[str] = Counter()
    for _, found in ranked:
        counts["no reading"] += isinstance(found, Exception)
        if not isinstance(found, Exception):
            counts["free variable"] += any(free_variables(each.formula) for each in found)
            counts["opaque part"] += bool(found[0].opaque)
            counts["doubtful"] += found[0].doubtful
            counts["unmet order"] += bool(found[0].unmet)
    print(", ".join(f"{name} {count / len(records):.1%}" for name, count in counts.items()))
    print(f"Three readings take {ratio:.2f} times the CPU time of the analysis.")
    for record, (analysis, found) in zip(records[:show], ranked, strict=False):
        if not isinstance(found, Exception):
            row = [
                record["key"],
                len(found[0].opaque),
                *signs(unscoped_form(analysis.sentence)).values(),
            ]
            print("\t".join(map(str, row)), analysis.text, found[0].logic, sep="\n   ")


def fit() -> None:
    from sklearn.linear_model import LogisticRegression

    with JUDGED.open(encoding="utf-8") as file:
        rows = list(csv.DictReader((e for e in file if not e.startswith("#")), delimiter="\t"))
    counts = np.array([[int(row[name]) for name in WEIGHTS] for row in rows])
    sound = np.array([row["verdict"] != "wrong" for row in rows])
    right = np.array([row["verdict"] == "right" for row in rows])
    whole = np.array([row["opaque"] == "0" for row in rows])
    parts = np.array([row["part"] for row in rows])
    used = whole & (parts == "fit")
    model = LogisticRegression().fit(counts[used], sound[used])
    print(f"INTERCEPT = {model.intercept_[0]:.2f}")
    print("WEIGHTS =", dict(zip(WEIGHTS, model.coef_[0].round(2).tolist(), strict=True)))
    sure = whole / (1 + np.exp(-INTERCEPT - counts @ np.array(list(WEIGHTS.values()))))
    for part in dict.fromkeys(parts):
        print(f"\n{part}: {right[parts == part].sum()} of {(parts == part).sum()} right")
        print("| Confidence | Sentences | Mean | Right apart from scope | Right |")
        for low, high in BANDS:
            if (band := (parts == part) & (low <= sure) & (sure < high)).any():
                cells = f"{sure[band].mean():.2f} | {sound[band].sum()} | {right[band].sum()}"
                print(f"| {low} to {min(high, 1)} | {band.sum()} | {cells} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pool", type=Path, nargs="?")
    parser.add_argument("--sample", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", type=int, default=0)
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    if options.fit == (options.pool is not None):
        parser.error("give POOL or --fit")
    if options.fit:
        fit()
    else:
        measure(sample(options.pool, options.sample, options.seed), options.show)


if __name__ == "__main__":
    main()
