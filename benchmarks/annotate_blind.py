"""The blind check of the `labels` task: do its words lead a reader to the gold label?

python benchmarks/annotate_blind.py build/real/test questions.md            # writes them
python benchmarks/annotate_blind.py build/real/test questions.md answers    # scores `N letter`
"""

import argparse
import random
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import outscope
from outscope import formats
from outscope.core.metrics import match_items
from outscope.core.sentence import Sentence
from outscope.workbench.annotation.asking import add_sentences, only_question
from outscope.workbench.annotation.judgments import LABELS
from outscope.workbench.annotation.questions import Question, options
from outscope.workbench.annotation.store import Store

LETTERS = "abcd"


def asked(gold: list[Sentence]) -> Iterator[tuple[Sentence, Question, str]]:
    """What the tool asks of the bare texts, where the gold has both items, with the gold label."""
    with tempfile.TemporaryDirectory() as folder:
        store = Store.create(Path(folder, "store"), "labels", 1)
        add_sentences(store, (Sentence(each.text) for each in gold), outscope.load, print)
        shown = {each.text: each for each in store.study().sentences.values()}
    for labelled in gold:
        if (sentence := shown.get(labelled.text)) and (question := only_question(sentence)):
            ids = match_items(sentence.items, labelled.items)
            if len(ids) == 2:
                yield sentence, question, LABELS[labelled.scoping.relation(ids[1], ids[2])]


def as_shown(number: int, sentence: Sentence, question: Question) -> str:
    text = sentence.text
    for item in reversed(sentence.items):
        text = f"{text[: item.start]}**[{item.text}]**{text[item.end :]}"
    offered = zip(LETTERS, options("labels", question), strict=True)
    lines = [f"   {letter}) {each.title}: {each.detail}" for letter, each in offered]
    return "\n".join([f"{number}. {text}", f"   {question.text}", *lines, ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold")
    parser.add_argument("questions", type=Path)
    parser.add_argument("answers", type=Path, nargs="?")
    arguments = parser.parse_args()
    gold = list(formats.load(arguments.gold))
    found = list(asked(gold))
    print(f"{len(found)} of {len(gold)} sentences are asked about")
    random.Random(0).shuffle(found)
    found = found[:100]
    sheet = "\n".join(as_shown(n, *each[:2]) for n, each in enumerate(found, 1))
    if arguments.answers is None:
        arguments.questions.write_text(sheet, encoding="utf-8")
        return
    if arguments.questions.read_text(encoding="utf-8") != sheet:
        parser.error("these are not the questions that this model and this wording give")
    letters = dict(line.split() for line in arguments.answers.read_text().splitlines() if line)
    tally: dict[str, Counter[str]] = {}
    for number, (_, question, label) in enumerate(found, 1):
        said = options("labels", question)[LETTERS.index(letters[str(number)])].answer
        outcome = "right" if said == label else "either" if said == "either" else "wrong"
        for kind in ("all", question.kind):
            tally.setdefault(kind, Counter()).update([outcome, f"gold {label}"])
    for kind, counts in tally.items():
        print(kind, dict(sorted(counts.items())))


if __name__ == "__main__":
    main()
