"""From text to the encoder's input, keeping each word's place in the text."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tokenizers import Tokenizer
from tokenizers.models import Unigram

from outscope.core.errors import LimitError
from outscope.core.items import Span, normal_word

__all__ = ["MAX_PIECES", "SHAPES", "SHAPE_TABLE", "Encoded", "WordPieces"]

MAX_PIECES = 510
SHAPES = 8
"""Letter case (four kinds), times whether a space comes first. BERT's pieces show neither."""
SHAPE_TABLE = "embeddings.token_type_embeddings.weight"

_BARE_NEGATED = "do|does|did|is|are|was|were|has|have|had|ca|wo|could|should|would|must|ai"
_WORD = re.compile(
    rf"\b(?:{_BARE_NEGATED})(?=nt\b)|\bcan(?=not\b)|(?<![^\W_])[^\W_]+?(?=n['\u2019]t\b)"
    r"|n['\u2019]t\b|(?:[^\W_][\u0300-\u036f]*)+|\S(?:\u200d\S|[\ufe0f\U0001f3fb-\U0001f3ff])*",
    re.IGNORECASE,
)
_CONTRACTED = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
_QUOTES = str.maketrans("\u201c\u201d\u2018\u2019", "\"\"''")


class Encoded(NamedTuple):
    """Word pieces, between the encoder's start and end marks."""

    ids: list[int]
    shapes: list[int]
    words: list[Span]
    firsts: list[int]
    """The position of each word's first piece, and then that of the end mark."""

    @property
    def rows(self) -> list[int]:
        """The positions of the start mark, and of each word's first piece."""
        return [0, *self.firsts[:-1]]

    def word_ranges(self, spans: Iterable[Span]) -> list[Span]:
        """The words that each span of characters touches, as half-open ranges."""
        starts, ends = [start for start, _ in self.words], [end for _, end in self.words]
        return [(bisect_right(ends, start), bisect_left(starts, end)) for start, end in spans]


class WordPieces:
    """Splits `don't` and `cannot` in two, since each half can be an item."""

    def __init__(self, tokenizer_file: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(tokenizer_file))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._start, self._end, self._unknown, self.mask = (
            self._tokenizer.token_to_id(mark) or 0 for mark in ("[CLS]", "[SEP]", "[UNK]", "[MASK]")
        )
        self._pieces = lru_cache(maxsize=50_000)(self._split)

    def _split(self, word: str, joined: bool) -> tuple[list[int], int]:
        plain, model = word.translate(_QUOTES), self._tokenizer.model
        if joined and isinstance(model, Unigram):  # whose `encode` would put a space first
            ids = [p.id for p in model.tokenize(self._tokenizer.normalizer.normalize_str(plain))]
        else:
            ids = self._tokenizer.encode(plain, add_special_tokens=False).ids
        if len(ids) > 4:  # a code or a rare name: how it starts and ends is all that matters
            ids = ids[:2] + ids[-1:]
        case = 3 if word.isdigit() else 0 if not word[0].isupper() else 1 + word[1:].isupper()
        return ids or [self._unknown], case

    def encode(self, text: str) -> Encoded:
        """Raises `LimitError` past `MAX_PIECES`."""
        encoded = Encoded([self._start], [0], [], [])
        previous_end = -1
        for match in _WORD.finditer(text):
            word, (start, end) = match[0], match.span()
            joined = start == previous_end
            negates = joined and normal_word(word) in ("n't", "nt", "not")
            if negates and word.lower() != "not":
                word = "not"
            elif text[end : end + 1] in ("n", "N"):
                word = _CONTRACTED.get(word.lower(), word)
            ids, case = self._pieces(word, joined and not negates)
            encoded.words.append((start, end))
            encoded.firsts.append(len(encoded.ids))
            encoded.ids.extend(ids)
            encoded.shapes.extend([2 * case + joined] + [2 * case + 1] * (len(ids) - 1))
            previous_end = end
        if (count := len(encoded.ids) - 1) > MAX_PIECES:
            raise LimitError(
                f"the sentence has {count} word pieces, and the limit is {MAX_PIECES}; split it"
            )
        encoded.firsts.append(len(encoded.ids))
        encoded.ids.append(self._end)
        encoded.shapes.append(0)
        return encoded
