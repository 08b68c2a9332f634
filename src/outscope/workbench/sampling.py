"""Balancing a corpus over the four cells, and splitting it without parting related sentences."""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from outscope.core.errors import InputError
from outscope.core.groups import related_groups
from outscope.core.quantifiers import CELLS, cell
from outscope.core.sentence import Sentence

__all__ = ["balance", "split"]

_SIDES = {"cell": CELLS, "order": ("first", "second"), "type": ("universal", "existential")}


def balance(
    sentences: Iterable[Sentence], *, by: str = "cell", size: int | None = None, seed: int = 0
) -> list[Sentence]:
    """Equally many sentences from each cell, in their old order: `size`, or all that can be had.

    `by` is `cell`, `order` (first or second wide) or `type` (universal or existential wide).
    Sentences in no cell are dropped. Raises `InputError` if a cell has too few.
    """
    if by not in _SIDES:
        raise InputError(f"cannot balance by {by!r}; use one of {', '.join(_SIDES)}")
    members: dict[str, list[tuple[int, Sentence]]] = {side: [] for side in _SIDES[by]}
    for position, sentence in enumerate(sentences):
        if own := cell(sentence):
            side = next(side for side in members if side in (own, *own.split("-")))
            members[side].append((position, sentence))
    scarce = min(members, key=lambda side: len(members[side]))
    count = len(members[scarce])
    if count < (size or 1):
        counts = ", ".join(f"{side} {len(found)}" for side, found in members.items())
        raise InputError(
            f"{scarce} has {count} sentences and needs {size or 1} ({counts}); "
            "add some with `outscope augment` or `outscope mine --keep inverse`"
        )
    rng = random.Random(seed)
    chosen = dict(each for found in members.values() for each in rng.sample(found, size or count))
    return [chosen[position] for position in sorted(chosen)]


def split(
    sentences: Sequence[Sentence], shares: Mapping[str, float], *, seed: int = 0
) -> dict[str, list[Sentence]]:
    """Named parts, in proportion to `shares`, each with about its share of every cell.

    Sentences with the same group, or with the same words, stay in one part.
    """
    if len(shares) < 2 or not all(0 < share < math.inf for share in shares.values()):
        raise InputError("a split needs two or more parts, each with a share above 0")
    groups = related_groups(sentences)
    if len(groups) < len(shares):
        raise InputError(f"cannot make {len(shares)} parts from {len(groups)} groups of sentences")
    random.Random(seed).shuffle(groups)
    groups.sort(key=len, reverse=True)
    cells = [cell(sentence) for sentence in sentences]
    held: dict[str, Counter[str | None]] = {name: Counter() for name in shares}
    parts: dict[str, list[int]] = {name: [] for name in shares}
    for number, group in enumerate(groups):
        own = Counter(cells[position] for position in group)
        empty = [name for name in shares if not parts[name]]
        # The part that would be least full: in this group's cells, and over all.
        fullness = {
            name: (
                sum(n * (held[name][key] + n / 2) for key, n in own.items()) / len(group)
                + len(parts[name])
                + len(group) / 2
            )
            / shares[name]
            for name in (empty if len(empty) == len(groups) - number else shares)
        }
        name = min(fullness, key=fullness.__getitem__)
        held[name] += own
        parts[name] += group
    return {name: [sentences[n] for n in sorted(part)] for name, part in parts.items()}
