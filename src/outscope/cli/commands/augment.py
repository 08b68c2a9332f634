from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import chain, islice
from typing import Annotated

import typer

from outscope.cli.corpus_options import CorpusArgument, CorpusFormatOption, read_corpus
from outscope.cli.options import OutputOption, SeedOption, note
from outscope.cli.outputs import ForceOption, check_output, has_sentences_of


def command(
    corpus: CorpusArgument,
    kind: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="These keep the labels: passive, active, swap (the default three), synonym. "
            "These need new ones: switch, random-insert, random-swap, random-delete.",
        ),
    ] = None,
    originals: Annotated[
        bool, typer.Option("--originals", help="Also write each original, before its variants.")
    ] = False,
    wordnet: Annotated[
        str | None,
        typer.Option(metavar="FOLDER", help="WordNet 3.0, for synonym and random-insert."),
    ] = None,
    format: CorpusFormatOption = None,
    output: OutputOption = "-",
    seed: SeedOption = 0,
    force: ForceOption = False,
) -> None:
    """Write variants of sentences. A kind declines a sentence that it cannot change safely."""
    from collections import Counter

    from outscope import formats
    from outscope.core.sentence import Sentence
    from outscope.workbench.augmentation import DEFAULT_KINDS, augment

    given = [name.strip().lower() for each in kind or () for name in each.split(",")]
    kinds = list(dict.fromkeys(given or DEFAULT_KINDS))
    counts: Counter[str] = Counter()

    def written() -> Iterator[Sentence]:
        counts.clear()
        for original, variants in augment(read_corpus(corpus), kinds, wordnet=wordnet, seed=seed):
            counts.update(["read", *(variant.meta["augmented"] for variant in variants)])
            yield from [original, *variants] if originals else variants

    rereadable = all(os.path.isfile(each) or os.path.isdir(each) for each in corpus)
    spare = has_sentences_of(written) if rereadable else None
    check_output(output, corpus, force=force, labelled=True, spare=spare)
    made = written()
    first = list(islice(made, 1))  # a wrong kind is refused before anything is printed
    formats.dump(chain(first, made), output, format)
    note(f"{'kind':<14}{'made':>9}{'declined':>10}")
    for name in kinds:
        note(f"{name:<14}{counts[name]:>9,}{counts['read'] - counts[name]:>10,}")
