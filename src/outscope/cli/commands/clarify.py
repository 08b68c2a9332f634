from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from outscope.cli.options import (
    ColumnOption,
    DeviceOption,
    IgnoreOption,
    LinesOption,
    SelectOption,
    SetModelOption,
    ThresholdOption,
    note,
)
from outscope.cli.outputs import check_not_input


def command(
    path: Annotated[Path, typer.Argument(metavar="FILE", help="A document, as for lint.")],
    lines: LinesOption = False,
    column: ColumnOption = None,
    threshold: ThresholdOption = None,
    select: SelectOption = None,
    ignore: IgnoreOption = None,
    restart: Annotated[
        bool, typer.Option("--restart", help="Forget the answers of an unfinished run.")
    ] = False,
    model: SetModelOption = None,
    device: DeviceOption = "cpu",
) -> None:
    """Go through a document's findings, ask which was meant, and put in the rewrites.

    Text, Markdown and reStructuredText are changed in place, once you have seen the diff. Other
    formats get a list of changes. Each answer is saved at once, and the next run goes on from it.
    """
    from outscope import documents, load
    from outscope.cli.interview import conclude, interview
    from outscope.core.errors import InputError
    from outscope.lint.answers import Answers
    from outscope.lint.settings import read_settings

    if str(path) == "-":
        raise InputError("clarify reads your answers from standard input; name a file")
    settings = read_settings(Path()).with_options(
        threshold=threshold,
        column=column,
        lines=lines or None,
        model=model,
        select=select,
        ignore=ignore,
    )
    check_not_input("-", [path])
    document = documents.read(path, column=settings.column, lines=settings.lines)
    for message in document.notes():
        note(message)
    answers = Answers(document, restart=restart)
    try:
        interview(document, answers, load(settings.model, device=device), settings)
        conclude(document, answers, lines=settings.lines)
    except (EOFError, KeyboardInterrupt) as stop:
        note("\nStopped, with the file unchanged. Your answers are kept: run this again to go on.")
        raise typer.Exit(130 if isinstance(stop, KeyboardInterrupt) else 1) from None
