from __future__ import annotations

from typing import Annotated

import typer

from outscope.cli.annotation import (
    FileArgument,
    JudgmentsOption,
    StoreOption,
    TaskOption,
    open_store,
)
from outscope.cli.options import LinesOption, OutputOption, counted, note
from outscope.cli.outputs import ForceOption, check_output


def command(
    file: FileArgument,
    output: OutputOption = "-",
    store: StoreOption = None,
    task: TaskOption = None,
    judgments: JudgmentsOption = None,
    lines: LinesOption = False,
    size: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="At most so many sentences.")
    ] = None,
    skip: Annotated[
        int, typer.Option(min=0, metavar="N", help="Pass over those of earlier, open batches.")
    ] = 0,
    html: Annotated[
        bool, typer.Option("--html", help="Escape the text, for a platform's HTML template.")
    ] = False,
    answers: Annotated[
        bool, typer.Option("--answers", help="Write the judgments made so far, not a batch.")
    ] = False,
    force: ForceOption = False,
) -> None:
    """Write the sentences that still need judgments as CSV, for a crowd platform."""
    from html import escape

    from outscope.core.errors import InputError
    from outscope.workbench.annotation.asking import batch_rows
    from outscope.workbench.annotation.sheets import judgment_rows, write_sheet

    opened = open_store(file, store, task, judgments, lines=lines)
    check_output(output, [opened.path, file], force=force)
    study = opened.study()
    if answers:
        rows = list(judgment_rows(study))
    else:
        waiting = [(key, study.sentences[key], n) for key, n in opened.missing().items() if n]
        usable = [each for each in waiting if len(each[1].items) > 1]
        if left := len(waiting) - len(usable):
            note(f"Left out {counted(left, 'sentence')} with fewer than two items.")
        rows = list(batch_rows(opened.task, usable[skip:][:size]))
    if not rows:
        raise InputError(f"there are no {'judgments' if answers else 'sentences'} to export", file)
    if html:
        shown = ("sentence", "first", "second", "question", "if_first", "if_second", "marked")
        rows = [{k: escape(v) if k in shown else v for k, v in row.items()} for row in rows]
    write_sheet(rows, output)
    note(f"Wrote {counted(len(rows), 'row')}.")
