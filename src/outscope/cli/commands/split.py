from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from outscope.cli.corpus_options import CorpusArgument, CorpusFormat, read_corpus
from outscope.cli.options import SeedOption, counted, note
from outscope.cli.outputs import (
    ForceOption,
    check_not_input,
    check_output,
    has_sentences_of,
    written_by,
)
from outscope.core.errors import InputError
from outscope.core.files import open_output

if TYPE_CHECKING:
    from outscope.core.sentence import Sentence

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
        check_not_input(path, corpus)
    sentences = list(read_corpus(corpus))
    made = split(sentences, shares, seed=seed)
    stale = list(_stale_parts(output, made, paths.values(), corpus))
    spare = has_sentences_of(lambda: sentences)
    for path in (*paths.values(), *stale):
        check_output(path, corpus, force=force, labelled=True, spare=spare)
    with ExitStack() as files:  # all of the parts, or none
        for name, part in made.items():
            formats.dump(part, files.enter_context(open_output(paths[name])), format)
    for name, part in made.items():
        note(f"{paths[name]}: {counted(len(part), 'sentence')}")
    for path in stale:
        path.unlink()
        note(f"Removed {path}, a part of an earlier split whose sentences are now in other parts.")


def _stale_parts(
    folder: Path, made: Mapping[str, list[Sentence]], written: Collection[Path], inputs: list[str]
) -> Iterator[Path]:
    """Parts of an earlier split that stay in the folder, and overlap new parts of other names."""
    from outscope import formats
    from outscope.core.groups import unrelated

    for path in sorted(folder.glob("*")):
        usual = path.stem in _NAMES[3] and path.suffix in (".qsd", ".jsonl", ".txt")
        if path in written or not path.is_file() or not (usual or written_by(path) == "split"):
            continue
        try:
            old = list(formats.load(path, default="lines"))
            check_not_input(path, inputs)
        except InputError:
            continue  # no corpus, or the one that is being split
        others = [each for name, part in made.items() if name != path.stem for each in part]
        if len(unrelated(old, others)) < len(old):
            yield path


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
