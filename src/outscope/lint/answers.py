"""The answers given to `clarify`, kept in the cache until they are in their document."""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from outscope.core.errors import InputError
from outscope.core.files import cache_folder, open_output
from outscope.documents import Document

__all__ = ["Answers", "Wording"]

VERSION = 1


class Wording(NamedTuple):
    text: str
    is_final: bool = False
    """Whether the user has said that it is to stay so."""


class Answers:
    """A sentence is known by its text, so the answers outlast edits to the rest of the file."""

    def __init__(self, document: Document, *, restart: bool = False) -> None:
        name = hashlib.sha256(bytes(Path(document.name).resolve())).hexdigest()[:32]
        self._path = cache_folder() / "answers" / f"{name}.json"
        seen: Counter[str] = Counter()
        self._keys = []
        for passage in document.passages:
            seen[passage.text] += 1
            self._keys.append(f"{seen[passage.text]} {passage.text}")
        self._given = {} if restart or not self._path.exists() else self._read()
        self._save()  # so that a cache that takes no answer is known before the first question

    def given(self) -> dict[int, Wording]:
        """By the positions of the passages."""
        return {n: self._given[key] for n, key in enumerate(self._keys) if key in self._given}

    def record(self, position: int, wording: Wording) -> None:
        self._given[self._keys[position]] = wording
        self._save()

    def keep_only(self, positions: list[int]) -> None:
        self._given = {self._keys[n]: self._given[self._keys[n]] for n in positions}
        self._save()

    def _save(self) -> None:
        with open_output(self._path) as file:
            json.dump({"version": VERSION, "answers": self._given}, file)
        if not self._given:
            self._path.unlink()

    def _read(self) -> dict[str, Wording]:
        try:
            record = json.loads(self._path.read_bytes())
            if record["version"] == VERSION:
                return {key: Wording(*each) for key, each in record["answers"].items()}
        except (ValueError, KeyError, TypeError, AttributeError):
            pass
        raise InputError("the saved answers cannot be read; give --restart", str(self._path))
