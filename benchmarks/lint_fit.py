"""The labels behind the linter's score, and its fit. `lint.py` runs this."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from outscope import Pipeline
from outscope.ambiguity.critic import Point
from outscope.ambiguity.doubts import Doubt, doubts
from outscope.ambiguity.features import features, register, word_features
from outscope.ambiguity.graded import read_graded
from outscope.ambiguity.scoring import FLOOR, Weights, each_criticised, score
from outscope.formats import jsonl

CORPUS = Path(__file__).parent.parent / "corpus"
ONE_FILE = {"shell": 10_000, "queries": 20_000}  # so many characters count as a document
WRITTEN = 0.3  # the weight of a written sentence, against a real one
SHAPE = "shape"
"""The log odds that the words alone give, as one feature."""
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


def _grades(folder: Path) -> dict[Point, float]:
    return {each.point: each.raised for each in read_graded(folder)}


def _with_doubts(texts: Sequence[str], nlp: Pipeline) -> list[list[Doubt]]:
    """Each text's, all with the critic's verdict."""
    return each_criticised(list(map(doubts, nlp.pipe(texts))), floor=0)


def _judged(record: Mapping[str, Any], own: list[Doubt], given: Mapping[Point, float]) -> Judged:
    """A doubt's row has the mean of what its grade and each review say."""
    reviews, source = record.get("reviews", ()), record["source"]
    quoted, rows = [], []
    for doubt in own:
        said = [max([0, *(_quotes(each, doubt) for each in found)]) for found in reviews]
        quoted.append(sum(said))
        if doubt.point in given:
            said += 2 * [given[doubt.point]]
        if said:
            rows.append(Row(register(doubt.words), features(doubt), fmean(said), len(said) / 3))
    document = f"{record['file']} {record['start'] // ONE_FILE.get(source, 10**12)}"
    grade = sum(map(bool, reviews))
    return Judged(record["text"], source, document, len(reviews), grade, own, quoted, rows)


def judged(real: Path, nlp: Pipeline) -> list[Judged]:
    """The real sentences that are not trained on, and have reviews or grades."""
    folder = real / "doubts" / "held-out"
    paths = [*sorted(folder.glob("*.jsonl")), *sorted((real / "reviews").glob("*.jsonl"))]
    found = {record["text"]: record for path in paths for _, record in jsonl.read_records(path)}
    given, each_own = _grades(folder), _with_doubts(list(found), nlp)
    return [_judged(e, own, given) for e, own in zip(found.values(), each_own, strict=True)]


def written_rows(nlp: Pipeline) -> Iterator[Row]:
    """The held-out written doubts. Far more of them are raised, which a feature takes up.

    Plain statements lack that feature: real text has too few of them to fit on, so they stand in.
    """
    given = _grades(CORPUS / "doubts" / "held-out")
    for own in _with_doubts(list(dict.fromkeys(each.text for each in given)), nlp):
        for doubt in (each for each in own if each.point in given):
            sort = register(doubt.words)
            apart = {"written": 3.0} if sort == "prose" or doubt.words.is_request else {}
            yield Row(sort, features(doubt) | apart, given[doubt.point], WRITTEN)


def fit_shape(real: Path, nlp: Pipeline) -> dict[str, float]:
    """From the graded training doubts, by their words alone: the models have seen them."""
    given = _grades(real / "doubts" / "train")
    analyses = nlp.pipe(list(dict.fromkeys(each.text for each in given)))
    own = (doubt for each in analyses for doubt in doubts(each) if doubt.point in given)
    return _logistic([Row("prose", word_features(each), given[each.point]) for each in own])


def fit(rows: Sequence[Row], shape: Mapping[str, float]) -> Weights:
    def alone(row: Row) -> Row:
        kept = {k: v for k, v in row.features.items() if not k.startswith("critic")}
        return row._replace(features=kept)

    return {"alone": _fit(list(map(alone, rows)), shape), "with critic": _fit(rows, shape)}


def _fit(rows: Sequence[Row], shape: Mapping[str, float]) -> dict[str, dict[str, float]]:
    """In prose, the few held-out doubts only weigh the models against `shape`, and adjust rules."""
    plain, prose = ([e for e in rows if e.register == name] for name in ("plain", "prose"))

    def condensed(row: Row) -> Row:
        odds = sum(shape.get(name, 0) * value for name, value in row.features.items())
        kept = {k: v for k, v in row.features.items() if k not in shape or k in ("bias", *KINDS)}
        return row._replace(features=kept | {SHAPE: odds})

    found = _logistic(list(map(condensed, prose)))
    scale = found.pop(SHAPE)
    names = sorted({*found, *shape})
    merged = {name: round(found.get(name, 0) + scale * shape.get(name, 0), 3) for name in names}
    weights = {"plain": _logistic(plain), "prose": merged}
    return {sort: {k: v for k, v in own.items() if k != "written"} for sort, own in weights.items()}


def _logistic(rows: Sequence[Row]) -> dict[str, float]:
    seen = Counter(name for row in rows for name in row.features)
    table = [{k: v for k, v in row.features.items() if seen[k] >= RARE} for row in rows]
    weights = [row.weight * share for row in rows for share in (row.raised, 1 - row.raised)]
    vectors = DictVectorizer(sparse=False)
    model = LogisticRegression(C=0.2, fit_intercept=False, max_iter=1000)
    model.fit(vectors.fit_transform(table).repeat(2, axis=0), [1, 0] * len(rows), weights)
    return dict(zip(vectors.feature_names_, model.coef_[0].round(3).tolist(), strict=True))


def _gated(doubt: Doubt, weights: Weights) -> float:
    alone = score(doubt._replace(verdict=None), weights)
    return score(doubt, weights) if alone >= FLOOR else alone


def cross_validated(
    sentences: Sequence[Judged], written: Sequence[Row], shape: Mapping[str, float]
) -> list[list[float]]:
    """The scores of each sentence's doubts, from a fit that saw no review of its document."""
    scores, documents = {}, [each.document for each in sentences]
    for kept, held in GroupKFold(10).split(documents, groups=documents):
        weights = fit([*written, *(row for n in kept for row in sentences[n].rows)], shape)
        scores |= {n: [_gated(each, weights) for each in sentences[n].doubts] for n in held}
    return [scores[n] for n in range(len(sentences))]
