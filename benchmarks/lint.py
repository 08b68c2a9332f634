"""The linter's precision and recall, beside a keyword checker's. `--fit` first fits its score.

    python scripts/rebuild_corpus.py
    python benchmarks/lint.py [--fit] [--graded ambiguity.jsonl]

The score and the threshold are fitted on our own labelled sentences that the model was not trained
on. `--graded` sentences, each with the `grades` of two judgments, are only measured.
"""

from __future__ import annotations

import argparse
import json
import re
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

import outscope
from outscope import Analysis, Sentence, formats
from outscope.ambiguity import scoring
from outscope.ambiguity.doubts import Doubt, doubts
from outscope.core.choices import Choice
from outscope.lint import check

ROOT = Path(__file__).parent.parent
HELD_OUT = ("validation", "test", "unseen")
REQUESTS = ("queries", "shell")
ARGUABLE, RAISED, OPEN = 0.1, 0.15, 0.25  # shares of the votes for the second reading
PRECISION, RECALL = 0.6, 0.4  # the aims: of findings, arguable; of open sentences, found
ASKING = 0.7  # the aim for clarification(): of its questions, arguable
HIGHEST = 0.3  # its threshold, where no lower one meets that aim
KEYWORDS = re.compile(r"(?i)\b(?:and/or|all|only)\b")


def is_divided(choice: Choice, least: float = RAISED) -> bool:
    return sorted(choice.probabilities.values())[-2] >= least


def open_pairs(gold: Sentence, least: float = RAISED) -> list[tuple[int, int]]:
    voted = [(each.a, each.b) for each in gold.votes if min(each.shares[:2]) >= least]
    return [*gold.open_pairs, *voted]


def has_doubt(gold: Sentence, least: float) -> bool:
    return bool(open_pairs(gold, least)) or any(is_divided(e, least) for e in gold.choices or ())


def is_raised(doubt: Doubt, gold: Sentence) -> bool:
    """Whether the labels are divided at the same place."""

    def touches(start: int, end: int) -> bool:
        return any(start < right and left < end for left, right in doubt.wording.spans)

    pairs = [[gold.items[n - 1].span for n in pair] for pair in open_pairs(gold)]
    kind = doubt.choice.kind if doubt.choice else "plural"
    divided = [each for each in gold.choices or () if each.kind == kind and is_divided(each)]
    if doubt.choice and kind != "plural":
        return any(touches(*each.span) or each.start == doubt.choice.start for each in divided)
    return any(touches(*a) and touches(*b) for a, b in pairs) or any(
        touches(*each.span) for each in divided
    )


def fit(labelled: Sequence[tuple[Sentence, Analysis]]) -> dict[str, float]:
    rows = [
        (scoring.features(doubt), is_raised(doubt, gold))
        for gold, analysis in labelled
        for doubt in doubts(analysis)
        if doubt.choice is None or gold.choices is not None
    ]
    vectors = DictVectorizer()
    table = vectors.fit_transform([features for features, _ in rows])
    model = LogisticRegression(C=0.3, fit_intercept=False, max_iter=1000)
    model.fit(table, [raised for _, raised in rows])
    print(f"Fitted on {len(rows)} doubts, {sum(raised for _, raised in rows)} of them raised.")
    return dict(zip(vectors.feature_names_, model.coef_[0].round(3).tolist(), strict=True))


def top_scores(analyses: Sequence[Analysis], weights: dict[str, float]) -> np.ndarray:
    return np.array(
        [max((scoring.score(d, weights) for d in doubts(each)), default=0) for each in analyses]
    )


def best_threshold(scores: np.ndarray, arguable: np.ndarray, wanted: np.ndarray) -> float:
    """That which is nearest to both aims. Open sentences are few, so its neighbours count too."""

    def nearness(threshold: float) -> float:
        flagged = scores >= threshold
        precision = (flagged & arguable).sum() / max(1, flagged.sum())
        return min(precision / PRECISION, (flagged & wanted).sum() / wanted.sum() / RECALL)

    steps = np.arange(0.1, 0.8, 0.01).round(2).tolist()
    return max(steps, key=lambda at: sum(nearness(at + near / 100) for near in range(-2, 3)))


