from __future__ import annotations

from enum import StrEnum
from typing import Annotated

import typer

from outscope.cli.corpus_options import CorpusArgument, CorpusFormatOption
from outscope.cli.options import OutputOption, SeedOption, note, read_labelled
from outscope.cli.outputs import ForceOption, check_output, has_sentences_of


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
    force: ForceOption = False,
) -> None:
    """Sample equally from four cells: first or second wide, universal or existential wide."""
    from collections import Counter

    from outscope import formats
    from outscope.core.quantifiers import CELLS, cell
    from outscope.workbench.sampling import balance

    sentences = read_labelled(corpus)
    spare = has_sentences_of(lambda: sentences)
    check_output(output, corpus, force=force, labelled=True, spare=spare)
    kept = balance(sentences, by=str(by), size=size, seed=seed)
    formats.dump(kept, output, format)
    before, after = Counter(map(cell, sentences)), Counter(map(cell, kept))
    note(f"{'':<20}{'read':>8}{'kept':>8}")
    for name in (*CELLS, None):
        note(f"{name or 'in no cell':<20}{before[name]:>8,}{after[name]:>8,}")
