"""Speed, as ratios measured in one run: beside spaCy's parse, and beside the bare encoder.

python benchmarks/speed.py SENTENCES.txt [--count 2000]
"""

from __future__ import annotations

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import fmean, quantiles
from unittest.mock import patch

import spacy

import outscope
from outscope import formats
from outscope.models.neural.encoder import like_lengths, thread_count
from outscope.readings import rank_all
from outscope.syntax.parser import fetch_parser

ANALYZE = [sys.executable, "-m", "outscope", "analyze", "--format", "jsonl"]
# A child starts out with its parent's peak, so a small process in between does the measuring.
PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)"
)


def best_times(jobs: dict[str, Callable[[], object]], repeats: int) -> dict[str, float]:
    """The best wall time of each job. They take turns, so that a busy spell hits all alike."""
    times = dict.fromkeys(jobs, float("inf"))
    for _ in range(repeats):
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            times[name] = min(times[name], time.perf_counter() - start)
    return times


def drain(results: Iterable[object]) -> None:
    deque(results, maxlen=0)


def throughput(texts: list[str], repeats: int) -> None:
    nlp, parser = outscope.load(), spacy.load(fetch_parser())
    drain(rank_all(nlp.pipe(texts[:20])))
    encoder = nlp.model.encoder
    encoded = [encoder.pieces.encode(text) for text in texts]
    batches = [[encoded[n] for n in batch] for batch in like_lengths(dict(enumerate(encoded)))]
    with ThreadPoolExecutor(thread_count()) as pool:
        jobs = {
            "en_core_web_md": lambda: drain(parser.pipe(texts)),
            "bare encoder": lambda: drain(pool.map(encoder, batches)),
            "text to DAG": lambda: drain(nlp.pipe(texts)),
            "with 3 readings": lambda: drain(rank_all(nlp.pipe(texts), k=3)),
        }
        times = best_times(jobs, repeats)
    for name, seconds in times.items():
        parse, bare = times["en_core_web_md"] / seconds, times["bare encoder"] / seconds
        rate = len(texts) / seconds
        print(f"{name:<16} {rate:5.0f}/s {parse:5.0%} of the parse {bare:5.0%} of the encoder")


def start_up() -> None:
    one = [*ANALYZE, "A guard stands at every gate.", "--readings"]
    commands = {"one sentence to a DAG": [*one, "0"], "with 3 readings": [*one, "3"]}
    run = partial(subprocess.run, check=True, capture_output=True)
    times = best_times({name: partial(run, command) for name, command in commands.items()}, 5)
    for name, seconds in times.items():
        print(f"{name:<22} {seconds:.2f} s {seconds / times['one sentence to a DAG']:5.0%}")


def rounding(texts: list[str]) -> None:
    """How far 8-bit arithmetic moves the probabilities of a pair."""
    rounded = list(outscope.load().pipe(texts))
    with patch.dict(os.environ, OUTSCOPE_PRECISION="fp32"):
        exact = outscope.load().pipe(each.sentence for each in rounded)
        moves = [
            max(abs(p - q) for p, q in zip(a[2:], b[2:], strict=True))
            for one, other in zip(rounded, exact, strict=True)
            for a, b in zip(one.pairs, other.pairs, strict=True)
        ]
    mean, rare = fmean(moves), quantiles(moves, n=100)[-1]
    print(f"8 bits move a pair by {mean:.3f} (mean), {rare:.3f} (99%), {max(moves):.3f} (most)")


def memory(texts: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for count, readings in ((600, 0), (6000, 0), (600, 3), (6000, 3)):
            path = Path(folder, "sentences.txt")
            path.write_text("\n".join(texts[:count]), encoding="utf-8")
            options = ["--lines", "--file", os.fspath(path), "--readings", str(readings)]
            peak = subprocess.check_output(
                [sys.executable, "-c", PEAK, *ANALYZE, *options], text=True
            )
            print(f"{len(texts[:count]):>6} sentences, {readings} readings: peak {peak.strip()} MB")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("sentences", help="a file with one sentence a line")
    options.add_argument("--count", type=int, default=2000)
    options.add_argument("--repeats", type=int, default=2)
    options.add_argument("--memory", action="store_true", help="also measure peak memory")
    arguments = options.parse_args()
    texts = [
        each.text for each in formats.load(arguments.sentences, "lines") if len(each.text) < 600
    ]
    random.Random(0).shuffle(texts)
    print(f"{thread_count()} threads")
    throughput(texts[: arguments.count], arguments.repeats)
    start_up()
    rounding(texts[: arguments.count])
    if arguments.memory:
        memory(texts)


if __name__ == "__main__":
    main()
