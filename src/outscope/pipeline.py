"""From text to analyses: find the items, score the pairs, decode the best order."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from outscope.analysis import Analysis
from outscope.core.decoder import decode
from outscope.core.errors import LimitError, ScopeError
from outscope.core.items import Span, items_from_spans
from outscope.core.pairs import Pairs
from outscope.core.scoping import Edge, Scoping, parse_edges
from outscope.core.sentence import Sentence, check_limits
from outscope.core.streams import batches
from outscope.documents.english import NOT_ENGLISH, is_foreign
from outscope.formats import text as plain_text
from outscope.models import Abstention, Model, load_model
from outscope.models.neural.model import NeuralModel, default_model

__all__ = ["Pipeline", "load"]

Require = str | Iterable[Edge | str]
"""Orders that must hold: `(wide, narrow)` ids, or notation such as `"2>1"`."""

_Scored = tuple[Sentence, Pairs | Abstention] | LimitError
_NO_PAIRS = Pairs(np.zeros((0, 0)))


def load(model: str | os.PathLike[str] | Model = "default", *, device: str = "cpu") -> Pipeline:
    """Load a model by name or from a folder. `device` is `cpu` or `cuda`."""
    if not isinstance(model, Model):
        model = load_model(model, device=device)
    return Pipeline(model, device=device)


class Pipeline:
    """Load once, then call it on a sentence or `pipe` many. Threads may share it."""

    def __init__(self, model: Model, *, device: str = "cpu") -> None:
        self.model, self.device = model, device

    @cached_property
    def _tagger(self) -> NeuralModel:
        if isinstance(self.model, NeuralModel):
            return self.model
        return default_model(self.device)

    def __call__(
        self, text: str | Sentence, *, spans: Iterable[Span] | None = None, require: Require = ()
    ) -> Analysis:
        """Analyse one sentence. `spans` are the user's own items, as character offsets.

        Raises `LimitError` for a sentence past the limits, and `ScopeError` for orders in
        `require` that cannot hold.
        """
        sentence = _sentence(text)
        if spans is not None:
            items = items_from_spans(sentence.text, spans)
            sentence = Sentence(sentence.text, items, meta=sentence.meta).settled()
        return _decoded(self._score([sentence])[0], _edges(require))

    def pipe(
        self, sentences: Iterable[str | Sentence], *, require: Require = (), batch_size: int = 512
    ) -> Iterator[Analysis]:
        """Stream one analysis a sentence, in order. A `Sentence` keeps the items that it has.

        A sentence that is refused gets an analysis with `error`, and the stream goes on.
        """
        if isinstance(sentences, str):
            raise TypeError("pipe takes many sentences; for running text, use analyze_text")
        edges = _edges(require)
        for batch in batches(map(_sentence, sentences), batch_size):
            for sentence, scored in zip(batch, self._score(batch), strict=True):
                try:
                    analysis = _decoded(scored, edges)
                except (LimitError, ScopeError) as error:
                    analysis = Analysis(_unlabelled(sentence), _NO_PAIRS, error=str(error))
                yield analysis

    def analyze_text(self, text: str) -> Iterator[Analysis]:
        """Split running text into sentences, and stream their analyses."""
        return self.pipe(plain_text.loads(text))

    def find_items(self, sentences: Sequence[Sentence]) -> list[Sentence | LimitError]:
        """Each sentence with its own items or else the tagger's, or why it is refused."""
        untagged = [sentence for sentence in sentences if not sentence.has_items]
        tagged = iter(self._tagger.predict(untagged) if untagged else ())
        results: list[Sentence | LimitError] = []
        for sentence in sentences:
            try:
                found = (sentence, None) if sentence.has_items else next(tagged)
                check_limits(sentence)
                results.append(found if isinstance(found, LimitError) else found[0])
            except LimitError as error:
                results.append(error)
        return results

    def _score(self, sentences: Sequence[Sentence]) -> Sequence[_Scored]:
        foreign = list(map(_is_foreign, sentences))
        english = [each for each, other in zip(sentences, foreign, strict=True) if not other]
        scored = iter(self._predict(english) if english else ())
        return [
            (each, Abstention(NOT_ENGLISH)) if other else next(scored)
            for each, other in zip(sentences, foreign, strict=True)
        ]

    def _predict(self, sentences: Sequence[Sentence]) -> Sequence[_Scored]:
        if isinstance(self.model, NeuralModel):  # it tags and scores in one pass
            return self.model.predict(sentences)
        tagged = self.find_items(sentences)
        scores = iter(self.model.score([each for each in tagged if isinstance(each, Sentence)]))
        return [each if isinstance(each, LimitError) else (each, next(scores)) for each in tagged]


def _is_foreign(sentence: Sentence) -> bool:
    """A sentence past the limits is refused for that, whatever its language."""
    try:
        check_limits(sentence)
    except LimitError:
        return False
    return is_foreign(sentence.text)


def _sentence(given: object) -> Sentence:
    if isinstance(given, str):
        return Sentence(given)
    if not isinstance(given, Sentence):
        advice = "; for many sentences, use pipe" if isinstance(given, list | tuple) else ""
        raise TypeError(f"a sentence is a str or a Sentence, not {type(given).__name__}{advice}")
    return given


def _edges(require: Require) -> tuple[Edge, ...]:
    edges: list[Edge] = []
    for order in [require] if isinstance(require, str) else require:
        if isinstance(order, int):
            raise TypeError("require takes a list of pairs, such as [(2, 1)], or '2>1'")
        edges += [(a, b) for a, b in (parse_edges(order) if isinstance(order, str) else [order])]
    if (lowest := min(map(min, edges), default=1)) < 1:
        raise ScopeError(f"there is no item {lowest}: items count from 1")
    Scoping(max(map(max, edges), default=0), edges)  # a cycle is wrong whatever the sentence
    return tuple(edges)


def _unlabelled(sentence: Sentence) -> Sentence:
    return replace(sentence, scoping=None, open_pairs=(), votes=())


def _decoded(scored: _Scored, require: tuple[Edge, ...]) -> Analysis:
    if isinstance(scored, LimitError):
        raise scored
    sentence, pairs = scored
    if isinstance(pairs, Abstention):
        return Analysis(_unlabelled(sentence), _NO_PAIRS, abstained=pairs.reason)
    scoping, exact = decode(pairs, require)
    return Analysis(replace(_unlabelled(sentence), scoping=scoping), pairs, exact, require)
