"""Scoring another system: the prompts that it is given, and its answers against the gold."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from outscope import formats
from outscope.core.errors import CyclicError, InputError, OutscopeError
from outscope.core.files import Source, source_name
from outscope.core.metrics import Comparison, Failure, compare
from outscope.core.scoping import Scoping
from outscope.core.sentence import Sentence
from outscope.evaluation.answers import Answer, Reply, read_answers
from outscope.evaluation.matching import Index, aligned, same_text, sentence_ids
from outscope.formats.brackets import bracketed

__all__ = ["prompt_records", "read_predictions"]

VERSION = 1

_PROMPT = """\
Say which numbered parts of an English sentence outscope which, on its most likely reading.

A outscopes B, written A>B, if B's value may change with A's, or if A is settled first and stays \
the same while B ranges over its values. A negation or a modal outscopes whatever is understood \
inside it. Leave out two parts whose order makes no difference, such as two names.

Separate orders with semicolons. 3>1>2 is short for 3>1; 1>2; 3>2. Write - if nothing is ordered.

Sentence: Tie [1/ a label] to [2/ each crate] in [3/ the cellar].
QSD: 3>2>1

Sentence: [1/ One conductor] leads [2/ all the violinists].
QSD: 1>2

Sentence: [1/ Ines] thanked [2/ the porter].
QSD: -

End your answer with one such QSD line.

Sentence: {sentence}"""


def prompt_records(gold: Sequence[Sentence]) -> Iterator[dict[str, Any]]:
    """One `prompt` a sentence, with its items and none of its labels."""
    for key, each in zip(sentence_ids(gold), gold, strict=True):
        prompt = _PROMPT.format(sentence=bracketed(Sentence(each.text, each.items)))
        yield {"version": VERSION, "id": key, "text": each.text, "prompt": prompt}


def read_predictions(
    source: Source, gold: Sequence[Sentence], *, on_note: Callable[[str], None] | None = None
) -> list[Comparison]:
    """Match the answers of a file or folder to the gold sentences, by id or else by text.

    A sentence whose answer is missing, cyclic or unreadable gets a `failure`, and no scoping.
    `on_note` hears of answers that were not used. Raises `InputError` if none is for the gold.
    """
    answers = [answer for file in formats.corpus_files(source) for answer in read_answers(file)]
    found, unused = _assign(answers, gold)
    if gold and not any(found):
        message = "no answer here has the id or the text of a gold sentence"
        raise InputError(message, source_name(source))
    reworded = [
        answer
        for sentence, own in zip(gold, found, strict=True)
        for answer in own
        if answer.text and not same_text(answer.text, sentence.text)
    ]
    for what, some in (*unused.items(), ("Matched by id, though the text differs", reworded)):
        if some and on_note:
            places = "; ".join(answer.place for answer in some[:3]) + " and more" * (len(some) > 3)
            on_note(f"{what}: {len(some):,} ({places}).")
    return list(map(_compared, gold, found))


def _assign(
    answers: Sequence[Answer], gold: Sequence[Sentence]
) -> tuple[list[list[Answer]], dict[str, list[Answer]]]:
    """Each sentence's answers, and those left over. Equal sentences take theirs in turn."""
    index = Index(gold)
    found: list[list[Answer]] = [[] for _ in gold]
    spare: dict[int, Answer] = {}
    strays, repeats = [], []
    for answer in answers:
        places = index.find(answer.id, answer.text)
        spare |= dict.fromkeys(places, answer)
        free = [n for n in places if all(a.is_partial and answer.is_partial for a in found[n])]
        if not places:
            strays.append(answer)
        elif not free:
            repeats.append(answer)
        for place in free if answer.is_partial else free[:1]:
            found[place].append(answer)
    for place, answer in spare.items():
        if not found[place] and answer.text and same_text(answer.text, gold[place].text):
            found[place].append(answer)  # one answer for a sentence that the gold repeats
    return found, {
        "Not scored, as they name no gold sentence": strays,
        "Not scored, as an earlier answer is for the same sentence": repeats,
    }


def _compared(gold: Sentence, answers: Sequence[Answer]) -> Comparison:
    failure, unanswered = Failure("missing", "no answer has its id or text"), Sentence(gold.text)
    if answers:
        place = answers[0].place
        try:
            reply = _joined([answer.read(gold) for answer in answers])
            sentence = aligned(reply.sentence, gold.text)
            if sentence.scoping is not None:
                return compare(gold, sentence, reply.pairs)
            failure, unanswered = Failure("missing", f"{place}: {reply.why_none}"), sentence
        except CyclicError as error:
            failure = Failure("cyclic", f"{place}: {error}")
        except OutscopeError as error:
            failure = Failure("unreadable", f"{place}: {getattr(error, 'message', error)}")
    return compare(gold, unanswered)._replace(failure=failure)


def _joined(replies: Sequence[Reply]) -> Reply:
    """The answers to a sentence's yes/no questions, as one order."""
    orders = [reply.sentence.scoping for reply in replies if reply.sentence.scoping]
    if len(replies) == 1 or len(orders) < len(replies):
        return min(replies, key=lambda reply: reply.sentence.scoping is not None)
    sentence = replies[0].sentence
    scoping = Scoping(len(sentence.items), [edge for order in orders for edge in order.closure])
    return Reply(replace(sentence, scoping=scoping))
