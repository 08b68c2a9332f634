from __future__ import annotations

import random
from typing import Annotated

import typer

from outscope.cli.corpus_options import CorpusArgument
from outscope.cli.options import OutputOption, SeedOption, counted, note, read_labelled
from outscope.cli.outputs import ForceOption, check_output
from outscope.cli.table_output import TableFormat, TableFormatOption, rendered, table_format


def command(
    corpus: CorpusArgument,
    sentences: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Use a sample; the paper had 500.")
    ] = None,
    folds: Annotated[int, typer.Option(min=2, metavar="N", help="For cross-validation.")] = 5,
    format: TableFormatOption = None,
    output: OutputOption = "-",
    seed: SeedOption = 0,
    force: ForceOption = False,
) -> None:
    """Run Manshadi and Allen's (2011) experiments on a corpus, and print their tables."""
    from outscope.core.files import open_output
    from outscope.evaluation.protocol import run_protocol
    from outscope.formats.jsonl import to_line

    format = format or table_format(output)
    check_output(output, corpus, force=force)
    labelled = read_labelled(corpus)
    pool = [each for each in labelled if len(each.items) > 1]
    if left := len(labelled) - len(pool):
        note(f"Left out {counted(left, 'sentence')} with no pair of items.")
    if sentences and sentences < len(pool):
        pool = random.Random(seed).sample(pool, sentences)
    with open_output(output) as file:
        for index, (name, table) in enumerate(run_protocol(pool, folds=folds, seed=seed)):
            if format is TableFormat.jsonl:
                record = {"version": 1, "table": name, "caption": table.caption}
                print(to_line(record | {"rows": table.records()}), file=file, flush=True)
            else:
                print("\n" * bool(index) + rendered(table, format), file=file, flush=True)
