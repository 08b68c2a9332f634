"""The kinds of augmentation, and running them over a corpus."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from outscope.core.errors import InputError, LimitError
from outscope.core.sentence import Sentence, check_limits
from outscope.core.streams import batches
from outscope.syntax.parser import BATCH, parse_all
from outscope.workbench.augmentation import wording
from outscope.workbench.augmentation.rewriting import Declined, Draft
from outscope.workbench.augmentation.swapping import swap_constituents
from outscope.workbench.augmentation.voice import to_active, to_passive
from outscope.workbench.augmentation.wordnet import WordNet

__all__ = ["DEFAULT_KINDS", "KEEPING", "KINDS", "augment"]

KEEPING = ("passive", "active", "swap", "synonym")
"""The kinds that carry the items and labels over."""
KINDS = (*KEEPING, "switch", "random-insert", "random-swap", "random-delete")

DEFAULT_KINDS = ("passive", "active", "swap")
_INHERITED = ("domain", "source", "items")

_Change = Callable[[Draft, random.Random], Sentence]


def augment(
    sentences: Iterable[Sentence],
    kinds: Sequence[str] = DEFAULT_KINDS,
    *,
    wordnet: str | Path | None = None,
    seed: int = 0,
) -> Iterator[tuple[Sentence, list[Sentence]]]:
    """Stream each sentence with its variants: one for each kind that does not decline it.

    A variant has the original's group, and its kind under the key `augmented`. Unless it has kept
    the original's labels, it has `needs_labels = yes`. `wordnet` is the folder of WordNet 3.0.
    """
    if unknown := set(kinds) - set(KINDS):
        raise InputError(f"there is no kind {min(unknown)!r}; they are {', '.join(KINDS)}")
    changes = {kind: _change(kind, wordnet) for kind in kinds}

    def stream() -> Iterator[tuple[Sentence, list[Sentence]]]:
        for batch in batches(sentences, BATCH):
            parses = parse_all(each for each in batch if _can_parse(each))
            for sentence in batch:
                draft = Draft(sentence, next(parses)) if _can_parse(sentence) else None
                yield sentence, list(_variants(draft, changes, seed)) if draft else []

    return stream()


def _change(kind: str, folder: str | Path | None) -> _Change:
    if kind in ("synonym", "random-insert"):
        wordnet = WordNet(folder)
        change = wording.replace_synonyms if kind == "synonym" else wording.insert_word
        return lambda draft, rng: change(draft, rng, wordnet)
    changes: dict[str, _Change] = {
        "passive": lambda draft, _: to_passive(draft),
        "active": lambda draft, _: to_active(draft),
        "swap": lambda draft, _: swap_constituents(draft),
        "switch": lambda draft, _: wording.switch_quantifiers(draft),
        "random-swap": wording.swap_words,
        "random-delete": wording.delete_word,
    }
    return changes[kind]


def _can_parse(sentence: Sentence) -> bool:
    try:
        check_limits(sentence)
    except LimitError:
        return False
    return bool(sentence.text.strip())


def _variants(draft: Draft, changes: dict[str, _Change], seed: int) -> Iterator[Sentence]:
    old = draft.sentence
    for kind, change in changes.items():
        try:  # seeded by the text, so a variant does not depend on the rest of the corpus
            new = change(draft, random.Random(f"{seed} {kind} {old.text}"))
        except Declined:
            continue
        if new.text == old.text.strip():
            continue
        meta = {"id": f"{old.meta['id']}-{kind}"} if "id" in old.meta else {}
        meta |= {key: old.meta[key] for key in _INHERITED if key in old.meta}
        meta |= {"group": old.group, "augmented": kind}
        if new.scoping is None:
            meta["needs_labels"] = "yes"
        yield replace(new, meta=meta)
