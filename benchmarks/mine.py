"""Mining's speed against a bare Python loop, and its memory as the input grows.

python benchmarks/mine.py PROSE.txt [--memory]

PROSE.txt has one sentence a line, and is repeated to the sizes needed. Times are CPU time, the
best of three.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

from outscope.workbench.mining import PRESETS, mine


def bare_loop(path: Path) -> None:
    with open(path, encoding="utf-8") as file:
        for line in file:
            line.lower().split()


def cpu_seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def speed(prose: list[str], count: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path, running = Path(folder, "lines.txt"), Path(folder, "running.txt")
        lines = list(islice(cycle(prose), count))
        path.write_text("".join(lines), encoding="utf-8")
        paragraphs = (line + "\n" * (n % 5 == 4) for n, line in enumerate(lines))
        running.write_text("".join(paragraphs), encoding="utf-8")
        jobs: dict[str, Callable[[], object]] = {
            "bare loop": lambda: bare_loop(path),
            "word lists": lambda: deque(mine(path, lines=True, filters=()), 0),
            "word lists, preset first": lambda: deque(
                mine(path, lines=True, filters=(), words=PRESETS["first"]), 0
            ),
            "with default filters": lambda: deque(mine(path, lines=True), 0),
            "and splitting running text": lambda: deque(mine(running), 0),
        }
        rounds = [[cpu_seconds(job) for job in jobs.values()] for _ in range(3)]
    best = [min(times) for times in zip(*rounds, strict=True)]
    for name, seconds in zip(jobs, best, strict=True):
        print(f"{name:<28}{count / seconds:>12,.0f} lines/s{seconds / best[0]:>7.1f} x")


def peak_megabytes(prose: list[str], count: int) -> float:
    command = [sys.executable, "-m", "outscope", "mine", "-", "--lines"]
    command += ["--no-filter", "duplicate,near-duplicate"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, stdin=subprocess.PIPE, encoding="utf-8", **quiet) as process:
        process.stdin.writelines(islice(cycle(prose), count))
        process.stdin.close()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("outscope mine failed")
    return usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prose", type=Path)
    parser.add_argument("--lines", type=int, default=200_000, help="for the speed runs")
    parser.add_argument("--memory", action="store_true", help="measure memory instead (Linux)")
    arguments = parser.parse_args()
    prose = [line + "\n" for line in arguments.prose.read_text(encoding="utf-8").splitlines()]
    if not arguments.memory:
        speed(prose, arguments.lines)
        return
    for count in (1_000_000, 10_000_000):
        print(f"{count:>12,} lines: peak {peak_megabytes(prose, count):.0f} MB")


if __name__ == "__main__":
    main()
