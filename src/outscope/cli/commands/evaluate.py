from __future__ import annotations

import os
from contextlib import ExitStack
from typing import TYPE_CHECKING, Annotated, Any

import typer

from outscope import __version__
from outscope.cli.command import options_in_order
from outscope.cli.options import (
    DeviceOption,
    OutputOption,
    SeedOption,
    note,
    read_labelled,
)
from outscope.cli.outputs import ForceOption, check_output
from outscope.cli.table_output import TableFormat, TableFormatOption, rendered, table_format

if TYPE_CHECKING:
    from outscope.core.metrics import Comparison


def command(
    context: typer.Context,
    gold: Annotated[
        list[str], typer.Argument(help="Labelled .qsd or .jsonl files, folders, or Kamath's CSV.")
    ],
    model: Annotated[
        list[str] | None,
        typer.Option(
            "--model", "-m", metavar="NAME|FOLDER", help="A model to score; may be repeated."
        ),
    ] = None,
    given_items: Annotated[
        bool, typer.Option("--given-items", help="Give the model the gold items.")
    ] = False,
    folds: Annotated[
        int | None,
        typer.Option(min=2, metavar="N", help="Cross-validate: train the model anew in each fold."),
    ] = None,
    predicted: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE", help="A system's answers: JSON Lines, CSV or .qsd; may be repeated."
        ),
    ] = None,
    include_trained: Annotated[
        bool,
        typer.Option("--include-trained", help="Also score what a model was trained on."),
    ] = False,
    errors: Annotated[bool, typer.Option("--errors", help="List the wrong sentences.")] = False,
    resamples: Annotated[
        int, typer.Option(min=0, max=100_000, metavar="N", help="For the bootstrap intervals.")
    ] = 1000,
    permutations: Annotated[
        int, typer.Option(min=1, max=10_000_000, metavar="N", help="For the paired test.")
    ] = 10_000,
    score: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A column of the table, as closure.f; may be repeated."),
    ] = None,
    per_sentence: Annotated[
        str | None,
        typer.Option(metavar="PATH", help="Write each sentence's results, as .csv or .jsonl."),
    ] = None,
    format: TableFormatOption = None,
    output: OutputOption = "-",
    seed: SeedOption = 0,
    device: DeviceOption = "cpu",
    force: ForceOption = False,
) -> None:
    """Score models, or files of answers, against labelled sentences.

    Of several systems, each is tested against the first.
    """
    systems = options_in_order(context, model=model or [], predicted=predicted or [])
    if folds and predicted and not model:
        raise typer.BadParameter("--folds trains a model, and does not go with --predicted alone")
    if [*gold, *(predicted or ())].count("-") > 1:
        raise typer.BadParameter("standard input can be read only once")
    if per_sentence and os.path.realpath(per_sentence) == os.path.realpath(output):
        raise typer.BadParameter("--per-sentence would replace the output; give another path")
    from outscope import evaluation, load
    from outscope.cli.held_out import scorable
    from outscope.core.errors import InputError
    from outscope.core.files import open_output
    from outscope.evaluation.tables import check_scores
    from outscope.models import model_files

    systems = systems or [("model", "default")]
    check_scores(score or ())
    format = format or table_format(output)
    rows_format = table_format(per_sentence or "-", TableFormat.csv)
    read = [
        *gold,
        *(predicted or ()),
        *(file for name in model or () for file in model_files(name)),
    ]
    for path in (output, per_sentence):
        check_output(path, read, force=force)
    sentences = read_labelled(gold)
    # A wrong name or file shows before any model runs.
    models = {name: load(name, device=device) for kind, name in systems if kind == "model"}
    files = {n: evaluation.read_predictions(n, sentences, on_note=note) for n in predicted or ()}
    hashes = {
        name: nlp.model.training_hashes
        for name, nlp in models.items()
        if not (include_trained or (folds and nlp.model.trainable))  # a fold's model starts anew
    }
    if not (kept := scorable(sentences, hashes)):
        message = "no sentence is held out; give others, or use --folds or --include-trained"
        raise InputError(message, ", ".join(gold))
    left_out = len(sentences) - len(kept)
    sentences = [sentences[each] for each in kept]  # for all systems, so that they compare
    files = {name: [own[each] for each in kept] for name, own in files.items()}
    if models and not given_items and any(map(_has_gold_items, files.values())):
        note("The answers have the gold's items. For a like comparison, add --given-items.")

    def run(name: str) -> list[Comparison]:
        if not folds:
            return evaluation.predict(models[name], sentences, given_items=given_items)
        return evaluation.cross_validate(
            models[name].model,
            sentences,
            folds,
            given_items=given_items,
            seed=seed,
            on_fold=lambda fold: note(f"Fold {fold} of {folds}"),
        )

    results = [(name, run(name) if kind == "model" else files[name]) for kind, name in systems]
    drawn = {"resamples": resamples, "permutations": permutations, "seed": seed}
    records = evaluation.reports(results, **drawn)
    for record, (kind, name), (_, own) in zip(records, systems, results, strict=True):
        how: dict[str, Any]
        how = {"given_items": given_items, "folds": folds} if kind == "model" else {"folds": None}
        if left_out:
            how["left_out_as_trained"] = left_out
        if include_trained:
            how["include_trained"] = True
        record["settings"] = {"gold": gold, kind: name, **how, **drawn, "outscope": __version__}
        if errors:
            record["errors"] = list(evaluation.errors(own))
    with ExitStack() as outputs:  # neither file appears unless both can be written
        print(_shown(records, format, score or []), file=outputs.enter_context(open_output(output)))
        if per_sentence:
            print(
                _rows(results, rows_format), file=outputs.enter_context(open_output(per_sentence))
            )


def _has_gold_items(results: list[Comparison]) -> bool:
    return all(
        [item.span for item in each.predicted.items] == [item.span for item in each.gold.items]
        for each in results
        if not each.failure
    )


def _shown(records: list[dict[str, Any]], format: TableFormat, scores: list[str]) -> str:
    from outscope.cli.score_report import LISTED, failure_lines, score_report
    from outscope.evaluation import score_table
    from outscope.formats.jsonl import to_line

    if format is TableFormat.text:
        return score_report(records, scores)
    for record in records:
        for line in failure_lines(record, most=None if "errors" in record else LISTED):
            note(line)
    if format is TableFormat.jsonl:
        return "\n".join(map(to_line, records))
    return rendered(score_table(records, scores), format)


def _rows(results: list[tuple[str, list[Comparison]]], format: TableFormat) -> str:
    from outscope.evaluation import sentence_results
    from outscope.formats.jsonl import to_line
    from outscope.formats.results import Column, Table

    rows = [{"system": name} | row for name, own in results for row in sentence_results(own)]
    if format is TableFormat.jsonl:
        return "\n".join(to_line({"version": 1} | row) for row in rows)
    columns = [Column(name, is_text=not isinstance(value, int)) for name, value in rows[0].items()]
    cells = [["" if value is None else str(value) for value in row.values()] for row in rows]
    return rendered(Table(columns, cells), format)
