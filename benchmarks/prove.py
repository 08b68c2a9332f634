"""How often `outscope prove` gives the right verdict on files of problems with an `answer`.

    python benchmarks/prove.py FOLDER [--only med] [--half odd] [--sample 100] [--show wrong]

A problem is odd or even by its line in its file. In a file with no `contradicts` among its
answers, that verdict counts as `unknown`. `inconsistent` is always wrong.
"""

from __future__ import annotations

import argparse
import pickle
import random
import re
import time
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import outscope
from outscope.formats.jsonl import read_records
from outscope.proving import Settings, decide, read_claims
from outscope.proving.problems import Problem

SECTIONS = {"fracas": {"quantifiers": range(1, 81), "plurals": range(81, 114)}}


class Result(NamedTuple):
    line: int
    answer: str
    verdict: str
    left_out: bool
    late: bool


def number(record: dict[str, Any]) -> int:
    return int(re.findall(r"\d+", str(record["id"]))[0])


class CachedPipeline:
    """Keeps the model's analyses in a file. Readings are built from them anew."""

    def __init__(self, model: str, cache: Path | None) -> None:
        self.model, self.cache = model, cache

    def pipe(self, texts: list[str]) -> list[outscope.Analysis]:
        known = pickle.loads(self.cache.read_bytes()) if self.cache and self.cache.exists() else {}
        if missing := [text for text in texts if text not in known]:
            known.update(zip(missing, outscope.load(self.model).pipe(missing), strict=True))
            if self.cache:
                self.cache.write_bytes(pickle.dumps(known))
        return [known[text] for text in texts]


def row(name: str, results: list[Result]) -> str:
    def share(part: list[Result]) -> str:
        return f"{100 * sum(r.answer == r.verdict for r in part) / len(part):.1f}" if part else "-"

    given = [each for each in results if each.verdict != "unknown"]
    even = [each for each in results if each.line % 2 == 0]
    cells = [name, len(results), share(results), share(even), len(given), share(given)]
    cells += [share([each for each in given if each.line % 2 == 0])]
    cells += [sum(each.left_out for each in results), sum(each.late for each in results)]
    return "| " + " | ".join(map(str, cells)) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", action="append", metavar="NAME", help="a file, less its suffix")
    parser.add_argument("--half", choices=["even", "odd"])
    parser.add_argument("--sample", type=int, metavar="N", help="so many problems of each file")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--show",
        choices=["wrong", "missed"],
        action="append",
        default=[],
        help="print the formulas of wrong verdicts, or of wrong unknowns",
    )
    parser.add_argument("--cache", type=Path, help="a file for one model's analyses")
    parser.add_argument("--model", default="default")
    parser.add_argument("--seconds", type=float, default=3)
    parser.add_argument("--without", action="append", default=[], metavar="ASSUMPTION")
    parser.add_argument("--doubtful", action="store_true")
    args = parser.parse_args()
    settings = Settings(
        seconds=args.seconds,
        without=args.without,
        doubtful=args.doubtful,
        plausible=2,
        counter_model=False,
    )

    files = {}
    for path in sorted(args.folder.glob("*.jsonl")):
        if not args.only or path.stem in args.only:
            files[path.stem] = [record | {"line": n} for n, record in read_records(path)]
    chosen = []
    for name, records in files.items():
        if args.half and name != "constructions":
            records = [each for each in records if each["line"] % 2 == (args.half == "odd")]
        if args.sample and args.sample < len(records):
            records = sorted(random.Random(args.seed).sample(records, args.sample), key=number)
        chosen += [(name, each, Problem(each["premises"], each["conclusion"])) for each in records]
    two_way = {n for n, rs in files.items() if all(r["answer"] != "contradicts" for r in rs)}

    start = time.process_time()
    texts = [text for *_, each in chosen for text in each.texts]
    claims = {
        each.text: each for each in read_claims(texts, CachedPipeline(args.model, args.cache))
    }
    middle = time.process_time()
    results = defaultdict(list)
    for name, record, problem in chosen:
        premises, conclusion = problem.claims(claims)
        found = decide(premises, conclusion, settings)
        verdict = "unknown" if name in two_way and found.verdict == "contradicts" else found.verdict
        late = "seconds" in (found.why or "")
        result = Result(record["line"], record["answer"], verdict, bool(found.left_out), late)
        sections = [
            f"{name}: {s}" for s, ids in SECTIONS.get(name, {}).items() if number(record) in ids
        ]
        for key in (name, *sections):
            results[key].append(result)
        if (
            verdict != result.answer
            and ("missed" if verdict == "unknown" else "wrong") in args.show
        ):
            print(f"{record['id']}: {found.verdict}, should be {result.answer}", "(late)" * late)
            marks = {each.claim: "-" for each in found.left_out} | dict.fromkeys(found.used, "*")
            for claim in (*premises, conclusion):
                print(f" {marks.get(claim, ' ')}{'?' if claim.asked else ' '} {claim.text}")
                print("       ", claim.readings[0].logic if claim.readings else claim.error)
            for each in found.assumptions:
                print("    assuming", each.text)
    print("| Set | Problems | Right | even | Verdicts | right | even | Left out | Late |")
    print("| --- " * 9 + "|")
    print("\n".join(row(name, each) for name, each in results.items()))
    print(
        f"\nCPU seconds: {middle - start:.0f} to read, {time.process_time() - middle:.0f} to prove"
    )


if __name__ == "__main__":
    main()
