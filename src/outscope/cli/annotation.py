"""Options and steps that the annotation commands share."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from enum import StrEnum
from functools import cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from outscope.cli.options import counted, lines_format, note
from outscope.core.errors import InputError
from outscope.core.files import new_folder

if TYPE_CHECKING:
    from outscope.workbench.annotation.store import Store

__all__ = [
    "AnnotatorColumn",
    "AnswerColumn",
    "FileArgument",
    "IdColumn",
    "JudgmentsOption",
    "StoreOption",
    "TaskName",
    "TaskOption",
    "open_store",
]


class TaskName(StrEnum):
    dag = "dag"
    scale = "scale"
    labels = "labels"


FileArgument = Annotated[
    str,
    typer.Argument(help="Sentences (a document, .qsd, .jsonl; - is standard input), or a store."),
]
StoreOption = Annotated[
    str | None,
    typer.Option(metavar="PATH", help="The SQLite store. By default FILE with the suffix .sqlite."),
]
TaskOption = Annotated[
    TaskName | None,
    typer.Option(
        case_sensitive=False,
        help="A full DAG (the default for a new store), the five-point scale, or the labels.",
    ),
]
JudgmentsOption = Annotated[
    int | None,
    typer.Option(min=1, max=100, metavar="N", help="Judgments a sentence: 3 in a new store."),
]
IdColumn = Annotated[str | None, typer.Option(metavar="NAME", help="The sentence's column.")]
AnnotatorColumn = Annotated[str | None, typer.Option(metavar="NAME", help="The person's column.")]
AnswerColumn = Annotated[str | None, typer.Option(metavar="NAME", help="The answer's column.")]


@contextmanager
def open_store(
    file: str, path: str | None, task: TaskName | None, judgments: int | None, *, lines: bool
) -> Iterator[Store]:
    """The store that `file` is, or else the one that goes with it, with its sentences added.

    A store that was made for this block, and has no judgment, is removed if the block fails.
    """
    from outscope import formats, load
    from outscope.workbench.annotation.asking import add_sentences, set_aside
    from outscope.workbench.annotation.store import Store, is_store

    if is_store(file):
        if path is not None:
            raise typer.BadParameter(f"{file} is a store itself, so leave out --store")
        path, sentences = file, None
    else:
        if path is None and file == "-":
            raise typer.BadParameter("with standard input, give --store PATH")
        stream = formats.load(file, lines_format(file, lines), note=note)
        if (first := next(stream, None)) is None:
            raise InputError("there are no sentences here", file)
        sentences = chain([first], stream)
        path = (
            path
            or os.path.splitext(os.path.abspath(file) if Path(file).is_dir() else file)[0]
            + ".sqlite"
        )
    with ExitStack() as undo:
        if Path(path).exists():
            store = Store(path)
        else:
            undo.enter_context(new_folder(Path(path).parent))
            store = Store.create(path, task.value if task else "dag", 3)
            undo.callback(_remove_unused, store)
        if task not in (None, store.task):
            raise InputError(f"this store is for the {store.task} task; give another --store", path)
        if judgments is not None:
            store.want(judgments)
        if sentences is not None:
            added = add_sentences(
                store,
                sentences,
                cache(load),
                lambda sentence, error: note(f"{file}:{sentence.line}: left out: {error}"),
            )
            note(f"Added {counted(added, 'sentence')} to {path}.")
        if aside := set_aside(store):
            why = "with no pair that has a plain question; --task dag takes any sentence"
            note(f"Set aside {counted(aside, 'sentence')} {why}.")
        yield store
        undo.pop_all()


def _remove_unused(store: Store) -> None:
    if not store.progress().made:
        store.path.unlink()
