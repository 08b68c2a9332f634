"""`outscope mrs`: count and rank the scopings of MRSs."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

import typer

from outscope.cli.options import ModelOption, ReportFormat, ReportFormatOption, counted, note
from outscope.core.errors import InputError, OutscopeError
from outscope.core.files import read_lines, source_name

if TYPE_CHECKING:
    from outscope.analysis import Analysis
    from outscope.readings.mrs import Entry

__all__ = ["command"]

_MAX_READINGS = 10_000


def command(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE", help="SimpleMRS, ACE's output, MRS-JSON or a profile; - reads stdin."
        ),
    ],
    readings: Annotated[
        int,
        typer.Option(
            "--readings", "-k", min=0, max=_MAX_READINGS, metavar="K", help="How many to give."
        ),
    ] = 3,
    sentences: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="The sentence of each MRS, one a line, for the model."),
    ] = None,
    model: ModelOption = "default",
    rules: Annotated[
        bool, typer.Option("--rules", help="Rank by preference rules, even given the sentence.")
    ] = False,
    hard_islands: Annotated[
        bool, typer.Option("--hard-islands", help="Keep quantifiers inside their finite clause.")
    ] = False,
    scoped: Annotated[
        bool, typer.Option("--scoped", help="Show the scoped MRS too; jsonl always has it.")
    ] = False,
    format: ReportFormatOption = ReportFormat.text,
) -> None:
    """Count the scopings of each MRS, and give the likeliest.

    They are ranked by the model where the sentence is known, and by preference rules elsewhere.
    """
    from outscope.formats.jsonl import to_line
    from outscope.readings.mrs import load

    if file == sentences == "-":
        raise InputError("the MRSs and the sentences cannot both come from standard input")
    entries = list(load(file))
    if sentences is not None:
        entries = _with_sentences(entries, sentences)
    if not entries:
        note(f"There is no MRS in {source_name(file)}.")

    failed = False
    analyses = _analyses(entries, None if rules or not readings else model)
    for entry, analysis in zip(entries, analyses, strict=True):
        record = _record(entry, analysis, readings, hard_islands)
        if "error" in record:
            failed = True
            place = f"item {entry.source['i-id']}" if entry.source else entry.line
            note(f"{source_name(file)}:{place}: {record['error']}")
        if format is ReportFormat.jsonl:
            print(to_line(record))
        elif "count" in record:
            sys.stdout.write(_text(record, scoped))
    if failed:
        raise typer.Exit(1)


def _with_sentences(entries: list[Entry], path: str) -> list[Entry]:
    from outscope.readings.mrs.tsdb import plain

    lines = [plain(line) or line for line in read_lines(path) if line.strip()]
    if len(lines) != len(entries):
        raise InputError(
            f"the number of sentences ({len(lines)}) is not the number of MRSs ({len(entries)}); "
            "give one line for each MRS, in the same order",
            source_name(path),
        )
    return [_with_sentence(entry, line) for entry, line in zip(entries, lines, strict=True)]


def _with_sentence(entry: Entry, line: str) -> Entry:
    from outscope.core.groups import exact_key
    from outscope.readings.mrs.provenance import mismatch

    why = None
    if entry.sentence is None:
        why = mismatch(entry.mrs, line) if entry.mrs else None
    elif exact_key(entry.sentence) == exact_key(line):
        return entry  # the spans count the characters of its own spelling
    else:
        why = f"its sentence is {entry.sentence[:60]!r}"
    if why is None or entry.mrs is None:
        return replace(entry, sentence=line)
    return replace(entry, mrs=None, error=f"{line[:60]!r} is not this MRS's sentence: {why}")


def _analyses(entries: list[Entry], model: str | None) -> Iterator[Analysis | None]:
    """The model is loaded only if there is a sentence for it."""
    texts = [entry.sentence if model and entry.mrs else None for entry in entries]
    if model is None or not any(texts):
        return (None for _ in entries)
    from outscope.pipeline import load

    stream = load(model).pipe(text for text in texts if text)
    return (next(stream) if text else None for text in texts)


def _record(entry: Entry, analysis: Analysis | None, k: int, hard_islands: bool) -> dict[str, Any]:
    from delphin.codecs import simplemrs

    from outscope.readings.mrs import best, count

    record: dict[str, Any] = {"line": entry.line, **entry.source}
    if entry.sentence is not None:
        record["text"] = entry.sentence
    if entry.mrs is None:
        return record | {"error": entry.error}
    try:
        record["count"] = count(entry.mrs)
        found = best(entry.mrs, k, analysis=analysis, hard_islands=hard_islands) if k else []
    except OutscopeError as error:
        return record | {"error": str(error)}
    if found:
        record["ranked_by"] = found[0].ranked_by
    record["readings"] = [
        {
            "probability": each.probability,
            "force": each.force,
            "logic": each.logic,
            "mrs": simplemrs.encode(each.mrs),
        }
        for each in found
    ]
    return record


def _text(record: dict[str, Any], scoped: bool) -> str:
    from outscope.formats.labels import chance, printable

    total = record["count"]
    ranking = {"model": ", ranked by the model", "rules": ", ranked by rules"}
    how = ranking[record["ranked_by"]] if "ranked_by" in record and total > 1 else ""
    lines = [
        record.get("text", f"Line {record['line']}"),
        f"  {counted(total, 'scoping')}{how}",
    ]
    for reading in record.get("readings", ()):
        force = "" if reading["force"] == "statement" else f"{reading['force']}: "
        lines.append(f"  {chance(reading['probability']):>4}  {force}{reading['logic']}")
        if scoped:
            lines.append(f"        {reading['mrs']}")
    return "\n".join(map(printable, lines)) + "\n\n"
