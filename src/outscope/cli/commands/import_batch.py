from __future__ import annotations

from typing import Annotated

import typer

from outscope.cli.annotation import AnnotatorColumn, AnswerColumn, IdColumn
from outscope.cli.options import counted, note


def command(
    store: Annotated[str, typer.Argument(help="The store that the batch came from.")],
    sheets: Annotated[list[str], typer.Argument(help="CSV files of answers; - is standard input.")],
    annotator: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who answered, where a row names no one.")
    ] = None,
    id_column: IdColumn = None,
    annotator_column: AnnotatorColumn = None,
    answer_column: AnswerColumn = None,
) -> None:
    """Add a crowd platform's answers to a store: all of them or, if a row is wrong, none."""
    from outscope.core.errors import InputError
    from outscope.workbench.annotation.asking import set_aside
    from outscope.workbench.annotation.sheets import read_answers, to_submissions
    from outscope.workbench.annotation.store import Store

    opened = Store(store)
    columns = {"id": id_column, "annotator": annotator_column, "answer": answer_column}
    rows = [row for sheet in sheets for row in read_answers(sheet, columns, annotator)]
    if not rows:
        raise InputError("no row has an answer", ", ".join(sheets))
    study = opened.study()
    judgments = opened.submit(list(to_submissions(rows, opened.task, study.sentences)))
    earlier = {(each.key, each.annotator) for each in study.judgments}
    now = {(each.key, each.annotator) for each in opened.study().judgments}
    new = len({(each.key, each.annotator) for each in judgments} - earlier)
    said = f"{new} new, {len(judgments) - new} in place of the same person's earlier one"
    if rejected := len(rows) - len(judgments):
        said += f", {rejected} rejected, of which {len(earlier - now)} had counted before"
    set_aside(opened)
    progress = opened.progress()
    note(
        f"Read {counted(len(rows), 'answer')}: {said}. "
        f"The store has {progress.made} of {progress.wanted} judgments."
    )
