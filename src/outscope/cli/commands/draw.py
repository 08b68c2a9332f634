from __future__ import annotations

from enum import StrEnum
from typing import Annotated

import typer

from outscope.cli.corpus_options import CorpusArgument
from outscope.cli.options import OutputOption, read_labelled
from outscope.cli.outputs import ForceOption, check_output


class Format(StrEnum):
    tree = "tree"
    dot = "dot"
    svg = "svg"
    tikz = "tikz"


def command(
    corpus: CorpusArgument,
    ids: Annotated[
        list[str] | None,
        typer.Option("--id", metavar="ID", help="Only the sentence with this id; may be repeated."),
    ] = None,
    format: Annotated[
        Format | None,
        typer.Option(
            case_sensitive=False, help="By default a tree, or what --output's suffix says."
        ),
    ] = None,
    output: OutputOption = "-",
    force: ForceOption = False,
) -> None:
    """Draw a corpus's own scopings. No model runs."""
    from outscope import formats
    from outscope.core.errors import InputError

    check_output(output, corpus, force=force)
    format = format or Format(formats.output_format(output, list(Format), Format.tree))
    sentences = [each for each in read_labelled(corpus) if not ids or each.meta.get("id") in ids]
    if missing := set(ids or ()) - {each.meta.get("id") for each in sentences}:
        raise InputError(f"no labelled sentence has the id {min(missing)!r}", ", ".join(corpus))
    formats.dump(sentences, output, format)
