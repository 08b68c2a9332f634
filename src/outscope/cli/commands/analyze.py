from __future__ import annotations

import os
import re
import sys
from enum import StrEnum
from typing import Annotated

import typer

from outscope.cli.options import (
    ColumnOption,
    DeviceOption,
    InputFormatOption,
    LinesOption,
    ModelOption,
    OutputOption,
    lines_format,
    note,
)
from outscope.cli.outputs import ForceOption, check_output
from outscope.cli.worker_options import SchedulerOption, ShardsOption, WorkersOption, runner_for

_BATCH_SIZE = 512


class Format(StrEnum):
    tree = "tree"
    jsonl = "jsonl"
    qsd = "qsd"
    dot = "dot"
    svg = "svg"
    tikz = "tikz"
    latex = "latex"


def command(
    text: Annotated[str | None, typer.Argument(help="A sentence, or running text.")] = None,
    file: Annotated[
        str | None,
        typer.Option(
            "--file", "-f", metavar="PATH", help="A document, .qsd or .jsonl; - is standard input."
        ),
    ] = None,
    lines: LinesOption = False,
    column: ColumnOption = None,
    model: ModelOption = "default",
    readings: Annotated[
        str | None,
        typer.Option(
            metavar="K|all",
            help="Readings to show, up to 200: 3 in a tree, else 0, by default. "
            "'all' gives every one that the grammar allows, however unlikely.",
        ),
    ] = None,
    require: Annotated[
        list[str] | None, typer.Option(metavar="ORDER", help="An order that must hold: '2>1'.")
    ] = None,
    hard_islands: Annotated[
        bool,
        typer.Option("--hard-islands", help="No reading lifts a quantifier out of its clause."),
    ] = False,
    format: Annotated[
        Format | None,
        typer.Option(
            case_sensitive=False, help="By default a tree, or what --output's suffix says."
        ),
    ] = None,
    output: OutputOption = "-",
    input_format: InputFormatOption = None,
    batch_size: Annotated[
        int, typer.Option(min=1, metavar="N", help="Sentences read before any is printed.")
    ] = _BATCH_SIZE,
    workers: WorkersOption = 1,
    scheduler: SchedulerOption = None,
    shards: ShardsOption = None,
    device: DeviceOption = "cpu",
    force: ForceOption = False,
) -> None:
    """Find each sentence's items, their scope and its readings.

    Ends with status 1 if a sentence had to be refused; the others are still printed.
    """
    if text is not None and file is not None:
        raise typer.BadParameter("give TEXT or --file, not both")
    if readings not in (None, "all") and not re.fullmatch(r"[0-9]{1,3}|1000", readings or ""):
        raise typer.BadParameter("--readings takes a number from 0 to 1000, or 'all'")
    if text == "-":
        text, file = None, "-"
    elif text and os.path.isfile(text):
        note(f"{text!r} is analysed as words; to read the file of that name, use --file.")
    typed = text is None and file in (None, "-") and sys.stdin.isatty()
    if typed and file is None:
        raise typer.BadParameter("give TEXT, or --file PATH, or pipe text in")
    if typed and (workers > 1 or scheduler is not None):
        raise typer.BadParameter("workers need a file or a pipe, not a terminal")
    import io

    from outscope import formats
    from outscope.cli.analysis_output import AnalysisTask, write_analyses
    from outscope.core.scoping import Scoping, parse_edges
    from outscope.core.streams import batches
    from outscope.models import model_files
    from outscope.workbench.model_choice import ModelChoice

    read = [(file or "-") if text is None else None, *model_files(model)]
    check_output(output, read, force=force)
    if format is None:
        format = Format(formats.output_format(output, list(Format), Format.tree))
        format = Format.latex if format is Format.tikz and readings else format
    k = (
        None
        if readings == "all"
        else int(readings or (3 if format in (Format.tree, Format.latex) else 0))
    )
    if k != 0 and format not in (Format.tree, Format.jsonl, Format.latex):
        raise typer.BadParameter(
            f"the format {format} has no place for readings; use tree, jsonl or latex"
        )
    edges = tuple(edge for notation in require or () for edge in parse_edges(notation))
    Scoping(max(map(max, edges), default=0), edges)  # refuse a cycle before any worker starts
    source = (file or "-") if text is None else io.StringIO(text, newline=None)
    live = typed or (source == "-" and batch_size < _BATCH_SIZE)
    sentences = formats.load(
        source, input_format or lines_format(file, lines), column=column, note=note, live=live
    )
    task = AnalysisTask(ModelChoice.of(model, device), str(format), edges, k, hard_islands)
    name = file if file not in (None, "-") else "<text>" if text is not None else "<stdin>"
    with runner_for(workers, scheduler, shards, output) as runner:
        results = runner.map(task, batches(sentences, 1 if typed else batch_size))
        refused = write_analyses(results, output, format, name=name)
    raise typer.Exit(1 if refused else 0)
