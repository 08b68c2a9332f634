"""Training, running and saving any of the classic variants."""

from __future__ import annotations

import json
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack
from scipy.special import softmax

from outscope.core.errors import InputError, ModelError
from outscope.core.items import Item
from outscope.core.pairs import Pairs
from outscope.core.sentence import Sentence
from outscope.models import embedding
from outscope.models.base import Abstention, Model, partial_pairs
from outscope.models.card import corpus_hash, read_card, read_tensors, write_model
from outscope.models.classic.variants import Variant
from outscope.models.features import GROUPS, View, views
from outscope.models.features.view import quantifier_pair
from outscope.models.seen import sentence_hashes

__all__ = ["ClassicModel", "Sample", "load"]

_LABELS = ("wide", "narrow", "none", "independent")  # with four, "none" is "equivalent"
_ENOUGH_TO_CALIBRATE = 50
_CHUNK = 256  # sentences scored at a time, which bounds memory


class Sample(NamedTuple):
    """One pair of one sentence, which is at `place` among those given."""

    place: int
    view: View
    a: Item
    b: Item
    features: list[str]


@dataclass(frozen=True)
class _Learnt:
    columns: Mapping[str, int]
    weights: NDArray[Any]
    biases: NDArray[Any]
    card: Mapping[str, Any]
    hashes: str


