from __future__ import annotations

from enum import StrEnum
from typing import Annotated

import typer

from outscope.cli.options import (
    DeviceOption,
    LinesOption,
    ModelOption,
    OutputOption,
    note,
)
from outscope.cli.outputs import ForceOption, check_output
from outscope.cli.worker_options import SchedulerOption, ShardsOption, WorkersOption, runner_for


class Format(StrEnum):
    jsonl = "jsonl"
    qsd = "qsd"
    text = "text"


class Preset(StrEnum):
    first = "first"
    later = "later"


class Keep(StrEnum):
    inverse = "inverse"
    uncertain = "uncertain"


_WORDS = "Your own words, separated by commas, or @FILE with one a line."
_FILTERS = (
    "the-most, each-other, both-and, all-but, nearly-all, idiom, colon, semicolon, quote, "
    "conjunction, dash, parenthesis, third, duplicate, near-duplicate"
)


def command(
    files: Annotated[
        list[str],
        typer.Argument(
            help="Documents; text or JSON Lines, also .gz, .bz2 or .xz; folders; "
            "- is standard input."
        ),
    ],
    lines: LinesOption = False,
    field: Annotated[
        str, typer.Option(metavar="NAME", help="The field of a JSON record that holds its text.")
    ] = "text",
    preset: Annotated[
        Preset, typer.Option(case_sensitive=False, help="Which published word lists to use.")
    ] = Preset.later,
    universal: Annotated[str | None, typer.Option(metavar="WORDS", help=_WORDS)] = None,
    existential: Annotated[
        str | None, typer.Option(metavar="WORDS", help=f"{_WORDS} NUMBER is any numeral.")
    ] = None,
    on: Annotated[
        list[str] | None,
        typer.Option("--filter", metavar="NAME", help="Turn a filter on, such as subject-object."),
    ] = None,
    off: Annotated[
        list[str] | None,
        typer.Option("--no-filter", metavar="NAME", help=f"Turn off 'all', or any of: {_FILTERS}."),
    ] = None,
    keep: Annotated[
        list[Keep] | None,
        typer.Option(case_sensitive=False, help="Run the model, and keep only such sentences."),
    ] = None,
    threshold: Annotated[
        float, typer.Option(min=0, max=1, metavar="P", help="The score that --keep needs.")
    ] = 0.3,
    model: ModelOption = "default",
    format: Annotated[
        Format | None,
        typer.Option(
            case_sensitive=False, help="By default jsonl, or what --output's suffix says."
        ),
    ] = None,
    output: OutputOption = "-",
    report: Annotated[
        str | None, typer.Option(metavar="PATH", help="Also write the funnel here, as JSON.")
    ] = None,
    workers: WorkersOption = 1,
    scheduler: SchedulerOption = None,
    shards: ShardsOption = None,
    block_size: Annotated[
        int, typer.Option(min=1, max=10**8, metavar="N", help="Characters in each chunk of work.")
    ] = 1_000_000,
    device: DeviceOption = "cpu",
    force: ForceOption = False,
) -> None:
    """Keep the sentences in which a universal and an existential may interact.

    How many sentences each stage dropped is printed to standard error.
    """
    if model != "default" and not keep:
        raise typer.BadParameter("--model is for the model pass; add --keep inverse or uncertain")
    from contextlib import nullcontext
    from os.path import realpath

    from outscope import formats
    from outscope.core.files import open_output
    from outscope.formats import jsonl
    from outscope.models import model_files
    from outscope.workbench import mining
    from outscope.workbench.mining.blocks import dump_files

    if report and output != "-" and realpath(report) == realpath(output):
        raise typer.BadParameter("--report would replace the output; give another path")
    word_files = [each[1:] for each in (universal, existential) if each and each.startswith("@")]
    for path in (output, report):
        check_output(path, [*dump_files(files), *word_files, *model_files(model)], force=force)
    lists = mining.PRESETS[preset]
    words = mining.WordLists(
        lists.universal if universal is None else _words(universal),
        lists.existential if existential is None else _words(existential),
    )
    added, removed = _filters(on, mining.FILTERS), _filters(off, mining.FILTERS)
    format = format or Format(formats.output_format(output, list(Format), Format.jsonl))
    funnel = mining.Funnel()
    with (
        open_output(report) if report else nullcontext() as summary,  # a wrong path shows at once
        runner_for(workers, scheduler, shards, output) as runner,
    ):
        records = mining.mine(
            files,
            words=words,
            filters=set(mining.DEFAULT_FILTERS) - removed | added,
            lines=lines,
            field=field,
            selection=mining.Selection(tuple(map(str, keep)), threshold, model, device)
            if keep
            else None,
            funnel=funnel,
            runner=runner,
            block_size=block_size,
            note=note,
        )
        if format is Format.jsonl:
            with open_output(output) as file:
                file.writelines(jsonl.to_line(record) + "\n" for record in records)
        else:
            formats.dump(map(jsonl.from_record, records), output, format)
        if summary:
            counts = {"read": funnel.read, "dropped": funnel.dropped, "kept": funnel.kept}
            print(jsonl.to_line({"version": 1, **counts}), file=summary)
    note(str(funnel))


def _words(given: str) -> tuple[str, ...]:
    from outscope.core.files import read_lines

    rows = read_lines(given[1:]) if given.startswith("@") else [given]
    kept = (row for row in rows if not row.lstrip().startswith("#"))
    return tuple(word for row in kept for word in row.replace(";", ",").split(","))


def _filters(given: list[str] | None, known: tuple[str, ...]) -> set[str]:
    names = {name.strip().lower() for each in given or () for name in each.split(",")}
    if unknown := names - {"all", *known}:
        raise typer.BadParameter(
            f"there is no filter {min(unknown)!r}; they are {', '.join(known)}"
        )
    return set(known) if "all" in names else names
