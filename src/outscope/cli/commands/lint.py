from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from outscope.cli.options import DeviceOption, LinesOption, counted, note
from outscope.core.errors import InputError


class Format(StrEnum):
    text = "text"
    jsonl = "jsonl"
    sarif = "sarif"


def command(
    paths: Annotated[
        list[str],
        typer.Argument(help="Text, Markdown, CSV or xlsx files, or folders; - is standard input."),
    ],
    lines: LinesOption = False,
    column: Annotated[
        str | None, typer.Option(metavar="HEADER", help="The column to read in a table.")
    ] = None,
    threshold: Annotated[
        float | None, typer.Option(min=0, max=1, help="Lower finds more, and is wrong more often.")
    ] = None,
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="PATTERN", help="Files or folders to leave out.")
    ] = None,
    format: Annotated[Format, typer.Option(case_sensitive=False)] = Format.text,
    model: Annotated[
        str | None, typer.Option("--model", "-m", metavar="NAME|FOLDER", help="The scope model.")
    ] = None,
    device: DeviceOption = "cpu",
) -> None:
    """Flag sentences with two plausible readings that differ, and offer a rewrite for each.

    Ends with status 1 on findings, and 2 if a file could not be read. Settings also come from
    [tool.outscope.lint] in pyproject.toml.
    """
    from outscope import load
    from outscope.formats.jsonl import to_line
    from outscope.formats.table import MissingColumnError
    from outscope.lint import Passage, check, read_passages
    from outscope.lint.reports import to_sarif, to_text
    from outscope.lint.settings import read_settings
    from outscope.lint.sources import files_in, is_excluded

    settings = read_settings(Path())
    settings = replace(
        settings,
        threshold=settings.threshold if threshold is None else threshold,
        column=column or settings.column,
        lines=lines or settings.lines,
        exclude=[*settings.exclude, *(exclude or ())],
    )
    unreadable = sentences = 0

    def passages() -> Iterator[Passage]:
        nonlocal unreadable, sentences
        for given in map(Path, paths):
            for path in files_in(given) if given.is_dir() else [given]:
                if is_excluded(path, settings.exclude, settings.root):
                    continue
                try:
                    for each in read_passages(path, column=settings.column, lines=settings.lines):
                        sentences += 1
                        yield each
                except InputError as error:
                    other_table = isinstance(error, MissingColumnError) and given.is_dir()
                    note(f"{'skipped' if other_table else 'outscope:'} {error}")
                    unreadable += not other_table

    findings = []
    for finding in check(
        passages(),
        load(model or settings.model, device=device),
        threshold=settings.threshold,
        on_refusal=lambda at, why: note(f"{at.path}:{at.line}:{at.column}: not checked: {why}"),
    ):
        findings.append(finding)
        if format is not Format.sarif:
            print(
                to_text(finding) + "\n" if format is Format.text else to_line(finding.to_record())
            )
    if format is Format.sarif:
        print(json.dumps(to_sarif(findings), ensure_ascii=False, indent=2))
    elif format is Format.text:
        note(f"Ambiguous: {len(findings)} of {counted(sentences, 'sentence')}.")
    raise typer.Exit(2 if unreadable else 1 if findings else 0)
