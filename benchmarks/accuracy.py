"""A model's accuracy by kind of text, its errors and choices, and its calibration plot.

python benchmarks/accuracy.py build/real [--model NAME] [--outside FOLDER] [--trees FILE] [--plot]

docs/model.md says what the sets are. `--outside` is a folder with `natural/` and `kamath/`.
"""

from __future__ import annotations

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

import outscope
from outscope import Sentence, evaluation, formats
from outscope.analysis import Analysis
from outscope.core.items import Span
from outscope.core.metrics import BINS, Comparison, scores
from outscope.core.quantifiers import force, operator_pair
from outscope.core.tree import Tree
from outscope.formats import jsonl, trees
from outscope.pipeline import Pipeline

ROOT = Path(__file__).parent.parent
SCORES = ("closure.f", "reduction.f", "acc", "contested", "items.f", "calibration_error")
TWO_OPERATORS = ("forced_choice", "forced_choice_by.inverse")


def show(label: str, results: Sequence[Comparison], names: Sequence[str] = SCORES) -> None:
    values, intervals = scores(evaluation.total_counts(results)), evaluation.report(results)
    cells = [
        "{:.1f} ({:.1f}\u2013{:.1f})".format(
            *(100 * np.array([values[name], *intervals["intervals"][name]]))
        )
        if values[name] is not None
        else "-"
        for name in names
    ]
    print(f"| {label} | {len(results)} | {' | '.join(cells)} |")


def wrong_pairs(comparison: Comparison) -> Iterator[str]:
    truth, items = comparison.truth, comparison.gold.items
    for a, b in {tuple(sorted(edge)) for edge in comparison.closure ^ truth.closure}:
        if not {a, b} <= set(comparison.to_predicted):
            yield "an item missed or made up"
        elif truth.relation(a, b) == "none":
            yield "an order where there is none"
        elif not {(a, b), (b, a)} & comparison.closure:
            yield "an order missed"
        elif force(items[a - 1]) and force(items[b - 1]):
            yield "reversed, both explicitly quantified"
        else:
            yield "reversed, with a definite, a bare noun or a modal"


def show_choices(results: Sequence[Comparison]) -> None:
    """For each kind: how well its anchors are found, and how often the best option is right."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for each in results:
        gold, found = (
            {(choice.kind, choice.start): choice for choice in sentence.choices or ()}
            for sentence in (each.gold, each.predicted)
        )
        for key in gold | found:
            both = key in gold and key in found
            right = both and gold[key].best == found[key].best
            counts[key[0]].update(gold=key in gold, found=key in found, both=both, right=right)
    for kind, n in sorted(counts.items()):
        f1, right = 2 * n["both"] / (n["gold"] + n["found"]), n["right"] / max(n["both"], 1)
        print(f"{kind}: {n['gold']} anchors, F1 {f1:.0%}; best option right {right:.0%}")


def show_trees(results: Sequence[Comparison], path: str) -> None:
    def arcs(tree: Tree) -> set[tuple[int, int, str, int]]:
        return {(arc.start, arc.end, arc.dep, tree[arc.head].start) for arc in tree}

    teacher = trees.load(path)
    both = [(arcs(teacher[each.gold.text]), arcs(each.predicted.tree or ())) for each in results]
    same = sum(len(a & b) for a, b in both) / sum(len(a) for a, _ in both)
    print(f"as the teacher: {same:.1%} of arcs, {np.mean([a == b for a, b in both]):.0%} of trees")


def first_share(analysis: Analysis, spans: Sequence[Span] = ()) -> float:
    """The first operator's share of the two orders; a half if the two were not found."""
    at = [[i for i in analysis.items if i.start < end and start < i.end] for start, end in spans]
    pair = [own[0] for own in at if own] if spans else operator_pair(analysis.sentence) or ()
    if len(set(pair)) < 2:
        return 0.5
    wide, narrow = (analysis.pairs.over(a.id, b.id) for a, b in (pair, pair[::-1]))
    return wide / (wide + narrow)


def show_outside(nlp: Pipeline, folder: Path) -> None:
    show("mixed", evaluation.predict(nlp, list(formats.load(folder / "natural" / "dev.qsd"))))
    kamath = list(formats.load(folder / "kamath" / "exp1b_dev.csv"))
    show("Kamath 1B", evaluation.predict(nlp, kamath), TWO_OPERATORS)
    rated = [record for _, record in jsonl.read_records(folder / "kamath" / "exp2b_dev.jsonl")]
    shares = np.array([first_share(nlp(each["text"]), each["spans"]) for each in rated])
    first, second = (np.array([each[key] for each in rated]) for key in ("first", "second"))
    sure = abs(shares - 0.5)[np.minimum(first, second) >= 4.5] > 0.4
    print(f"Kamath 2B: r = {np.corrcoef(shares, first - second)[0, 1]:.2f}", end="; ")
    print(f"over 90% sure on {sure.sum()} of the {len(sure)} with both readings accepted")
    for line in (folder / "natural" / "textbook.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            limits, text = line.split(" | ")
            (low, high), share = map(float, limits.split()), first_share(nlp(text))
            print(f"  {share:.2f} {'in ' if low <= share <= high else 'OUT'} {limits}  {text}")


def plot(sets: dict[str, list[Comparison]]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4.6, 4.2), layout="constrained")
    axes = figure.add_subplot(
        xlabel="probability of a pair's likeliest label", ylabel="share right"
    )
    axes.plot([0.4, 1], [0.4, 1], color="grey", linestyle=":", label="perfect calibration")
    for label, results in sets.items():
        counts = evaluation.total_counts(results)
        bins = [f"bin{index}" for index in range(BINS) if counts[f"bin{index}.all"] >= 20]
        stated, right = (
            [counts[f"{name}.{part}"] / counts[f"{name}.all"] for name in bins]
            for part in ("confidence", "right")
        )
        axes.plot(stated, right, marker="o", label=label)
    axes.grid(alpha=0.3)
    axes.legend(loc="upper left")
    figure.savefig(ROOT / "docs" / "images" / "calibration.png", dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("real", type=Path, help="the folder that rebuild_corpus.py wrote")
    parser.add_argument("--model", default="default")
    parser.add_argument("--outside", type=Path)
    parser.add_argument("--trees", help="the teacher's trees of the real test sentences")
    parser.add_argument("--plot", action="store_true")
    options = parser.parse_args()
    nlp = outscope.load(options.model)

    def predicted(path: Path) -> list[Comparison]:
        gold: list[Sentence] = list(formats.load(path))
        return evaluation.predict(nlp, gold)

    print(f"| Set | Sentences | {' | '.join(SCORES)} |")
    sets = {name: predicted(options.real / name) for name in ("test", "unseen")}
    for name, results in sets.items():
        show(name, results)
        for kind in sorted({each.gold.meta["domain"] for each in results}):
            show(kind, [each for each in results if each.gold.meta["domain"] == kind])
    show("written", predicted(ROOT / "corpus" / "test"), (*SCORES, "contrast_pairs"))
    if options.outside:
        show_outside(nlp, options.outside)
    real = [*sets["test"], *sets["unseen"]]
    kinds = Counter(kind for each in real for kind in wrong_pairs(each))
    for kind, count in kinds.most_common():
        print(f"{count / kinds.total():4.0%}  {kind}")
    show_choices(real)
    if options.trees:
        show_trees(real, options.trees)
    if options.plot:
        plot({"kinds trained on": sets["test"], "unseen kinds": sets["unseen"]})


if __name__ == "__main__":
    main()
