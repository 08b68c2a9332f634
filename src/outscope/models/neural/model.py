"""The default model at work: items, marks, references and pair probabilities from one pass."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from outscope.core.errors import LimitError, ModelError
from outscope.core.items import items_from_spans
from outscope.core.pairs import Pairs
from outscope.core.sentence import Sentence, check_limits
from outscope.models.base import Abstention, Model
from outscope.models.card import Tensors, read_card, read_tensors, write_model
from outscope.models.neural.encoder import Encoder, thread_count
from outscope.models.neural.heads import Heads, PairLogits, selectors
from outscope.models.neural.settings import Settings
from outscope.models.neural.tags import best_ranges
from outscope.models.neural.words import Encoded

__all__ = ["NeuralModel", "Prediction", "load"]

Prediction = tuple[Sentence, Pairs] | LimitError


def load(folder: Path, *, device: str = "cpu") -> NeuralModel:
    card = read_card(folder)
    if missing := {"base", "settings", "temperature"} - set(card):
        raise ModelError(f"the model card in {folder} lacks {', '.join(sorted(missing))}")
    return NeuralModel(card, read_tensors(folder, card), device=device)


class NeuralModel(Model):
    """Adapters and heads on a pretrained encoder. It is also the tagger of the other models."""

    name = "neural"
    trainable = True

    def __init__(self, card: dict[str, Any], tensors: Tensors, *, device: str = "cpu") -> None:
        self.card, self.device = card, device
        self.tensors = {name: tensor.astype(np.float32) for name, tensor in tensors.items()}
        self._heads = Heads({n.removeprefix("head."): t for n, t in self.tensors.items()}, np)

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

        A sentence keeps the items that it has, and its marks and references if it has any.
        """
        encoder = self.encoder

        def predict_one(sentence: Sentence) -> Prediction:
            try:
                check_limits(sentence)
                encoded = encoder.pieces.encode(sentence.text)
                return self._read_out(sentence, encoded, encoder(encoded))
            except LimitError as error:
                return error

        # The heads' matrices are small, and NumPy's own threads would only take cores from ours.
        with _thread_pools().limit(limits=1), ThreadPoolExecutor(thread_count()) as pool:
            return list(pool.map(predict_one, sentences))

    def _read_out(
        self, sentence: Sentence, encoded: Encoded, states: NDArray[np.float32]
    ) -> tuple[Sentence, Pairs]:
        if sentence.has_items:
            spans = [item.span for item in sentence.items]
            ranges = encoded.word_ranges(spans)
        else:
            ranges = best_ranges(self._heads.tags(states)[encoded.firsts[:-1]].tolist())
            spans = [(encoded.words[first][0], encoded.words[end - 1][1]) for first, end in ranges]
            sentence = replace(sentence, items=items_from_spans(sentence.text, spans))
            check_limits(sentence)
        if not spans:
            return sentence, Pairs(np.zeros((0, 0)))
        pieces = [(encoded.firsts[first], encoded.firsts[end]) for first, end in ranges]
        logits = self._heads.pairs(states, selectors(pieces, len(pieces), len(states)))
        return _with_marks_and_refs(sentence, logits), self._probabilities(logits)

    def _probabilities(self, logits: PairLogits) -> Pairs:
        odds = np.exp(np.clip(logits.over.astype(np.float64) / self.card["temperature"], -60, 60))
        return Pairs(odds / (1 + odds + odds.T), openness=(1 + np.tanh(logits.open / 2)) / 2)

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
