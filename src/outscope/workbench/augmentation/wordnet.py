"""Synonyms from the database files of WordNet 3.0, only where a word's usual sense is clear."""

from __future__ import annotations

import os
from collections import Counter
from functools import cached_property
from pathlib import Path

from outscope.core.errors import ModelError

__all__ = ["WordNet"]

_FILES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj"}
_SENSE_TYPES = {"1": "NOUN", "2": "VERB", "3": "ADJ", "5": "ADJ"}
_USUAL = 0.8  # the share of a word's tagged uses that its first sense must have
_TIMES = 2  # how often a synonym must have been seen in that sense


class WordNet:
    """Reads `folder`, or else `WNSEARCHDIR`, or else where Debian's `wordnet-base` puts it."""

    def __init__(self, folder: str | Path | None = None) -> None:
        given = Path(folder or os.environ.get("WNSEARCHDIR") or "/usr/share/wordnet")
        self.folder = given / "dict" if (given / "dict").is_dir() else given
        names = [f"{kind}.{name}" for kind in ("index", "data") for name in _FILES.values()]
        for name in [*names, "cntlist.rev"]:
            if not (self.folder / name).is_file():
                raise ModelError(
                    f"WordNet's {name} is not in {self.folder}. Install WordNet 3.0 (on Debian, "
                    "the package wordnet-base), or name its folder with --wordnet"
                )

    def __contains__(self, phrase: str) -> bool:
        return any((phrase.replace(" ", "_"), pos) in self._first_senses for pos in _FILES)

    def synonyms(self, lemma: str, pos: str) -> list[str]:
        """Single words whose usual sense is also the usual sense of `lemma`."""
        if (offset := self._usual_sense(lemma, pos)) is None:
            return []
        with open(self.folder / f"data.{_FILES[pos]}", "rb") as file:
            file.seek(offset)
            fields = file.readline().decode(errors="replace").split()
        if fields[:1] != [f"{offset:08}"]:
            raise ModelError(f"WordNet's index and data files in {self.folder} do not match")
        words = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
        return [
            word
            for word in words
            if word != lemma
            and word.isalpha()
            and self._usual_sense(word, pos) == offset
            and self._uses[word, pos, "1"] >= _TIMES
        ]

    def _usual_sense(self, lemma: str, pos: str) -> int | None:
        offset, senses = self._first_senses.get((lemma, pos), (None, 0))
        first, total = self._uses[lemma, pos, "1"], self._uses[lemma, pos, "all"]
        return offset if senses == 1 or first >= max(_TIMES, _USUAL * total) else None

    @cached_property
    def _first_senses(self) -> dict[tuple[str, str], tuple[int, int]]:
        """For each word, the offset of its first sense, and how many senses it has."""
        senses = {}
        for pos, name in _FILES.items():
            for fields in self._rows(f"index.{name}"):
                count = int(fields[2])
                senses[fields[0], pos] = int(fields[-count]), count
        return senses

    @cached_property
    def _uses(self) -> Counter[tuple[str, str, str]]:
        uses: Counter[tuple[str, str, str]] = Counter()
        for key, sense, count in self._rows("cntlist.rev"):
            lemma, _, code = key.partition("%")
            if pos := _SENSE_TYPES.get(code[0]):
                uses[lemma, pos, sense] += int(count)
                uses[lemma, pos, "all"] += int(count)
        return uses

    def _rows(self, name: str) -> list[list[str]]:
        lines = (self.folder / name).read_text(encoding="utf-8", errors="replace").splitlines()
        return [line.split() for line in lines if line[:1].strip()]  # the licence is indented
