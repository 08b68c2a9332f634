"""The linter's precision and recall, beside a keyword checker's. `--fit` first fits its score.

    python scripts/rebuild_corpus.py
    python benchmarks/lint.py [--fit] [--graded ambiguity.jsonl]

The score is fitted on graded doubts, and on reviews of sentences that the model was not trained on.
The figures for those, and the threshold, are cross-validated by document. `--graded` sentences,
each with the `grades` of two judgments, are only measured.
"""

from __future__ import annotations

import argparse
import json
import math
import re
import time
from collections import Counter
from collections.abc import Sequence
from itertools import compress
from pathlib import Path

import numpy as np
from lint_fit import (
    Judged,
    cross_validated,
    fit,
    fit_shape,
    judged,
    written_rows,
)

import outscope
from outscope.ambiguity import fitted
from outscope.ambiguity.asking import ASKING
from outscope.ambiguity.scoring import overall
from outscope.lint import check

ROOT = Path(__file__).parent.parent
REQUESTS = ("queries", "shell")
RECALL = 0.4  # the aim: of open sentences, found
OTHERS = (0.1, 0.3, 0.4)  # thresholds that are reported beside the default
KEYWORDS = re.compile(r"(?i)\b(?:and/or|all|only)\b")


def best_threshold(scores: np.ndarray, grades: np.ndarray) -> float:
    """The highest that finds enough. Above it, recall falls faster than precision rises."""
    wanted = np.sort(scores[grades == 2])
    return math.floor(100 * wanted[-math.ceil(RECALL * len(wanted))]) / 100


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / max(1, whole):.0%})"


def report(name: str, flagged: np.ndarray, grades: np.ndarray) -> None:
    arguable, found = (grades[flagged] > 0).sum(), flagged[grades == 2]
    print(f"| {name} | {share(arguable, flagged.sum())} | {share(found.sum(), len(found))} |")


def compare(name: str, texts: list[str], flagged: np.ndarray, grades: np.ndarray) -> None:
    report(f"{name} ({len(texts)}): Outscope", flagged, grades)
    report("the keyword checker", np.array([bool(KEYWORDS.search(e)) for e in texts]), grades)


def report_places(sentences: Sequence[Judged], each_doubt: list[list[float]], at: float) -> None:
    wanted = [each for each in sentences if each.grade == 2]
    offered = sum(any(each.quoted) for each in wanted)
    print(f"\nOpen sentences with a doubt at a quoted place: {share(offered, len(wanted))}")
    asked = [
        each.quoted[int(np.argmax(own))] > 0
        for each, own in zip(sentences, each_doubt, strict=True)
        if overall(own) >= at
    ]
    print(f"Findings whose question is at a quoted place: {share(sum(asked), len(asked))}")


def report_rewrites(texts: list[str], nlp: outscope.Pipeline, threshold: float) -> None:
    started = time.process_time()
    analyses = list(nlp.pipe(texts))
    analysed = time.process_time()
    asked = list(filter(None, (each.clarification(threshold=threshold) for each in analyses)))
    ratio = (time.process_time() - started) / (analysed - started)
    rewrites = [(option.rewrite, each.question) for each in asked for option in each.options]
    again = [e.clarification(threshold=threshold) for e in nlp.pipe(text for text, _ in rewrites)]
    same = sum(bool(e and e.question == was) for e, (_, was) in zip(again, rewrites, strict=True))
    print(f"In {len(texts)} sentences, findings by rule: {dict(Counter(e.rule for e in asked))}")
    print(f"Rewrites flagged again: {share(sum(map(bool, again)), len(rewrites))}")
    print(f"Of those, with the same question: {same}")
    print(f"CPU time, against that of analysis alone: {ratio:.2f} times")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    options.add_argument("--real", type=Path, default=ROOT / "build" / "real")
    options.add_argument("--graded", type=Path, help="JSON Lines with `text` and `grades`")
    options.add_argument("--fit", action="store_true", help=f"rewrite {fitted.PATH.name}")
    options.add_argument("--model", default="default")
    arguments = options.parse_args()
    if not (arguments.real / "reviews").is_dir():
        options.error(f"{arguments.real} has no reviews; run scripts/rebuild_corpus.py")
    nlp = outscope.load(arguments.model)
    sentences, written = judged(arguments.real, nlp), list(written_rows(nlp))
    shape = fit_shape(arguments.real, nlp)
    texts, sources, _, reviews, grades = map(
        np.array, zip(*(e[:5] for e in sentences), strict=True)
    )
    is_request = np.isin(sources, REQUESTS)
    twice, requests = ~is_request & (reviews == 2), is_request & (reviews > 0)
    each_doubt = cross_validated(sentences, written, shape)
    scores, numbers = np.array(list(map(overall, each_doubt))), fitted.FITTED
    if arguments.fit:
        numbers["threshold"] = best_threshold(scores[twice], grades[twice])
        rows = [*written, *(row for each in sentences for row in each.rows)]
        numbers["weights"].update(fit(rows, shape))
        fitted.PATH.write_text(json.dumps(numbers, indent=1) + "\n", encoding="utf-8")
    threshold = numbers["threshold"]

    print(f"Threshold {threshold}.\n\n| Sentences | Findings that are arguable | Open ones found |")
    print("| --- | --- | --- |")
    compare(
        "Documents, reviewed twice",
        texts[twice].tolist(),
        scores[twice] >= threshold,
        grades[twice],
    )
    for other in OTHERS:
        report(f"Outscope at {other}", scores[twice] >= other, grades[twice])
    name = f"Reviewed requests ({requests.sum()}): clarification(), at {ASKING}"
    report(name, scores[requests] >= ASKING, grades[requests])
    if arguments.graded:
        lines = arguments.graded.read_text(encoding="utf-8").splitlines()
        graded = [json.loads(line) for line in lines]
        given = [each["text"] for each in graded]
        found = {each.passage.text for each in check(given, nlp, threshold=threshold)}
        doubters = np.array([sum(map(bool, each["grades"])) for each in graded])
        compare(arguments.graded.name, given, np.array([e in found for e in given]), doubters)
    report_places([*compress(sentences, twice)], [*compress(each_doubt, twice)], threshold)
    report_rewrites(texts[twice][::3].tolist(), nlp, threshold)


if __name__ == "__main__":
    main()