def asking_threshold(scores: np.ndarray, arguable: np.ndarray, least: float) -> float:
    """The lowest that meets its aim, but never so high that it hardly asks."""
    steps = np.arange(least, HIGHEST, 0.01).round(2).tolist()
    meets = (at for at in steps if arguable[scores >= at].sum() >= ASKING * (scores >= at).sum())
    return next(meets, max(least, HIGHEST))


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / max(1, whole):.0%})"


def report(name: str, flagged: np.ndarray, arguable: np.ndarray, wanted: np.ndarray) -> None:
    right, found = (flagged & arguable).sum(), (flagged & wanted).sum()
    print(f"| {name} | {share(right, flagged.sum())} | {share(found, wanted.sum())} |")


def compare(name: str, texts: list[str], flagged: np.ndarray, *truth: np.ndarray) -> None:
    report(f"{name} ({len(texts)}): Outscope", flagged, *truth)
    report("the keyword checker", np.array([bool(KEYWORDS.search(e)) for e in texts]), *truth)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    options.add_argument("--real", type=Path, default=ROOT / "build" / "real")
    options.add_argument("--graded", type=Path, help="JSON Lines with `text` and `grades`")
    options.add_argument("--fit", action="store_true", help=f"rewrite {scoring.FITTED.name}")
    options.add_argument("--model", default="default")
    arguments = options.parse_args()
    nlp = outscope.load(arguments.model)
    paths = [path for part in HELD_OUT for path in sorted((arguments.real / part).glob("*.qsd"))]
    if not paths:
        options.error(f"{arguments.real} has no sentences; run scripts/rebuild_corpus.py")
    sources, real = zip(*((p.stem, each) for p in paths for each in formats.load(p)), strict=True)
    texts = [each.text for each in real]
    arguable, wanted = (np.array([has_doubt(e, least) for e in real]) for least in (ARGUABLE, OPEN))

    nlp(texts[0])
    started = time.process_time()
    analyses = list(nlp.pipe(texts))
    analysing = time.process_time() - started
    fitted = json.loads(scoring.FITTED.read_text(encoding="utf-8"))
    if arguments.fit:
        written, _ = formats.load_labelled([ROOT / "corpus" / "validation"])
        labelled = [*zip(written, nlp.pipe(each.text for each in written), strict=True)]
        weights = fit([*labelled, *zip(real, analyses, strict=True)])
        scores = top_scores(analyses, weights)
        threshold = best_threshold(scores, arguable, wanted)
        bar = asking_threshold(scores, arguable, threshold)
        fitted = {"threshold": threshold, "asking": bar, "weights": weights}
        scoring.FITTED.write_text(json.dumps(fitted, indent=1) + "\n", encoding="utf-8")
        scoring.WEIGHTS.clear()
        scoring.WEIGHTS.update(weights)
    threshold = fitted["threshold"]

    started = time.process_time()
    asked = [each.clarification(threshold=threshold) for each in analyses]
    asking = time.process_time() - started
    flagged = np.array([each is not None for each in asked])
    print(f"Threshold {threshold}.\n\n| Sentences | Findings that are arguable | Open ones found |")
    print("| --- | --- | --- |")
    compare("Our held-out labels", texts, flagged, arguable, wanted)
    is_request = np.isin(sources, REQUESTS)
    asks = np.array([each is not None and each.score >= fitted["asking"] for each in asked])
    report(f"clarification(), at {fitted['asking']}", asks, arguable, wanted)
    report("on their queries and shell commands", asks & is_request, arguable, wanted & is_request)
    if arguments.graded:
        lines = arguments.graded.read_text(encoding="utf-8").splitlines()
        graded = [json.loads(line) for line in lines]
        grades, own = np.array([each["grades"] for each in graded]), [e["text"] for e in graded]
        found = {each.passage.text for each in check(own, nlp, threshold=threshold)}
        hits = np.array([text in found for text in own])
        compare(arguments.graded.name, own, hits, grades.max(axis=1) > 0, grades.min(axis=1) > 0)

    rewrites = [(option.rewrite, each) for each in asked if each for option in each.options]
    again = [e.clarification(threshold=threshold) for e in nlp.pipe(text for text, _ in rewrites)]
    print(f"\nFindings by rule: {dict(Counter(each.rule for each in asked if each))}")
    print(f"Rewrites flagged again: {share(sum(e is not None for e in again), len(rewrites))}")
    print(f"CPU time, against that of analysis alone: {1 + asking / analysing:.2f} times")


if __name__ == "__main__":
    main()
