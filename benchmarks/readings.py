"""How the top reading fares on natural text: crashes, free variables and opaque parts.

    python benchmarks/readings.py DATA [--lines 2000] [--show 100]

DATA holds `natural/dev.qsd` and `text/*.txt`. The lines are a seeded sample of every second line
of each text file, from the first; the rules were developed on the others. `--show` prints a random
sample of top readings to judge, half from each source, after the table.
"""

import argparse
import random
import re
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import lemminflect
from nltk.sem import Expression
from spacy.lang.en.stop_words import STOP_WORDS

import outscope
from outscope.analysis import Analysis
from outscope.core.pairs import Pairs
from outscope.formats import qsd
from outscope.readings import Reading, rank_all
from outscope.readings.formula import free_variables
from outscope.syntax.parser import load_parser

READ = 50  # so many sentences of dev.qsd were read while the rules were written
COLUMNS = ("no reading", "free variable", "no opaque part", "all words", "first-order", "keeps DAG")


def sources(data: Path, lines: int, seed: int) -> Iterator[tuple[str, list[Analysis]]]:
    nlp = outscope.load()
    gold = list(qsd.load(data / "natural" / "dev.qsd"))
    yield "dev.qsd, labels given", [Analysis(s, Pairs.certain(s.scoping)) for s in gold]
    yield "dev.qsd, raw text", list(nlp.pipe(sentence.text for sentence in gold))
    files = sorted((data / "text").glob("*.txt"), key=lambda path: path.stat().st_size)
    for n, path in enumerate(files):
        pool = path.read_text(encoding="utf-8").splitlines()[::2]
        pool = [line for line in pool if 0 < len(line.split()) <= 200]
        sample = random.Random(seed).sample(pool, min(len(pool), lines // (len(files) - n)))
        lines -= len(sample)
        yield path.name, list(nlp.pipe(sample))


def has_all_words(text: str, reading: Reading) -> bool:
    """Whether each content word shows in the formula, as written or as its lemma."""
    logic = reading.logic.lower().replace("requirement:", "requirement: shall")
    for word in re.findall(r"[a-z]{4,}", re.sub(r"[][]|n['\u2019]t", "", text.lower())):
        lemmas = [each for group in lemminflect.getAllLemmas(word).values() for each in group]
        if word not in STOP_WORDS and not any(
            each in logic for each in (word[:-2], re.sub("ies$", "y", word), *lemmas)
        ):
            return False
    return True


def measure(analyses: list[Analysis]) -> Counter[str]:
    """A crash is not caught, so it ends the run."""
    counts = Counter({"sentences": len(analyses)})
    for analysis, found in rank_all(analyses):
        if isinstance(found, Exception):
            counts["no reading"] += 1
            continue
        counts["free variable"] += any(
            free_variables(each.formula) or (each.fol and Expression.fromstring(each.fol).free())
            for each in found
        )
        top = found[0]
        counts["no opaque part"] += not top.opaque
        counts["all words"] += has_all_words(analysis.text, top)
        counts["first-order"] += top.fol is not None
        counts["keeps DAG"] += analysis.scoping.closure <= top.scoping.closure
    return counts


def row(name: str, counts: Counter[str]) -> str:
    cells = [str(counts[column]) for column in ("sentences", *COLUMNS[:2])]
    cells += [f"{counts[column] / counts['sentences']:.1%}" for column in COLUMNS[2:]]
    return f"| {name} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--lines", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", type=int, default=0)
    options = parser.parse_args()
    given, raw, *texts = sources(options.data, options.lines, options.seed)
    lines = [analysis for _, analyses in texts for analysis in analyses]
    print(f"| Text | Sentences | {' | '.join(COLUMNS)} |\n|{' --- |' * (len(COLUMNS) + 2)}")
    for name, analyses in (given, raw):
        print(row(name, measure(analyses)))
    total: Counter[str] = Counter()
    for name, analyses in texts:
        total.update(counts := measure(analyses))
        print(row(name, counts))
    print(row("all text files", total))

    sample = lines[::5]
    start = time.process_time()
    list(load_parser().pipe(analysis.text for analysis in sample))
    middle = time.process_time()
    list(rank_all(sample))
    ratio = (time.process_time() - middle) / (middle - start)
    print(f"\nThree readings take {ratio:.1f} times the CPU time of one plain parse.")

    if options.show:
        choose = random.Random(options.seed).sample
        unread = random.Random(0).sample(raw[1], len(raw[1]))[READ:]
        sample = choose(unread, options.show // 2) + choose(lines, options.show // 2)
        for n, (analysis, found) in enumerate(rank_all(sample, k=1), 1):
            shown = found if isinstance(found, Exception) else found[0].logic
            print(f"{n}. {analysis.text}\n   {shown}")
            if not isinstance(found, Exception) and found[0].paraphrase != analysis.text:
                print(f"   {found[0].paraphrase}")


if __name__ == "__main__":
    main()
