"""How the readings of real sentences fare, and how well their confidence is calibrated.

    python benchmarks/readings.py POOL [--sample 1000] [--seed 0]
    python benchmarks/readings.py POOL --draw FOLDER [--sample 100] [--seed 0]
    python benchmarks/readings.py --score FOLDER
    python benchmarks/readings.py [POOL] --fit

POOL is a folder of JSON Lines files whose records have a `key` and a `text`. A sample leaves out
the sentences that are labelled, and those that `readings_judged.tsv` names.

`--draw` writes `FOLDER/formulas.txt` for a judge, and keeps the confidences in `FOLDER/key.tsv`.
The judge writes `FOLDER/verdicts.tsv`. `--score` then prints the table, and writes the rows to
append to `readings_judged.tsv`, which holds no text, to `FOLDER/judged.tsv`.

`--fit` fits the confidence on those rows, and prints the table of `docs/readings.md`. With POOL,
as is needed when the model has changed, it first renews the rows' signs, and writes the weights.
"""

import argparse
import csv
import hashlib
import json
import random
import re
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import outscope
from outscope.readings import rank_all, unscoped_form
from outscope.readings.confidence import PATH, WEIGHTS, signs
from outscope.readings.formula import free_variables

JUDGED = Path(__file__).with_name("readings_judged.tsv")
LEGEND = Path(__file__).with_name("readings_legend.txt")
LABELS = Path(__file__).parent.parent / "labels"
BANDS = ((0.0, 0.3), (0.3, 0.5), (0.5, 0.8), (0.8, 1.01))
PARTS = {
    "blind": "Judged blind, and again where the formula has changed since",
    "fresh": "Judged before any rule was mended on them",
    "mended": "Judged after",
}
VERDICTS = ("right", "scope", "wrong")
COLUMNS = ("part", "verdict", "key", "formula", "opaque", *WEIGHTS)

Row = dict[str, str]


def records(pool: Path) -> Iterator[Row]:
    for path in sorted(pool.glob("*.jsonl")):
        yield from map(json.loads, path.read_text(encoding="utf-8").split("\n")[:-1])


def sample(pool: Path, size: int, seed: int) -> list[Row]:
    texts = (path.read_text(encoding="utf-8") for path in [*LABELS.rglob("*.jsonl"), JUDGED])
    known = {key for text in texts for key in re.findall(r"\b[0-9a-f]{12}\b", text)}
    fresh = [each for each in records(pool) if each["key"] not in known]
    return random.Random(seed).sample(fresh, min(size, len(fresh)))


def measure(drawn: list[Row]) -> None:
    """A crash is not caught, so it ends the run."""
    nlp = outscope.load()
    nlp("Every run starts warm.").readings()
    start = time.process_time()
    analyses = list(nlp.pipe(each["text"] for each in drawn))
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
    print(", ".join(f"{name} {count / len(drawn):.1%}" for name, count in counts.items()))
    print(f"Three readings take {ratio:.2f} times the CPU time of the analysis.")


def described(key: str, analysis: outscope.Analysis) -> Row:
    """A sentence's top formula, with all that a verdict on it is stored with."""
    try:
        (top,) = analysis.readings(1)
    except outscope.OutscopeError as error:
        logic, sure, opaque, found = f"none: {error}", 0.0, 1, dict.fromkeys(WEIGHTS, 0.0)
    else:
        logic, sure, opaque = top.logic, top.confidence, len(top.opaque)
        found = signs(unscoped_form(analysis.sentence))
    digest = hashlib.sha1(logic.encode(), usedforsecurity=False).hexdigest()[:8]
    row = {"key": key, "formula": digest, "opaque": opaque, **found, "confidence": f"{sure:.3f}"}
    return {name: str(value) for name, value in row.items()} | {"logic": logic}


def analysed(drawn: list[Row]) -> list[Row]:
    analyses = outscope.load().pipe(each["text"] for each in drawn)
    return [described(each["key"], found) for each, found in zip(drawn, analyses, strict=True)]


def read(path: Path) -> list[Row]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader((e for e in lines if not e.startswith("#")), delimiter="\t"))


def write(path: Path, columns: Iterable[str], rows: Iterable[Row], *, header: bool) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(
            file, list(columns), delimiter="\t", extrasaction="ignore", lineterminator="\n"
        )
        if header:
            writer.writeheader()
        writer.writerows(rows)


