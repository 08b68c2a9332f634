from __future__ import annotations

from enum import StrEnum
from typing import Annotated

import typer

from outscope.cli.options import OutputOption, note, read_labelled
from outscope.cli.outputs import ForceOption, check_output


class Task(StrEnum):
    nli = "nli"
    yes_no = "yes-no"
    prompts = "prompts"


def command(
    corpus: Annotated[
        list[str], typer.Argument(help="Labelled .qsd or .jsonl files, folders, or Kamath's CSV.")
    ],
    task: Annotated[Task, typer.Option(case_sensitive=False, help="The kind of data.")] = Task.nli,
    all_pairs: Annotated[
        bool, typer.Option("--all-pairs", help="Every ordered pair, not only the real choices.")
    ] = False,
    output: OutputOption = "-",
    force: ForceOption = False,
) -> None:
    """Write a corpus as inference or yes/no data, or as prompts, in JSON Lines."""
    from outscope.core.files import open_output
    from outscope.evaluation import prompt_records
    from outscope.evaluation.tasks import nli_records, yes_no_records
    from outscope.formats.jsonl import to_line

    check_output(output, corpus, force=force)
    sentences, count = read_labelled(corpus), 0
    by_pair = nli_records if task is Task.nli else yes_no_records
    records = (
        prompt_records(sentences)
        if task is Task.prompts
        else by_pair(sentences, all_pairs=all_pairs)
    )
    with open_output(output) as file:
        for record in records:
            print(to_line(record), file=file)
            count += 1
    note(f"Wrote {count} records from {len(sentences)} sentences.")
