"""Self-training: a model labels text, and the sentences that it is sure of join its corpus."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from outscope.analysis import Analysis
from outscope.core.groups import exact_key
from outscope.core.sentence import Sentence
from outscope.models import Model
from outscope.pipeline import Pipeline

__all__ = ["confident_labels"]


def confident_labels(
    model: Model,
    sentences: Iterable[Sentence],
    *,
    confidence: float = 0.7,
    known: Iterable[Sentence] = (),
) -> list[Sentence]:
    """The sentences, as `model` labels them, in which every pair's label is at least that likely.

    Labels that they already have are ignored. Repeats, and the texts of `known`, are left out.
    """
    seen = {exact_key(sentence.text) for sentence in known}

    def fresh() -> Iterator[Sentence]:
        for sentence in sentences:
            if (key := exact_key(sentence.text)) not in seen:
                seen.add(key)
                yield replace(sentence, scoping=None, open_pairs=(), votes=())

    analyses = Pipeline(model).pipe(fresh())
    return [each.sentence for each in analyses if each.pairs and _least(each) >= confidence]


def _least(analysis: Analysis) -> float:
    relation = analysis.scoping.relation
    return min(float(getattr(pair, relation(pair.a, pair.b))) for pair in analysis.pairs)
