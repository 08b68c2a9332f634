"""The default model at work: items, pair probabilities, choices and the tree from one pass."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from outscope.core.errors import LimitError, ModelError
from outscope.core.items import Span, items_from_spans
from outscope.core.pairs import Pairs
from outscope.core.sentence import Sentence, check_limits
from outscope.core.tree import Tree
from outscope.models import load_model
from outscope.models.base import Abstention, Model
from outscope.models.card import Tensors, read_card, read_tensors, write_model
from outscope.models.neural.anchors import with_choices
from outscope.models.neural.arcs import best_tree, cut_at
from outscope.models.neural.calibration import logistic, tempered
from outscope.models.neural.encoder import Encoder, like_lengths, thread_count
from outscope.models.neural.heads import Heads, PairLogits, selectors
from outscope.models.neural.settings import Settings
from outscope.models.neural.tags import best_ranges
from outscope.models.neural.words import Encoded

__all__ = ["NeuralModel", "Prediction", "default_model", "load", "with_trees"]

Prediction = tuple[Sentence, Pairs] | LimitError


def load(folder: Path, *, device: str = "cpu") -> NeuralModel:
    card = read_card(folder)
    if missing := {"base", "settings", "temperature"} - set(card):
        raise ModelError(f"the model card in {folder} lacks {', '.join(sorted(missing))}")
    return NeuralModel(card, read_tensors(folder, card), device=device)


@cache
def default_model(device: str, /) -> NeuralModel:
    """The shipped model, which finds items, trees and choices for the models that do not."""
    return cast(NeuralModel, load_model(device=device))


def with_trees(sentences: Sequence[Sentence], model: NeuralModel | None = None) -> list[Sentence]:
    """Each sentence with a tree that fits its items: its own, or else the default model's.

    One that says nothing of its choices then gets those too. Raises `LimitError` past the limits.
    """
    result = list(sentences)
    lacking: dict[Hashable, list[int]] = {}  # a repeated sentence is read once
    for n, sentence in enumerate(sentences):
        if not _has_tree(sentence):
            key = sentence.text, sentence.items, sentence.choices, sentence.faint_choices
            lacking.setdefault(key, []).append(n)
    if lacking:
        predicted = (model or default_model("cpu")).predict(
            [sentences[first].settled() for first, *_ in lacking.values()]
        )
        for places, found in zip(lacking.values(), predicted, strict=True):
            if isinstance(found, LimitError):
                raise found
            own = found[0]
            for n in places:
                result[n] = replace(
                    result[n], tree=own.tree, choices=own.choices, faint_choices=own.faint_choices
                )
    return result


def _has_tree(sentence: Sentence) -> bool:
    if sentence.tree is None:
        return False
    edges = {edge for item in sentence.items for edge in item.span}
    return not any(arc.start < edge < arc.end for arc in sentence.tree for edge in edges)


class NeuralModel(Model):
    """Adapters and heads on a pretrained encoder. It is also the tagger of the other models."""

    name = "neural"
    trainable = True

    def __init__(self, card: dict[str, Any], tensors: Tensors, *, device: str = "cpu") -> None:
        self.card, self.device = card, device
        self.training_hashes = card.get("training_hashes", "")
        self.tensors = {name: tensor.astype(np.float32) for name, tensor in tensors.items()}
        self.heads = Heads({n.removeprefix("head."): t for n, t in self.tensors.items()}, np)

    def __getstate__(self) -> tuple[dict[str, Any], Tensors, str]:
        return self.card, self.tensors, self.device  # a copy starts its own encoder

    def __setstate__(self, state: tuple[dict[str, Any], Tensors, str]) -> None:
        NeuralModel.__init__(self, state[0], state[1], device=state[2])

    @cached_property
    def encoder(self) -> Encoder:
        """Fetched, merged and loaded on first use."""
        return Encoder(self.card, self.tensors, self.device)

    def predict(self, sentences: Sequence[Sentence]) -> list[Prediction]:
        """Each sentence with its items and their pair probabilities, or why it is refused.

        A sentence keeps the items that it has, and its marks, references and choices if it has any.
        """
        encoder = self.encoder
        encoded: dict[int, Encoded] = {}
        found: dict[int, Prediction] = {}
        for n, sentence in enumerate(sentences):
            try:
                check_limits(sentence)
                encoded[n] = encoder.pieces.encode(sentence.text)
            except LimitError as error:
                found[n] = error

        def predict_batch(batch: list[int]) -> None:
            for n, states in zip(batch, encoder([encoded[n] for n in batch]), strict=True):
                try:
                    found[n] = self._read_out(sentences[n], encoded[n], states)
                except LimitError as error:
                    found[n] = error

        # The heads' matrices are small, and NumPy's own threads would only take cores from ours.
        with _thread_pools().limit(limits=1), ThreadPoolExecutor(thread_count()) as pool:
            list(pool.map(predict_batch, like_lengths(encoded)))
        return [found[n] for n in range(len(sentences))]

    def _read_out(
        self, sentence: Sentence, encoded: Encoded, states: NDArray[np.float32]
    ) -> tuple[Sentence, Pairs]:
        words, item_scores = states[encoded.rows], None
        if sentence.has_items:
            spans = [item.span for item in sentence.items]
            ranges = encoded.word_ranges(spans)
        else:
            item_scores = self.heads.tags(words)[1:]
            ranges = best_ranges(item_scores.tolist())
            spans = [(encoded.words[first][0], encoded.words[end - 1][1]) for first, end in ranges]
            sentence = replace(sentence, items=items_from_spans(sentence.text, spans))
            check_limits(sentence)
        if self.heads.has("tree"):
            tree = self._tree(words, encoded, sentence, ranges, item_scores)
            sentence = replace(sentence, tree=tree)
        if self.heads.has("choices") and sentence.choices is None:
            sentence = with_choices(sentence, self.heads.choices(words), encoded.words)
        if not spans:
            return sentence, Pairs(np.zeros((0, 0)))
        pieces = [(encoded.firsts[first], encoded.firsts[end]) for first, end in ranges]
        logits = self.heads.pairs(states, selectors(pieces, len(pieces), len(states)))
        return _with_marks_and_refs(sentence, logits), self._probabilities(logits)

    def _tree(
        self,
        words: NDArray[np.float32],
        encoded: Encoded,
        sentence: Sentence,
        ranges: list[Span],
        item_scores: NDArray[np.float32] | None,
    ) -> Tree:
        tags, arcs, below, above = self.heads.tree(words)
        tree = best_tree(
            tags,
            arcs,
            lambda rows, heads: self.heads.labels(below[rows], above[heads]),
            encoded.words,
            ranges,
            item_scores,
        )
        return cut_at(tree, {edge for item in sentence.items for edge in item.span})

    def _probabilities(self, logits: PairLogits) -> Pairs:
        matrix = tempered(logits.over.astype(np.float64), self.card)
        return Pairs(matrix, openness=logistic(logits.open))

    def score(self, sentences: Sequence[Sentence]) -> list[Pairs | Abstention]:
        return [
            Abstention(str(result)) if isinstance(result, LimitError) else result[1]
            for result in self.predict([sentence.settled() for sentence in sentences])
        ]

    def fit(self, sentences: Sequence[Sentence], *, seed: int = 0) -> NeuralModel:
        from outscope.models.neural.training import train

        return train(sentences, Settings(**self.card["settings"] | {"seed": seed}))

    def save(self, folder: Path) -> None:
        halved = {name: tensor.astype(np.float16) for name, tensor in self.tensors.items()}
        write_model(folder, "neural", self.card, halved)


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


def _with_marks_and_refs(sentence: Sentence, logits: PairLogits) -> Sentence:
    items, refs = sentence.items, sentence.refs
    if not any(item.marks for item in items):
        items = tuple(
            replace(item, marks=marks) if item.kind == "np" and (marks := _marks(*row)) else item
            for item, row in zip(items, logits.marks.tolist(), strict=True)
        )
    if not refs:
        phrases = [item.id for item in items if item.kind == "np"]
        scores = logits.refers.tolist()
        for a in phrases:
            best, b = max(((scores[a - 1][b - 1], b) for b in phrases if b < a), default=(0, 0))
            if best > 0:
                refs = (*refs, (a, b))
    return replace(sentence, items=items, refs=refs)


def _marks(universal: float, distributive: float, collective: float) -> tuple[str, ...]:
    marks = ("UNIV",) if universal > 0 else ()
    if max(distributive, collective) > 0:
        return (*marks, "DIST" if distributive >= collective else "COLL")
    return marks
