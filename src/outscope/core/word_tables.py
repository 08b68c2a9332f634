"""LemmInflect's tables, found where they lie: importing it imports spaCy, which takes seconds."""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path

from outscope.core.errors import ModelError

__all__ = ["word_table"]


def word_table(name: str) -> Path:
    spec = find_spec("lemminflect")
    if spec is None or spec.origin is None:
        raise ModelError("the dictionary is missing; run: pip install lemminflect")
    return Path(spec.origin).with_name("resources") / name
