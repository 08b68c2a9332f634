"""`outscope serve` under one client and under twenty, beside the same calls made in Python.

python benchmarks/serve_load.py corpus/validation/everyday.qsd
"""

import argparse
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from statistics import median

import httpx
import psutil

import outscope
from outscope import formats


@contextmanager
def server() -> Iterator[str]:
    """Run `outscope serve` on a free port, and give its address."""
    command = [sys.executable, "-m", "outscope", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield next(m[0] for line in process.stderr if (m := re.search(r"http://\S+", line)))
        finally:
            process.terminate()


def measure(
    ask: Callable[[str], object], texts: list[str], clients: int, worker: psutil.Process
) -> tuple[float, float]:
    """The worker's CPU seconds a sentence, and the median seconds that a client waits."""

    def timed(text: str) -> float:
        start = time.perf_counter()
        ask(text)
        return time.perf_counter() - start

    ask(texts[0])
    before = sum(worker.cpu_times()[:2])
    with ThreadPoolExecutor(clients) as pool:
        waits = list(pool.map(timed, texts))
    return (sum(worker.cpu_times()[:2]) - before) / len(texts), median(waits)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    texts = [each.text for each in formats.load(parser.parse_args().file)]
    nlp = outscope.load()

    def direct(text: str) -> None:
        with suppress(outscope.OutscopeError):
            for reading in nlp(text).readings(3):
                reading.to_record()

    with server() as address, httpx.Client(timeout=120, trust_env=False) as client:

        def remote(text: str) -> None:
            client.post(f"{address}api/analyze", json={"text": text}).raise_for_status()

        (served,) = psutil.Process().children()
        results = {
            "Python": measure(direct, texts, 1, psutil.Process()),
            "1 client": measure(remote, texts, 1, served),
            "20 clients": measure(remote, texts, 20, served),
        }
    print(f"{len(texts)} sentences, three readings each; no request failed")
    for name, (cost, wait) in results.items():
        ratio = cost / results["Python"][0]
        print(f"{name:<11}{1000 * cost:6.1f} ms of CPU ({ratio:.2f}x), median wait {wait:.3f} s")


if __name__ == "__main__":
    main()