def draw(drawn: list[Row], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    rows = analysed(drawn)
    pairs = enumerate(zip(drawn, rows, strict=True), 1)
    shown = (f"{n}. {each['text']}\n   {row['logic']}\n" for n, (each, row) in pairs)
    text = "\n".join([LEGEND.read_text(encoding="utf-8"), *shown])
    (folder / "formulas.txt").write_text(text, encoding="utf-8")
    write(folder / "key.tsv", [*COLUMNS[2:], "confidence"], rows, header=True)
    print(f"Give the judge {folder / 'formulas.txt'}, and not key.tsv.")


def score(folder: Path) -> None:
    rows = read(folder / "key.tsv")
    lines = (folder / "verdicts.tsv").read_text(encoding="utf-8").splitlines()
    found = (re.match(r"(\d+)\.?\s+(\w+)", each) for each in lines)
    verdicts = {int(each[1]): each[2].lower() for each in found if each}
    for n, row in enumerate(rows, 1):
        if verdicts.get(n) not in (*VERDICTS, "skip"):
            raise SystemExit(f"verdicts.tsv has no right, scope, wrong or skip for number {n}")
        row |= {"part": "blind", "verdict": verdicts[n]}
    write(folder / "judged.tsv", COLUMNS, rows, header=False)
    judged = [row for row in rows if row["verdict"] != "skip"]
    print(f"Skipped as no sentence: {len(rows) - len(judged)}")
    table(judged, np.array([float(row["confidence"]) for row in judged]))


def bands(sure: NDArray[np.float64]) -> dict[str, NDArray[np.bool_]]:
    found = {f"{low} to {min(high, 1)}": (low <= sure) & (sure < high) for low, high in BANDS}
    return found | {"all": sure >= 0}


def table(rows: list[Row], sure: NDArray[np.float64]) -> None:
    sound = np.array([row["verdict"] != "wrong" for row in rows])
    right = np.array([row["verdict"] == "right" for row in rows])
    print("| Confidence | Sentences | Mean confidence | Right apart from scope | Right |")
    print("| --- " * 5 + "|")
    for name, band in bands(sure).items():
        if band.any():
            cells = f"{sure[band].mean():.2f} | {sound[band].sum()} | {right[band].sum()}"
            print(f"| {name} | {band.sum()} | {cells} |")


def renewed(rows: list[Row], now: list[Row]) -> list[Row]:
    """A verdict holds only for its formula. Where that has changed the old signs stay, and the
    tree's doubt moves as it did on average elsewhere. To drop those rows would drop most faults.
    """
    found = {(each["key"], each["formula"]): each for each in now}
    pairs = [(row, found.get((row["key"], row["formula"]))) for row in rows]
    moves = [float(new["unsure"]) - float(row["unsure"]) for row, new in pairs if new]
    print(f"{len(moves)} of {len(rows)} rows have a formula that is still the top one.")
    move = sum(moves) / max(len(moves), 1)
    return [
        row | (new or {"unsure": str(round(max(float(row["unsure"]) + move, 0.0), 2))})
        for row, new in pairs
    ]


def renew(pool: Path) -> None:
    rows = read(JUDGED)
    keys = {row["key"] for row in rows}
    rows = renewed(rows, analysed([each for each in records(pool) if each["key"] in keys]))
    notes = re.findall(r"(?m)^#.*\n", JUDGED.read_text(encoding="utf-8"))
    write(JUDGED, COLUMNS, rows, header=True)
    JUDGED.write_text("".join(notes) + JUDGED.read_text(encoding="utf-8"), encoding="utf-8")


def fit(*, save: bool) -> None:
    """The parts share their weights, and each has its own intercept, as judges differ and rules
    were mended on some sentences. The figures are of ten-fold cross-validation.
    """
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import roc_auc_score
    from sklearn.model_selection import KFold, cross_val_predict

    rows = [row for row in read(JUDGED) if row["verdict"] in VERDICTS]
    parts = np.array([row["part"] for row in rows])
    counts = np.array([[float(row[name]) for name in WEIGHTS] for row in rows])
    columns = np.column_stack([counts, *(5 * (parts == name) for name in PARTS)])
    sound = np.array([row["verdict"] != "wrong" for row in rows])
    right = np.array([row["verdict"] == "right" for row in rows])
    whole = np.array([row["opaque"] == "0" for row in rows])
    model = LogisticRegression(C=0.2, fit_intercept=False, solver="newton-cholesky")
    *weights, blind, fresh, _ = model.fit(columns[whole], sound[whole]).coef_[0].tolist()
    fitted = {
        "intercept": round(5 * (blind + fresh) / 2, 2),
        "weights": {name: round(each, 3) for name, each in zip(WEIGHTS, weights, strict=True)},
    }
    print(fitted)
    if save:
        PATH.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")
        print(f"Wrote {PATH} and {JUDGED}.")
    folds, sure = KFold(10, shuffle=True, random_state=0), np.zeros(len(rows))
    guessed = cross_val_predict(
        model, columns[whole], sound[whole], cv=folds, method="predict_proba"
    )
    sure[whole] = guessed[:, 1]
    print(f"AUC, where no part is opaque: {roc_auc_score(sound[whole], sure[whole]):.3f}\n")
    print("| Confidence |", " | ".join(PARTS.values()), "|\n" + "| --- " * 4 + "|")
    for name, band in bands(sure).items():
        cells = (band & (parts == part) for part in PARTS)
        print(f"| {name} |", " | ".join(f"{right[e].sum()} of {e.sum()}" for e in cells), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pool", type=Path, nargs="?")
    parser.add_argument("--sample", type=int)
    parser.add_argument("--seed", type=int, default=0)
    task = parser.add_mutually_exclusive_group()
    task.add_argument("--draw", type=Path, metavar="FOLDER")
    task.add_argument("--score", type=Path, metavar="FOLDER")
    task.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    if options.pool is not None and not any(options.pool.glob("*.jsonl")):
        parser.error(f"{options.pool} has no JSON Lines files")
    if options.score:
        if not all((options.score / name).is_file() for name in ("key.tsv", "verdicts.tsv")):
            parser.error(f"{options.score} needs key.tsv, from --draw, and a judge's verdicts.tsv")
        score(options.score)
    elif options.fit:
        if options.pool:
            renew(options.pool)
        fit(save=options.pool is not None)
    elif options.pool is None:
        parser.error("give POOL, --score or --fit")
    elif options.draw:
        draw(sample(options.pool, options.sample or 100, options.seed), options.draw)
    else:
        measure(sample(options.pool, options.sample or 1000, options.seed))


if __name__ == "__main__":
    main()
