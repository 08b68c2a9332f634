"""Keeping held-out sentences out of training, and training sentences out of scores."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from outscope import formats
from outscope.cli.options import counted, note, read_labelled
from outscope.core.errors import InputError
from outscope.core.groups import unrelated
from outscope.core.sentence import Sentence
from outscope.models.seen import unseen_positions

__all__ = ["TrainingData", "read_training_data", "scorable"]

_HELD_OUT = {"test", "validation", "dev"}


class TrainingData(NamedTuple):
    train: list[Sentence]
    validation: list[Sentence]
    """None of these is related to a sentence of `train`."""
    reserved: list[Sentence]
    """All that the user holds out, which self-training must not take either."""


def read_training_data(
    corpus: Sequence[str], validation: Sequence[str], earlier: str = ""
) -> TrainingData:
    """A folder's held-out parts are not trained on, nor is what is related to their sentences.

    `earlier` is the `training_hashes` of the model that training starts from.
    """
    named = {file.resolve() for each in validation for file in _files(each)}
    parts, wanted = [], set()
    for path in corpus:
        in_folder = path != "-" and os.path.isdir(path)
        for file in _files(path):
            if in_folder and (file.resolve() in named or _is_held_out(file.relative_to(path))):
                parts.append(file)
            else:
                wanted.add(file.resolve())
    parts = [file for file in parts if file.resolve() not in wanted]  # unless it is named too
    reserved = [sentence for file in parts for sentence in formats.load(file)]
    read = read_labelled(corpus)
    train = unrelated(read, reserved)
    if parts:
        shown = ", ".join(map(str, parts[:3])) + " and more" * (len(parts) > 3)
        note(f"Left out {counted(len(read) - len(train), 'sentence')}, held out in {shown}.")
    if not train:
        raise InputError(
            "every sentence here is held out, so none is left to train on", ", ".join(corpus)
        )
    given = read_labelled(validation)
    unseen = unrelated([given[each] for each in unseen_positions(given, earlier)], train)
    if given and not unseen:
        message = "none of these is held out: each has a training sentence's words or group"
        message += ", here or in the training of --from" * bool(earlier)
        raise InputError(message, ", ".join(validation))
    if seen := len(given) - len(unseen):
        note(f"Left out of validation: {counted(seen, 'sentence')} related to training ones.")
    return TrainingData(train, unseen, [*reserved, *given])


def scorable(gold: Sequence[Sentence], hashes: Mapping[str, str]) -> list[int]:
    """The positions that no model was trained on, given each one's `training_hashes`."""
    kept = set(range(len(gold)))
    for name, own in hashes.items():
        unseen = unseen_positions(gold, own)
        kept.intersection_update(unseen)
        if seen := len(gold) - len(unseen):
            note(
                f"Left out {seen:,} of {counted(len(gold), 'sentence')}: "
                f"{name} was trained on them, or on others of their group."
            )
    return sorted(kept)


def _files(path: str) -> list[Path]:
    return [Path(str(file)) for file in formats.corpus_files(path)]


def _is_held_out(path: Path) -> bool:
    return not _HELD_OUT.isdisjoint(name.lower() for name in (path.stem, *path.parent.parts))
