"""The labels behind the linter's score, and its fit. `lint.py` runs this."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from outscope import Pipeline, Sentence, formats
from outscope.ambiguity.doubts import Doubt, doubts
from outscope.ambiguity.features import PLAIN_LENGTH, features, register, word_features
from outscope.ambiguity.scoring import Weights, score
from outscope.core.choices import Choice

CORPUS = Path(__file__).parent.parent / "corpus"
ONE_FILE = {"shell": 10_000, "queries": 20_000}  # so many characters count as a document
HELD_OUT = ("validation", "test", "unseen")
ARGUABLE, DIVIDED, OPEN = 0.1, 0.15, 0.25  # shares of the votes for a second reading
WRITTEN = 0.3  # the weight of a written sentence, against a real one
SCARCE = {"and-or", "negated-list: and", "may-not: act", "together-or-each: measure of all"}
"""Constructions of which the reviews have only a few."""
REVIEWED_ONLY = ("statistic", "total")
"""Figures that the written sentences often leave open on purpose, and real requests seldom do."""
RARE = 5  # a feature that is seen less often is left out
KINDS = {
    "modifier-reach": ("modifier", "and-or", "other"),
    "and-or": ("and-or", "modifier", "other"),
    "negated-list": ("negation", "and-or"),
    "not-because": ("because",),
    "not-all": ("not-all", "negation"),
    "only": ("only",),
    "may-not": ("may-not",),
    "particular-or-any": ("attitude", "not-all"),
    "together-or-each": ("together-each", "same-different"),
    "same-or-different": ("together-each", "same-different"),
}
"""What a review may call the doubts of each rule."""

Found = tuple[int, str, int, int]
"""A grade, a kind, and the span that the review quotes."""


class Judged(NamedTuple):
    text: str
    source: str
    document: str
    labels: str
    """`two reviews`, `one review` or `votes`."""
    grade: int
    """1 if it is arguable, and 2 if it is open."""
    doubts: list[Doubt]
    raised: list[float]
    """For each doubt, how far the labels raise it at that place."""


class Row(NamedTuple):
    register: str
    features: dict[str, float]
    raised: float
    weight: float = 1


def _quotes(found: Found, doubt: Doubt) -> float:
    _, kind, start, end = found
    if kind not in KINDS[doubt.wording.rule]:
        return 0
    if reach := doubt.wording.reach:  # the same list with another modifier counts by half
        edge = reach.own[1] - 1 if reach.is_leading else reach.own[0]
        return 1 if start <= edge < end else 0.5 * (start <= reach.found.joiner.start < end)
    return any(left < end and start < right for left, right in doubt.wording.spans)


def reviewed(real: Path, nlp: Pipeline) -> Iterator[Judged]:
    paths = sorted((real / "reviews").glob("*.jsonl"))
    records = [json.loads(e) for p in paths for e in p.read_text(encoding="utf-8").splitlines()]
    for record, analysis in zip(records, nlp.pipe(e["text"] for e in records), strict=True):
        reviews, source, own = record["reviews"], record["source"], doubts(analysis)
        quoted = [[max([0, *(_quotes(e, d) for e in found)]) for found in reviews] for d in own]
        yield Judged(
            analysis.text,
            source,
            f"{record['file']} {record['start'] // ONE_FILE.get(source, 10**12)}",
            "two reviews" if len(reviews) == 2 else "one review",
            sum(map(bool, reviews)),
            own,
            [float(np.mean(each)) for each in quoted],
        )


def voted(real: Path, nlp: Pipeline, documents: Mapping[str, str]) -> Iterator[Judged]:
    """The held-out real sentences. One that `documents` lacks is grouped with its whole source."""
    paths = [path for part in HELD_OUT for path in sorted((real / part).glob("*.qsd"))]
    labelled = [(path.stem, each) for path in paths for each in formats.load(path)]
    analyses = nlp.pipe(each.text for _, each in labelled)
    for (source, gold), own in zip(labelled, map(doubts, analyses), strict=True):
        grade = sum(_has_doubt(gold, least) for least in (ARGUABLE, OPEN))
        raised = [float(_is_open(each, gold)) for each in own]
        document = documents.get(gold.text, source)
        yield Judged(gold.text, source, document, "votes", grade, own, raised)


def _is_divided(choice: Choice, least: float = DIVIDED) -> bool:
    return sorted(choice.probabilities.values())[-2] >= least


def _open_pairs(gold: Sentence, least: float = DIVIDED) -> list[tuple[int, int]]:
    return [*gold.open_pairs, *((e.a, e.b) for e in gold.votes if min(e.shares[:2]) >= least)]


def _has_doubt(gold: Sentence, least: float) -> bool:
    return bool(_open_pairs(gold, least)) or any(_is_divided(e, least) for e in gold.choices or ())


def _is_open(doubt: Doubt, gold: Sentence) -> bool:
    """Whether the votes are divided at the same place."""

    def touches(start: int, end: int) -> bool:
        return any(start < right and left < end for left, right in doubt.wording.spans)

    pairs = [[gold.items[n - 1].span for n in pair] for pair in _open_pairs(gold)]
    kind = doubt.choice.kind if doubt.choice else "plural"
    divided = [each for each in gold.choices or () if each.kind == kind and _is_divided(each)]
    if doubt.choice and kind != "plural":
        return any(touches(*each.span) or each.start == doubt.choice.start for each in divided)
    return any(touches(*a) and touches(*b) for a, b in pairs) or any(
        touches(*each.span) for each in divided
    )


def written_rows(nlp: Pipeline) -> Iterator[Row]:
    """The written corpus's plain sentences.

    Few in its validation split have a choice or *may not*, so those of its training split are
    added. The model has seen their votes, so its probabilities are left out there.
    """
    for part, describe in (("validation", features), ("train", word_features)):
        written, _ = formats.load_labelled([CORPUS / part])
        own = [each for each in written if len(each.text.split()) < PLAIN_LENGTH]
        own = [e for e in own if part == "validation" or e.choices or " may not " in e.text]
        for gold, analysis in zip(own, nlp.pipe(each.text for each in own), strict=True):
            for doubt in doubts(analysis):
                is_judged = gold.choices is not None
                if doubt.choice is None:
                    is_judged = part == "validation" or doubt.wording.rule == "may-not"
                is_judged &= doubt.wording.detail not in REVIEWED_ONLY
                if is_judged and register(doubt.words) == "plain":
                    yield Row("plain", describe(doubt), _is_open(doubt, gold), WRITTEN)


def mean_votes(real: Path) -> dict[str, list[float]]:
    """For each kind of choice, over the real training sentences on which readers divide."""
    shares = defaultdict(list)
    for path in sorted((real / "train").rglob("*.qsd")):
        for choice in (each for sentence in formats.load(path) for each in sentence.choices or ()):
            if _is_divided(choice):
                shares[choice.kind].append(list(choice.probabilities.values()))
    return {kind: np.mean(own, axis=0).round(2).tolist() for kind, own in sorted(shares.items())}


def rows_of(sentence: Judged) -> list[Row]:
    own = zip(sentence.doubts, sentence.raised, strict=True)
    return [Row(register(doubt.words), features(doubt), raised) for doubt, raised in own]


def fit(rows: Sequence[Row]) -> Weights:
    """The weights for prose also learn the `SCARCE` constructions from plain sentences."""
    plain, prose = ([e for e in rows if e.register == name] for name in ("plain", "prose"))
    lent = [row for row in plain if not SCARCE.isdisjoint(row.features)]
    return {"plain": _logistic(plain), "prose": _logistic([*prose, *lent])}


def _logistic(rows: Sequence[Row]) -> dict[str, float]:
    seen = Counter(name for row in rows for name in row.features)
    table = [{k: v for k, v in row.features.items() if seen[k] >= RARE} for row in rows]
    weights = [row.weight * share for row in rows for share in (row.raised, 1 - row.raised)]
    vectors = DictVectorizer(sparse=False)
    model = LogisticRegression(C=0.2, fit_intercept=False, max_iter=1000)
    model.fit(vectors.fit_transform(table).repeat(2, axis=0), [1, 0] * len(rows), weights)
    return dict(zip(vectors.feature_names_, model.coef_[0].round(3).tolist(), strict=True))


def cross_validated(sentences: Sequence[Judged], written: Sequence[Row]) -> list[list[float]]:
    """The scores of each sentence's doubts, from a fit that saw nothing of its document."""
    rows, scores = list(map(rows_of, sentences)), {}
    for kept, held in GroupKFold(10).split(rows, groups=[each.document for each in sentences]):
        weights = fit([*written, *(row for n in kept for row in rows[n])])
        scores |= {n: [score(each, weights) for each in sentences[n].doubts] for n in held}
    return [scores[n] for n in range(len(sentences))]
