"""The chart solver beside NLTK's hole semantics on chains, and on a folder of ERG analyses.

python benchmarks/chart.py [--chains 6 7] [--erg FOLDER]

Times are CPU time; on chains, the least of five runs. The folder holds JSON Lines with `mrs` and
Utool's count in `readings`.
"""

from __future__ import annotations

import argparse
import json
import statistics
import time
from collections.abc import Callable
from functools import partial, reduce
from pathlib import Path
from typing import TypeVar

from delphin.codecs import simplemrs
from nltk.sem.hole import HoleSemantics
from nltk.sem.logic import AndExpression, Expression

from outscope.core.errors import OutscopeError
from outscope.readings import mrs
from outscope.readings.formula import Atom, Hole, Quantifier
from outscope.readings.solver.chart import Chart, count_readings
from outscope.readings.solver.dominance import Dominance, Fragment, Graph

T = TypeVar("T")


def timed(work: Callable[[], T], repeats: int = 1) -> tuple[T, float]:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return result, min(times)


def chain(length: int) -> Graph:
    """Quantifiers that do not commute, each sharing a lower fragment with the next."""
    fragments = [Fragment(f"p{i}", Atom(f"p{i}")) for i in range(length + 1)]
    constraints = []
    for i in range(length):
        left, right = Hole(f"r{i}"), Hole(f"b{i}")
        fragments.append(Fragment(f"q{i}", Quantifier("most", f"x{i}", left, right)))
        constraints += [Dominance(left, f"p{i}"), Dominance(right, f"p{i + 1}")]
    return Graph(tuple(fragments), tuple(constraints))


def hole_semantics(length: int) -> Expression:
    """The same chain, as NLTK's underspecified representation."""
    facts = ["HOLE(h0)"]
    for i in range(length + 1):
        facts += [f"LABEL(p{i})", f"PRED(p{i},word,x{i})"]
    for i in range(length):
        facts += [f"LABEL(q{i})", f"HOLE(r{i})", f"HOLE(b{i})", f"AND(q{i},r{i},b{i})"]
        facts += [f"LEQ(p{i},r{i})", f"LEQ(p{i + 1},b{i})"]
    return reduce(AndExpression, map(Expression.fromstring, facts))


def count_and_best(graph: Graph) -> int:
    chart = Chart(graph, merge=False)
    chart.best(5)
    return chart.count()


def nltk_readings(representation: Expression) -> list[dict[Expression, Expression]]:
    """NLTK has to list all readings to count them, or to choose any."""
    semantics = HoleSemantics(representation)
    pluggings = semantics.pluggings()
    for plugging in pluggings:
        semantics.formula_tree(plugging)
    return pluggings


def compare(length: int) -> None:
    graph = chain(length)
    theirs, slow = timed(partial(nltk_readings, hole_semantics(length)), 5)
    ours, listing = timed(lambda: list(Chart(graph, merge=False)), 5)
    count, ranking = timed(lambda: count_and_best(graph), 5)
    found = [{str(h): str(label) for h, label in each.items()} for each in theirs]
    same = {frozenset(each.items()) for each in found} == {
        frozenset({"h0": each.top, **each.plugging}.items()) for each in ours
    }
    print(
        f"chain {length}: {count} readings, {'the same as' if same else 'NOT THE SAME AS'} NLTK's; "
        f"NLTK {slow:.2f} s; listing all {listing:.4f} s ({slow / listing:,.0f}x); "
        f"count and five best {ranking:.4f} s ({slow / ranking:,.0f}x)"
    )


def solve(text: str) -> int | None:
    """From SimpleMRS to the count and the five best, written out."""
    try:
        given = simplemrs.decode(text)
        for each in mrs.best(given, 5):
            each.logic, simplemrs.encode(each.mrs)
        return mrs.count(given)
    except OutscopeError:
        return None


def treebank(folder: Path) -> None:
    records = [
        json.loads(line)
        for path in sorted(folder.glob("*.jsonl"))
        for line in path.read_text(encoding="utf-8").splitlines()
    ]
    counts, times = zip(*(timed(partial(solve, each["mrs"])) for each in records), strict=True)
    results = list(zip((each["readings"] for each in records), counts, strict=True))
    known = [ours == theirs for theirs, ours in results if theirs is not None]
    others = [ours is not None for theirs, ours in results if theirs is None]
    print(f"{sum(known):,} of {len(known):,} counts equal Utool's")
    print(f"{sum(others)} of the {len(others)} that it rejects are scoped; the rest get a reason")
    print(
        f"count and five best: median {statistics.median(times) * 1000:.1f} ms, 99th percentile "
        f"{statistics.quantiles(times, n=100)[-1] * 1000:.0f} ms, "
        f"slowest {max(times) * 1000:.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--chains", type=int, nargs="*", default=[6, 7], metavar="LENGTH")
    parser.add_argument("--erg", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()
    count, seconds = timed(lambda: count_readings(chain(14)), 5)
    print(f"chain 14: {count:,} readings, counted in {seconds * 1000:.1f} ms")
    if arguments.erg:
        treebank(arguments.erg)
    for length in arguments.chains:
        compare(length)


if __name__ == "__main__":
    main()
