from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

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
from outscope.core.errors import InputError

if TYPE_CHECKING:
    from outscope.workbench.annotation.store import Store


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
    from outscope.workbench.annotation.sheets import for_html, is_blank, judgment_rows, write_sheet

    with open_store(file, store, task, judgments, lines=lines) as opened:
        check_output(output, [opened.path, file], force=force, labelled=answers, spare=is_blank)
        rows = list(judgment_rows(opened.study())) if answers else _batch(opened, skip, size)
        if not rows:
            wanted = "judgments" if answers else "sentences"
            raise InputError(f"there are no {wanted} to export", file)
        write_sheet(map(for_html, rows) if html else rows, output)
    note(f"Wrote {counted(len(rows), 'row')}.")


def _batch(store: Store, skip: int, size: int | None) -> list[dict[str, str]]:
    from outscope.workbench.annotation.asking import batch_row

    sentences = store.study().sentences
    waiting = [(key, sentences[key], n) for key, n in store.missing().items() if n]
    usable = [each for each in waiting if len(each[1].items) > 1]
    if left := len(waiting) - len(usable):
        note(f"Left out {counted(left, 'sentence')} with fewer than two items.")
    return [batch_row(store.task, *each) for each in usable[skip:][:size]]
