"""One model's row: its scores on each set, with coverage and intervals, and its speed."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from outscope import evaluation
from outscope.core.items import items_from_spans
from outscope.core.metrics import Comparison
from outscope.core.pairs import Pairs
from outscope.core.quantifiers import CELLS, cell
from outscope.core.sentence import Sentence
from outscope.evaluation.report import score_of
from outscope.models import Abstention, Model
from outscope.models.card import corpus_hash
from outscope.models.features import forget_parses
from outscope.pipeline import Pipeline
from outscope.workbench.sampling import balance

__all__ = ["SCORES", "corpus_sets", "measure"]

SCORES = {
    "natural": ("closure.f", "contested"),
    "kamath": ("forced_choice",),
    "balanced": ("forced_choice",),
    "contrast": ("contrast_pairs",),
}
"""For each set, the scores of `outscope evaluate` that the table shows."""

_WARM_UP = "Every guard locked a gate."


def corpus_sets(corpus: Sequence[Sentence], per_cell: int) -> dict[str, list[Sentence]]:
    """A corpus's contrast pairs, and a fixed sample of the rest with equally many in each cell."""
    contrast = [each for each in corpus if each.meta.get("set") == "contrast"]
    rest = [each for each in corpus if each.meta.get("set") != "contrast" and not each.open_pairs]
    counts = Counter(map(cell, rest))
    size = min(per_cell, *(counts[name] for name in CELLS))
    sets = {"balanced": balance(rest, size=size) if size else [], "contrast": contrast}
    return {name: own for name, own in sets.items() if own}


class _Timed(Model):
    """Times the scoring, parser included. Finding items and decoding are alike for all models."""

    def __init__(self, model: Model, device: str) -> None:
        self.model, self.name = model, model.name
        self.clock = time.process_time if device == "cpu" else time.perf_counter
        self.seconds, self.answered = 0.0, 0

    def score(self, sentences: Sequence[Sentence]) -> list[Pairs | Abstention]:
        forget_parses()
        start = self.clock()
        answers = self.model.score(sentences)
        self.seconds += self.clock() - start
        self.answered += sum(isinstance(answer, Pairs) for answer in answers)
        return answers


def measure(
    model: Model, sets: Mapping[str, Sequence[Sentence]], *, device: str = "cpu"
) -> dict[str, Any]:
    """Score a model, with the gold items given, on sets that are named as in `SCORES`."""
    model.score([Sentence(_WARM_UP, items_from_spans(_WARM_UP, [(0, 11), (19, 25)]))])
    timed = _Timed(model, device)
    nlp = Pipeline(timed)
    cells = {}
    for name, sentences in sets.items():
        results = evaluation.predict(nlp, sentences, given_items=True)
        cells[name] = _cell(results, SCORES[name]) | {"data": corpus_hash(sentences)}
    speed = timed.answered / timed.seconds if timed.answered and timed.seconds else None
    return {"sets": cells, "speed": speed, "device": device}


def _cell(results: Sequence[Comparison], names: Sequence[str]) -> dict[str, Any]:
    whole = evaluation.report(results)
    answered = [each for each in results if each.predicted.scoping is not None]
    covered = evaluation.report(answered, resamples=0)
    scores = {
        name: {
            "all": score_of(whole, name),
            "interval": whole["intervals"].get(name),
            "answered": score_of(covered, name),
        }
        for name in names
    }
    return {"sentences": len(results), "coverage": whole["coverage"], "scores": scores}
