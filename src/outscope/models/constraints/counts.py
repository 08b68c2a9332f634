"""Constraints from numerically quantified phrases, after Srinivasan and Yates (2009)."""

from __future__ import annotations

import gzip
import json
import math
import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy.special import expit

from outscope.core.determiners import read_determiner
from outscope.core.errors import InputError, ModelError
from outscope.core.files import read_lines
from outscope.core.items import normal_word
from outscope.core.sentence import Sentence
from outscope.models.card import read_card, read_tensors, write_model
from outscope.models.constraints.model import ConstraintModel, labelled_questions
from outscope.models.constraints.triples import PREPOSITIONS, Question, singular
from outscope.models.seen import sentence_hashes
from outscope.syntax.dictionary import lemma_of

__all__ = ["CountsModel", "count_phrases", "from_file", "load"]

Counts = dict[str, list[float]]
"""For a pattern: how often its number was one, how often more, and the sum of the logarithms."""

_WEIGHTS = (1.0, 0.5, 0.1, 0.3, 0.0)  # see `CountsModel._evidence`
_VAGUE = {"several": 4, "many": 20, "numerous": 20, "dozens": 36, "hundreds": 300}
_VAGUE |= {"thousands": 3000, "millions": 3_000_000}
_WORD = re.compile(r"[0-9]+(?:[,.][0-9]+)*|[^\W\d_]+(?:['-][^\W\d_]+)*|[^\w\s]")
_NGRAM = re.compile(r"([^\t]+?)(?:\t[0-9]{4}\t([0-9]+)\t[0-9]+|\t([0-9]+))\s*")
_TAG = re.compile(r"(?<=\S)_[A-Z]+\b")  # Google Books' "city_NOUN"
_SKIPPED = frozenset(["a", "an", "the", "is", "are", "was", "were", "be", "been", "who", "that"])
_CLOSED = PREPOSITIONS | _SKIPPED | {"and", "or", "more", "other", "can", "will", "have", "has"}
_REACH = 5
_YEARS = range(1500, 2100)


def _lines(path: str) -> Iterator[str]:
    if not path.lower().endswith(".gz"):
        yield from read_lines(path)
        return
    try:
        with gzip.open(path, "rt", encoding="utf-8", errors="surrogateescape") as file:
            yield from read_lines(file)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"cannot read it: {error}", path) from None


def count_phrases(path: str) -> Counts:
    """Count the phrases in text, or in lines of an n-gram, a tab and its count."""
    counts: Counts = {}
    for line in _lines(path):
        ngram = _NGRAM.fullmatch(line)
        text, times = (_TAG.sub("", ngram[1]), float(ngram[2] or ngram[3])) if ngram else (line, 1)
        for pattern, number in _patterns(_WORD.findall(normal_word(text))):
            own = counts.setdefault(pattern, [0, 0, 0])
            own[number > 1] += times
            own[2] += times * math.log(number)
    if not counts:
        raise InputError("found no phrase with a number, such as 'four countries'", path)
    return counts


def _number(word: str) -> int | None:
    number = _VAGUE.get(word) or read_determiner(word).number
    return None if word.isdigit() and number in _YEARS else number


def _patterns(words: list[str]) -> Iterator[tuple[str, int]]:
    """Each counted noun alone, with its relation, and with that and the noun across it."""
    for place, word in enumerate(words):
        number = _number(word)
        if not number or (place and _number(words[place - 1])):
            continue
        start = place + 1
        while start < min(len(words), place + _REACH) and (more := _number(words[start])):
            number, start = number * more if more >= 100 else number + more, start + 1
        start += words[start : start + 1] == ["of"] and word in _VAGUE
        end = _noun_end(words, start, many=number > 1)
        if end is None:
            continue
        noun = singular(words[end])
        yield noun, number
        before = [w for w in words[max(0, place - _REACH) : place] if w not in _SKIPPED]
        after = [w for w in words[end + 1 : end + 2 + _REACH] if w not in _SKIPPED]
        for size in (1, 2):
            if len(after) >= size and (relation := _relation_key(after[:size])):
                yield f"1|{relation}|{noun}", number
                others = [w for w in after[size : size + 2] if not _number(w)]
                if others and others[0].isalpha():
                    yield f"1|{relation}|{noun}|{singular(others[0])}", number
            if len(before) >= size and (relation := _relation_key(before[-size:])):
                yield f"2|{relation}|{noun}", number
                if len(before) > size and before[-size - 1].isalpha():
                    yield f"2|{relation}|{noun}|{singular(before[-size - 1])}", number


