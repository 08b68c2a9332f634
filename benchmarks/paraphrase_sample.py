"""A numbered sample of paraphrases of real sentences, for a blind judge.

    python benchmarks/paraphrase_sample.py POOL [--size 100] [--seed 0] [--skip FILE] > sample.txt

POOL has a SOURCE.jsonl of sentences for each source, which take turns. A sentence gives one
paraphrase that differs from it: half are of first readings, and half of second or third ones.
FILE has sentences to leave out, one a line.
"""

import argparse
import json
import random
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import outscope
from outscope import Analysis
from outscope.core.scoping import Edge
from outscope.core.streams import batches
from outscope.pipeline import Pipeline
from outscope.readings import Reading, rank_all

INSTRUCTIONS = """\
Each entry has a real sentence, one reading of it, and a paraphrase that stands for that reading.
Say yes if the paraphrase is grammatical (apart from faults of the original), is natural enough for
a user, keeps all the content, and unambiguously has that reading. Otherwise say no. Do not judge
whether the reading is the likely one.

[N/ ...] marks the sentence's items. "A over B" means that A outscopes B: going through the cases
of A, B is picked anew each time; or, if A is one thing, it is the same throughout B; or, if A is
a negation or a modal, B is part of what it denies, allows or demands.
Answer with one line an entry: `N yes` or `N no`."""

OPTIONS = {
    "near": "the modifier at {} limits only the conjunct beside it",
    "all": "the modifier at {} limits each conjunct",
    "left": "at {}, the list is grouped (A . B) . C",
    "right": "at {}, the list is grouped A . (B . C)",
    "neither": "each of the parts joined by {} is denied",
    "not-both": "it is enough that one of the parts joined by {} fails",
    "reason": "{} gives the reason for not doing",
    "denied": "the reason after {} is what is denied",
    "next": "{} limits the phrase or verb right after it",
    "object": "{} limits the verb's object",
    "adjunct": "{} limits a later phrase of time, place, means or condition",
    "previous": "{} limits the phrase before it",
    "specific": "the phrase at {} is a certain one",
    "any": "for the phrase at {}, any will do",
    "together": "the plural at {} is taken together",
    "each": "the plural at {} is taken one by one",
}


def described(analysis: Analysis, reading: Reading, first: Reading) -> Iterator[str]:
    def listed(edges: frozenset[Edge]) -> str:
        names = {item.id: f'"{item.text}" ({item.id})' for item in analysis.items}
        return "; ".join(f"{names[a]} over {names[b]}" for a, b in sorted(edges))

    text = analysis.text
    for item in reversed(analysis.items):
        text = f"{text[: item.start]}[{item.id}/ {item.text}]{text[item.end :]}"
    yield f"Sentence: {analysis.text}"
    yield f"Items: {text}"
    yield f"Order: {listed(reading.scoping.reduction) or 'none'}"
    if own := reading.scoping.closure - first.scoping.closure:
        yield f"Unlike the likeliest reading: {listed(own)}"
    for choice, option in reading.choices.items():
        before = analysis.text[: choice.start].split()[-2:]
        place = f'"{analysis.text[choice.start : choice.end]}"'
        place += f' (after "{" ".join(before)}")' if before else ""
        yield f"Choice: {OPTIONS[option].format(place)}"
    yield f"Paraphrase: {reading.paraphrase}"


def ranked(nlp: Pipeline, texts: list[str]) -> Iterator[tuple[Analysis, list[Reading]]]:
    for batch in batches(texts, 16):
        yield from ((e, own) for e, own in rank_all(nlp.pipe(batch)) if isinstance(own, list))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pool", type=Path)
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--skip", type=Path)
    options = parser.parse_args()
    skipped = set(options.skip.read_text(encoding="utf-8").splitlines() if options.skip else ())
    nlp, chance, sources = outscope.load(), random.Random(options.seed), []
    for path in sorted(options.pool.glob("*.jsonl")):
        lines = path.read_text(encoding="utf-8").splitlines()
        texts = sorted({json.loads(line)["text"] for line in lines} - skipped)
        sources.append(ranked(nlp, chance.sample(texts, len(texts))))
    entries = []
    for number, source in zip(range(options.size), cycle(sources)):
        for analysis, found in source:
            own = found[1:] if 2 * number >= options.size else found[:1]
            if own := [each for each in own if each.paraphrase != analysis.text]:
                reading = chance.choice(own)
                rank = f"Reading {found.index(reading) + 1}"
                entries.append("\n".join([rank, *described(analysis, reading, found[0])]))
                break
    chance.shuffle(entries)
    print(INSTRUCTIONS, *(f"{n}. {each}" for n, each in enumerate(entries, 1)), sep="\n\n")


if __name__ == "__main__":
    main()
