from __future__ import annotations

import glob
import json
import os
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from outscope.cli.options import (
    ColumnOption,
    DeviceOption,
    IgnoreOption,
    LinesOption,
    OutputOption,
    SelectOption,
    SetModelOption,
    ThresholdOption,
    note,
)
from outscope.cli.outputs import ForceOption, check_output, written_by

if TYPE_CHECKING:
    from outscope.documents import Document


class Format(StrEnum):
    text = "text"
    jsonl = "jsonl"
    sarif = "sarif"
    github = "github"
    html = "html"


class Sort(StrEnum):
    score = "score"
    place = "place"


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
    threshold: ThresholdOption = None,
    select: SelectOption = None,
    ignore: IgnoreOption = None,
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="PATTERN", help="Files or folders to leave out.")
    ] = None,
    baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Report only findings that are not in it.")
    ] = None,
    write_baseline: Annotated[
        bool, typer.Option("--write-baseline", help="Accept all findings into the baseline.")
    ] = False,
    sort: Annotated[
        Sort, typer.Option(case_sensitive=False, help="Likeliest first, or as in the text.")
    ] = Sort.score,
    format: Annotated[Format, typer.Option(case_sensitive=False)] = Format.text,
    output: OutputOption = "-",
    force: ForceOption = False,
    model: SetModelOption = None,
    device: DeviceOption = "cpu",
) -> None:
    """Flag sentences that can be read in two ways, with a question and a rewrite for each answer.

    Ends with status 1 on findings, and 2 if a file or a part of one could not be read. Settings
    also come from [tool.outscope.lint] in pyproject.toml.
    """
    from outscope import load
    from outscope.core.errors import InputError
    from outscope.core.files import open_output
    from outscope.formats.jsonl import to_line
    from outscope.lint import check
    from outscope.lint.baseline import Baseline
    from outscope.lint.coverage import Coverage
    from outscope.lint.page import to_html
    from outscope.lint.reports import to_github, to_text
    from outscope.lint.sarif import to_sarif
    from outscope.lint.settings import read_settings
    from outscope.lint.sources import files_in

    settings = read_settings(Path()).with_options(
        threshold=threshold,
        column=column,
        lines=lines or None,
        model=model,
        baseline=baseline,
        select=select,
        ignore=ignore,
        exclude=exclude,
    )
    if write_baseline and settings.baseline is None:
        raise InputError("--write-baseline needs a file; name it with --baseline")
    accepted = settings.baseline and Baseline(settings.baseline, may_be_new=write_baseline)
    inputs = [
        e for path in paths for e in (files_in(Path(path)) if Path(path).is_dir() else [path])
    ]
    if output != "-" and written_by(Path(output)) == "lint":  # the last run's report is no input
        inputs = [e for e in inputs if e in paths or Path(e).resolve() != Path(output).resolve()]
        settings.exclude.append(glob.escape(os.path.relpath(output, settings.root)))
    check_output(output, [*inputs, settings.baseline], force=force)

    documents: list[Document] = []
    coverage = Coverage(note, documents.append if format is Format.html else None)
    found = list(
        check(
            coverage.passages(paths, settings),
            load(settings.model, device=device),
            threshold=settings.threshold,
            select=settings.select,
            ignore=settings.ignore,
            on_refusal=coverage.refuse,
        )
    )
    if accepted and write_baseline:
        accepted.write(found, coverage.files, settings.rules)
    findings = accepted.new(found) if accepted else found
    if sort is Sort.score:
        findings.sort(key=lambda each: -each.score)
    summary = coverage.closing_line(len(findings), len(found) - len(findings))
    with open_output(output) as file:
        if format is Format.sarif:
            print(json.dumps(to_sarif(findings, coverage), ensure_ascii=False, indent=2), file=file)
        elif format is Format.html:
            print(to_html(findings, documents, summary, coverage.messages), file=file)
        elif format is Format.jsonl:
            file.writelines(f"{to_line(each.to_record())}\n" for each in findings)
        elif format is Format.github:
            file.writelines(f"{to_github(each)}\n" for each in findings)
        else:
            file.writelines(f"{to_text(each)}\n\n" for each in findings)
    note(summary)
    raise typer.Exit(2 if not coverage.is_whole else 1 if findings else 0)
