"""The options with which `mine` and `analyze` spread their work, and resume it."""

from __future__ import annotations

import glob
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from outscope.cli.options import note

if TYPE_CHECKING:
    from outscope.workbench.runner import Runner

__all__ = ["SchedulerOption", "ShardsOption", "WorkersOption", "runner_for"]

WorkersOption = Annotated[
    int, typer.Option(min=1, max=256, metavar="N", help="Processes to use on this machine.")
]
SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask scheduler's cluster.")
]
ShardsOption = Annotated[
    Path | None,
    typer.Option(
        file_okay=False,
        metavar="FOLDER",
        help="Keep each chunk's result here, so that a rerun resumes.",
    ),
]


@contextmanager
def runner_for(
    workers: int, scheduler: str | None, folder: Path | None, output: str
) -> Iterator[Runner]:
    """Without a folder, a parallel run to a file keeps shards beside it until it has ended well."""
    from outscope.workbench.runner import Runner
    from outscope.workbench.shards import Shards

    if scheduler is not None:
        import logging

        logging.disable(logging.ERROR)  # Dask logs tracebacks for faults that the runner reports
    to_file = output != "-" and (Path(output).is_file() or not Path(output).exists())
    passing = folder is None and to_file and (workers > 1 or scheduler is not None)
    shards = Shards(f"{output}.shards") if passing else Shards(folder) if folder else None
    yield Runner(workers, scheduler, shards)
    if shards and shards.reused:
        note(f"Resumed: {shards.reused} finished chunks were read from {shards.folder}.")
        for unfinished in Path(output).parent.glob(f".{glob.escape(Path(output).name)}.*.part"):
            unfinished.unlink()  # the output of the run that was killed
    if shards and passing:
        shards.remove()
