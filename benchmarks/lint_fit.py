"""The labels behind the linter's score, and its fit. `lint.py` runs this."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from outscope import Analysis, Pipeline, Sentence, formats
from outscope.ambiguity.doubts import Doubt, doubts
from outscope.ambiguity.features import PLAIN_LENGTH, features, register, word_features
from outscope.ambiguity.scoring import Weights, score
from outscope.core.choices import Choice
from outscope.core.grades import PAIR, Place, grades, raised_share
from outscope.formats import jsonl

CORPUS = Path(__file__).parent.parent / "corpus"
DRAFTING = CORPUS / "train" / "drafting.qsd"
ONE_FILE = {"shell": 10_000, "queries": 20_000}  # so many characters count as a document
HELD_OUT = ("validation", "test", "unseen")
DIVIDED = 0.15  # the share of the votes for a second reading that makes a written sentence open
RAISING = (2, 6)  # the grades at which a review begins to raise a doubt, and always does
WRITTEN = 0.3  # the weight of a written sentence, against a real one
SHAPE = "shape"
"""The log odds that the words alone give, as one feature."""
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
    reviews: int
    """How many it has: none, one or two."""
    grade: int
    """How many of those doubt it: 1 if it is arguable, and 2 if it is open."""
    doubts: list[Doubt]
    quoted: list[float]
    """For each doubt, how far the reviews raise it at that place."""
    rows: list[Row]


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


def _grade(doubt: Doubt, given: Mapping[Place, float]) -> float | None:
    if doubt.choice:
        return given.get((doubt.choice.kind, *doubt.choice.span))
    starts, ends = zip(*doubt.wording.spans, strict=True)
    return given.get((PAIR, min(starts), max(ends)))


def _judged(record: Mapping[str, Any], gold: Sentence, analysis: Analysis) -> Judged:
    """A doubt's row has the mean of what its grade and each review say."""
    reviews, source, own = record.get("reviews", ()), record["source"], doubts(analysis)
    quoted, rows, given = [], [], grades(gold)
    for doubt in own:
        said = [max([0, *(_quotes(each, doubt) for each in found)]) for found in reviews]
        quoted.append(sum(said))
        if (grade := _grade(doubt, given)) is not None:
            said += 2 * [np.interp(grade, RAISING, (0, 1))]
        if said:
            rows.append(Row(register(doubt.words), features(doubt), fmean(said), len(said) / 3))
    document = f"{record['file']} {record['start'] // ONE_FILE.get(source, 10**12)}"
    grade = sum(map(bool, reviews))
    return Judged(gold.text, source, document, len(reviews), grade, own, quoted, rows)


def judged(real: Path, nlp: Pipeline) -> list[Judged]:
    """The real sentences that are not trained on, and have reviews or grades."""
    found: dict[str, tuple[Mapping[str, Any], Sentence]] = {}
    for path in sorted((real / "reviews").glob("*.jsonl")):
        for _, record in jsonl.read_records(path):
            lines = tuple(tuple(line.split(": ")) for line in record.get("labels", ()))
            found[record["text"]] = record, Sentence(record["text"], extra=lines)
    for path in (path for part in HELD_OUT for path in sorted((real / part).glob("*.qsd"))):
        whole = {"source": path.stem, "file": path.stem, "start": 0}  # it counts as one document
        for gold in filter(grades, formats.load(path)):
            found.setdefault(gold.text, (whole, gold))
    analyses = zip(found.values(), nlp.pipe(list(found)), strict=True)
    return [_judged(record, gold, analysis) for (record, gold), analysis in analyses]


def shape_rows(real: Path, nlp: Pipeline) -> Iterator[Row]:
    """The graded doubts of the training sentences, by their words alone: the model has seen them.

    Far more of the written ones are open, which a feature of their own takes up.
    """
    for path in (*sorted((real / "train").rglob("*.qsd")), DRAFTING):
        graded = list(filter(grades, formats.load(path)))
        own, weight = ({"written": 5.0}, WRITTEN) if path == DRAFTING else ({}, 1)
        for gold, analysis in zip(graded, nlp.pipe(each.text for each in graded), strict=True):
            for doubt in doubts(analysis):
                if (grade := _grade(doubt, grades(gold))) is not None:
                    yield Row("prose", word_features(doubt) | own, raised_share(grade), weight)


def _is_divided(choice: Choice) -> bool:
    return sorted(choice.probabilities.values())[-2] >= DIVIDED


def _open_pairs(gold: Sentence) -> list[tuple[int, int]]:
    return [*gold.open_pairs, *((e.a, e.b) for e in gold.votes if min(e.shares[:2]) >= DIVIDED)]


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
        written, _ = formats.load_labelled(sorted({*(CORPUS / part).iterdir()} - {DRAFTING}))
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


def fit_shape(rows: Sequence[Row]) -> dict[str, float]:
    return {name: weight for name, weight in _logistic(rows).items() if name != "written"}


def fit(rows: Sequence[Row], shape: Mapping[str, float]) -> Weights:
    """In prose, the few held-out doubts only weigh the model against `shape`, and adjust rules."""
    plain, prose = ([e for e in rows if e.register == name] for name in ("plain", "prose"))

    def condensed(row: Row) -> Row:
        odds = sum(shape.get(name, 0) * value for name, value in row.features.items())
        kept = {k: v for k, v in row.features.items() if k not in shape or k in ("bias", *KINDS)}
        return row._replace(features=kept | {SHAPE: odds})

    found = _logistic(list(map(condensed, prose)))
    scale = found.pop(SHAPE)
    names = sorted({*found, *shape})
    merged = {name: round(found.get(name, 0) + scale * shape.get(name, 0), 3) for name in names}
    return {"plain": _logistic(plain), "prose": merged}


def _logistic(rows: Sequence[Row]) -> dict[str, float]:
    seen = Counter(name for row in rows for name in row.features)
    table = [{k: v for k, v in row.features.items() if seen[k] >= RARE} for row in rows]
    weights = [row.weight * share for row in rows for share in (row.raised, 1 - row.raised)]
    vectors = DictVectorizer(sparse=False)
    model = LogisticRegression(C=0.2, fit_intercept=False, max_iter=1000)
    model.fit(vectors.fit_transform(table).repeat(2, axis=0), [1, 0] * len(rows), weights)
    return dict(zip(vectors.feature_names_, model.coef_[0].round(3).tolist(), strict=True))


def cross_validated(
    sentences: Sequence[Judged], written: Sequence[Row], shape: Mapping[str, float]
) -> list[list[float]]:
    """The scores of each sentence's doubts, from a fit that saw no review of its document."""
    scores, documents = {}, [each.document for each in sentences]
    for kept, held in GroupKFold(10).split(documents, groups=documents):
        weights = fit([*written, *(row for n in kept for row in sentences[n].rows)], shape)
        scores |= {n: [score(each, weights) for each in sentences[n].doubts] for n in held}
    return [scores[n] for n in range(len(sentences))]
