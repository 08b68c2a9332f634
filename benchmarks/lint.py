"""How many `OPEN` sentences the linter finds, how many others it flags, and if its rewrites pass.

python benchmarks/lint.py LABELLED... [--thresholds 0.2 0.3]
"""

from __future__ import annotations

import argparse
from collections.abc import Collection

import outscope
from outscope import formats
from outscope.lint import THRESHOLD, check


def share(texts: Collection[str], flagged: Collection[str]) -> str:
    count = sum(text in flagged for text in texts)
    return f"{count}/{len(texts)} = {count / max(1, len(texts)):.1%}"


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("labelled", nargs="+")
    options.add_argument("--model", default="default")
    options.add_argument("--thresholds", type=float, nargs="+", default=[THRESHOLD])
    arguments = options.parse_args()
    nlp, lowest = outscope.load(arguments.model), min(arguments.thresholds)
    for path in arguments.labelled:
        sentences, _ = formats.load_labelled([path])
        is_open = [each.text for each in sentences if each.open_pairs]
        others = [each.text for each in sentences if not each.open_pairs]
        findings = list(check(is_open + others, nlp, threshold=lowest))
        for threshold in arguments.thresholds:
            kept = [each for each in findings if each.score >= threshold]
            flagged = {each.passage.text for each in kept}
            rewrites = [r.paraphrase for each in kept for r in each.readings if r.rewritten]
            again = {each.passage.text for each in check(rewrites, nlp, threshold=threshold)}
            print(
                f"{path}, threshold {threshold}: OPEN found {share(is_open, flagged)}; "
                f"others flagged {share(others, flagged)}; "
                f"rewrites flagged {share(rewrites, again)}"
            )


if __name__ == "__main__":
    main()
