from __future__ import annotations

from enum import StrEnum
from typing import Annotated

import typer

from outscope.cli.corpus_options import CorpusArgument, CorpusFormatOption
from outscope.cli.options import OutputOption, SeedOption, check_output, note, read_labelled


class By(StrEnum):
    cell = "cell"
    order = "order"
    type = "type"


def command(
    corpus: CorpusArgument,
    by: Annotated[
        By,
        typer.Option(
            case_sensitive=False,
            help="The four cells, first against second, or universal against existential.",
        ),
    ] = By.cell,
    size: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="From each cell; by default, what the scarcest has."),
    ] = None,
    format: CorpusFormatOption = None,
    output: OutputOption = "-",
    seed: SeedOption = 0,
) -> None:
    """Sample equally from four cells: first or second wide, universal or existential wide."""
    from collections import Counter

    from outscope import formats
    from outscope.core.quantifiers import CELLS, cell
    from outscope.workbench.sampling import balance

    check_output(output, corpus)
    sentences = read_labelled(corpus)
    kept = balance(sentences, by=str(by), size=size, seed=seed)
    formats.dump(kept, output, format)
    before, after = Counter(map(cell, sentences)), Counter(map(cell, kept))
    note(f"{'':<20}{'read':>8}{'kept':>8}")
    for name in (*CELLS, None):
        note(f"{name or 'in no cell':<20}{before[name]:>8,}{after[name]:>8,}")
