"""Sections 3 and 7 of the paper: the corpus's figures, and tables 1 to 3, with an ablation."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from outscope.core.errors import InputError
from outscope.core.groups import related_groups
from outscope.core.metrics import Comparison, scores
from outscope.core.scoping import Scoping
from outscope.core.sentence import Sentence
from outscope.evaluation.predictions import assign_folds, cross_validate, predict
from outscope.evaluation.protocol.cycles import cycle_table
from outscope.evaluation.report import reports
from outscope.evaluation.resampling import total_counts
from outscope.evaluation.tables import score_cell, score_table
from outscope.formats.results import Cell, Column, Table, percent
from outscope.models import Model, load_model
from outscope.models.classic.model import ClassicModel
from outscope.models.classic.variants import VARIANTS
from outscope.pipeline import Pipeline

__all__ = ["run_protocol"]

_SVM = VARIANTS["svm"]
_CS = (0.01, 0.03, 0.1, 0.3, 1.0)
_DEVELOPMENT = 5  # one part in five
_TWO_ITEM_FOLDS = 10
_P = " In brackets is p for the difference from the {}, by a paired permutation test."


def run_protocol(
    corpus: Sequence[Sentence], *, folds: int = 5, seed: int = 0
) -> Iterator[tuple[str, Table]]:
    """Each table under a short name, as it is ready. Only sentences with a pair take part.

    Raises `InputError` if there are too few for a development set and the folds.
    """
    sentences = [each for each in corpus if len(each.items) > 1 and each.scoping is not None]
    if (groups := len(related_groups(sentences))) < (needed := max(_DEVELOPMENT, 2 * folds)):
        raise InputError(
            f"a development set and {folds} folds need at least {needed} unrelated sentences "
            f"with a scoping and two items or more, and there are {groups}"
        )
    parts = assign_folds(sentences, _DEVELOPMENT, seed=seed)
    development = [each for each, part in zip(sentences, parts, strict=True) if part == 0]
    rest = [each for each, part in zip(sentences, parts, strict=True) if part]

    def on_development(c: float) -> float:
        nlp = Pipeline(_svm(c).fit(rest, seed=seed))
        return scores(total_counts(predict(nlp, development, given_items=True)))["closure.f"] or 0

    def folded(model: Model) -> list[Comparison]:
        return cross_validate(model, rest, folds, given_items=True, seed=seed)

    c = max(_CS, key=on_development)
    how = (
        f"{len(development):,} development sentences chose C = {c}, and {folds} folds run over "
        f"the other {len(rest):,}, with seed {seed}. Items are given."
    )
    two = [each for each in sentences if len(each.items) == 2]
    if not (has_table_3 := len(related_groups(two)) >= _TWO_ITEM_FOLDS):
        how += (
            f" The paper's table 3 is left out: it needs {_TWO_ITEM_FOLDS} sentences of two items."
        )
    yield "corpus", replace(_corpus_table(sentences), caption=f"The corpus. {how}")
    whole = folded(_svm(c))
    systems = {"Baseline": folded(load_model("left-to-right")), "SVM-MC": whole}
    records = reports(systems, seed=seed)
    yield "constraints", _constraint_table(records)
    caption = "Sentence-level accuracy (the paper's table 2), in per cent." + _P.format("baseline")
    yield "sentences", replace(score_table(records, ["acc", "acc_ez"]), caption=caption)
    if has_table_3:
        yield "two-items", _two_item_table(two, c, seed)
    subsets = [own for size in (2, 1) for own in combinations(_SVM.groups, size)]
    ablated = {", ".join(_SVM.groups): whole} | {", ".join(g): folded(_svm(c, g)) for g in subsets}
    table = score_table(reports(ablated, seed=seed), ["closure.f", "reduction.f", "acc"])
    caption = "Ablation: the SVM with some of its features, in per cent." + _P.format("first row")
    yield "ablation", replace(table, caption=caption)
    yield "cycles", cycle_table(rest, _svm(c), folds, seed)


def _svm(c: float, groups: tuple[str, ...] = _SVM.groups) -> ClassicModel:
    return ClassicModel("svm", _SVM._replace(c=c, groups=groups))


def _labels(sentences: Sequence[Sentence]) -> Counter[str]:
    orders = [each.scoping or Scoping(0) for each in sentences]
    return Counter(
        own.relation(a, b) for own in orders for a, b in combinations(range(1, own.size + 1), 2)
    )


def _corpus_table(sentences: Sequence[Sentence]) -> Table:
    labels = _labels(sentences)
    cells = {
        "sentences": Cell(str(len(sentences))),
        "items each": Cell(f"{sum(len(each.items) for each in sentences) / len(sentences):.1f}"),
        "pairs": Cell(str(labels.total())),
        **{f"{n} %": percent(labels[n] / labels.total()) for n in ("wide", "narrow", "none")},
        "own tags": Cell(str(sum(bool(each.tags) for each in sentences))),
        "own graphs": Cell(str(sum(each.graph is not None for each in sentences))),
    }
    return Table([*map(Column, cells)], [list(cells.values())])


def _constraint_table(records: Sequence[dict[str, Any]]) -> Table:
    rows = [
        [
            Cell(f"{record['system']} ({short})"),
            *(score_cell(record, f"{graph}.{part}") for part in ("precision", "recall", "f")),
        ]
        for record in records
        for short, graph in (("TC", "closure"), ("TR", "reduction"))
    ]
    caption = (
        "Constraint-level results (the paper's table 1), in per cent, on the transitive closure "
        "(TC) and reduction (TR). The baseline is left to right." + _P.format("baseline")
    )
    return Table([Column("system", is_text=True), *map(Column, "PRF")], rows, caption)


def _two_item_table(two: Sequence[Sentence], c: float, seed: int) -> Table:
    """The paper ran this on Higgins and Sadock's corpus, which has one pair a sentence."""
    [(label, count)] = _labels(two).most_common(1)
    models = {"HS03": ClassicModel("hs", VARIANTS["hs-perceptron"]), "SVM-MC": _svm(c)}
    systems = {
        name: cross_validate(model, two, _TWO_ITEM_FOLDS, given_items=True, seed=seed)
        for name, model in models.items()
    }
    table = score_table(reports(systems, seed=seed), ["sigma"])
    caption = (
        f"The {len(two):,} sentences of two items in {_TWO_ITEM_FOLDS} folds (the paper's table "
        f"3), in per cent. The baseline is the commonest label, {label}."
        + _P.format("HS03 perceptron")
    )
    return Table(table.columns, [["Baseline", percent(count / len(two))], *table.rows], caption)
