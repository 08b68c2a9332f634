"""A model's predictions for gold sentences, as it is or by cross-validation."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence

from outscope.core.errors import InputError, LimitError
from outscope.core.groups import related_groups
from outscope.core.items import items_from_spans
from outscope.core.metrics import Comparison, compare, match_items
from outscope.core.sentence import Sentence
from outscope.models import Model
from outscope.pipeline import Pipeline

__all__ = ["assign_folds", "cross_validate", "predict"]


def predict(
    nlp: Pipeline, gold: Sequence[Sentence], *, given_items: bool = False
) -> list[Comparison]:
    """Run a model on the raw text, or on the gold items without their labels."""
    inputs = _given(nlp, gold) if given_items else [Sentence(each.text) for each in gold]
    return [
        compare(sentence, analysis.sentence, analysis.pairs if len(analysis.pairs) else None)
        for sentence, analysis in zip(gold, nlp.pipe(inputs), strict=True)
    ]


def _given(nlp: Pipeline, gold: Sequence[Sentence]) -> list[Sentence]:
    """Where the gold names only operator words, the tagger widens them to whole phrases."""
    found = iter(nlp.find_items([Sentence(each.text) for each in gold if each.operators_only]))
    inputs = []
    for sentence in gold:
        spans = [item.span for item in sentence.items]
        if sentence.operators_only and not isinstance(tagged := next(found), LimitError):
            phrases = [item.span for item in tagged.items]
            for own, given in match_items(tagged.items, sentence.items).items():
                start, end = phrases[own - 1]
                if sum(start < last and first < end for first, last in spans) == 1:
                    spans[given - 1] = (start, end)
            spans += [(s, e) for s, e in phrases if all(e <= a or b <= s for a, b in spans)]
        items = items_from_spans(sentence.text, spans)
        inputs.append(Sentence(sentence.text, items, tags=sentence.tags, graph=sentence.graph))
    return [sentence.settled() for sentence in inputs]


def assign_folds(sentences: Sequence[Sentence], folds: int, *, seed: int = 0) -> list[int]:
    """A fold for each sentence. Folds are of near-equal size, and related sentences share one."""
    members = related_groups(sentences)
    if not 2 <= folds <= len(members):
        raise InputError(f"cannot make {folds} folds from {len(members)} groups of sentences")
    random.Random(seed).shuffle(members)
    sizes, assigned = [0] * folds, [0] * len(sentences)
    for group in sorted(members, key=len, reverse=True):
        fold = sizes.index(min(sizes))
        sizes[fold] += len(group)
        for index in group:
            assigned[index] = fold
    return assigned


def cross_validate(
    model: Model,
    gold: Sequence[Sentence],
    folds: int,
    *,
    given_items: bool = False,
    seed: int = 0,
    on_fold: Callable[[int], None] | None = None,
) -> list[Comparison]:
    """Predict each fold with a model of the same kind, trained from scratch on the other folds."""
    assigned = assign_folds(gold, folds, seed=seed)
    results: dict[int, Comparison] = {}
    for fold in range(folds):
        if on_fold:
            on_fold(fold + 1)
        held = [index for index, own in enumerate(assigned) if own == fold]
        rest = [sentence for sentence, own in zip(gold, assigned, strict=True) if own != fold]
        nlp = Pipeline(model.fit(rest, seed=seed))
        predicted = predict(nlp, [gold[index] for index in held], given_items=given_items)
        results.update(zip(held, predicted, strict=True))
    return [results[index] for index in range(len(gold))]
