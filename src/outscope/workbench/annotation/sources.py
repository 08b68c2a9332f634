"""A study from wherever its judgments are: stores, sheets, or one labelled file an annotator."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from outscope import formats
from outscope.core.errors import InputError
from outscope.core.items import items_from_spans
from outscope.core.sentence import Sentence
from outscope.workbench.annotation.judgments import (
    ANSWERS,
    INVALID,
    Judgment,
    Study,
    Submission,
    Task,
    reviewed,
)
from outscope.workbench.annotation.sheets import Row, marked_sentence, read_answers, to_submissions
from outscope.workbench.annotation.store import Store, is_store

__all__ = ["read_study"]

# Stands for a sentence of which a sheet gives only the id.
_UNSEEN = Sentence("? ?", items_from_spans("? ?", [(0, 1), (2, 3)]), meta={"text": "unknown"})


def read_study(
    paths: Iterable[str | os.PathLike[str]],
    *,
    sentences: Iterable[Sentence] | None = None,
    task: Task | None = None,
    columns: Mapping[str, str | None] | None = None,
) -> Study:
    """All the judgments in stores, `.csv` or `.tsv` sheets, and labelled files or folders.

    A labelled file is one annotator's work. A sheet's ids name `sentences`, by their key `id`,
    unless it has the column `marked`; its `task` shows in its answers, if not given.
    """
    known = None if sentences is None else {s.meta["id"]: s for s in sentences if "id" in s.meta}
    studies: list[Study] = []
    submissions: list[Submission] = []
    for path in _each_once(paths):
        own: list[Submission] = []
        if is_store(path):
            study = Store(path).study()
        elif path == "-" or Path(path).suffix.lower() in (".csv", ".tsv"):
            study, own = _from_sheet(read_answers(path, columns), known, task)
        else:
            study = _from_labelled(path)
        if not study.judgments and not own:
            raise InputError("there are no judgments here yet", path)
        if study.task != (task := task or study.task):
            raise InputError(f"these are answers to the {study.task} task, not {task}", path)
        studies.append(study)
        submissions += own
    found = {key: each for study in reversed(studies) for key, each in study.sentences.items()}
    order = dict.fromkeys(key for study in studies for key in study.sentences)
    kept, rejected = ({each.judgment for each in own} for own in reviewed(submissions))
    counting = (j for study in studies for j in study.judgments if j in kept or j not in rejected)
    latest = {(each.key, each.annotator): each for each in counting}
    wanted = max((study.wanted or 0 for study in studies), default=0) or None
    return Study(task or "dag", {key: found[key] for key in order}, list(latest.values()), wanted)


def _each_once(paths: Iterable[str | os.PathLike[str]]) -> Iterator[str]:
    """A file under two names is one annotator's work. So is a folder, with all that is in it."""
    owners: dict[tuple[int, int], tuple[str, set[tuple[int, int]]]] = {}
    for path in dict.fromkeys(os.fspath(each) for each in paths):
        files = (str(file) for file in formats.corpus_files(path))
        own = {(s.st_dev, s.st_ino) for s in map(os.stat, filter(os.path.isfile, files))}
        earlier = next((owners[file] for file in own if file in owners), None)
        if earlier is None:
            owners |= dict.fromkeys(own, (path, own))
            yield path
        elif earlier[1] != own:
            raise InputError(
                f"this shares a file with {earlier[0]}; give each annotator once", path
            )


def _from_labelled(path: str) -> Study:
    sentences, judgments = {}, []
    for each in formats.load_labelled([path])[0]:
        sentences[each.text] = each
        answer = str(each.scoping)
        judgments.append(Judgment(each.text, path, answer, each.items, None, each.open_pairs))
    return Study("dag", sentences, judgments)


def _from_sheet(
    rows: Sequence[Row], known: Mapping[str, Sentence] | None, task: Task | None
) -> tuple[Study, list[Submission]]:
    """The study has the rejected judgments too, since another sheet may have the last word."""
    if rows and {"goldans", "goldscopelabel"} <= set(rows[0].cells):
        rows = [_from_kamath(row, (known or {}).get(row.key)) for row in rows]
    task = task or _task_of([row for row in rows if row.review != "rejected"] or rows)
    if known is None:
        known = {key: _sentence(row, task) for key, row in {r.key: r for r in rows}.items()}
    submissions = list(to_submissions(rows, task, known))
    needed = [int(cell) for row in rows if re.fullmatch("[0-9]{1,3}", cell := row.cell("needed"))]
    judgments = [each.judgment for each in submissions]
    return Study(task, known, judgments, max(needed, default=None)), submissions


def _sentence(row: Row, task: Task) -> Sentence:
    """A sheet of a two-item task does not say whether the sentence has further items."""
    meta = {"id": row.key} | ({} if task == "dag" else {"items": "operators"})
    with row.blamed():
        if not row.key:
            raise InputError("this answer has no sentence id")
        if marked := marked_sentence(row):
            return replace(marked, meta=meta)
        if task == "dag":
            raise InputError("an order needs its sentence: give --sentences, or a column 'marked'")
    return replace(_UNSEEN, meta={**_UNSEEN.meta, **meta})


def _from_kamath(row: Row, sentence: Sentence | None) -> Row:
    """Their answers are letters of options, whose meaning follows from the gold columns."""
    scope, gold = row.cell("goldscopelabel").lower(), row.cell("goldans").lower()
    if scope not in ("surface", "inverse") or not {gold, row.answer.lower()} <= {"a", "b"}:
        message = "expected A or B as response and gold_ans, and surface or inverse as the label"
        raise InputError(message, row.path, row.line)
    first = scope == "surface"
    if sentence is not None and sentence.scoping is not None:  # OP1 may be the later word
        first = sentence.scoping.outscopes(1, 2)
    return row._replace(answer="first" if first == (row.answer.lower() == gold) else "second")


def _task_of(rows: Sequence[Row]) -> Task:
    answers = {row.answer.lower() for row in rows} - {INVALID, "none"}
    if any(">" in answer or answer == "-" for answer in answers):
        return "dag"
    return "labels" if not answers or answers & set(ANSWERS["labels"]) else "scale"
