"""Training the neural model, and calibrating its probabilities. Needs the `train` extra."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace

from outscope.core.errors import InputError, LimitError, ScopeError, import_extra
from outscope.core.grades import grades
from outscope.core.pairs import Pairs
from outscope.core.sentence import Sentence, check_limits
from outscope.models.card import corpus_hash
from outscope.models.neural.base_encoder import fetch_base, matching_base
from outscope.models.neural.calibration import CARD_KEYS, fit_temperatures
from outscope.models.neural.examples import Example, collate, soft_targets, sorted_batches
from outscope.models.neural.model import NeuralModel, with_trees
from outscope.models.neural.settings import Settings
from outscope.models.neural.words import WordPieces
from outscope.models.seen import sentence_hashes

__all__ = ["Progress", "train"]

Progress = Callable[[int, int, float], None]
"""Called after each batch with the batches done, their total, and the loss for a sentence."""

_BATCHES_PER_STEP = 2  # a batch holds one length, and so one kind of sentence: a step mixes them
_WARM_UP = 0.04


def train(
    sentences: Sequence[Sentence],
    settings: Settings | None = None,
    *,
    start: NeuralModel | None = None,
    validation: Sequence[Sentence] = (),
    progress: Progress | None = None,
) -> NeuralModel:
    """Train on labelled sentences, from scratch or onward from `start`.

    It learns trees and choices if some sentences have them. `start` gives its own to those that
    lack them, and so keeps its skill. `validation` sets the temperatures. The same seed, data and
    machine give the same model.
    """
    torch = import_extra("torch", "train")
    network_module = import_extra("outscope.models.neural.network", "train")
    settings = settings or Settings()
    if start:
        fixed = {
            name: start.card["settings"][name] for name in ("base", "layers", "rank", "rounds")
        }
        settings = replace(settings, **fixed)
    base = matching_base(start.card["base"]) if start else fetch_base(settings.base)
    pieces = WordPieces(base.folder / "tokenizer.json")
    examples = [_example(sentence, pieces) for sentence in sentences]
    if start and start.heads.has("tree"):
        shown = with_trees(sentences, start)
        examples = [replace(e, sentence=s) for e, s in zip(examples, shown, strict=True)]
    if not examples:
        raise InputError("there are no labelled sentences to train on")

    rng = random.Random(settings.seed)
    torch.manual_seed(settings.seed)
    parts = [p for p in ("tree", "choices") if any(getattr(e.sentence, p) for e in examples)]
    network = network_module.Network(base, settings, parts)
    if start:
        network.restore(start.tensors)
    parameters = list(network.learned.values())
    optimizer = torch.optim.Adam(parameters, betas=(0.9, 0.98), fused=True)
    batches = [batch for _ in range(settings.epochs) for batch in sorted_batches(examples, rng)]
    for done, batch in enumerate(batches, 1):
        noisy = [example.noisy(rng, settings.noise) for example in batch]
        arrays = collate(noisy, pieces, rng, masked=settings.noise / 4)
        loss = network.loss({name: torch.from_numpy(array) for name, array in arrays.items()})
        loss.backward()
        if done % _BATCHES_PER_STEP == 0 or done == len(batches):
            share = done / (len(batches) + 1)
            optimizer.param_groups[0]["lr"] = settings.rate * min(share / _WARM_UP, 1 - share)
            torch.nn.utils.clip_grad_norm_(parameters, 1.0)
            optimizer.step()
            optimizer.zero_grad()
        if progress:
            progress(done, len(batches), loss.item() / len(batch))

    card = {
        "base": base.identity(),
        "settings": asdict(settings),
        "corpus": {"sentences": len(sentences), "sha256": corpus_hash(sentences)},
        "started_from": start.card.get("weights", {}).get("sha256") if start else None,
        "temperature": 1.0,
        "training_hashes": sentence_hashes(sentences, start.training_hashes if start else ""),
    }
    model = NeuralModel(card, network.export())
    if validation:
        card |= _temperatures(model, validation)
    elif start:
        card |= {name: value for name, value in start.card.items() if name in CARD_KEYS}
    return model


def _example(sentence: Sentence, pieces: WordPieces) -> Example:
    try:
        check_limits(sentence)
        grades(sentence)  # a fault in them shows now, and not in the midst of training
        if sentence.scoping is None:
            raise InputError("the sentence has no scoping to learn from")
        return Example.of(sentence, pieces)
    except (InputError, LimitError, ScopeError) as error:
        raise InputError(f"{error} (line {sentence.line}: {sentence.text[:50]!r})") from None


def _temperatures(model: NeuralModel, sentences: Sequence[Sentence]) -> dict[str, float]:
    scored = zip(model.score(sentences), map(Pairs, map(soft_targets, sentences)), strict=True)
    return fit_temperatures([(own, wanted) for own, wanted in scored if isinstance(own, Pairs)])
