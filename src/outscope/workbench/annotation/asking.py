"""What annotators are shown: a sentence's items, the pairs to ask about, and a model's answer."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from outscope.core.errors import LimitError
from outscope.core.items import Item, items_from_spans
from outscope.core.quantifiers import force, is_contested
from outscope.core.scoping import Edge
from outscope.core.sentence import Sentence
from outscope.core.streams import batches
from outscope.formats.brackets import bracketed
from outscope.readings import contrasts
from outscope.workbench.annotation.judgments import LABELS, Task
from outscope.workbench.annotation.store import Store, sentence_key

if TYPE_CHECKING:
    from outscope.pipeline import Pipeline

__all__ = ["Question", "add_sentences", "batch_rows", "pairs_to_ask", "questions", "suggest"]

_SCALE_STEPS = (0.8, 0.6, 0.4, 0.2)  # of the first item's share of the two orders
_TECHNICAL = ", and not the reverse?"  # how a contrast asks where it has no plain question


class Question(NamedTuple):
    """How to ask about a pair of items, and what to say for the answers `first` and `second`."""

    question: str
    yes_means: str
    """`first` or `second`; empty if the question is not a yes/no one."""
    if_first: str
    if_second: str


def questions(pairs: Sequence[tuple[Sentence, int, int]]) -> Iterator[Question]:
    """For each sentence and two of its item ids, the choice between their orders in plain words."""
    for (sentence, a, b), each in zip(pairs, contrasts(pairs), strict=True):
        if _TECHNICAL in each.question:
            first, second = sentence.items[a - 1], sentence.items[b - 1]
            asked = "Does one of these depend on the other?"
            yield Question(asked, "", _depends(first, second), _depends(second, first))
        else:
            yes = "first" if each.yes == (a, b) else "second"
            yield Question(each.question, yes, each.wide, each.narrow)


def _depends(wide: Item, narrow: Item) -> str:
    above, below = f'"{wide.text}"', f'"{narrow.text}"'
    if wide.kind == "negation" or force(wide) == "negative":
        return f"{below} is part of what {above} denies."
    if wide.kind == "modal":
        return f"{below} is part of what {above} asks for, allows or leaves possible."
    if narrow.kind != "np" or force(narrow) == "negative":
        return f"{above} is given beforehand, and {below} says something about it."
    return f"{above} is settled first, and {below} may change with it."


def pairs_to_ask(sentence: Sentence) -> list[Edge]:
    """Every pair of items, those that most likely hold a real choice first."""

    def interest(pair: tuple[Item, Item]) -> tuple[bool, bool, int]:
        forces = [force(item) for item in pair]
        ranging = any(each in ("universal", "negative") for each in forces)
        explicit = sum(bool(f) or i.kind != "np" for f, i in zip(forces, pair, strict=True))
        return is_contested(*pair), ranging, explicit

    ranked = sorted(combinations(sentence.items, 2), key=interest, reverse=True)
    return [(a.id, b.id) for a, b in ranked]


def add_sentences(
    store: Store,
    sentences: Iterable[Sentence],
    load: Callable[[], Pipeline],
    on_refused: Callable[[Sentence, LimitError], None],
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
        tagged = load().find_items([sentence for _, sentence in batch])
        for (key, given), found in zip(batch, tagged, strict=True):
            if isinstance(found, LimitError):
                on_refused(given, found)
            else:
                ready.append((key, _shown(store.task, found)))
        store.add(ready)
        added += len(ready)
    return added


def _shown(task: Task, sentence: Sentence) -> Sentence:
    """The two-item tasks keep only the pair that they ask about."""
    if task == "dag" or len(sentence.items) <= 2:
        return replace(sentence, scoping=None, open_pairs=())
    pair = [sentence.items[number - 1] for number in pairs_to_ask(sentence)[0]]
    items = items_from_spans(sentence.text, [i.span for i in pair], [i.marks for i in pair])
    meta = {**sentence.meta, "items": "operators"}
    return Sentence(sentence.text, items, meta=meta, extra=sentence.extra, line=sentence.line)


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


def batch_rows(
    task: Task, sentences: Sequence[tuple[str, Sentence, int]]
) -> Iterator[dict[str, str]]:
    """One row of a crowd batch for each key, sentence, and number of judgments that it needs."""
    asked = questions([(sentence, 1, 2) for _, sentence, _ in sentences])
    for key, sentence, needed in sentences:
        row = {"id": key, "sentence": sentence.text, "marked": bracketed(sentence)}
        if task != "dag":
            first, second = sentence.items
            row |= {"first": first.text, "second": second.text, **next(asked)._asdict()}
        yield row | {"needed": str(needed), "annotator": "", "answer": "", "corrected": ""}
