"""Bootstrap intervals and the paired test. Both draw groups of related sentences whole."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from outscope.core.groups import related_groups
from outscope.core.metrics import Comparison, Counts, score_arrays, scores, tally

__all__ = ["group_counts", "intervals", "paired_test", "summed", "total_counts"]

_AT_ONCE = 500  # resamples, which bounds memory
_TIE = 1e-12

_Floats = NDArray[np.float64]


def summed(counts: Iterable[Mapping[str, float]]) -> Counts:
    total: Counts = defaultdict(float)
    for each in counts:
        for name, value in each.items():
            total[name] += value
    return total


def total_counts(comparisons: Iterable[Comparison]) -> Counts:
    """The counts that `core.metrics.scores` turns into fractions, summed over sentences."""
    return summed(group_counts(list(comparisons)))


def group_counts(comparisons: Sequence[Comparison]) -> list[Counts]:
    """The counts of each group of related sentences."""
    places = related_groups([each.gold for each in comparisons])
    groups = ([comparisons[n] for n in own] for own in places)
    return [summed([*map(tally, members), *_contrast_counts(members)]) for members in groups]


def _contrast_counts(comparisons: Iterable[Comparison]) -> Iterator[Mapping[str, float]]:
    pairs: dict[str, list[Comparison]] = {}
    for each in comparisons:
        if each.gold.meta.get("set") == "contrast":
            pairs.setdefault(each.gold.group, []).append(each)
    for one, other in (pair for pair in pairs.values() if len(pair) == 2):
        if flipped := [(a, b) for a, b in one.truth.closure if other.truth.outscopes(b, a)]:
            right = all(one.chooses(a, b) and other.chooses(b, a) for a, b in flipped)
            yield {"contrast_pairs.all": 1, "contrast_pairs.right": right}


def _matrix(groups: Sequence[Counts], names: Sequence[str]) -> _Floats:
    rows = [[counts.get(name, 0) for name in names] for counts in groups]
    return np.array(rows, dtype=float).reshape(len(groups), len(names))


def _scored(totals: _Floats, names: Sequence[str]) -> dict[str, _Floats]:
    return score_arrays(dict(zip(names, totals.T, strict=True)))


def intervals(groups: Sequence[Counts], resamples: int, seed: int) -> dict[str, list[float]]:
    """The 95% percentile interval of each score that is defined."""
    if not groups or not resamples:
        return {}
    names, size = sorted(summed(groups)), len(groups)
    table, rng = _matrix(groups, names), np.random.default_rng(seed)
    draws = (np.bincount(rng.integers(size, size=size), minlength=size) for _ in range(resamples))
    samples = _scored(np.array([drawn @ table for drawn in draws]), names)
    return {
        name: np.nanpercentile(own, [2.5, 97.5]).tolist()
        for name, own in samples.items()
        if not np.isnan(own).all()
    }


def paired_test(
    first: Sequence[Comparison],
    other: Sequence[Comparison],
    *,
    permutations: int = 10_000,
    seed: int = 0,
) -> dict[str, dict[str, float]]:
    """For each score that both have, the `difference` of `other` from `first`, and its `p`.

    It is a two-sided permutation test, which swaps the two systems' answers group by group. If
    `permutations` is enough for every way to swap the groups that differ, `p` is exact.
    """
    if [each.gold for each in first] != [each.gold for each in other]:
        raise ValueError("a paired test needs results for the same sentences, in the same order")
    groups = group_counts(first), group_counts(other)
    totals = summed(groups[0]), summed(groups[1])
    names, before, after = sorted({*totals[0], *totals[1]}), scores(totals[0]), scores(totals[1])
    observed = {
        name: later - earlier
        for name, earlier in before.items()
        if earlier is not None and (later := after[name]) is not None
    }
    one, two = _matrix(groups[0], names), _matrix(groups[1], names)
    changes = (two - one)[(two != one).any(axis=1)]
    exact = 2 ** len(changes) <= permutations
    tried = 2 ** len(changes) if exact else permutations
    as_large, rng = dict.fromkeys(observed, 0), np.random.default_rng(seed)
    for start in range(0, tried, _AT_ONCE):
        numbers = np.arange(start, min(start + _AT_ONCE, tried))
        if exact:
            swapped = (numbers[:, None] >> np.arange(len(changes))) & 1
        else:
            swapped = rng.integers(2, size=(len(numbers), len(changes)))
        moved = swapped.astype(float) @ changes
        left, right = _scored(one.sum(0) + moved, names), _scored(two.sum(0) - moved, names)
        for name, difference in observed.items():
            # A swap that leaves a score undefined is not smaller, so it counts.
            smaller = abs(right[name] - left[name]) < abs(difference) - _TIE
            as_large[name] += len(numbers) - int(smaller.sum())
    own = int(not exact)  # the observed arrangement, which a sample must count too
    return {
        name: {"difference": difference, "p": (as_large[name] + own) / (tried + own)}
        for name, difference in observed.items()
    }
