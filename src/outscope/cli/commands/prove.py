from __future__ import annotations

import sys
from collections.abc import Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from outscope.cli.options import (
    ColumnOption,
    DeviceOption,
    LinesOption,
    ModelOption,
    OutputOption,
    note,
)
from outscope.cli.outputs import ForceOption, check_output
from outscope.core.errors import InputError
from outscope.core.terminal import escaped

if TYPE_CHECKING:
    from outscope.pipeline import Pipeline
    from outscope.proving import Claim
    from outscope.proving.problems import Problem

    _Task = tuple[list[Claim], Claim | None, object]


class Format(StrEnum):
    text = "text"
    jsonl = "jsonl"
    tptp = "tptp"
    smtlib = "smtlib"


def command(
    file: Annotated[
        str | None,
        typer.Argument(metavar="FILE", help="Any document that lint reads; - is standard input."),
    ] = None,
    ask: Annotated[
        list[str] | None,
        typer.Option(metavar="SENTENCE", help="A conclusion to test. Give it once for each."),
    ] = None,
    problems: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="JSON Lines, each with premises and a conclusion."),
    ] = None,
    without: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="Do not assume this: names, persons, definites, pronouns, nonempty, cases or "
            "compliance.",
        ),
    ] = None,
    doubtful: Annotated[
        bool, typer.Option("--doubtful", help="Use doubtful formulas too.")
    ] = False,
    seconds: Annotated[float, typer.Option(metavar="N", help="The time for each verdict.")] = 30,
    lines: LinesOption = False,
    column: ColumnOption = None,
    format: Annotated[Format, typer.Option(case_sensitive=False)] = Format.text,
    output: OutputOption = "-",
    force: ForceOption = False,
    model: ModelOption = "default",
    device: DeviceOption = "cpu",
) -> None:
    """Say whether a document's sentences can all hold, or whether a conclusion follows from them.

    Ends with status 1 if the sentences of FILE clash, and 2 if a part of it could not be read. The
    formats tptp and smtlib write the problem for another prover instead.
    """
    from outscope import documents, load, proving
    from outscope.core.files import open_output
    from outscope.formats.jsonl import to_line
    from outscope.proving.deciding import check_size
    from outscope.proving.problems import read_problems
    from outscope.proving.report import to_text

    if (file is None) == (problems is None) or (problems and ask):
        raise typer.BadParameter("give either a FILE, with any --ask, or --problems")
    if not all(each.strip() for each in ask or ()):
        raise typer.BadParameter("it takes a sentence", param_hint="--ask")
    names = [name.strip().casefold() for each in without or () for name in each.split(",")]
    settings = proving.Settings(seconds=seconds, without=names, doubtful=doubtful)
    check_output(output, [file, problems], force=force)
    given = list(read_problems(problems)) if problems else []
    document = documents.read(file, column=column, lines=lines) if file else None
    passages = document.passages if document else []
    for message in document.notes() if document else ():
        note(message)
    if not given and not passages:
        raise InputError(f"it holds no {'problem' if problems else 'sentence'}", problems or file)
    check_size(passages)
    export = {Format.tptp: proving.to_tptp, Format.smtlib: proving.to_smtlib}.get(format)
    if export and len(given or ask or ()) > 1:
        raise typer.BadParameter(f"{format} holds one problem, so give one conclusion at most")
    nlp = load(model, device=device)
    tasks = _of_problems(given, nlp)
    if passages:
        premises = proving.read_claims(passages, nlp)
        asked: list[Claim | None] = [*proving.read_claims(ask or [], nlp, asked=True)]
        tasks = ((premises, each, None) for each in asked or [None])
    clashed = False
    with open_output(sys.stdout if output == "-" else output) as out:
        for n, (premises, conclusion, name) in enumerate(tasks):
            if export:
                out.write(export(premises, conclusion, settings))
                continue
            verdict = proving.decide(premises, conclusion, settings)
            clashed |= verdict.verdict == "inconsistent"
            if format is Format.jsonl:
                text = to_line(({} if name is None else {"id": name}) | verdict.to_record())
            else:
                text = "\n" * bool(n) + (f"{n + 1 if name is None else name}\n" if given else "")
                text += to_text(verdict, left_out=bool(given) or not n)
            print(escaped(text), file=out)
    if document and any(each.is_loss for each in document.skipped):
        raise typer.Exit(2)
    raise typer.Exit(int(clashed and not given))


def _of_problems(problems: list[Problem], nlp: Pipeline) -> Iterator[_Task]:
    """The sentences of many problems are read together."""
    from outscope.core.streams import batches
    from outscope.proving import read_claims

    for batch in batches(problems, 64):
        texts = [text for each in batch for text in each.texts]
        read = {each.text: each for each in read_claims(texts, nlp)}
        for each in batch:
            yield *each.claims(read), each.id
