from __future__ import annotations

import re
from pathlib import Path
from typing import Annotated

import typer

from outscope.cli.corpus_options import CorpusArgument, CorpusFormat, read_corpus
from outscope.cli.options import SeedOption, counted, note
from outscope.cli.outputs import ForceOption, check_output

_NAMES = {2: ["train", "test"], 3: ["train", "validation", "test"]}
_PART = re.compile(r"(?:(\w[\w-]*)\s*=\s*)?(\d*\.?\d+)%?")


def command(
    corpus: CorpusArgument,
    output: Annotated[
        Path, typer.Option("--output", "-o", file_okay=False, help="The folder for the parts.")
    ],
    parts: Annotated[
        str,
        typer.Option(
            metavar="SHARES", help="Train, validation and test; train and test; or a=3,b=1."
        ),
    ] = "80,10,10",
    format: Annotated[
        CorpusFormat, typer.Option(case_sensitive=False, help="How to write the parts.")
    ] = CorpusFormat.qsd,
    seed: SeedOption = 0,
    force: ForceOption = False,
) -> None:
    """Split a corpus into files. A group stays in one, and each gets its share of the cells."""
    from outscope import formats
    from outscope.workbench.sampling import split

    shares = _shares(parts)
    suffix = "txt" if format is CorpusFormat.text else format
    paths = {name: output / f"{name}.{suffix}" for name in shares}
    for path in paths.values():
        check_output(path, corpus, force=force, labelled=True)
    for name, part in split(list(read_corpus(corpus)), shares, seed=seed).items():
        formats.dump(part, paths[name], format)
        note(f"{paths[name]}: {counted(len(part), 'sentence')}")


def _shares(parts: str) -> dict[str, float]:
    given = [part.strip() for part in re.split("[,/:]", parts)]
    matches = [match for part in given if (match := _PART.fullmatch(part))]
    names = [match[1] for match in matches if match[1]] or _NAMES.get(len(matches), [])
    if not len(given) == len(matches) == len({name.lower() for name in names}):
        raise typer.BadParameter(
            "write 80,10,10 or 90,10, or give each part its own name: train=3,test=1",
            param_hint="--parts",
        )
    return {name: float(match[2]) for name, match in zip(names, matches, strict=True)}
