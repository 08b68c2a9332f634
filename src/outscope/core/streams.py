"""Cutting a stream into batches."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TypeVar

from outscope.core.errors import OutscopeError

__all__ = ["batches"]

_T = TypeVar("_T")


def batches(stream: Iterable[_T], size: int) -> Iterator[list[_T]]:
    """Lists of up to `size`. What comes before a fault in the input is still given."""
    batch: list[_T] = []
    try:
        for each in stream:
            batch.append(each)
            if len(batch) >= size:
                yield batch
                batch = []
    except OutscopeError:
        if batch:
            yield batch
        raise
    if batch:
        yield batch
