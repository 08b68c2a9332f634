"""What annotators are shown: a sentence's items, the pair to ask about, and a model's answer."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from outscope.analysis import Analysis
from outscope.core.items import items_from_spans
from outscope.core.sentence import Sentence
from outscope.core.streams import batches
from outscope.formats.brackets import bracketed
from outscope.workbench.annotation.judgments import LABELS, Task
from outscope.workbench.annotation.picking import pick_pair
from outscope.workbench.annotation.questions import Question, plain_question
from outscope.workbench.annotation.store import Store, sentence_key

if TYPE_CHECKING:
    from outscope.pipeline import Pipeline

__all__ = ["add_sentences", "batch_row", "only_question", "set_aside", "suggest"]

_SCALE_STEPS = (0.8, 0.6, 0.4, 0.2)  # of the first item's share of the two orders


def add_sentences(
    store: Store,
    sentences: Iterable[Sentence],
    load: Callable[[], Pipeline],
    on_refused: Callable[[Sentence, str], None],
) -> int:
    """Add the sentences that the store lacks, without their labels, and count them.

    The tagger finds the items of those that have none. `load` is called only if some are new.
    """
    known, added = set(store.missing()), 0

    def unseen() -> Iterator[tuple[str, Sentence]]:
        for sentence in sentences:
            if sentence.text.strip() and (key := sentence_key(sentence)) not in known:
                known.add(key)
                yield key, sentence

    for batch in batches(unseen(), 512):
        ready = []
        analyses = load().pipe(sentence for _, sentence in batch)
        for (key, given), analysis in zip(batch, analyses, strict=True):
            if why := analysis.error or analysis.abstained:
                on_refused(given, why)
            else:
                ready.append((key, _shown(store.task, given, analysis)))
        store.add(ready)
        added += len(ready)
    return added


def _shown(task: Task, given: Sentence, analysis: Analysis) -> Sentence:
    """Without any label or guess that the annotators are not asked about.

    The two-item tasks keep only the pair that they ask about, if there is one.
    """
    sentence = given if given.has_items else analysis.sentence
    if task != "dag" and not given.has_items:
        sentence = replace(given, items=tuple(replace(i, marks=()) for i in analysis.items))
    if task == "dag" or len(sentence.items) <= 2 or not (pair := pick_pair(analysis)):
        return replace(sentence, scoping=None, open_pairs=(), votes=(), choices=None)
    kept = [sentence.items[number - 1] for number in pair]
    items = items_from_spans(sentence.text, [i.span for i in kept], [i.marks for i in kept])
    meta = {**sentence.meta, "items": "operators"}
    return Sentence(sentence.text, items, meta=meta, extra=sentence.extra, line=sentence.line)


def only_question(sentence: Sentence) -> Question | None:
    """What a two-item task asks about a sentence, if it can ask anything."""
    return plain_question(sentence, 1, 2) if len(sentence.items) == 2 else None


def set_aside(store: Store) -> int:
    """Have the store ask for no judgments of what has no plain question, and count those."""
    if store.task != "dag":
        store.aside = {k for k, each in store.study().sentences.items() if not only_question(each)}
    return len(store.aside)


def suggest(nlp: Pipeline, task: Task, sentence: Sentence) -> str | None:
    """The model's answer to a task, if it has one."""
    if len(sentence.items) < 2:
        return None
    analysis = nlp(sentence)
    if analysis.abstained is not None:
        return None
    if task == "dag":
        return str(analysis.scoping)
    if task == "labels":
        return LABELS[analysis.scoping.relation(1, 2)]
    pair = analysis.pairs[0]
    return str(1 + sum(pair.wide + pair.none / 2 < step for step in _SCALE_STEPS))


def batch_row(task: Task, key: str, sentence: Sentence, needed: int) -> dict[str, str]:
    """A row of a crowd batch, for a sentence that needs so many judgments."""
    row = {"id": key, "sentence": sentence.text, "marked": bracketed(sentence)}
    if task != "dag" and (question := only_question(sentence)):
        said = {each.answer: f"{each.title}. {each.detail}" for each in (question.yes, question.no)}
        row |= {
            "first": sentence.items[0].text,
            "second": sentence.items[1].text,
            "question": question.text,
            "yes_means": question.yes.answer,
            "if_first": said["first"],
            "if_second": said["second"],
        }
    return row | {"needed": str(needed), "annotator": "", "answer": "", "corrected": ""}
