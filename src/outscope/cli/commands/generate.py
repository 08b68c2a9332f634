from __future__ import annotations

from typing import Annotated

import typer

from outscope.cli.corpus_options import CorpusFormatOption
from outscope.cli.options import OutputOption, SeedOption, note
from outscope.cli.outputs import ForceOption, check_output, has_sentences_of


def command(
    template: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help="Such as 'Each [NP1] [V] a [NP2].' Can be repeated."),
    ] = None,
    templates: Annotated[
        str | None, typer.Option(metavar="FILE", help="Templates, one a line.")
    ] = None,
    words: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Lines such as 'NP1: guard, nurse', for the slots."),
    ] = None,
    count: Annotated[
        int, typer.Option("--count", "-n", min=1, metavar="N", help="How many sentences.")
    ] = 100,
    format: CorpusFormatOption = None,
    output: OutputOption = "-",
    seed: SeedOption = 0,
    force: ForceOption = False,
) -> None:
    """Fill templates from word lists, with right agreement and articles.

    The sentences are unlabelled. Built-in templates and lists stand in for those not given.
    """
    from outscope import formats
    from outscope.workbench import templates as filling

    own = filling.read_words(words) if words else {}
    # The user's NP also replaces the built-in NP1 and NP2.
    lists = {name: old for name, old in filling.WORDS.items() if name.rstrip("123") not in own}
    given = [*(template or ()), *(filling.read_templates(templates) if templates else ())]
    sentences = list(
        filling.generate(count, templates=given or filling.TEMPLATES, words=lists | own, seed=seed)
    )
    check_output(output, [words, templates], force=force, spare=has_sentences_of(lambda: sentences))
    formats.dump(sentences, output, format)
    if len(sentences) < count:
        note(f"These templates and words give only {len(sentences)} different sentences.")
