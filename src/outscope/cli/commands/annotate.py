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
from outscope.cli.options import LinesOption, note
from outscope.cli.serving import LOOPBACK, PortOption, serve

if TYPE_CHECKING:
    from fastapi import FastAPI


def command(
    file: FileArgument,
    task: TaskOption = None,
    judgments: JudgmentsOption = None,
    store: StoreOption = None,
    lines: LinesOption = False,
    suggest: Annotated[
        bool, typer.Option("--suggest", help="Show a model's answer, and record that it was shown.")
    ] = False,
    model: Annotated[
        str | None, typer.Option("--model", "-m", metavar="NAME|FOLDER", help="For --suggest.")
    ] = None,
    port: PortOption = 8001,
) -> None:
    """Collect people's judgments of scope on a local web page. A rerun resumes."""
    if model and not suggest:
        raise typer.BadParameter("--model names the model for --suggest, so give both")

    def build() -> FastAPI:
        from outscope import load
        from outscope.web.annotate import create_app

        suggester = load(model or "default") if suggest else None
        with open_store(file, store, task, judgments, lines=lines) as opened:
            progress = opened.progress()
            note(f"Task {opened.task}: {progress.made} of {progress.wanted} judgments are made.")
            return create_app(opened, suggester)

    serve(build, LOOPBACK, port)
