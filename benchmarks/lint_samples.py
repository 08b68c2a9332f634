"""Numbered samples for a blind judge: the linter's rewrites, questions on requests, or paraphrases.

    python benchmarks/lint_samples.py POOL rewrites|questions|paraphrases [--seed N] > sample.md

POOL has a SOURCE.jsonl of sentences for each source. Those with labels or reviews in `labels/` are
left out, and so are those of each earlier sample that `--skip` names.
"""

from __future__ import annotations

import argparse
import json
import random
import re
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import outscope
from outscope import Analysis, OutscopeError
from outscope.core.streams import batches
from outscope.lint import THRESHOLD

LABELS = Path(__file__).parent.parent / "labels"
DOCUMENTS = ("contracts", "regulations", "identity", "protocols", "certificates")
REQUESTS = ("queries", "shell")
LIKELY = re.compile(r"(?i)\b(?:and|or|only|not|all|each|every)\b")

INSTRUCTIONS = {
    "rewrites": """Each entry has a real sentence, a question about it, one answer, and a rewrite.
Do not judge whether the question is worth asking, or whether the answer is the likely one.
Say yes if the rewrite is grammatical (apart from faults of the original), says what that answer
says, and keeps the rest of the sentence's content. Otherwise say no.""",
    "questions": """Each entry is a request that a user typed to a product that turns it into a
database query or a shell command. Some have a question that the product would ask first.
With a question: say yes if it is worth asking, that is, it is understandable, a user could
plausibly have meant either option, and the options need different queries or commands.
With no question: say yes if the product should have asked one, because the request is really open
as to scope (what a modifier, "only", "not", "and" or "or" covers; overall or for each; the same or
different ones). Vague words and missing details do not count. Otherwise say no.""",
    "paraphrases": """Each entry has a real sentence and a paraphrase that spells out one reading.
Say yes if the paraphrase is grammatical (apart from faults of the original) and says what the
writer most likely meant. Otherwise say no.""",
}


def fresh(pool: Path, sources: Iterable[str], seed: int) -> list[str]:
    def records(paths: Iterable[Path]) -> Iterator[dict[str, str]]:
        return (json.loads(e) for p in paths for e in p.read_text(encoding="utf-8").splitlines())

    labelled = (path for path in LABELS.rglob("*.jsonl") if path.parent.name != "unlabelled")
    used = {record["key"] for record in records(labelled)}
    own = records(pool / f"{source}.jsonl" for source in sources)
    texts = sorted({record["text"] for record in own if record["key"] not in used})
    random.Random(seed).shuffle(texts)
    return texts


def rewrites(analyses: Iterable[Analysis], threshold: float) -> Iterator[str]:
    """One of each finding's two, by turns."""
    found = ((e, asked) for e in analyses if (asked := e.clarification(threshold=threshold)))
    for number, (analysis, asked) in enumerate(found):
        option = asked.options[number % 2]
        yield (
            f"{analysis.text}\nQuestion: {asked.question}\nAnswer: {option.text}\n"
            f"Rewrite: {option.rewrite}"
        )


def questions(analyses: Iterable[Analysis]) -> Iterator[str]:
    for analysis in analyses:
        if asked := analysis.clarification():
            options = " / ".join(option.text for option in asked.options)
            yield f"{analysis.text}\nQuestion: {asked.question}\nOptions: {options}"
        else:
            yield analysis.text


def paraphrases(analyses: Iterable[Analysis]) -> Iterator[str]:
    for analysis in analyses:
        try:
            said = analysis.readings(1)[0].paraphrase
        except OutscopeError:
            continue
        if said != analysis.text:
            yield f"{analysis.text}\nParaphrase: {said}"


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    options.add_argument("pool", type=Path)
    options.add_argument("kind", choices=INSTRUCTIONS)
    options.add_argument("--seed", type=int, default=0)
    options.add_argument("--skip", type=Path, action="append", default=[], metavar="SAMPLE")
    options.add_argument("--threshold", type=float, default=THRESHOLD, help="for `rewrites`")
    arguments = options.parse_args()
    make, sources, count = {
        "rewrites": (partial(rewrites, threshold=arguments.threshold), DOCUMENTS, 100),
        "questions": (questions, REQUESTS, 300),
        "paraphrases": (paraphrases, (*DOCUMENTS, *REQUESTS, "web", "help-pages"), 50),
    }[arguments.kind]
    texts = fresh(arguments.pool, sources, arguments.seed)
    earlier = "".join(path.read_text(encoding="utf-8") for path in arguments.skip)
    texts = [text for text in texts if text not in earlier]
    if arguments.kind == "rewrites":  # only to save time: hardly any other sentence has a finding
        texts = list(filter(LIKELY.search, texts))
    nlp = outscope.load()
    analyses = (each for batch in batches(texts, 100) for each in nlp.pipe(batch))
    print(f"{INSTRUCTIONS[arguments.kind]}\nAnswer with one line an entry: `N yes` or `N no`.")
    number = 0
    for number, entry in enumerate(islice(make(analyses), count), 1):
        print(f"\n{number}. {entry}")
    if number < count:
        sys.exit(f"the {len(texts)} fresh sentences gave only {number} entries of {count}")


if __name__ == "__main__":
    main()
