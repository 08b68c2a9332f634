from __future__ import annotations

import json
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from outscope.cli.options import ColumnOption, DeviceOption, LinesOption, note


class Format(StrEnum):
    text = "text"
    jsonl = "jsonl"
    sarif = "sarif"


def command(
    paths: Annotated[
        list[str],
        typer.Argument(
            help="Text, Markdown, reStructuredText, HTML, Word, PDF, CSV or Excel files, or "
            "folders; - is standard input."
        ),
    ],
    lines: LinesOption = False,
    column: ColumnOption = None,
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

    Ends with status 1 on findings, and 2 if a file or a part of one could not be read. Settings
    also come from [tool.outscope.lint] in pyproject.toml.
    """
    from outscope import load
    from outscope.formats.jsonl import to_line
    from outscope.lint import check
    from outscope.lint.coverage import Coverage
    from outscope.lint.reports import to_text
    from outscope.lint.sarif import to_sarif
    from outscope.lint.settings import read_settings

    settings = read_settings(Path())
    settings = replace(
        settings,
        threshold=settings.threshold if threshold is None else threshold,
        column=column or settings.column,
        lines=lines or settings.lines,
        exclude=[*settings.exclude, *(exclude or ())],
    )
    coverage, findings = Coverage(note), []
    for finding in check(
        coverage.passages(paths, settings),
        load(model or settings.model, device=device),
        threshold=settings.threshold,
        on_refusal=coverage.refuse,
    ):
        findings.append(finding)
        if format is not Format.sarif:
            print(
                to_text(finding) + "\n" if format is Format.text else to_line(finding.to_record())
            )
    if format is Format.sarif:
        print(json.dumps(to_sarif(findings, coverage), ensure_ascii=False, indent=2))
    note(coverage.closing_line(len(findings)))
    raise typer.Exit(2 if not coverage.is_whole else 1 if findings else 0)