class ClassicModel(Model):
    """A linear classifier of pairs. It is untrained until `fit` or `load` gives a trained one."""

    trainable = True

    def __init__(
        self, name: str, variant: Variant, learnt: _Learnt | None = None, *, device: str = "cpu"
    ) -> None:
        self.name, self.variant, self._learnt, self.device = name, variant, learnt, device
        self.training_hashes = learnt.hashes if learnt else ""

    @property
    def learnt(self) -> _Learnt:
        if self._learnt is None:
            raise ModelError(f"the model {self.name!r} is not trained yet")
        return self._learnt

    def _pairs(self, sentence: Sentence) -> list[tuple[Item, Item]]:
        if not self.variant.two_quantifiers:
            return list(combinations(sentence.items, 2))
        return [pair] if (pair := quantifier_pair(sentence)) else []

    def samples(self, sentences: Sequence[Sentence]) -> list[Sample]:
        """The pairs that this model classifies, with their features."""
        pairs = {place: own for place, s in enumerate(sentences) if (own := self._pairs(s))}
        groups = [GROUPS[name] for name in self.variant.groups]
        return [
            Sample(place, view, a, b, list({f: 0 for group in groups for f in group(view, a, b)}))
            for place, view in zip(pairs, views([sentences[each] for each in pairs]), strict=True)
            for a, b in pairs[place]
        ]

    def _rows(self, samples: Sequence[Sample], columns: Mapping[str, int]) -> Any:
        found = [[columns[name] for name in each.features if name in columns] for each in samples]
        starts = np.cumsum([0, *map(len, found)])
        indices = np.fromiter((column for own in found for column in own), dtype=np.int32)
        rows = csr_matrix((np.ones(len(indices)), indices, starts), (len(found), len(columns)))
        if not self.variant.embedding:
            return rows
        vectors = embedding.embed([each.view.sentence.text for each in samples], self.device)
        return hstack([rows, csr_matrix(vectors)], format="csr")

    def classify(self, samples: Sequence[Sample]) -> NDArray[np.float64]:
        """The probabilities wide, narrow and none, one row a sample."""
        learnt = self.learnt
        scores = self._rows(samples, learnt.columns) @ learnt.weights + learnt.biases
        shares = softmax(scores, axis=1)
        return np.column_stack([shares[:, :2], shares[:, 2:].sum(axis=1)])

    def score(self, sentences: Sequence[Sentence]) -> list[Pairs | Abstention]:
        return [
            answer
            for start in range(0, len(sentences), _CHUNK)
            for answer in self._score(sentences[start : start + _CHUNK])
        ]

    def _score(self, sentences: Sequence[Sentence]) -> Iterator[Pairs | Abstention]:
        samples = self.samples(sentences)
        scored: list[dict[tuple[int, int], list[float]]] = [{} for _ in sentences]
        for sample, row in zip(samples, self.classify(samples).tolist(), strict=True):
            scored[sample.place][sample.a.id, sample.b.id] = row
        for sentence, own in zip(sentences, scored, strict=True):
            if self.variant.two_quantifiers and not own:
                yield Abstention(f"{self.name} needs a sentence with exactly two quantifiers")
            else:
                yield partial_pairs(len(sentence.items), own)

    def _label(self, sample: Sample) -> int:
        view, a, b = sample.view, sample.a, sample.b
        assert view.sentence.scoping is not None
        label: str = view.sentence.scoping.relation(a.id, b.id)
        if label == "none" and self.variant.four_labels and view.clause(a) != view.clause(b):
            label = "independent"
        return _LABELS.index(label)

    def fit(self, sentences: Sequence[Sentence], *, seed: int = 0) -> ClassicModel:
        labelled = [sentence for sentence in sentences if sentence.scoping is not None]
        card = {"corpus": corpus_hash(labelled), "sentences": len(labelled)}
        return self.fit_samples(self.samples(labelled), seed=seed, card=card)

    def fit_samples(
        self, samples: Sequence[Sample], *, seed: int = 0, card: Mapping[str, Any] | None = None
    ) -> ClassicModel:
        """Train on all samples. A first fit without a fifth of them calibrates the scores."""
        from outscope.models.classic.learners import best_scale, learn

        variant = self.variant
        if not samples:
            need = "exactly two quantifiers" if variant.two_quantifiers else "two items or more"
            raise InputError(f"{self.name} learns from labelled sentences with {need}: found none")
        counts = Counter(name for sample in samples for name in sample.features)
        names = sorted(name for name, count in counts.items() if count >= variant.min_count)
        columns = {name: column for column, name in enumerate(names or sorted(counts))}
        rows, labels = self._rows(samples, columns), np.array(list(map(self._label, samples)))

        def fitted(kept: Any) -> tuple[NDArray[Any], NDArray[Any]]:
            size = 3 + variant.four_labels
            return learn(variant.learner, rows[kept], labels[kept], size, c=variant.c, seed=seed)

        scale = 1.0
        held = np.array([zlib.crc32(s.view.sentence.group.encode()) % 5 == 0 for s in samples])
        if variant.learner != "logistic" and min(held.sum(), (~held).sum()) >= _ENOUGH_TO_CALIBRATE:
            weights, biases = fitted(~held)
            scale = best_scale(rows[held] @ weights + biases, labels[held])
        weights, biases = (np.asarray(scale * part, np.float32) for part in fitted(slice(None)))
        record = {**(card or {}), "pairs": len(samples), "seed": seed}
        hashes = sentence_hashes({s.place: s.view.sentence for s in samples}.values())
        learnt = _Learnt(columns, weights, biases, record, hashes)
        return ClassicModel(self.name, variant, learnt, device=self.device)

    def save(self, folder: Path) -> None:
        learnt = self.learnt
        names = zlib.compress(json.dumps(list(learnt.columns)).encode(), 9)
        tensors = {
            "features": np.frombuffer(names, dtype=np.uint8),
            "weights": learnt.weights,
            "biases": learnt.biases,
        }
        card = {"name": self.name, "variant": self.variant._asdict(), "training": learnt.card}
        write_model(folder, "classic", card | {"training_hashes": learnt.hashes}, tensors)


def load(folder: Path, *, device: str = "cpu") -> ClassicModel:
    card = read_card(folder)
    tensors = read_tensors(folder, card)
    try:
        variant = Variant(**card["variant"] | {"groups": tuple(card["variant"]["groups"])})
        names = json.loads(zlib.decompress(tensors["features"].tobytes()))
        columns = {name: column for column, name in enumerate(names)}
        hashes = card.get("training_hashes", "")
        learnt = _Learnt(columns, tensors["weights"], tensors["biases"], card["training"], hashes)
        if unknown := set(variant.groups) - set(GROUPS):
            raise ValueError(f"no feature group is called {min(unknown)!r}")
        if len(learnt.weights) != len(names) + embedding.SIZE * variant.embedding:
            raise ValueError("the weights do not match the features")
        return ClassicModel(card["name"], variant, learnt, device=device)
    except (KeyError, TypeError, ValueError, zlib.error) as error:
        raise ModelError(f"{folder} is not a whole classic model: {error!r}") from None