def _noun_end(words: list[str], start: int, *, many: bool) -> int | None:
    """The first noun that agrees with the number, past a modifier or two."""
    for place, word in enumerate(words[start : start + 3], start):
        if word in _CLOSED or not word[0].isalpha():
            return None
        if lemma_of(word, "NOUN") and (singular(word) != word) == many:
            following = "".join(words[place + 1 : place + 2])
            goes_on = following not in _CLOSED and lemma_of(following, "NOUN") == following
            if many or not (goes_on and lemma_of(word, "ADJ")):
                return place
    return None


def _relation_key(words: Sequence[str]) -> str | None:
    """A verb, a preposition, or a verb with its preposition, in their dictionary forms."""
    first, *rest = words
    if first in PREPOSITIONS:
        return None if rest else first
    verb = lemma_of(first, "VERB")
    return " ".join([verb, *rest]) if verb and PREPOSITIONS.issuperset(rest) else None


class CountsModel(ConstraintModel):
    """A log-linear model over what the counts say. `fit` learns its weights from a corpus."""

    name = "qc-counts"
    trainable = True

    def __init__(
        self, counts: Counts, weights: Sequence[float] = _WEIGHTS, hashes: str = ""
    ) -> None:
        self.counts, self.weights, self.training_hashes = counts, tuple(weights), hashes

    def _evidence(self, question: Question) -> list[float] | None:
        """Log odds of *many* for the whole triple, for the relation's side and for the class;
        how much larger the counted class usually is than the other; and a constant."""
        counted, held = question.counted.split()[-1], question.held.split()[-1]
        words = question.triple.relation.removeprefix("be ").split()
        side = f"{question.side}|{_relation_key(words[:2]) or _relation_key(words[:1])}|{counted}"
        found = [self.counts.get(key) for key in (f"{side}|{held}", side, counted)]
        sizes = [
            own[2] / (own[0] + own[1] or 1) for own in (found[2], self.counts.get(held)) if own
        ]
        if not found[1] and len(sizes) < 2:
            return None
        odds = [math.log((own[1] + 0.5) / (own[0] + 0.5)) if own else 0.0 for own in found]
        return [*odds, sizes[0] - sizes[1] if len(sizes) == 2 else 0.0, 1.0]

    def many(self, questions: Sequence[Question]) -> list[float | None]:
        rows = map(self._evidence, questions)
        return [float(expit(np.dot(row, self.weights))) if row else None for row in rows]

    def fit(self, sentences: Sequence[Sentence], *, seed: int = 0) -> CountsModel:
        from sklearn.linear_model import LogisticRegression

        labelled = labelled_questions(sentences)
        known = [(row, many) for question, many in labelled if (row := self._evidence(question))]
        if len({many for _, many in known}) < 2:
            raise InputError("the counts must bear on both a wide and a narrow indefinite")
        rows, answers = zip(*known, strict=True)
        fitted = LogisticRegression(fit_intercept=False).fit(rows, answers)
        return CountsModel(self.counts, fitted.coef_[0].tolist(), sentence_hashes(sentences))

    def save(self, folder: Path) -> None:
        packed = np.frombuffer(zlib.compress(json.dumps(self.counts).encode()), dtype=np.uint8)
        card = {"training_hashes": self.training_hashes}
        write_model(folder, self.name, card, {"counts": packed, "weights": np.array(self.weights)})


def from_file(path: str) -> CountsModel:
    return CountsModel(count_phrases(path))


def load(folder: Path, *, device: str = "cpu") -> CountsModel:
    card = read_card(folder)
    tensors = read_tensors(folder, card)
    try:
        counts = json.loads(zlib.decompress(tensors["counts"].tobytes()))
        return CountsModel(counts, tensors["weights"].tolist(), card.get("training_hashes", ""))
    except (KeyError, ValueError, zlib.error) as error:
        raise ModelError(f"{folder} is not a whole qc-counts model: {error!r}") from None
